//! The commands, one to a module. To add one, give its module a `define` and a `run`, and list it here.

mod check;
mod completions;
mod count;
mod estimate;
mod examples;
mod explain;
mod export;
mod flatzinc;
mod generate;
mod import;
mod list;
mod merge;
mod read;
mod sample;
mod sheet;
mod solve;
mod trace;
mod values;

use crate::options;
use crate::outcome::Outcome;
use clap::{ArgMatches, Command};

struct Subcommand {
    name: &'static str,
    define: fn() -> Command,
    run: fn(&ArgMatches) -> Outcome,
}

/// In the order of the help.
const COMMANDS: &[Subcommand] = &[
    Subcommand { name: "count", define: count::define, run: count::run },
    Subcommand { name: "solve", define: solve::define, run: solve::run },
    Subcommand { name: "list", define: list::define, run: list::run },
    Subcommand { name: "check", define: check::define, run: check::run },
    Subcommand { name: "values", define: values::define, run: values::run },
    Subcommand { name: "estimate", define: estimate::define, run: estimate::run },
    Subcommand { name: "sample", define: sample::define, run: sample::run },
    Subcommand { name: "generate", define: generate::define, run: generate::run },
    Subcommand { name: "sheet", define: sheet::define, run: sheet::run },
    Subcommand { name: "explain", define: explain::define, run: explain::run },
    Subcommand { name: "trace", define: trace::define, run: trace::run },
    Subcommand { name: "merge", define: merge::define, run: merge::run },
    Subcommand { name: "flatzinc", define: flatzinc::define, run: flatzinc::run },
    Subcommand { name: "read", define: read::define, run: read::run },
    Subcommand { name: "import", define: import::define, run: import::run },
    Subcommand { name: "export", define: export::define, run: export::run },
    Subcommand { name: "examples", define: examples::define, run: examples::run },
    Subcommand { name: "completions", define: completions::define, run: completions::run },
];

const AFTER_HELP: &str = "\
Examples:
  loshu count magic                      Count the 4 by 4 magic squares
  loshu solve -e 'SEND + MORE = MONEY'   Solve a puzzle written on the spot
  loshu check sudoku --givens mine.txt   See whether a sudoku is unique
  loshu examples magic > mine.loshu      Start a puzzle of your own

Exit status:
  0  answered                  2  bad input, a limit, or a failed write
  1  none, or not unique       3  stopped before the answer was known";

/// The whole command line.
pub fn program() -> Command {
    Command::new("loshu")
        .bin_name("loshu")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Count, list, complete and check number puzzles, exactly")
        .after_help(AFTER_HELP)
        .arg(options::language())
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(COMMANDS.iter().map(|Subcommand { define, .. }| define()))
}

pub fn run(matches: &ArgMatches) -> Outcome {
    let (name, matches) = matches.subcommand().expect("a command is required");
    let Subcommand { run, .. } = COMMANDS.iter().find(|command| command.name == name).expect("it is listed");
    run(matches)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_command_is_listed_under_its_own_name() {
        program().debug_assert();
        for Subcommand { name, define, .. } in COMMANDS {
            assert_eq!(define().get_name(), *name);
        }
    }
}
