//! The puzzle in the language, which a link holds if the format's keys do not say all of it. Other programs pass it over.

use super::Json;
use loshu_lang::{Error, Puzzle, compile};
use loshu_messages::say;
use serde_json::json;

const KEY: &str = "loshu";
/// These may be changed without changing the puzzle.
const UNCHECKED: [&str; 5] = [KEY, "title", "author", "ruleset", "solution"];

pub fn add(json: &mut Json, text: &str) {
    json.insert(KEY.into(), json!({ "text": text, "checksum": checksum(json) }));
}

pub fn read(json: &Json) -> Option<Result<Puzzle, Error>> {
    let own = json.get(KEY)?;
    Some(match own["text"].as_str() {
        Some(text) if own["checksum"] == checksum(json) => compile(text, &[]),
        _ => Err(Error::new(say::link_was_changed()).with_hint(say::export_again())),
    })
}

/// FNV-1a of what a player sees, so that the text is never taken for a puzzle that was edited since. Links that are
/// out there depend on it.
fn checksum(json: &Json) -> u32 {
    let mut seen = json.clone();
    seen.retain(|key, _| !UNCHECKED.contains(&key.as_str()));
    let mut seen = serde_json::Value::Object(seen);
    seen.sort_all_objects();
    seen.to_string()
        .bytes()
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
