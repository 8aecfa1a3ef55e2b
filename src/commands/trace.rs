//! `loshu trace`.

use crate::outcome::{Failure, Outcome};
use crate::{job, options, output, source, terminal, wording};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgMatches, Command};
use loshu::{Basis, Effort, Format, Puzzle, Quantity, Solver, Way};
use loshu_messages::say;
use serde_json::json;
use std::time::Instant;
use unicode_width::UnicodeWidthStr;

const EXAMPLES: &str = "\
The ways:
  fillings  Check only when every cell is filled
  rules     Check each rule once its cells are filled
  sums      Also prune by what a sum still needs
  engine    The full engine

Examples:
  loshu trace homework
  loshu trace magic --set n=3 --format svg --way rules > tree.svg";

pub fn define() -> Command {
    let formats =
        PossibleValuesParser::new(["figure", "csv", "json", "svg"]).try_map(|name| name.parse::<Format>());
    let ways = PossibleValuesParser::new(Way::all().map(Way::name)).try_map(|name| name.parse::<Way>());
    options::searching("trace")
        .about("Search four ways, to show what checking early saves")
        .mut_arg("format", |format| {
            format.value_parser(formats).help("A table, or with svg the top of the tree")
        })
        .mut_args(|option| {
            if ["raw", "threads"].contains(&option.get_id().as_str()) { option.hide(true) } else { option }
        })
        .arg(options::option("way", "NAME", "Only this way [default: all; for svg, sums]").value_parser(ways))
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Outcome {
    source::refuse_spare_argument(matches)?;
    let format = matches.get_one::<Format>("format");
    let chosen = matches.get_one::<Way>("way").copied();
    job::run(matches, |job| {
        job.each(|solver, puzzle, report| {
            if report.is_batch {
                return Err(Failure::usage(say::trace_takes_one_puzzle(), say::keep_one_puzzle()));
            }
            if format == Some(&Format::Svg) {
                return output::print(puzzle.search_tree_svg(chosen.unwrap_or(Way::Sums)));
            }
            let rows = measure(solver, puzzle, chosen)?;
            output::print(match format {
                Some(Format::Csv) => csv(&rows),
                Some(Format::Json) => rows.iter().map(json_line).collect(),
                _ => table(&rows),
            })
        })
    })
}

struct Row {
    way: Way,
    effort: Effort,
}

/// The way, the fillings, the nodes and the time.
type Fields = [String; 4];

/// A row for the way that was chosen, or else for each.
fn measure(solver: &mut Solver, puzzle: &Puzzle, chosen: Option<Way>) -> Result<Vec<Row>, Failure> {
    let start = Instant::now();
    let mut rows = Vec::new();
    for way in Way::all().filter(|&way| chosen.is_none_or(|chosen| chosen == way)) {
        let Ok(effort) = solver.trace(puzzle, way, || start.elapsed().as_secs_f64()) else {
            let so_far =
                if rows.is_empty() { String::new() } else { format!("\n{}", table(&rows).trim_end()) };
            return Err(Failure::Stopped(say::way_not_measured(way, so_far)));
        };
        rows.push(Row { way, effort });
    }
    Ok(rows)
}

fn table(rows: &[Row]) -> String {
    let headings = [say::way_heading(), say::fillings_heading(), say::nodes_heading(), say::time_heading()];
    let mut lines: Vec<Fields> = vec![headings.map(terminal::word)];
    for Row { way, effort } in rows {
        let way = way.description(terminal::language()).to_owned();
        lines.push([way, effort.fillings().to_string(), effort.nodes().to_string(), time(effort)]);
    }

    let mut notes = Vec::new();
    let solutions = rows.iter().find_map(|row| row.effort.solutions());
    if let Some(solutions) = solutions.filter(|solutions| solutions.to_i128().is_some()) {
        notes.push(terminal::word(say::solutions(solutions)));
    }
    for (mark, meaning) in [("=", say::computed()), ("~", say::estimated()), (">=", say::lower_bound())] {
        if lines.iter().flatten().any(|field| field.starts_with(mark)) {
            notes.push(format!("{mark} {}", terminal::word(meaning)));
        }
    }
    format!("{}\n{}\n", aligned(&lines), notes.join("\n"))
}

/// The way to the left, and the figures to the right.
fn aligned(lines: &[Fields]) -> String {
    let widths = [0, 1, 2, 3].map(|column| lines.iter().map(|line| line[column].width()).max().unwrap_or(0));
    let mut text = String::new();
    for line in lines {
        for (column, field) in line.iter().enumerate() {
            let padding = " ".repeat(widths[column] - field.width());
            text += &if column == 0 { format!("{field}{padding}") } else { format!("  {padding}{field}") };
        }
        text.push('\n');
    }
    text
}

fn time(effort: &Effort) -> String {
    let mark = match effort.nodes().basis() {
        Basis::Counted => "",
        Basis::AtLeast => ">=",
        _ => "~",
    };
    match effort.seconds() {
        seconds if !seconds.is_finite() => terminal::word(say::too_long()),
        seconds @ ..0.01 => format!("{mark}{:.2} ms", seconds * 1e3),
        seconds @ ..2.0 => format!("{mark}{:.0} ms", seconds * 1e3),
        seconds => format!("{mark}{}", terminal::word(wording::duration(seconds))),
    }
}

fn basis(quantity: &Quantity) -> &'static str {
    match quantity.basis() {
        Basis::Counted => "counted",
        Basis::Computed => "computed",
        Basis::AtLeast => "at_least",
        _ => "estimated",
    }
}

fn csv(rows: &[Row]) -> String {
    let mut text = "way,fillings,fillings_basis,nodes,nodes_basis,seconds,finished,solutions\n".to_owned();
    for Row { way, effort } in rows {
        let [fillings, nodes] = [effort.fillings(), effort.nodes()]
            .map(|quantity| format!("{},{}", quantity.value(), basis(quantity)));
        let finished = effort.solutions().is_some();
        let solutions = effort.solutions().map(ToString::to_string).unwrap_or_default();
        text += &format!("{way},{fillings},{nodes},{:.6},{finished},{solutions}\n", effort.seconds());
    }
    text
}

fn json_line(Row { way, effort }: &Row) -> String {
    let object = json!({
        "way": way.name(),
        "fillings": effort.fillings().value().to_string(),
        "fillings_basis": basis(effort.fillings()),
        "nodes": effort.nodes().value().to_string(),
        "nodes_basis": basis(effort.nodes()),
        "seconds": effort.seconds(),
        "finished": effort.solutions().is_some(),
        "solutions": effort.solutions().map(ToString::to_string),
    });
    format!("{object}\n")
}
