//! Taking a parameter's value out of a model or its data, since MiniZinc refuses a second one.

use std::ops::Range;

/// JSON data without the named parameters. Data that has none of them, or is no JSON, stays as it is.
pub fn without_in_json(text: &str, names: &[&str]) -> String {
    let Ok(serde_json::Value::Object(mut data)) = serde_json::from_str(text) else { return text.to_owned() };
    let before = data.len();
    data.retain(|name, _| !is_among(name, names));
    match data.len() {
        left if left == before => text.to_owned(),
        // MiniZinc 2.6 refuses `{}`.
        0 => String::new(),
        _ => serde_json::Value::Object(data).to_string(),
    }
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|other| other.trim_matches('\'') == name.trim().trim_matches('\''))
}

/// The text without `= 4` in `int: n = 4;`, and without `n = 4;`, for each of the names. Every line
/// keeps its number.
pub fn without(text: &str, names: &[&str]) -> String {
    let mut kept = text.as_bytes().to_vec();
    let mut start = 0;
    for item in outline(text).split_inclusive(';') {
        for offset in assignment_in(item, names).unwrap_or_default() {
            let byte = &mut kept[start + offset];
            if !matches!(byte, b'\n' | b'\r') {
                *byte = b' ';
            }
        }
        start += item.len();
    }
    String::from_utf8_lossy(&kept).into_owned()
}

/// The part of an item that gives one of the named parameters its value.
fn assignment_in(item: &str, names: &[&str]) -> Option<Range<usize>> {
    let (head, _) = item.split_once('=')?;
    let unannotated = head.split("::").next().unwrap_or_default().trim();
    if is_among(unannotated, names) {
        return Some(0..item.len());
    }
    let as_enum = || unannotated.split_once(char::is_whitespace).filter(|(kind, _)| *kind == "enum");
    let (kind, name) = unannotated.split_once(':').or_else(as_enum)?;
    let is_variable = kind.split_whitespace().any(|word| word == "var");
    if is_variable || !is_among(name, names) {
        return None;
    }
    Some(head.len()..item.trim_end_matches(';').len())
}

/// The text with spaces for the bytes of comments and strings, and of all that is in brackets.
fn outline(text: &str) -> String {
    let mut outline = String::with_capacity(text.len());
    let mut depth = 0usize;
    while let Some(first) = text[outline.len()..].chars().next() {
        let rest = &text[outline.len()..];
        let through = |end: &str| rest[1..].find(end).map_or(rest.len(), |at| 1 + at + end.len());
        let hidden = match first {
            '%' => through("\n"),
            '/' if rest.starts_with("/*") => through("*/"),
            '"' => string_length(rest),
            _ if depth > 0 => first.len_utf8(),
            _ => 0,
        };
        if hidden == 0 {
            outline.push(first);
        } else {
            outline.extend(std::iter::repeat_n(' ', hidden));
        }
        match first {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    outline
}

fn string_length(text: &str) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '"' | '\n' => return at + 1,
            '\\' => {
                // What is escaped ends nothing.
                characters.next();
            }
            _ => {}
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_named_parameters_lose_their_values() {
        let without = |text| super::without(text, &["n"]).replace(' ', "");
        assert_eq!(without("int: n = 4; % n = 3;\nint: m = n;"), "int:n;%n=3;\nint:m=n;");
        assert_eq!(without("m = 1; n =\n[1, 2]; nn = 2"), "m=1;\nnn=2");
        assert_eq!(without("/* é; */ 1..9: n = 4"), "/*é;*/1..9:n");
        assert_eq!(without("int: n :: add_to_output :: doc(1) = 4;"), "int:n::add_to_output::doc(1);");
        assert_eq!(without("enum n = {A, B}; enum m = {C};"), "enumn;enumm={C};");
        assert_eq!(without("int: 'n' = 4;"), "int:'n';");
        assert_eq!(super::without_in_json(r#"{"n": 4, "m": {"n": 1}}"#, &["n"]), r#"{"m":{"n":1}}"#);
        for same in [
            "var int: n = x;",
            "constraint n = 4;",
            "int: m = let { int: k = 1; int: n = 2 } in n;",
            r#"s = "\";n=1;";"#,
        ] {
            assert_eq!(without(same), same.replace(' ', ""));
        }
    }
}
