//! Links, which hold the JSON compressed with lz-string.

use super::Json;
use crate::square::one_line;
use loshu_lang::Error;
use loshu_messages::say;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// A compressed link can grow with the square of its length.
pub const MOST_LINK_BYTES: usize = 20_000;
/// SudokuPad's names for the puzzles that it stores are no longer than this.
const LONGEST_ID: usize = 100;

/// Whether the text looks like the JSON, or like a link of a program for sudokus.
pub fn has_its_look(text: &str) -> bool {
    if let Some(inside) = text.strip_prefix('{') {
        return inside.trim_start().starts_with('"') && inside.contains("\"grid\"");
    }
    // A `+` in a link may have become a space.
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let is_link = ["f-puzzles.com?", "f-puzzles.com/?", "fpuz"].iter().any(|part| first_word.contains(part));
    (is_link || refuse_other_programs(first_word).is_err()) && !text.contains('\n')
}

/// An error that names the link, if it is of a sort that is known and cannot be read.
pub fn refuse_other_programs(text: &str) -> Result<(), Error> {
    let address = text.trim_start_matches("https://").trim_start_matches("http://");
    let Some((host, path)) = address.split_once('/') else { return Ok(()) };
    let is_at = |site: &str| host == site || host.ends_with(&format!(".{site}"));
    let not_read =
        |program| Err(Error::new(say::format_not_read(program)).with_hint(say::write_it_yourself()));

    if is_at("sudokumaker.app") {
        return not_read("Sudoku Maker");
    }
    if path.starts_with("penpa") && host.contains('.') {
        return not_read("Penpa+");
    }
    if is_at("tinyurl.com") || is_at("bit.ly") || (is_at("f-puzzles.com") && path.starts_with("?id=")) {
        return Err(Error::new(say::short_link(one_line(host))).with_hint(say::open_short_link()));
    }
    let is_sudokupad = ["sudokupad.app", "crackingthecryptic.com", "svencodes.com"].into_iter().any(is_at);
    if !is_sudokupad || path.contains("fpuz") {
        return Ok(());
    }
    let id = path.trim_start_matches("sudoku/").trim_start_matches("?puzzleid=");
    let id = id.split(['?', '&', '#']).next().unwrap_or_default();
    if id.len() > LONGEST_ID {
        return not_read("SudokuPad");
    }
    Err(Error::new(say::short_link("SudokuPad")).with_hint(say::ask_sudokupad(one_line(id))))
}

pub fn unpack(text: &str) -> Result<Json, Error> {
    let json = if text.starts_with('{') {
        serde_json::from_str(text).ok()
    } else {
        refuse_other_programs(text)?;
        decompress(text)
    };
    json.ok_or_else(|| Error::new(say::not_f_puzzles()).with_hint(say::f_puzzles_syntax()))
}

fn decompress(link: &str) -> Option<Json> {
    let after_start =
        ["?load=", "&load=", "fpuzzles", "fpuz"].iter().find_map(|start| link.split_once(start));
    let escaped = after_start.map_or(link, |(_, rest)| rest).split(['?', '&', '#']).next()?;
    let base64 = percent_decode_str(escaped).decode_utf8().ok()?.replace(' ', "+");
    let decompressed = String::from_utf16(&lz_str::decompress_from_base64(&base64)?).ok()?;
    serde_json::from_str(&decompressed).ok()
}

pub fn pack(json: Json) -> Result<String, Error> {
    let base64 = lz_str::compress_to_base64(serde_json::Value::Object(json).to_string().as_str());
    let link = format!("https://sudokupad.app/fpuzzles{}", utf8_percent_encode(&base64, NON_ALPHANUMERIC));
    if link.len() > MOST_LINK_BYTES {
        return Err(Error::limit(say::export_too_large(MOST_LINK_BYTES)).with_hint(say::print_it_instead()));
    }
    Ok(link)
}
