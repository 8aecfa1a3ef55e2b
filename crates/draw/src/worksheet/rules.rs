//! The instructions for the rules that are not clues.

use super::instructions::Instructions;
use super::writing_out;
use crate::cells::{is_place, undrawn_rules};
use loshu_lang::{CurveKind, Figure, Piece, Puzzle, Topic, words_in};
use loshu_messages::{Message, say};
use loshu_model::{CellId, Expr, ExprId, Rule, Span};
use loshu_teach::claims::{Claim, Group, Lists, claims};
use loshu_teach::{Wording, Writer};
use std::collections::{BTreeSet, HashMap, HashSet};

/// A line that turns more than this at a cell, as a cosine, is not straight. Two that meet at less look like one.
const STRAIGHT: f64 = 0.9;

/// All the groups of cells of which one claim is made.
struct Claimed {
    claim: Claim,
    /// Each with the text of the rule that makes it.
    groups: Vec<(Span, Group)>,
}

pub(super) fn state(instructions: &mut Instructions, puzzle: &Puzzle, writer: Writer) {
    state_equations(instructions, puzzle, writer);

    let mut unworded: HashSet<Span> = HashSet::new();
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
                    claimed.push(Claimed { claim, groups: Vec::new() });
                }
                claimed[at].groups.push((rule.span, group));
            }
        } else {
            unworded.insert(rule.span);
        }
    }

    let lists = puzzle.figure.as_ref().map(|figure| (figure, Lists::of(figure)));
    for Claimed { claim, mut groups } in claimed {
        let sentence = |groups: &[(Span, Group)]| {
            let (figure, lists) = lists.as_ref()?;
            let groups = groups.iter().map(|(_, group)| group.clone()).collect();
            Some(writer.claim(&claim, &lists.places(figure, &claim, &groups)?, figure))
        };
        if let Some(sentence) = sentence(&groups) {
            instructions.say(sentence);
            continue;
        }
        groups.sort_by_key(|(span, _)| span.start);
        // A rule on cells that have no name together must not rob the others of their sentence.
        for own in groups.chunk_by(|(a, _), (b, _)| a == b) {
            match sentence(own) {
                Some(sentence) => instructions.say(sentence),
                None => unworded.extend(own.iter().map(|&(span, _)| span)),
            }
        }
    }
    if puzzle.figure.as_ref().is_some_and(has_doubtful_lines) {
        instructions
            .say(writer.spaced(&puzzle.curves_in_words(CurveKind::Line, writer.0).unwrap_or_default()));
    }
    let unworded: Vec<&Rule> = plain_rules(puzzle).filter(|rule| unworded.contains(&rule.span)).collect();
    writing_out::rules(instructions, puzzle, &unworded, writer);
    // A puzzle that was not read from the language has no text for its rules.
    if puzzle.passages.is_empty() && !puzzle.model.rules.is_empty() {
        instructions.say(writer.say(say::rules_not_written()));
    }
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
fn state_equations(instructions: &mut Instructions, puzzle: &Puzzle, writer: Writer) {
    match puzzle.drawn_equations().filter(|equation| equation.rule.is_some()).count() {
        0 => {}
        1 => instructions.say(writer.say(say::make_statement_true())),
        _ if Wording::new(puzzle, writer.0).is_long_multiplication() => {
            instructions.say(writer.say(say::complete_multiplication()));
        }
        _ => instructions.say(writer.say(say::make_statements_true())),
    }
    if !puzzle.divisions.is_empty() {
        instructions.say(writer.say(say::complete_division()));
    }
    let pieces = || puzzle.drawn_equations().flat_map(|equation| &equation.pieces);
    if let Some(figure) = &puzzle.figure
        && pieces().filter_map(Piece::cell).any(|cell| is_place(&puzzle.model.cells[cell.index()]))
    {
        instructions.say(writer.say(meaning_of_board(figure)));
    }
    let mut words = BTreeSet::new();
    for piece in pieces() {
        if let Piece::Text(text) = piece {
            words.extend(words_in(text).filter(|word| word.starts_with(char::is_alphabetic)));
        }
    }
    let functions: Vec<Topic> = words.into_iter().map(Topic::Function).collect();
    for prose in puzzle.prose(&functions, writer.0).into_iter().flatten() {
        instructions.say_prose(Some(prose), &[], writer);
    }
}

/// How to read the name that a picture gives to a cell of the figure, where that stands outside it.
pub(super) fn meaning_of_board(figure: &Figure) -> Message {
    if figure.has_rows() {
        return say::board_by_rows();
    }
    say::sentences(say::board_by_place(), figure.shape.numbering())
}

fn state_path(instructions: &mut Instructions, puzzle: &Puzzle, list: &str, writer: Writer) {
    let repeats =
        puzzle.model.pool.as_ref().is_none_or(|pool| pool.entries.iter().any(|&(_, copies)| copies > 1));
    if repeats {
        let whole_figure = writer.say(say::in_whole_figure());
        instructions.say(writer.say(say::numbers_in(whole_figure, say::are_different())));
    }
    instructions.say(writer.path(list));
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
