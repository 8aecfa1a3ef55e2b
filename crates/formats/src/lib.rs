//! The formats of other programs.
//!
//! **Internal to loshu**, with no stable interface. `tatham` and `f_puzzles` each read their format into a
//! `square`, which writes itself in the puzzle language. Tatham's `pattern` is no Latin square, and writes its own text.
//! `f_puzzles` also writes links for SudokuPad.

mod f_puzzles;
mod pattern;
mod square;
mod tatham;

pub use f_puzzles::write as sudokupad_link;

use f_puzzles::MOST_LINK_BYTES;
use loshu_lang::{Error, MAX_PUZZLE_BYTES, Puzzle};
use loshu_messages::{quoted, say};
use tatham::Game;

const F_PUZZLES: &str = "f-puzzles";
const SUDOKUPAD: &str = "sudokupad";

/// The names of the programs whose puzzles can be imported.
pub fn sources() -> impl Iterator<Item = &'static str> {
    Game::ALL.into_iter().map(Game::name).chain([F_PUZZLES, SUDOKUPAD])
}

/// The source that a text looks as if it came from.
pub fn source_of(text: &str) -> Option<&'static str> {
    let text = text.trim();
    if f_puzzles::has_its_look(text) { Some(F_PUZZLES) } else { Game::of(text).map(Game::name) }
}

/// The puzzle that a text from this source stands for.
pub fn import(source: &str, text: &str) -> Result<Puzzle, Error> {
    let text = text.trim();
    let most = if text.starts_with('{') { MAX_PUZZLE_BYTES } else { MOST_LINK_BYTES };
    if text.len() > most {
        f_puzzles::refuse_other_programs(text)?;
        return Err(Error::limit(say::import_too_large(most)));
    }
    if source == F_PUZZLES || source == SUDOKUPAD {
        return f_puzzles::read(text);
    }
    let Some(game) = Game::ALL.into_iter().find(|game| game.name() == source) else {
        let hint = say::one_of_these(sources().collect::<Vec<_>>().join(", "));
        return Err(Error::new(say::unknown_game(quoted(source))).with_hint(hint));
    };
    tatham::read(game, text)
        .unwrap_or_else(|| Err(Error::new(say::not_a_game_id(source)).with_hint(say::game_id_syntax())))
}
