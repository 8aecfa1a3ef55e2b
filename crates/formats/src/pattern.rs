//! Tatham's Pattern, which is a nonogram: `WIDTHxHEIGHT:`, then the labels of the columns and of the rows.

const LARGEST_SIDE: usize = 100;

/// The puzzle in the language.
pub fn text(parameters: &str, description: &str) -> Option<String> {
    let (width, height) = parameters.split_once('x').unwrap_or((parameters, parameters));
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let width = side(width)?;
    let height = side(height)?;
    let labels: Vec<String> = description.split('/').map(list).collect::<Option<_>>()?;
    if labels.len() != width + height {
        return None;
    }
    let (top, left) = labels.split_at(width);
    let statements = [
        "title Pattern".to_owned(),
        "numbers 0..1 repeat".to_owned(),
        format!("grid {height} by {width}"),
        format!("let top = [{}]", top.join(", ")),
        format!("let left = [{}]", left.join(", ")),
        format!("for i in 1..{width}: nonogram(columns[i], top[i])"),
        format!("for i in 1..{height}: nonogram(rows[i], left[i])"),
    ];
    Some(statements.join("\n") + "\n")
}

/// `3.1` as `[3, 1]`. An empty line has an empty label.
fn list(label: &str) -> Option<String> {
    if label.is_empty() {
        return Some("[]".into());
    }
    let lengths = label.split('.').map(|length| Some(length.parse::<u8>().ok()?.to_string()));
    Some(format!("[{}]", lengths.collect::<Option<Vec<_>>>()?.join(", ")))
}
