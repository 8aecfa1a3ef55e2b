//! Labels that count rows or columns: `1`, `2`, `3`; `A`, `B`, `C`; `c1`, `c2`, `c3`.

/// A label's place in its series, from 1 for letters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ordinal<'a> {
    /// What comes before its number; `None` for a letter.
    prefix: Option<&'a str>,
    place: usize,
}

impl<'a> Ordinal<'a> {
    fn of(label: &'a str) -> Option<Self> {
        if let [letter] = label.as_bytes()
            && letter.is_ascii_alphabetic()
        {
            return Some(Self { prefix: None, place: usize::from(letter.to_ascii_lowercase() - b'a') + 1 });
        }
        let prefix = label.trim_end_matches(|c: char| c.is_ascii_digit());
        Some(Self { prefix: Some(prefix), place: label[prefix.len()..].parse().ok()? })
    }

    fn follows(self, earlier: Self) -> bool {
        self.prefix == earlier.prefix && self.place.checked_sub(1) == Some(earlier.place)
    }
}

fn ordinals<'a>(labels: impl Iterator<Item = &'a str>) -> Option<Vec<Ordinal<'a>>> {
    labels.map(Ordinal::of).collect()
}

/// Whether they count up from the start of a series. After each `period` of two or more, they may start again.
pub fn count_up<'a>(labels: impl Iterator<Item = &'a str>, period: usize) -> bool {
    let Some(all) = ordinals(labels).filter(|all| all.len() > 1) else { return false };
    let starts_again = |at: usize| period > 1 && at.is_multiple_of(period) && all[at] == all[0];
    all[0].place <= 1 && (1..all.len()).all(|at| all[at].follows(all[at - 1]) || starts_again(at))
}

/// Whether they are the start of a series, but not in its order.
pub fn are_shuffled<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let Some(mut all) = ordinals(labels).filter(|all| !all.is_sorted()) else { return false };
    all.sort();
    all[0].place <= 1 && all.windows(2).all(|pair| pair[1].follows(pair[0]))
}
