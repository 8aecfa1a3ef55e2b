//! `loshu count` with `--distinct`, `--sum` or `--mod`.

use crate::commands::values::stop;
use crate::options::{self, option};
use crate::outcome::Failure;
use clap::{Arg, ArgMatches};
use loshu::{Count, Fraction, Integer, Puzzle, Solver};
use loshu_messages::say;

pub fn arguments() -> [Arg; 3] {
    let expression = |name, help| {
        option(name, "EXPR", help).allow_hyphen_values(true).conflicts_with_all(["shard", "checkpoint"])
    };
    [
        expression("distinct", "Count the different values, or lists, that this takes"),
        expression("sum", "Add this up over the solutions").conflicts_with("distinct"),
        option("mod", "M", "Print the answer modulo M")
            .value_parser(|text: &str| options::whole_number(text, 1))
            .conflicts_with("shard"),
    ]
}

/// The number that the options ask for; `None` if that is the plain count, which is left to the caller.
pub fn ask(
    matches: &ArgMatches,
    solver: &mut Solver,
    puzzle: &Puzzle,
    count: impl FnOnce(&mut Solver) -> Result<Count, Failure>,
) -> Result<Option<Fraction>, Failure> {
    let modulus = matches.get_one::<Integer>("mod");
    let total = if let Some(expression) = options::text(matches, "distinct") {
        let count = solver.count_distinct(puzzle, expression).map_err(Failure::within("--distinct"))?;
        count.map_err(|stopped| stop(solver, say::at_least(say::values(stopped.so_far()))))?.into()
    } else if let Some(expression) = options::text(matches, "sum") {
        let sum = solver.sum(puzzle, expression).map_err(Failure::within("--sum"))?;
        sum.map_err(|_| stop(solver, say::answer_not_known()))?
    } else if let Some(modulus) = modulus.filter(|_| !matches.contains_id("checkpoint")) {
        let residue = solver.count_modulo(puzzle, modulus).map_err(Failure::within("--mod"))?;
        residue.map_err(|_| Failure::Stopped(say::count_not_known()))?.into()
    } else if modulus.is_some() {
        count(solver)?.value().clone().into()
    } else {
        return Ok(None);
    };
    let Some(modulus) = modulus else { return Ok(Some(total)) };
    match total.to_integer().and_then(|whole| whole.modulo(modulus)) {
        Some(rest) => Ok(Some(rest.into())),
        None => Err(Failure::usage(say::sum_is_not_whole(&total), say::leave_out_mod())),
    }
}
