//! `loshu generate`.

use crate::job::{self, Report};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::Output;
use loshu_messages::{Message, say};

use crate::{options, source, terminal};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ArgMatches, Command, value_parser};
use loshu::{Brief, Format, GenerateError, Generated, Language, Level, Puzzle, Solver, Symmetry, Worksheet};
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;

const EXAMPLES: &str = "\
Examples:
  loshu generate magic --count 6 --level easy --format html > worksheet.html
  loshu generate sudoku --level hard --seed 7 > mine.txt
  loshu generate sudoku --clues cage --max-givens 0 --keep-clues > killer.loshu
  loshu explain sudoku --givens mine.txt";

pub fn define() -> Command {
    // The two formats that only this command has are told apart by their names, in `Page`.
    let formats = PossibleValuesParser::new(
        ["givens"].into_iter().chain(Format::all().map(Format::name)).chain(["html"]),
    );
    let formats = formats.map(|name| name.parse::<Format>().unwrap_or_default());
    let levels =
        PossibleValuesParser::new(Level::all().map(Level::name)).try_map(|name| name.parse::<Level>());
    let symmetries = PossibleValuesParser::new(Symmetry::all().map(Symmetry::name))
        .try_map(|name| name.parse::<Symmetry>());
    options::searching("generate")
        .about("Set different puzzles that each have exactly one solution")
        .arg(
            options::option("count", "N", "How many puzzles")
                .value_parser(value_parser!(u64))
                .default_value("1"),
        )
        .arg(options::option("level", "LEVEL", "How hard they must be [default: any]").value_parser(levels))
        .arg(
            options::option("clues", "KIND,…", "Invent clues of these kinds, and print each whole puzzle")
                .value_delimiter(',')
                .action(ArgAction::Append),
        )
        .arg(options::flag("keep-clues", "Keep the invented clues that are not needed").requires("clues"))
        .arg(
            options::option("max-givens", "N", "Leave at most this many givens")
                .value_parser(value_parser!(usize)),
        )
        .arg(
            options::option(
                "symmetry",
                "SYMMETRY",
                "Lay the givens out alike after a half turn, or left to right",
            )
            .value_parser(symmetries),
        )
        .mut_arg("format", |format| format.value_parser(formats).default_value("givens"))
        .mut_arg("raw", |raw| raw.hide(true))
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    let mut page = Page::new(matches);
    if matches.contains_id("clues") && ["line", "rows", "cases", "csv"].contains(&page.format.as_str()) {
        return Err(Failure::usage(say::format_lacks_clues(&page.format), say::formats_with_clues()));
    }
    job::run(matches, |job| {
        let outcome = job.each(|solver, puzzle, report| generate(solver, puzzle, matches, &mut page, report));
        // The puzzles that were made stand, whatever came after.
        let written = page.finish();
        outcome.and(written.map_err(Failure::from))
    })
}

fn generate(
    solver: &Solver,
    puzzle: &Puzzle,
    matches: &ArgMatches,
    page: &mut Page,
    report: &mut Report,
) -> Outcome {
    let (count, level) = (matches.get_one("count").copied().unwrap_or(1), matches.get_one("level").copied());
    if page.format == "html" {
        Worksheet::check(puzzle).map_err(Failure::within(""))?;
    }
    let kinds = matches.get_many::<String>("clues").into_iter().flatten();
    let brief =
        kinds.fold(Brief::new(), |brief, kind| brief.clue(kind)).keep_clues(matches.get_flag("keep-clues"));
    let brief = level.into_iter().fold(brief, Brief::level);
    let brief = matches.get_one("max-givens").copied().into_iter().fold(brief, Brief::max_givens);
    let brief = matches.get_one("symmetry").copied().into_iter().fold(brief, Brief::symmetry);
    let mut generator = solver.generate_to(puzzle, &brief).map_err(Failure::within(""))?;
    let (mut made, mut end) = (0, None);
    while made < count && end.is_none() {
        match generator.next().unwrap_or(Err(GenerateError::Exhausted)) {
            Ok(puzzle) => {
                page.add(&puzzle, report)?;
                made += 1;
            }
            Err(error) => end = Some(error),
        }
        if !report.is_batch {
            report.gauges.puzzles.store(made, Relaxed);
            report.gauges.set_share(made as f64 / count as f64);
        }
    }
    report.stats += generator.stats();
    match end {
        None => Ok(Status::Answered),
        Some(GenerateError::Stopped) => Err(Failure::Stopped(say::puzzles_made(made, say::puzzles(count)))),
        Some(error) => {
            let has_brief = ["clues", "max-givens", "symmetry"].iter().any(|id| matches.contains_id(id));
            terminal::say(shortfall(error, level, has_brief, made, count));
            Ok(Status::Negative)
        }
    }
}

fn shortfall(error: GenerateError, level: Option<Level>, has_brief: bool, made: u64, count: u64) -> Message {
    let kind =
        level.map_or_else(say::any_puzzle, |level| say::puzzle_of_level(level.label(terminal::language())));
    let some = say::different_puzzles(made, &kind);
    let hint = match level {
        _ if has_brief => say::try_looser_demands(),
        Some(_) => say::try_another_level(),
        None => say::verbatim(""),
    };
    match (error, made) {
        (GenerateError::NoSolution, _) => say::nothing_to_generate_from(),
        (GenerateError::Exhausted, 0) if has_brief => say::nothing_to_add(),
        (GenerateError::Exhausted, 0) => say::no_such_puzzle(kind, hint),
        (GenerateError::Exhausted, _) => say::rules_allow_only(some, count),
        (_, 0) => say::could_not_find_puzzle(kind, hint),
        _ => say::could_find_only(some, count),
    }
}

/// Writes the puzzles in one format.
struct Page {
    output: Output,
    format: String,
    language: Language,
    worksheet: Worksheet,
    puzzles: u64,
}

impl Page {
    fn new(matches: &ArgMatches) -> Self {
        let format = matches.get_raw("format").and_then(|mut names| names.next_back()).unwrap_or_default();
        let language = terminal::language();
        let (format, worksheet) = (format.to_string_lossy().into_owned(), Worksheet::new(language));
        Self { output: Output::default(), format, language, worksheet, puzzles: 0 }
    }

    fn add(&mut self, made: &Generated, report: &mut Report) -> io::Result<()> {
        self.puzzles += 1;
        let (number, level) = (self.puzzles, made.level().label(self.language));
        let tokens = || {
            made.givens().into_iter().map(|it| it.map_or("?".into(), |it| it.to_string())).collect::<Vec<_>>()
        };
        let parted =
            |text: String| format!("{}{text}\n", if number > 1 && text.contains('\n') { "\n" } else { "" });
        let rows = || {
            let cells =
                |row: &str| row.split_whitespace().filter(|&it| it != "-").collect::<Vec<_>>().join(" ");
            made.to_string().lines().map(cells).filter(|row| !row.is_empty()).collect::<Vec<_>>().join("\n")
        };
        let text = match self.format.as_str() {
            "html" => {
                self.worksheet.add(made.solution(), Some(level));
                return Ok(());
            }
            "svg" => return report.printer.puzzle(made.puzzle()),
            "figure" => parted(format!("# {number}: {level}\n{made:#}")),
            "line" => tokens().join(" ") + "\n",
            "rows" => parted(rows()),
            "cases" => format!("case {number}\n{}\n\n", rows()),
            "csv" if number == 1 => {
                let field =
                    |name: &str| if name.contains(',') { format!("\"{name}\"") } else { name.to_owned() };
                let names: Vec<_> = made.puzzle().cell_names().take(tokens().len()).map(field).collect();
                format!("{}\n{}\n", names.join(","), tokens().join(","))
            }
            "csv" => tokens().join(",") + "\n",
            "json" => made.to_json() + "\n",
            _ => parted(made.to_string()),
        };
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }

    fn finish(&mut self) -> io::Result<()> {
        if self.format == "html" && self.puzzles > 0 {
            self.output.write_all(self.worksheet.to_html().as_bytes())?;
        }
        self.output.flush()
    }
}
