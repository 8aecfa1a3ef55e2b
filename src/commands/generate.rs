//! `loshu generate`.

use crate::job::{self, Report};
use crate::outcome::{Failure, Outcome, Status};
use crate::output::Output;
use crate::{options, source, terminal};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, ArgMatches, Command, value_parser};
use loshu::{Brief, Format, GenerateError, Generated, Integer, Level, Puzzle, Solver, Symmetry, Worksheet};
use loshu_messages::{Message, say};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

const EXAMPLES: &str = "\
Examples:
  loshu generate magic --count 6 --level easy --format html > worksheet.html
  loshu generate sudoku --level hard --seed 7 > mine.txt
  loshu generate sudoku --clues cage --max-givens 0 --keep-clues > killer.loshu
  loshu explain sudoku --givens mine.txt";

pub fn define() -> Command {
    // The other commands' `Format` lacks two of these, so `Form` goes by the name as it was typed.
    let names = ["givens"].into_iter().chain(Format::all().map(Format::name)).chain(["html"]);
    let formats = PossibleValuesParser::new(names).map(|name| name.parse::<Format>().unwrap_or_default());
    let levels =
        PossibleValuesParser::new(Level::all().map(Level::name)).try_map(|name| name.parse::<Level>());
    let symmetries = PossibleValuesParser::new(Symmetry::all().map(Symmetry::name))
        .try_map(|name| name.parse::<Symmetry>());

    let count = options::option("count", "N", "How many puzzles in all [default: 1 for each level]");
    let level = options::option(
        "level",
        "LEVEL,…",
        "How hard they must be; several levels share the count [default: any]",
    );
    let clues =
        options::option("clues", "KIND,…", "Invent clues of these kinds, and print each whole puzzle");
    let sizes = options::option("sizes", "N..M", "How many cells an invented cage, region or line has");
    let keep_clues = options::flag("keep-clues", "Keep the invented clues that are not needed");
    let max_givens = options::option("max-givens", "N", "Leave at most this many givens");
    let symmetry = options::option(
        "symmetry",
        "SYMMETRY",
        "Lay the givens and clues out alike after a half turn, or left to right",
    );
    options::searching("generate")
        .about("Set different puzzles that each have exactly one solution")
        .arg(count.value_parser(value_parser!(u64)))
        .arg(level.value_parser(levels).value_delimiter(','))
        .arg(clues.value_delimiter(',').action(ArgAction::Append))
        .arg(sizes.value_parser(parse_sizes).requires("clues"))
        .arg(keep_clues.requires("clues"))
        .arg(max_givens.value_parser(value_parser!(usize)))
        .arg(symmetry.value_parser(symmetries))
        .arg(options::title())
        .arg(options::name_line())
        .mut_arg("format", |format| format.value_parser(formats).default_value("givens"))
        .mut_arg("raw", |raw| raw.hide(true))
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    let form = Form::of(matches);
    if let Form::Usual(format @ (Format::Line | Format::Rows | Format::Cases | Format::Csv)) = form
        && matches.contains_id("clues")
    {
        return Err(Failure::usage(say::format_lacks_clues(format), say::formats_with_clues()));
    }
    let mut page = Page::new(form);
    page.worksheet = page.worksheet.name_line(matches.get_flag("name-line"));
    if let Some(title) = options::text(matches, "title") {
        page.worksheet = page.worksheet.title(title);
    }
    job::run(matches, |job| {
        let outcome = job.each(|solver, puzzle, report| generate(solver, puzzle, matches, &mut page, report));
        // The puzzles that were made stand, whatever came after.
        let written = page.finish();
        outcome.and(written.map_err(Failure::from))
    })
}

/// `4` or `2..6`.
fn parse_sizes(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) => Ok(least..=most),
        _ => Err(say::write_like("--sizes 2..6").text(terminal::language())),
    }
}

fn levels(matches: &ArgMatches) -> Vec<Level> {
    matches.get_many("level").into_iter().flatten().copied().collect()
}

fn count(matches: &ArgMatches) -> u64 {
    matches.get_one("count").copied().unwrap_or(levels(matches).len().max(1) as u64)
}

fn brief(matches: &ArgMatches) -> Brief {
    let mut brief =
        Brief::new().levels(levels(matches), count(matches)).keep_clues(matches.get_flag("keep-clues"));
    for kind in matches.get_many::<String>("clues").into_iter().flatten() {
        brief = brief.clue(kind);
    }
    if let Some(sizes) = matches.get_one::<RangeInclusive<usize>>("sizes") {
        brief = brief.sizes(sizes.clone());
    }
    if let Some(&most) = matches.get_one("max-givens") {
        brief = brief.max_givens(most);
    }
    if let Some(&symmetry) = matches.get_one("symmetry") {
        brief = brief.symmetry(symmetry);
    }
    brief
}

fn generate(
    solver: &Solver,
    puzzle: &Puzzle,
    matches: &ArgMatches,
    page: &mut Page,
    report: &mut Report,
) -> Outcome {
    let count = count(matches);
    let mut generator = solver.generate_to(puzzle, &brief(matches)).map_err(Failure::within(""))?;
    let mut made = 0;
    let mut levels_made = Vec::new();
    let mut end = None;
    while made < count && end.is_none() {
        match generator.next().unwrap_or(Err(GenerateError::Exhausted)) {
            Ok(puzzle) => {
                page.add(&puzzle, report)?;
                levels_made.push(puzzle.level());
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
            let level = generator.level();
            let of_others =
                levels_made.iter().filter(|&&its| level.is_some_and(|level| level != its)).count() as u64;
            terminal::say(shortfall(error, matches, level, made - of_others, count - of_others));
            Ok(Status::Negative)
        }
    }
}

/// Why only `made` puzzles of the level were set, with `count` to go.
fn shortfall(
    error: GenerateError,
    matches: &ArgMatches,
    level: Option<Level>,
    made: u64,
    count: u64,
) -> Message {
    let has_brief = ["clues", "max-givens", "symmetry"].iter().any(|id| matches.contains_id(id));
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
        (GenerateError::HiddenGiven, _) => say::bracketing_is_given(),
        (GenerateError::Exhausted, 0) if has_brief => say::nothing_to_add(),
        (GenerateError::Exhausted, 0) => say::no_such_puzzle(kind, hint),
        (GenerateError::Exhausted, _) => say::rules_allow_only(some, count),
        (_, 0) => say::could_not_find_puzzle(kind, hint),
        _ => say::could_find_only(some, count),
    }
}

/// A format of this command.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Givens,
    Worksheet,
    Usual(Format),
}

impl Form {
    fn of(matches: &ArgMatches) -> Self {
        let typed = matches.get_raw("format").and_then(|mut names| names.next_back()).unwrap_or_default();
        match typed.to_string_lossy().as_ref() {
            "html" => Self::Worksheet,
            name => name.parse().map_or(Self::Givens, Self::Usual),
        }
    }
}

/// Writes the puzzles in one format.
struct Page {
    output: Output,
    form: Form,
    worksheet: Worksheet,
    puzzles: u64,
}

impl Page {
    fn new(form: Form) -> Self {
        Self { output: Output::default(), form, worksheet: Worksheet::new(terminal::language()), puzzles: 0 }
    }

    fn add(&mut self, made: &Generated, report: &mut Report) -> io::Result<()> {
        self.puzzles += 1;
        let number = self.puzzles;
        let level = made.level().label(terminal::language());
        let text = match self.form {
            Form::Worksheet => {
                self.worksheet.add(made.solution(), Some(level));
                return Ok(());
            }
            Form::Usual(Format::Svg) => return report.printer.puzzle(made.puzzle()),
            Form::Usual(Format::Figure) => self.parted(format!("# {number}: {level}\n{made:#}")),
            Form::Usual(Format::Line) => joined(&made.givens(), " "),
            Form::Usual(Format::Rows) => self.parted(rows(made)),
            Form::Usual(Format::Cases) => format!("case {number}\n{}\n", rows(made)),
            Form::Usual(Format::Csv) if number == 1 => {
                format!("{}\n{}", csv_header(made), joined(&made.givens(), ","))
            }
            Form::Usual(Format::Csv) => joined(&made.givens(), ","),
            Form::Usual(Format::Json) => made.to_json(),
            _ => self.parted(made.to_string()),
        };
        writeln!(self.output, "{text}")?;
        self.output.flush()
    }

    /// An empty line parts puzzles of several lines.
    fn parted(&self, text: String) -> String {
        if self.puzzles > 1 && text.contains('\n') { format!("\n{text}") } else { text }
    }

    fn finish(&mut self) -> io::Result<()> {
        if self.form == Form::Worksheet && self.puzzles > 0 {
            self.output.write_all(self.worksheet.to_html().as_bytes())?;
        }
        self.output.flush()
    }
}

fn joined(givens: &[Option<Integer>], separator: &str) -> String {
    let token = |given: &Option<Integer>| given.as_ref().map_or("?".into(), Integer::to_string);
    givens.iter().map(token).collect::<Vec<_>>().join(separator)
}

fn rows(made: &Generated) -> String {
    made.given_rows().iter().map(|row| joined(row, " ")).collect::<Vec<_>>().join("\n")
}

fn csv_header(made: &Generated) -> String {
    let field = |name: &str| if name.contains(',') { format!("\"{name}\"") } else { name.to_owned() };
    made.puzzle().cell_names().take(made.givens().len()).map(field).collect::<Vec<_>>().join(",")
}
