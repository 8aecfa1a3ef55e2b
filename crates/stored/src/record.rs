//! A split as files store it. These types are the format, so the engine's own are free to change.

use crate::exact::Exact;
use crate::origin::Origin;
use loshu_engine::Method;
use loshu_engine::shard::{Advice, Band, ClassFormula, Key, Least, LineKey, Reduction, Split};
use loshu_model::{Int, Rational};
use serde::{Deserialize, Serialize};

/// A cell and a number.
type Pair = (usize, Exact<Int>);

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SplitRecord {
    pub puzzle: Origin,
    shards: u32,
    fixed: Vec<Pair>,
    least: Vec<LeastRecord>,
    weight: Exact<Int>,
    key: KeyRecord,
    dealt: usize,
    classes: Option<ClassRecord>,
    advice: AdviceRecord,
}

/// What a release does not understand of it, it ignores.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct AdviceRecord {
    method: Option<String>,
    order: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LeastRecord {
    cell: usize,
    cells: Vec<usize>,
    mirrored: Vec<Pair>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum KeyRecord {
    Cells(Vec<Pair>),
    Lines {
        rows: Vec<Vec<usize>>,
        columns: Vec<Vec<usize>>,
        taken: usize,
        transposes: bool,
        mirror: Option<Exact<Int>>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClassRecord {
    per_solution: Exact<Rational>,
    corrected: bool,
}

impl SplitRecord {
    pub fn new(puzzle: Origin, units: Split, advice: Advice) -> Self {
        let Split { shards, reduction, key, dealt, classes } = units;
        let method = advice.method.map(|method| method.name().to_owned());
        Self {
            puzzle,
            shards,
            fixed: stored(reduction.fixed),
            least: reduction.least.into_iter().map(LeastRecord::new).collect(),
            weight: Exact(reduction.weight),
            key: KeyRecord::new(key),
            dealt,
            classes: classes.map(ClassRecord::new),
            advice: AdviceRecord { method, order: advice.order },
        }
    }

    pub fn advice(&self) -> Advice {
        let name = self.advice.method.as_deref();
        let method = Method::ALL.into_iter().find(|method| name == Some(method.name()));
        Advice { method, order: self.advice.order.clone() }
    }

    pub fn units(&self) -> Split {
        let reduction = Reduction {
            fixed: restored(&self.fixed),
            least: self.least.iter().map(LeastRecord::restored).collect(),
            weight: self.weight.0.clone(),
        };
        Split {
            shards: self.shards,
            reduction,
            key: self.key.restored(),
            dealt: self.dealt,
            classes: self.classes.as_ref().map(ClassRecord::restored),
        }
    }
}

impl LeastRecord {
    fn new(Least { cell, cells, mirrored }: Least) -> Self {
        Self { cell, cells, mirrored: stored(mirrored) }
    }

    fn restored(&self) -> Least {
        Least { cell: self.cell, cells: self.cells.clone(), mirrored: restored(&self.mirrored) }
    }
}

impl KeyRecord {
    fn new(key: Key) -> Self {
        match key {
            Key::Cells(bands) => {
                Self::Cells(bands.into_iter().map(|band| (band.cell, Exact(band.width))).collect())
            }
            Key::Lines(LineKey { rows, columns, taken, transposes, mirror }) => {
                Self::Lines { rows, columns, taken, transposes, mirror: mirror.map(Exact) }
            }
        }
    }

    fn restored(&self) -> Key {
        match self.clone() {
            Self::Cells(bands) => {
                Key::Cells(bands.into_iter().map(|(cell, Exact(width))| Band { cell, width }).collect())
            }
            Self::Lines { rows, columns, taken, transposes, mirror } => {
                let mirror = mirror.map(Exact::into_inner);
                Key::Lines(LineKey { rows, columns, taken, transposes, mirror })
            }
        }
    }
}

impl ClassRecord {
    fn new(formula: ClassFormula) -> Self {
        Self { per_solution: Exact(formula.per_solution), corrected: formula.corrected }
    }

    fn restored(&self) -> ClassFormula {
        ClassFormula { per_solution: self.per_solution.0.clone(), corrected: self.corrected }
    }
}

fn stored(pairs: Vec<(usize, Int)>) -> Vec<Pair> {
    pairs.into_iter().map(|(cell, number)| (cell, Exact(number))).collect()
}

fn restored(pairs: &[Pair]) -> Vec<(usize, Int)> {
    pairs.iter().map(|(cell, Exact(number))| (*cell, number.clone())).collect()
}
