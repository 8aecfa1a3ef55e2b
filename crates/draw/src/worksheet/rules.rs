//! The instructions for the rules that are not clues.

use super::instructions::Instructions;
use super::quoting::Quotation;
use crate::cells::{is_place, subscripted, undrawn_rules};
use loshu_lang::{CurveKind, Figure, Piece, Puzzle};
use loshu_messages::{Message, say};
use loshu_model::{CellId, Expr, ExprId, Rule, Span};
use loshu_teach::claims::{Claim, Group, Lists, claims};
use loshu_teach::{Wording, Writer};
use std::collections::{BTreeSet, HashMap, HashSet};

/// A line that turns more than this at a cell, as a cosine, is not straight. Two that meet at less look like one.
const STRAIGHT: f64 = 0.9;

/// All the groups of cells of which one claim is made, and the rules that make it.
struct Claimed {
    claim: Claim,
    groups: BTreeSet<Group>,
    spans: Vec<Span>,
}

pub(super) fn state<'a>(
    instructions: &mut Instructions,
    quotation: &mut Quotation<'a>,
    puzzle: &'a Puzzle,
    quotes_rules: bool,
    writer: Writer,
) {
    state_equations(instructions, quotation, puzzle, writer);

    let mut unworded: Vec<Span> = Vec::new();
    let mut claimed: Vec<Claimed> = Vec::new();
    let mut places: HashMap<Claim, usize> = HashMap::new();
    for rule in plain_rules(puzzle) {
        if let Some((_, list)) = puzzle.paths.iter().find(|(path, _)| *path == rule.condition) {
            state_path(instructions, puzzle, list, writer);
        } else if let Some(sayings) = sayings(puzzle, rule.condition) {
            for saying in sayings {
                instructions.say(writer.say(saying.clone()));
            }
        } else if let Some(claims) = claims(&puzzle.model.exprs, rule.condition) {
            for (claim, group) in claims {
                let at = *places.entry(claim.clone()).or_insert(claimed.len());
                if at == claimed.len() {
                    claimed.push(Claimed { claim, groups: BTreeSet::new(), spans: Vec::new() });
                }
                claimed[at].groups.insert(group);
                claimed[at].spans.push(rule.span);
            }
        } else {
            unworded.push(rule.span);
        }
    }

    let lists = puzzle.figure.as_ref().map(|figure| (figure, Lists::of(figure)));
    for Claimed { claim, groups, spans } in claimed {
        if let Some((figure, lists)) = &lists
            && let Some(places) = lists.places(figure, &claim, &groups)
        {
            instructions.say(writer.claim(&claim, &places, figure));
        } else {
            unworded.extend(spans);
        }
    }
    if puzzle.figure.as_ref().is_some_and(has_doubtful_lines) {
        quotation.explain("lines");
    }
    // A puzzle that was not read from the language has no text for its rules.
    if puzzle.passages.is_empty() && !puzzle.model.rules.is_empty() {
        instructions.say(writer.say(say::rules_not_written()));
    }
    if !quotes_rules {
        unworded = write_out(instructions, puzzle, &unworded, writer);
    }
    quotation.add_rules_at(&unworded);
}

/// Says over their cells the statements in which these spans start. Gives the spans of those that cannot be said.
fn write_out(instructions: &mut Instructions, puzzle: &Puzzle, spans: &[Span], writer: Writer) -> Vec<Span> {
    let wording = Wording::new(puzzle, writer.0);
    let spans: HashSet<Span> = spans.iter().copied().collect();
    let rules: Vec<&Rule> = plain_rules(puzzle).filter(|rule| spans.contains(&rule.span)).collect();
    let statement_of =
        |rule: &Rule| puzzle.passages.partition_point(|passage| passage.span.start <= rule.span.start);
    let mut unsaid = Vec::new();
    for statement in rules.chunk_by(|a, b| statement_of(a) == statement_of(b)) {
        let conditions: Vec<ExprId> = statement.iter().map(|rule| rule.condition).collect();
        let Some(sentences) = wording.written_out(&conditions, &subscripted) else {
            unsaid.extend(statement.iter().map(|rule| rule.span));
            continue;
        };
        for sentence in sentences {
            instructions.say(sentence);
        }
    }
    unsaid
}

/// The sentences that the language has for a condition, if they say all of it.
fn sayings(puzzle: &Puzzle, condition: ExprId) -> Option<Vec<&Message>> {
    if let Some(saying) = puzzle.saying(condition) {
        return Some(vec![saying]);
    }
    let Expr::And(parts) = &puzzle.model.exprs[condition] else { return None };
    parts.iter().map(|&part| puzzle.saying(part)).collect()
}

/// The rules that are not drawn, are no clues, and do not merely define a numeral.
fn plain_rules(puzzle: &Puzzle) -> impl Iterator<Item = &Rule> {
    let model = &puzzle.model;
    let clues: HashSet<ExprId> = puzzle.clues.iter().filter_map(|clue| clue.condition).collect();
    let has_helpers = |rule: &Rule| {
        model.helpers > puzzle.hidden_cells()
            && model
                .exprs
                .cells(rule.condition)
                .iter()
                .any(|cell| cell.index() >= model.shown() + puzzle.hidden_cells())
    };
    undrawn_rules(puzzle).filter(move |rule| !clues.contains(&rule.condition) && !has_helpers(rule))
}

/// Equations are drawn, but they may use the puzzle's own functions, and cells of the figure.
fn state_equations<'a>(
    instructions: &mut Instructions,
    quotation: &mut Quotation<'a>,
    puzzle: &'a Puzzle,
    writer: Writer,
) {
    match puzzle.drawn_equations().filter(|equation| equation.rule.is_some()).count() {
        0 => {}
        1 => instructions.say(writer.say(say::make_statement_true())),
        _ => instructions.say(writer.say(say::make_statements_true())),
    }
    if !puzzle.divisions.is_empty() {
        instructions.say(writer.say(say::complete_division()));
    }
    for piece in puzzle.drawn_equations().flat_map(|equation| &equation.pieces) {
        if let Piece::Text(text) = piece {
            quotation.explain(text);
        } else if piece.cell().is_some_and(|cell| is_place(&puzzle.model.cells[cell.index()])) {
            quotation.explain("board");
        }
    }
}

fn state_path(instructions: &mut Instructions, puzzle: &Puzzle, list: &str, writer: Writer) {
    let repeats =
        puzzle.model.pool.as_ref().is_none_or(|pool| pool.entries.iter().any(|&(_, copies)| copies > 1));
    if repeats {
        let whole_figure = writer.say(say::in_whole_figure());
        instructions.say(writer.say(say::numbers_in(whole_figure, say::are_different())));
    }
    instructions.say(writer.say(match list {
        "knight" => say::path_of_knight(),
        "touching" => say::path_of_king(),
        _ => say::path_of_neighbours(),
    }));
}

/// Whether the picture of a figure of one's own leaves in doubt where a line goes: one bends, or runs on into another.
fn has_doubtful_lines(figure: &Figure) -> bool {
    let direction = |from: CellId, to: CellId| {
        let [from, to] = [from, to].map(|cell| figure.places[cell.index()]);
        let length = f64::hypot(to.x - from.x, to.y - from.y);
        [(to.x - from.x) / length, (to.y - from.y) / length]
    };
    let cosine = |[x, y]: [f64; 2], [other_x, other_y]: [f64; 2]| x * other_x + y * other_y;

    // The ways in which earlier lines leave each cell.
    let mut ways: HashMap<CellId, Vec<[f64; 2]>> = HashMap::new();
    for line in figure.curves_of(CurveKind::Line) {
        if line.cells.array_windows().any(|&[a, b, c]| cosine(direction(a, b), direction(b, c)) < STRAIGHT) {
            return true;
        }
        let own = || line.steps().flat_map(|(a, b)| [(a, direction(a, b)), (b, direction(b, a))]);
        for (cell, way) in own() {
            if ways.get(&cell).into_iter().flatten().any(|&other| cosine(way, other).abs() > STRAIGHT) {
                return true;
            }
        }
        for (cell, way) in own() {
            ways.entry(cell).or_default().push(way);
        }
    }
    false
}
