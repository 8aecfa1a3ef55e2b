//! What a split means, as docs/long-counts.md defines it, worked out from a list of all the solutions.
//!
//! It shares no code with the engine, and so stands for a later release with another planner.

use loshu_engine::shard::{Key, LineKey, Split};
use loshu_model::{Int, Rational, number};

/// The weight of the solutions in each shard.
pub fn subtotals(split: &Split, solutions: &[Vec<Int>]) -> Vec<Rational> {
    let mut subtotals = vec![Rational::ZERO; split.shards as usize];
    for solution in solutions {
        if let Some(Entry { key, weight }) = entry_of(split, solution) {
            subtotals[(hash(&key[..split.dealt]) % u64::from(split.shards)) as usize] += weight;
        }
    }
    subtotals
}

fn hash(numbers: &[Int]) -> u64 {
    let modulus = Int::ONE << 64;
    let reduced = |number: Int| &number - quotient(&number, &modulus) * &modulus;
    let mut hash = Int::ZERO;
    for number in numbers {
        hash = reduced(hash + number + 0x9e3779b97f4a7c15u64);
        hash = reduced((&hash ^ (&hash >> 30)) * 0xbf58476d1ce4e5b9u64);
        hash = reduced((&hash ^ (&hash >> 27)) * 0x94d049bb133111ebu64);
        hash = &hash ^ (&hash >> 31);
    }
    hash.try_into().unwrap()
}

/// What a solution adds, and to which unit.
struct Entry {
    key: Vec<Int>,
    weight: Rational,
}

/// `None` if another solution stands for this one.
fn entry_of(split: &Split, solution: &[Int]) -> Option<Entry> {
    if split.reduction.fixed.iter().any(|(cell, value)| solution[*cell] != *value) {
        return None;
    }
    let mut weight = Rational::from(split.reduction.weight.clone());
    for least in &split.reduction.least {
        let mirrored = least.mirrored.iter().map(|(cell, sum)| sum - &solution[*cell]);
        let rivals: Vec<Int> =
            least.cells.iter().map(|&cell| solution[cell].clone()).chain(mirrored).collect();
        if rivals.iter().any(|rival| *rival < solution[least.cell]) {
            return None;
        }
        weight /= Rational::from(1 + rivals.iter().filter(|&rival| *rival == solution[least.cell]).count());
    }

    match &split.key {
        Key::Cells(bands) => {
            let key = bands.iter().map(|band| quotient(&solution[band.cell], &band.width)).collect();
            Some(Entry { key, weight })
        }
        Key::Lines(lines) => {
            let entry = by_lines(lines, solution)?;
            Some(Entry { weight: entry.weight * weight, ..entry })
        }
    }
}

fn quotient(dividend: &Int, divisor: &Int) -> Int {
    let (quotient, _) = number::floor_div_mod(dividend, divisor).unwrap();
    quotient
}

/// The numbers of each line from the largest down, and the lines likewise.
fn descending(lines: &[Vec<usize>], filling: &[Int]) -> Vec<Vec<Int>> {
    let mut sets = Vec::new();
    for line in lines {
        let mut numbers: Vec<Int> = line.iter().map(|&cell| filling[cell].clone()).collect();
        numbers.sort_by(|a, b| b.cmp(a));
        sets.push(numbers);
    }
    sets.sort_by(|a, b| b.cmp(a));
    sets
}

fn by_lines(key: &LineKey, solution: &[Int]) -> Option<Entry> {
    let rows = descending(&key.rows, solution);

    // The greatest row of each image of the solution.
    let mut rivals = Vec::new();
    if key.transposes {
        rivals.push(descending(&key.columns, solution).remove(0));
    }
    if let Some(mirror) = &key.mirror {
        let mirrored: Vec<Int> = solution.iter().map(|number| mirror - number).collect();
        rivals.push(descending(&key.rows, &mirrored).remove(0));
        if key.transposes {
            rivals.push(descending(&key.columns, &mirrored).remove(0));
        }
    }
    if rivals.iter().any(|rival| *rival > rows[0]) {
        return None;
    }

    let ties = rivals.iter().filter(|&rival| *rival == rows[0]).count();
    let weight = Rational::from_parts((1 + rivals.len()).into(), (1 + ties).into());
    Some(Entry { key: rows[..key.taken].concat(), weight })
}
