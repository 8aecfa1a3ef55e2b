//! Putting shards together, which gives a count only if each is there exactly once.

use crate::envelope::{self, Kind};
use crate::error::{Error, refusal};
use crate::{Count, Shard, Split};
use loshu_messages::{Message, say};
use loshu_model::{Int, Rational, number};
use std::collections::BTreeMap;

/// A message names at most this many runs of missing shards.
const MOST_NAMED: usize = 50;

/// The shards of one split, gathered in any order. An error leaves out the shard at fault.
#[derive(Clone, Default)]
pub struct Merge {
    first: Option<First>,
    /// What messages call each shard, by its number.
    names: BTreeMap<u32, String>,
    total: Rational,
    correction: Rational,
}

/// The first shard decides the split.
#[derive(Clone)]
struct First {
    split: Split,
    file: String,
}

impl Merge {
    /// Messages call the shard `name`.
    pub fn add(&mut self, name: &str, shard: &Shard) -> Result<(), Error> {
        self.add_from(name, name, shard)
    }

    /// Adds the stored shards in `json`, which may hold several, one after another.
    pub fn add_json(&mut self, file: &str, json: &[u8]) -> Result<(), Error> {
        let within =
            |name: &str, error: Error| Error { cause: say::cannot_merge(name, error.cause), ..error };
        let documents = envelope::documents(json, Kind::Shard).map_err(|error| within(file, error))?;
        let are_several = documents.len() > 1;
        for (place, document) in (1u64..).zip(documents) {
            let name = if are_several { format!("{file} (entry {place})") } else { file.to_owned() };
            let shard = envelope::unseal(document, &[Kind::Shard])
                .and_then(|stored| Shard::from_file(stored, self.split()))
                .map_err(|error| within(&name, error))?;
            self.add_from(file, &name, &shard)?;
        }
        Ok(())
    }

    /// Hints name the `file`, which a command can take.
    fn add_from(&mut self, file: &str, name: &str, shard: &Shard) -> Result<(), Error> {
        let shards = shard.split.shards();
        if shard.may_be_miscounted {
            let hint = say::count_shards_again(file, shard.number, shards);
            return Err(refusal(say::shard_may_be_miscounted(name), hint));
        }
        let first = self.first.get_or_insert_with(|| First { split: shard.split.clone(), file: file.into() });
        if first.split != shard.split {
            return Err(first.mismatch_with(&shard.split, name));
        }
        if let Some(earlier) = self.names.get(&shard.number) {
            let cause = say::repeated_shard(shard.number, shards, earlier, name);
            return Err(refusal(cause, say::give_each_shard_once()));
        }

        self.names.insert(shard.number, name.to_owned());
        self.total += &shard.subtotal;
        if let Some(correction) = &shard.correction {
            self.correction += correction;
        }
        Ok(())
    }

    pub fn split(&self) -> Option<&Split> {
        self.first.as_ref().map(|first| &first.split)
    }

    /// The numbers of the shards that it lacks, ascending. Before the first shard none is known.
    pub fn missing(&self) -> Vec<u32> {
        let shards = self.split().map_or(0, Split::shards);
        (1..=shards).filter(|number| !self.names.contains_key(number)).collect()
    }

    /// Lower bounds, from the shards so far.
    pub fn at_least(&self) -> Count {
        self.split().map(|split| split.at_least(&self.total)).unwrap_or_default()
    }

    /// The exact count, unless a shard is missing.
    pub fn count(&self) -> Result<Count, Error> {
        let Some(First { split, file }) = &self.first else {
            return Err(refusal(say::no_shards(), say::give_all_shards()));
        };
        let missing = self.missing();
        if let Some(next) = missing.first() {
            let cause = if missing.len() == 1 {
                say::missing_shard(next, split.shards())
            } else {
                say::missing_shards(in_runs(&missing), split.shards())
            };
            return Err(refusal(cause, say::count_missing_shard(file, next, split.shards())));
        }

        let classes = match &split.units().classes {
            Some(formula) => Some(whole(&(&formula.per_solution * &self.total + &self.correction))?),
            None => None,
        };
        Ok(Count { total: whole(&self.total)?, classes })
    }
}

impl First {
    /// Says how the split of the shard called `name` differs.
    fn mismatch_with(&self, other: &Split, name: &str) -> Error {
        let Self { split, file } = self;
        if !split.subject().is_same_as(other.subject()) {
            return refusal(say::shard_of_another_puzzle(name, file), say::puzzles_must_be_same());
        }
        let difference = if split.shards() != other.shards() {
            say::other_number_of_shards(other.shards(), split.shards())
        } else if split.counts_classes() != other.counts_classes() {
            say::only_one_is_raw()
        } else {
            say::another_release_made_it()
        };
        let cause = say::shard_of_another_split(name, file, difference);
        refusal(cause, say::count_fitting_shard(file, split.shards()))
    }
}

fn whole(sum: &Rational) -> Result<Int, Error> {
    number::whole(sum).cloned().ok_or_else(|| refusal(say::shards_do_not_add_up(), say::count_again()))
}

/// Such as `2, 3, 7-40`.
fn in_runs(numbers: &[u32]) -> Message {
    let written = |run: &&[u32]| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
    };
    let runs: Vec<&[u32]> = numbers.chunk_by(|a, b| a + 1 == *b).collect();
    let (named, others) = runs.split_at(runs.len().min(MOST_NAMED));
    let named = named.iter().map(written).collect::<Vec<_>>().join(", ");
    if others.is_empty() {
        return say::verbatim(named);
    }
    say::and_more_shards(named, others.iter().map(|run| run.len()).sum::<usize>())
}
