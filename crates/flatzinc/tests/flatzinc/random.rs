//! Seeded random programs against brute force, with each builtin's meaning written out again here.

use crate::{all, solve};
use fastrand::Rng;
use loshu_engine::{Control, Next, Settings, Solutions, Thresholds};
use loshu_flatzinc::{Ending, Flat};
use std::collections::BTreeSet;

const INTEGERS: usize = 4;
const BOOLEANS: usize = 4;

/// The arguments in brackets are one array. `i` and `b` are mostly variables; `c` is a constant.
type Builtin = (&'static str, &'static str, fn(&[i64]) -> bool);

const BUILTINS: &[Builtin] = &[
    ("int_eq", "i,i", |v| v[0] == v[1]),
    ("int_ne", "i,i", |v| v[0] != v[1]),
    ("int_le", "i,i", |v| v[0] <= v[1]),
    ("int_eq_reif", "i,i,b", |v| (v[0] == v[1]) == (v[2] == 1)),
    ("int_eq_reif", "i,c,b", |v| (v[0] == v[1]) == (v[2] == 1)),
    ("int_lt_reif", "i,i,b", |v| (v[0] < v[1]) == (v[2] == 1)),
    ("int_ne_imp", "i,i,b", |v| v[0] != v[1] || v[2] == 0),
    ("int_lin_eq", "[c,c,c],[i,i,i],c", |v| v[0] * v[3] + v[1] * v[4] + v[2] * v[5] == v[6]),
    ("int_lin_le", "[c,c],[i,i],c", |v| v[0] * v[2] + v[1] * v[3] <= v[4]),
    ("int_lin_eq", "[1,4,-1],[i,i,i],c", |v| v[0] + 4 * v[1] - v[2] == v[3]),
    ("int_plus", "i,i,i", |v| v[0] + v[1] == v[2]),
    ("int_times", "i,i,i", |v| v[0] * v[1] == v[2]),
    ("int_div", "i,i,i", |v| v[0].checked_div(v[1]) == Some(v[2])),
    ("int_mod", "i,i,i", |v| v[0].checked_rem(v[1]) == Some(v[2])),
    ("int_pow", "i,i,i", |v| {
        let power = v[0].pow(v[1].unsigned_abs() as u32);
        Some(v[2]) == if v[1] < 0 { 1i64.checked_div(power) } else { Some(power) }
    }),
    ("int_abs", "i,i", |v| v[0].abs() == v[1]),
    ("int_min", "i,i,i", |v| v[0].min(v[1]) == v[2]),
    ("array_int_maximum", "i,[i,i,c]", |v| v[0] == v[1].max(v[2]).max(v[3])),
    ("array_int_element", "i,[c,c,c],i", |v| (1..=3).contains(&v[0]) && v[v[0] as usize] == v[4]),
    ("array_var_int_element", "i,[i,i],i", |v| (1..=2).contains(&v[0]) && v[v[0] as usize] == v[3]),
    ("set_in_reif", "i,{-2,0,1},b", |v| [-2, 0, 1].contains(&v[0]) == (v[1] == 1)),
    ("bool2int", "b,i", |v| v[0] == v[1]),
    ("bool_not", "b,b", |v| v[0] != v[1]),
    ("bool_clause", "[b],[b]", |v| v[0] >= v[1]),
    ("bool_clause", "[b,b],[]", |v| v[0] + v[1] > 0),
    ("bool_clause_reif", "[b],[b],b", |v| (v[0] >= v[1]) == (v[2] == 1)),
    ("array_bool_and", "[b,b],b", |v| v[0] & v[1] == v[2]),
    ("array_bool_xor", "[b,b,b]", |v| v[0] ^ v[1] ^ v[2] == 1),
    ("fzn_all_different_int", "[i,i,i]", |v| v[0] != v[1] && v[0] != v[2] && v[1] != v[2]),
    ("loshu_table", "[i,i],[c,c,c,c,c,c,1,c,0,c]", |v| {
        [[v[2], v[3]], [v[4], v[5]], [v[6], v[7]], [1, v[8]], [0, v[9]]].contains(&[v[0], v[1]])
    }),
    ("loshu_table", "[i,i,i],[0,0,1,0,1,1,1,0,2,2,1,0,-1,2,2,1,1,1]", |v| {
        matches!(v, [0, 0 | 1, 1] | [1, 0, 2] | [2, 1, 0] | [-1, 2, 2] | [1, 1, 1])
    }),
];

#[derive(Clone, Copy)]
enum Argument {
    Variable(usize),
    Constant(i64),
}

type Rule = (fn(&[i64]) -> bool, Vec<Argument>);

#[derive(Default)]
struct Program {
    text: String,
    domains: Vec<Vec<i64>>,
    shown: Vec<usize>,
    rules: Vec<Rule>,
}

impl Program {
    fn new(dice: &mut Rng) -> Self {
        let mut program = Self::default();
        let mut late = String::new();
        for var in 0..INTEGERS + BOOLEANS {
            let low = dice.i64(-3..=1);
            let high = dice.i64(1..=3);
            let mut kind = format!("{low}..{high}");
            let mut domain = Vec::from_iter(low..=high);
            match dice.u8(..6) {
                _ if var >= INTEGERS => (kind, domain) = ("bool".into(), vec![0, 1]),
                0 => (kind, domain) = ("{-3,1,3}".into(), vec![-3, 1, 3]),
                1 => {
                    late += &format!("constraint int_le({low},v{var}); constraint int_le(v{var},{high});\n");
                    kind = "int".into();
                }
                _ => {}
            }
            let note = [" :: output_var", " :: output_var", " :: var_is_introduced", ""][dice.usize(..4)];
            if note.contains("output") {
                program.shown.push(var);
            }
            program.text += &format!("var {kind}: v{var}{note};\n");
            program.domains.push(domain);
        }
        program.text += &late;
        for _ in 0..dice.usize(1..=5) {
            program.add(BUILTINS[dice.usize(..BUILTINS.len())], dice);
        }
        if dice.u8(..4) == 0 {
            program.add_cases(dice);
        }
        program
    }

    fn add(&mut self, (name, pattern, holds): Builtin, dice: &mut Rng) {
        let mut arguments = Vec::new();
        let mut written = String::new();
        for letter in pattern.chars() {
            let argument = match letter {
                'i' if dice.u8(..8) > 0 => Argument::Variable(dice.usize(..INTEGERS)),
                'b' => Argument::Variable(INTEGERS + dice.usize(..BOOLEANS)),
                'i' | 'c' => Argument::Constant(dice.i64(-2..=3)),
                _ => {
                    written.push(letter);
                    continue;
                }
            };
            written += &match argument {
                Argument::Variable(var) => format!("v{var}"),
                Argument::Constant(value) => value.to_string(),
            };
            arguments.push(argument);
        }
        let defines =
            if dice.bool() { format!(" :: defines_var(v{})", dice.usize(..INTEGERS)) } else { "".into() };
        self.text += &format!("constraint {name}({written}){defines};\n");
        self.rules.push((holds, arguments));
    }

    /// `v0` equals one variable under a condition, and another under what may or may not be its opposite.
    fn add_cases(&mut self, dice: &mut Rng) {
        let first = INTEGERS + dice.usize(..2);
        let second = INTEGERS + dice.usize(..2);
        self.text += &format!(
            "constraint int_eq_reif(v0,v1,v6); constraint int_eq_reif(v0,v2,v7);
             constraint bool_clause([v6],[v{first}]); constraint bool_clause([v7,v{second}],[]);\n"
        );
        let holds = |v: &[i64]| {
            (v[0] == v[1]) == (v[3] == 1) && (v[0] == v[2]) == (v[4] == 1) && v[3] >= v[5] && v[4] + v[6] > 0
        };
        self.rules.push((holds, [0, 1, 2, 6, 7, first, second].map(Argument::Variable).into()));
    }

    fn solutions(&self) -> Vec<Vec<i64>> {
        let mut fillings = vec![Vec::new()];
        for domain in &self.domains {
            fillings = fillings
                .iter()
                .flat_map(|start| domain.iter().map(|&it| [&start[..], &[it]].concat()))
                .collect();
        }
        for (holds, arguments) in &self.rules {
            fillings.retain(|filling| {
                let value = |argument: &Argument| match *argument {
                    Argument::Variable(var) => filling[var],
                    Argument::Constant(value) => value,
                };
                holds(&arguments.iter().map(value).collect::<Vec<_>>())
            });
        }
        fillings
    }

    fn show(&self, filling: &[i64]) -> String {
        let line = |&var: &usize| match var < INTEGERS {
            true => format!("v{var} = {};", filling[var]),
            false => format!("v{var} = {};", filling[var] == 1),
        };
        self.shown.iter().map(line).collect::<Vec<_>>().join(" ")
    }
}

fn seeds() -> std::ops::Range<u64> {
    loshu_oracle::seeds(200)
}

#[test]
fn lists_and_counts_are_of_different_outputs() {
    let mut determined = 0;
    let mut projected = 0;
    for seed in seeds() {
        let program = Program::new(&mut Rng::with_seed(seed));
        let text = format!("{}solve satisfy;", program.text);
        let wanted: BTreeSet<_> = program.solutions().iter().map(|filling| program.show(filling)).collect();
        assert_eq!(all(&text), Vec::from_iter(wanted.iter().cloned()), "{text}");

        let few = BTreeSet::from_iter(solve(&text, 3).0);
        assert!(few.len() == wanted.len().min(3) && few.is_subset(&wanted), "{text}");

        let flat = Flat::read(&text).unwrap();
        // With no memory for what was seen, projection goes by boxes from the start.
        let thresholds = Thresholds { few_projections: [0, 1, 5000][seed as usize % 3], ..Thresholds::USUAL };
        let settings =
            Settings { memory: [0, 1000, 1 << 30, 0][seed as usize % 4], thresholds, ..Settings::default() };
        let model = flat.model().unwrap();
        assert_eq!(
            loshu_engine::count(&model, &settings, Control::NONE).total,
            wanted.len().into(),
            "{text}"
        );
        let mut list = Solutions::new(&model, &settings, true);
        let mut sorted = Vec::new();
        while let Next::Solution(filling) = list.next(Control::NONE) {
            sorted.push(filling[..model.shown()].to_vec());
        }
        assert!(sorted.len() == wanted.len() && sorted.is_sorted_by(|a, b| a < b), "{text}");
        if let Ok(model) = flat.exact_model() {
            let count = loshu_engine::count(&model, &Settings::default(), Control::NONE);
            assert_eq!(count.total, wanted.len().into(), "{text}");
            determined += usize::from(!wanted.is_empty());
        } else {
            projected += usize::from(!wanted.is_empty());
        }
    }
    assert!(4 * determined > seeds().count() && projected > 0, "{determined} {projected}");
}

#[test]
fn the_last_solution_is_a_best_one() {
    for seed in seeds() {
        let program = Program::new(&mut Rng::with_seed(seed));
        let (goal, sign) = if seed % 2 == 0 { ("maximize", 1) } else { ("minimize", -1) };
        let text = format!("{}solve {goal} v1;", program.text);
        let solutions = program.solutions();
        let best = solutions.iter().map(|filling| sign * filling[1]).max();
        let (printed, ending) = solve(&text, 1);
        let is_last = |filling: &Vec<i64>| {
            Some(sign * filling[1]) == best && printed.last() == Some(&program.show(filling))
        };
        assert!(
            ending == Ending::Complete
                && (solutions.iter().any(is_last) || best.is_none() && printed.is_empty()),
            "{text}"
        );
    }
}
