//! Game IDs of Simon Tatham's Portable Puzzle Collection: `PARAMETERS:DESCRIPTION`.

use crate::pattern;
use crate::square::{BoxSize, LARGEST_SIDE, Place, Square, Step};
use loshu_lang::{Error, Puzzle, compile};
use loshu_model::Partition;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// A run of this many open edges is one that no wall ends. The two games differ.
const UNENDED_IN_KEEN: usize = 25;
const UNENDED_IN_SOLO: usize = 26;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Game {
    Keen,
    Towers,
    Unequal,
    Solo,
    Pattern,
}

impl Game {
    pub const ALL: [Self; 5] = [Self::Keen, Self::Towers, Self::Unequal, Self::Solo, Self::Pattern];

    pub fn name(self) -> &'static str {
        match self {
            Self::Keen => "keen",
            Self::Towers => "towers",
            Self::Unequal => "unequal",
            Self::Solo => "solo",
            Self::Pattern => "pattern",
        }
    }

    /// The game of a link, of an ID after its game's name, or of a bare ID.
    pub fn of(text: &str) -> Option<Self> {
        let is_named = |game: &Self| {
            let is_link = text.starts_with("http") && text.contains(&format!("/{}.html#", game.name()));
            (is_link && !text.contains(char::is_whitespace)) || game.id_after_name(text).is_some()
        };
        Self::ALL.into_iter().find(is_named).or_else(|| Self::by_look(without_label(text)))
    }

    /// The ID in `keen 4:…`, `Keen: 4:…` or `Keen game ID: 4:…`.
    fn id_after_name(self, text: &str) -> Option<&str> {
        let (name, rest) = text.split_once([' ', ':'])?;
        let id = without_label(rest.trim_start_matches([' ', ':']));
        if name.eq_ignore_ascii_case(self.name()) && split(id).is_some() { Some(id) } else { None }
    }

    /// A bare ID does not name its game, but each game's have a look of their own.
    fn by_look(id: &str) -> Option<Self> {
        let (parameters, description) = split(id)?;
        let after_size = parameters.trim_start_matches(|c: char| c.is_ascii_digit());
        let parts: Vec<&str> = description.split(',').collect();
        let holds_only =
            |text: &str, others: &str| text.chars().all(|c| c.is_ascii_digit() || others.contains(c));
        let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());

        if after_size.starts_with('x') && description.contains('/') && holds_only(description, "./") {
            return Some(Self::Pattern);
        }
        if parts[0].matches('/').count() >= 7 && holds_only(parts[0], "/") {
            return Some(Self::Towers);
        }
        let is_unequal_entry = |entry: &&str| {
            let entry = entry.trim_start_matches(|c: char| c.is_ascii_lowercase());
            starts_with_digit(entry) && holds_only(entry, "URDL")
        };
        if parts.len() > 3 && parts[..3].iter().all(is_unequal_entry) {
            return Some(Self::Unequal);
        }
        if description.is_empty() || !holds_only(description, "_,abcdefghijklmnopqrstuvwxyz") {
            return None;
        }
        if after_size.starts_with('j') || after_size.strip_prefix('x').is_some_and(starts_with_digit) {
            return Some(Self::Solo);
        }
        match parts[..] {
            [_, labels] if labels.starts_with(['a', 's', 'm', 'd']) && holds_only(labels, "asmd") => {
                Some(Self::Keen)
            }
            _ => None,
        }
    }
}

/// The text after any `Game ID:`, as the games themselves label one.
fn without_label(text: &str) -> &str {
    const LABEL: &str = "game id";
    match text.split_at_checked(LABEL.len()) {
        Some((start, id)) if start.eq_ignore_ascii_case(LABEL) => {
            id.trim_start_matches(|c: char| c.is_whitespace() || c == ':' || c == '：')
        }
        _ => text,
    }
}

/// The parameters and the description, if the text has the form of an ID.
fn split(id: &str) -> Option<(&str, &str)> {
    let (parameters, description) = id.split_once(':')?;
    let is_id = parameters.starts_with(|c: char| c.is_ascii_digit())
        && parameters.chars().all(|c| c.is_ascii_alphanumeric())
        && !description.contains(char::is_whitespace);
    if is_id { Some((parameters, description)) } else { None }
}

struct Parameters {
    side: usize,
    boxes: Option<BoxSize>,
    /// A letter for each option.
    options: String,
}

impl Parameters {
    fn read(game: Game, mut text: &str) -> Option<Self> {
        let height = take_number(&mut text)? as usize;
        let mut stated_width = None;
        if game == Game::Solo
            && let Some(mut rest) = text.strip_prefix('x')
            && let Some(width) = take_number(&mut rest)
        {
            stated_width = Some(width as usize);
            text = rest;
        }
        // The difficulty is a `d` and a letter, which may be that of another option.
        let options = match text.split_once('d') {
            Some((before, after)) => format!("{before}{}", after.get(1..).unwrap_or("")),
            None => text.to_owned(),
        };

        let has_boxes = game == Game::Solo && !options.contains('j');
        let width = stated_width.unwrap_or(if has_boxes { height } else { 1 });
        let side = height.checked_mul(width).filter(|side| (1..=LARGEST_SIDE).contains(side))?;
        let boxes = if has_boxes && width > 1 { Some(BoxSize { height, width }) } else { None };
        Some(Self { side, boxes, options })
    }
}

/// `None` if the text is no ID of the game.
pub fn read(game: Game, text: &str) -> Option<Result<Puzzle, Error>> {
    let id = match text.split_once('#') {
        // A link to the collection's page has the ID after its `#`.
        Some((page, id)) if page.starts_with("http") => percent_decode_str(id).decode_utf8().ok()?,
        _ => Cow::Borrowed(game.id_after_name(text).unwrap_or(without_label(text))),
    };
    let (parameters, description) = id.split_once(':')?;
    let fill = match game {
        Game::Keen => |square: &mut Square, description: &str, _: &str| keen(square, description),
        Game::Towers => |square: &mut Square, description: &str, _: &str| towers(square, description),
        Game::Unequal => unequal,
        Game::Solo => solo,
        Game::Pattern => return Some(compile(&pattern::text(parameters, description)?, &[])),
    };
    let Parameters { side, boxes, options } = Parameters::read(game, parameters)?;
    let (initial, rest) = game.name().split_at(1);
    let mut square = Square::new(side, initial.to_uppercase() + rest);
    square.boxes = boxes;
    fill(&mut square, description, &options)?;
    Some(square.into_puzzle())
}

/// Takes the number at the start.
fn take_number(text: &mut &str) -> Option<i64> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse().ok()?;
    *text = rest;
    Some(number)
}

/// Takes the length of a run: `_` is 0, and `a` to `z` are 1 to 26.
fn take_run(text: &mut &str) -> Option<usize> {
    let length = match text.bytes().next()? {
        b'_' => 0,
        letter @ b'a'..=b'z' => usize::from(letter - b'a') + 1,
        _ => return None,
    };
    *text = &text[1..];
    Some(length)
}

/// Numbers by their cells, with runs of blanks between them.
fn numbers(mut text: &str, side: usize) -> Option<BTreeMap<usize, i64>> {
    let mut found = BTreeMap::new();
    let mut cell = 0;
    while !text.is_empty() {
        if let Some(number) = take_number(&mut text) {
            found.insert(cell, number);
            cell += 1;
        } else {
            cell += take_run(&mut text)?;
        }
    }
    if cell == side * side { Some(found) } else { None }
}

fn givens(square: &mut Square, text: &str) -> Option<()> {
    for (cell, value) in numbers(text, square.side)? {
        square.give(cell, value);
    }
    Some(())
}

/// The blocks, by their first cells. Each run counts the inner edges without a wall up to the next wall, and a number
/// repeats it. One more wall ends the last run.
fn blocks(mut text: &str, side: usize, unended: usize) -> Option<Vec<Vec<usize>>> {
    let edges = inner_edges(side);
    let mut blocks = Partition::new(side * side);
    let mut next = 0;
    while !text.is_empty() {
        let open = take_run(&mut text)?;
        for _ in 0..take_number(&mut text).unwrap_or(1) {
            for &[first, second] in edges.get(next..next + open)? {
                blocks.join(first, second);
            }
            next += if open == unended { open } else { open + 1 };
        }
    }
    if next != edges.len() + 1 {
        return None;
    }
    let mut blocks = blocks.classes();
    for block in &mut blocks {
        block.sort_unstable();
    }
    blocks.sort();
    Some(blocks)
}

/// The cells on the two sides of each edge: along the rows, and then down the columns.
fn inner_edges(side: usize) -> Vec<[usize; 2]> {
    let places = || (0..side).flat_map(|line| (0..side - 1).map(move |place| (line, place)));
    let along = places().map(|(row, column)| row * side + column).map(|cell| [cell, cell + 1]);
    let down = places().map(|(column, row)| row * side + column).map(|cell| [cell, cell + side]);
    along.chain(down).collect()
}

/// The cages, and then a letter and a number for each.
fn keen(square: &mut Square, description: &str) -> Option<()> {
    let (walls, mut labels) = description.split_once(',')?;
    for cells in blocks(walls, square.side, UNENDED_IN_KEEN)? {
        let kind = match labels.bytes().next()? {
            b'a' => "plus",
            b's' => "minus",
            b'm' => "times",
            b'd' => "divide",
            _ => return None,
        };
        labels = &labels[1..];
        square.add_labelled_clue(kind, cells, [take_number(&mut labels)?]);
    }
    if labels.is_empty() { Some(()) } else { None }
}

/// The labels above, below, to the left and to the right, and then any givens.
fn towers(square: &mut Square, description: &str) -> Option<()> {
    let mut parts = description.splitn(2, ',');
    let labels: Vec<&str> = parts.next()?.split('/').collect();
    if labels.len() != 4 * square.side {
        return None;
    }
    let side = square.side as i64;
    for (at, label) in (0..).zip(labels).filter(|(_, label)| !label.is_empty()) {
        let line = at % side;
        let cells = match at / side {
            0 => square.ray(Place { row: -1, column: line }, Step::DOWN),
            1 => square.ray(Place { row: side, column: line }, Step::UP),
            2 => square.ray(Place { row: line, column: -1 }, Step::RIGHT),
            _ => square.ray(Place { row: line, column: side }, Step::LEFT),
        };
        square.add_labelled_clue("skyscraper", cells, [label.parse().ok()?]);
    }
    if let Some(text) = parts.next() {
        givens(square, text)?;
    }
    Some(())
}

/// For each cell its given or 0, and the directions in which it is greater, or else next in value.
/// Letters before an entry skip cells.
fn unequal(square: &mut Square, description: &str, options: &str) -> Option<()> {
    let is_adjacent = options.contains('a');
    let area = square.side * square.side;
    let mut cell = 0;
    for mut entry in description.trim_end_matches(',').split(',') {
        while let Some(skipped) = take_run(&mut entry) {
            cell += skipped;
        }
        if cell >= area {
            return None;
        }
        let given = take_number(&mut entry)?;
        if given > 0 {
            square.give(cell, given);
        }
        for direction in entry.chars() {
            let step = match direction {
                'U' => Step::UP,
                'R' => Step::RIGHT,
                'D' => Step::DOWN,
                'L' => Step::LEFT,
                _ => return None,
            };
            let other = square.neighbour(cell, step)?;
            if !is_adjacent {
                square.add_clue("greater", vec![cell, other]);
            } else if cell < other {
                square.add_clue("white", vec![cell, other]);
            }
        }
        cell += 1;
    }
    if cell != area {
        return None;
    }
    if is_adjacent {
        square.add_where_unmarked("apart", &["white"]);
    }
    Some(())
}

/// The givens, then a jigsaw's regions, then a killer's cages and their sums.
fn solo(square: &mut Square, description: &str, options: &str) -> Option<()> {
    if options.contains('x') {
        square.before.push("for line in diagonals: distinct(line)".into());
    }
    let mut parts = description.split(',');
    givens(square, parts.next()?)?;
    if square.boxes.is_none() {
        for cells in blocks(parts.next()?, square.side, UNENDED_IN_SOLO)? {
            square.add_clue("region", cells);
        }
    }
    if options.contains('k') {
        let cages = blocks(parts.next()?, square.side, UNENDED_IN_SOLO)?;
        let sums = numbers(parts.next()?, square.side)?;
        for cells in cages {
            let sum = *cells.iter().find_map(|cell| sums.get(cell))?;
            square.add_labelled_clue("cage", cells, [sum]);
        }
    }
    if parts.next().is_none() { Some(()) } else { None }
}
