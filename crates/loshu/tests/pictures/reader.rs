//! Reads a worksheet back as a pupil would, from the shapes in its picture and the words above it.
//!
//! It is told nothing of the puzzle, and fails on any sentence or mark that it does not understand.

use crate::between;
use crate::shapes::{Element, Point, SIDE, Spot, elements};
use std::collections::BTreeMap;

/// How a sentence on a standard kind starts, with the kind and its look.
const KINDS: [(&str, &str, &str); 32] = [
    ("The numbers in a cage are all different, and add", "cage", "cage"),
    ("The numbers in a cage marked +", "plus", "cage +"),
    ("In a cage marked −", "minus", "cage −"),
    ("The numbers in a cage marked ×", "times", "cage ×"),
    ("In a cage marked ÷", "divide", "cage ÷"),
    ("The numbers within a thick border", "region", "region"),
    ("Along a thermometer", "thermo", "line with bulb"),
    ("The number in a circle", "arrow", "line with arrow"),
    ("Neighbours on a green line", "whisper", "line with green"),
    ("The numbers on a purple line", "renban", "line with purple"),
    ("A plain grey line", "palindrome", "line"),
    ("The numbers on a line between two circles", "between", "line with circles"),
    ("The numbers in a line's two diamonds", "lockout", "line with diamonds"),
    ("Thick borders cut a blue line", "region_sum", "line with blue"),
    ("Counting from 1, each 3 numbers", "entropic", "line with orange"),
    ("Any three neighbours on a teal line", "modular", "line with teal"),
    ("On a pink line", "zipper", "line with pink"),
    ("Numbers with a V", "five", "edge V"),
    ("A cell with a grey disc", "odd", "cell with circle"),
    ("A cell with a grey square", "even", "cell with square"),
    ("A cell marked ↔", "indexer", "cell ↔"),
    ("The numbers in a circle on a corner", "quadruple", "corner"),
    ("A shaded cell is 1", "nonogram", "outside list"),
    ("Cells that hold 0 cut", "japanese_sums", "outside list"),
    ("A sign between two cells", "greater", "pointer"),
    ("Numbers with a white dot", "white", "edge with white"),
    ("Of two numbers with a black dot", "black", "edge with black"),
    ("The numbers after a label", "run", "outside"),
    ("The numbers are heights", "skyscraper", "outside"),
    ("A label outside is the sum of the numbers between", "sandwich", "outside"),
    ("A label outside is the sum of the first", "xsum", "outside"),
    ("A label with an arrow", "little_killer", "outside with slant"),
];

/// The colour of a line, by its pattern alone: the thickness of that, and its dashes.
fn colour_of(pattern: &Element) -> &'static str {
    match (pattern.attribute("stroke-width").unwrap(), pattern.attribute("stroke-dasharray")) {
        ("2", Some("none")) => "line with green",
        ("4.4", Some(_)) => "line with purple",
        ("2.2", Some(_)) => "line with blue",
        ("11", Some(_)) => "line with orange",
        ("1.6", None) if pattern.polylines()[0].len() == 2 => "line with teal",
        ("1.6", None) => "line with pink",
        other => panic!("unknown pattern {other:?}"),
    }
}

/// Sentences that stand for one statement.
const RULES: [(&str, &str); 7] = [
    ("The numbers in each row and column are all different.", "for line in rows + columns: distinct(line)"),
    ("The numbers in each row are all different.", "for line in rows: distinct(line)"),
    (
        "The numbers in each row, column and outlined box are all different.",
        "for line in rows + columns + boxes(2, 2): distinct(line)",
    ),
    (
        "The numbers in each row, column and main diagonal add up to the same total.",
        "same(sums(rows, columns, diagonals))",
    ),
    ("The numbers in the whole figure are all different.", "distinct(board)"),
    (
        "The numbers in each pair of cells that share a side must not differ by 1.",
        "for a, b in adjacent: abs(a - b) != 1",
    ),
    ("Neighbours with no dot do not differ by 1.", "for a, b in unmarked(white): abs(a - b) != 1"),
];

const FOR_UNMARKED: &str =
    "In each pair of neighbours with no mark between them, call the numbers a and b, in reading order. Then ";

/// Sentences on the setter's own kinds and functions, with the look and the meaning of each.
const DEFINITIONS: [(&str, &str, &str); 8] = [
    (
        "For each pair of cells, with a in its first cell and b in its second, |a − b| > 1.",
        "",
        "clue apart(a, b) as edge with nothing: abs(a - b) > 1",
    ),
    (
        "For each white dot, with a in its first cell and b in its second, a > b.",
        "edge with white",
        "clue over(a, b) as edge: a > b",
    ),
    (
        "For each cage marked n, (the largest of its numbers) − (the smallest of its numbers) + 1 = n.",
        "cage",
        "clue spread(cells, n) as cage: max(cells) - min(cells) + 1 = n",
    ),
    (
        "For each cage marked n, item 1 of its numbers is n.",
        "cage",
        "clue first(cells, n) as cage: cells[1] = n",
    ),
    ("For each grey line, its numbers increase.", "line", "clue rising(cells) as line: increasing(cells)"),
    (
        "For each border between two cells marked n, with a in its first cell and b in its second, a + 2 × b = n.",
        "edge",
        "clue total(a, b, n) as edge: a + 2 * b = n",
    ),
    (
        "For each row or column marked n, the number of times that the remainder of x ÷ 2 is 1 \
         (for each x among items 1 to 2 of its numbers) is n.",
        "outside",
        "clue odds(cells, n) as outside: count([x mod 2 = 1 for x in cells[1..2]]) = n",
    ),
    ("The “twice” of x is 2 × x.", "", "let twice(x) = 2 * x"),
];

/// How the sentences start that only help in reading the rest.
const REMARKS: [&str; 13] = [
    "In black and white",
    "A cage of one cell holds",
    "Make the statement true",
    "Make every statement true",
    "Under the figure",
    "r2c3 means",
    "Cells count in reading order",
    "A clue's cells count",
    "Each clue follows only",
    "A line with a square",
    "Where some cells are shaded",
    "A letter stands for",
    "Find the filling",
];

#[derive(Default)]
struct Reading {
    /// The pool as it is stated, such as `1..9 repeat`.
    pool: String,
    signs: Option<String>,
    may_add_brackets: bool,
    /// The cells that have numbers of their own.
    ranges: BTreeMap<String, String>,
    definitions: Vec<String>,
    rules: Vec<String>,
    /// The kind that has each look.
    kinds: BTreeMap<String, String>,
}

/// The first puzzle of a worksheet, in the language.
pub fn read_back(html: &str) -> String {
    let mut reading = Reading::default();
    for sentence in crate::instructions(html) {
        reading.take_sentence(&sentence);
    }
    let picture = elements(between(html, "</style>\n<rect", "</svg>")[0]);
    let has_grid = between(html, "data-name=\"", "\"")[0].starts_with("board[");
    let (cells, stated) =
        if has_grid { Grid::new(&picture).read(&reading) } else { equations(&picture, &reading) };
    [vec![format!("numbers {}", reading.pool)], cells, reading.definitions, stated, reading.rules]
        .concat()
        .join("\n")
}

/// `1 to 6, 8 and 9` in the language.
fn numbers(words: &str) -> String {
    words.trim_end_matches('.').replace(" to ", "..").replace(" and ", ", ")
}

impl Reading {
    fn take_sentence(&mut self, sentence: &str) {
        if let Some(rest) = sentence.strip_prefix("Fill in the blanks, choosing from the numbers ") {
            self.pool = format!("{} repeat", numbers(rest));
        } else if let Some(rest) = sentence.strip_prefix("An unnamed box may hold any of ") {
            self.pool = format!("{} repeat", numbers(rest));
        } else if let Some(rest) = sentence.strip_prefix("Fill in the blanks with the numbers ") {
            assert!(rest.ends_with(" once."), "{sentence}");
            self.pool = numbers(rest.split(", each").next().unwrap());
        } else if let Some((names, range)) =
            sentence.strip_prefix("For ").and_then(|it| it.split_once(", choose from "))
        {
            for name in names.replace(" and ", ", ").split(", ") {
                self.ranges.insert(name.into(), numbers(range));
            }
        } else if let Some(signs) = between(sentence, "Put one of the signs ", " in each circle").first() {
            self.signs = Some(signs.replace(' ', ", "));
        } else if sentence.starts_with("You may add brackets") {
            self.may_add_brackets = true;
        } else if let Some((_, rule)) = RULES.iter().find(|(words, _)| *words == sentence) {
            self.rules.push((*rule).into());
        } else if let Some(formula) = sentence.strip_prefix(FOR_UNMARKED) {
            self.rules.push(format!("for a, b in unmarked(white, black): {}", in_language(formula)));
        } else if let Some(formulas) = sentence.strip_prefix("Make this true: ") {
            self.take_formulas(formulas);
        } else if let Some((_, look, definition)) =
            DEFINITIONS.iter().find(|(words, ..)| sentence.ends_with(words))
        {
            if !self.definitions.contains(&(*definition).into()) {
                self.definitions.push((*definition).into());
            }
            if sentence.starts_with("For each") {
                self.take_kind(between(definition, "clue ", "(")[0], look);
            }
        } else if let Some((_, kind, look)) = KINDS.iter().find(|(start, ..)| sentence.starts_with(start)) {
            self.take_kind(kind, look);
        } else {
            let is_listed_clue = sentence.contains("” under a puzzle is a clue that is not drawn");
            assert!(
                is_listed_clue || REMARKS.iter().any(|start| sentence.starts_with(start)),
                "unknown: {sentence}"
            );
        }
    }

    fn take_kind(&mut self, kind: &str, look: &str) {
        let earlier = self.kinds.insert(look.into(), kind.into());
        assert!(earlier.is_none_or(|earlier| earlier == kind), "two kinds look like `{look}`");
    }

    /// Formulas in a school's notation, which the language reads too.
    fn take_formulas(&mut self, formulas: &str) {
        for formula in formulas.split("; ") {
            let formula = in_language(formula);
            self.rules.push(if let Some(value) = formula.strip_suffix(" is a prime") {
                format!("prime({value})")
            } else if let Some(value) = formula.strip_suffix(" is a square number") {
                format!("square({value})")
            } else if let Some(cells) = formula.strip_suffix(" all differ") {
                format!("distinct({})", cells.replace(" and ", ", "))
            } else {
                formula
            });
        }
    }

    fn call(&self, look: &str, cells: &str, label: &str) -> String {
        let kind = self.kinds.get(look).unwrap_or_else(|| panic!("nothing says what `{look}` means"));
        if label.is_empty() { format!("{kind}({cells})") } else { format!("{kind}({cells}, {label})") }
    }
}

/// A formula, with the few signs and words that the language lacks replaced.
fn in_language(formula: &str) -> String {
    let formula = with_box_names(formula.trim_end_matches('.')).replace("|a − b|", "abs(a - b)");
    formula.replace("a if a > 2, and otherwise b", "if a > 2 then a else b")
}

/// `□₁` and `□1` as `box1`, and a number of several boxes by its digits.
fn with_box_names(text: &str) -> String {
    let lowered = |symbol: char| char::from_digit(u32::from(symbol).wrapping_sub('₀'.into()), 10);
    let mut named = String::new();
    for word in text.split_inclusive([' ', '(', ')', ',']) {
        let (symbols, end) = word.split_at(word.trim_end_matches([' ', '(', ')', ',']).len());
        if symbols.starts_with('□') {
            let plain: String = symbols.chars().map(|it| lowered(it).unwrap_or(it)).collect();
            named += &format!("number({}){end}", plain.replace('□', ", box").trim_start_matches(", "));
        } else {
            named += word;
        }
    }
    named
}

/// The statements that declare the cells, and the equations. Each equation stands on a line of its own.
fn equations(picture: &[Element], reading: &Reading) -> (Vec<String>, Vec<String>) {
    let mut names: Vec<String> = Vec::new();
    let mut stated = Vec::new();
    let mut lines: BTreeMap<i64, String> = BTreeMap::new();
    let mut caption = None;
    for (at, element) in picture.iter().enumerate().filter(|(_, element)| element.name == "text") {
        if element.is("text", "faint") {
            caption = Some(element.text.replace('□', "box"));
            continue;
        }
        let line = lines.entry((element.middle()[1] / 20.0).round() as i64).or_default();
        if element.is("text", "plain") {
            *line += &format!("{} ", element.text.replace('□', "box"));
        } else if picture[at - 1].name == "circle" {
            *line += &format!("{} ", if element.text.is_empty() { "○" } else { &element.text });
        } else {
            // A cell that stands in no equation has its name and `=` before it.
            let lone = line.strip_suffix(" = ").filter(|name| !name.contains(' ')).map(str::to_owned);
            let is_lone = lone.is_some() && caption.is_none() && picture[at - 3].text.ends_with(" =");
            let name = if is_lone { lone } else { caption.take() }.unwrap_or(format!("blank{at}"));
            if is_lone {
                line.clear();
            } else {
                *line += &format!("{name} ");
            }
            if !element.text.is_empty() {
                stated.push(format!("{name} = {}", element.text));
            }
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }

    let mut declarations = vec![format!("cells {}", names.join(", "))];
    let lines: Vec<String> = lines.into_values().filter(|line| !line.is_empty()).collect();
    if lines.iter().any(|line| line.contains('○')) {
        declarations.push(format!("signs {}", reading.signs.as_ref().unwrap()));
    }
    if reading.may_add_brackets {
        declarations.push("any brackets".into());
    }
    for (name, range) in &reading.ranges {
        stated.push(format!("{} in {range}", name.replace('□', "box")));
    }
    (declarations, [lines, stated].concat())
}

struct Grid<'a> {
    picture: &'a [Element],
    /// The top left corner of row 1, column 1.
    origin: Point,
    /// Each with its given, or nothing.
    cells: BTreeMap<Spot, String>,
}

impl<'a> Grid<'a> {
    fn new(picture: &'a [Element]) -> Self {
        let squares = || picture.iter().filter(|element| element.is("rect", "shape"));
        let origin = [0, 1].map(|axis| squares().map(|it| it.bounds()[0][axis]).fold(f64::MAX, f64::min));
        let mut grid = Self { picture, origin, cells: BTreeMap::new() };
        for value in picture.iter().filter(|element| element.is("text", "value")) {
            grid.cells.insert(grid.spot(value.middle()), value.text.clone());
        }
        grid
    }

    fn spot(&self, [x, y]: Point) -> Spot {
        [y - self.origin[1], x - self.origin[0]].map(|offset| (offset / SIDE).floor() as i32 + 1)
    }

    fn middle(&self, [row, column]: Spot) -> Point {
        [self.origin[0] + (f64::from(column) - 0.5) * SIDE, self.origin[1] + (f64::from(row) - 0.5) * SIDE]
    }

    fn read(&self, reading: &Reading) -> (Vec<String>, Vec<String>) {
        let size = |axis: usize| self.cells.keys().map(|spot| spot[axis]).max().unwrap();
        let mut drawing = vec!["grid:".to_owned()];
        for row in 1..=size(0) {
            let mark = |column| {
                self.cells.get(&[row, column]).map_or("-", |it| if it.is_empty() { "?" } else { it })
            };
            drawing.push(format!("  {}", (1..=size(1)).map(mark).collect::<Vec<_>>().join(" ")));
        }

        let mut clues = Vec::new();
        let mut labels: Vec<&Element> =
            self.picture.iter().filter(|it| it.is("text", "plain") || it.is("text", "on-white")).collect();
        // The first path is the grid's own border.
        let paths: Vec<&Element> =
            self.picture.iter().filter(|it| it.name == "path" && !it.is("path", "faint")).collect();
        for at in 1..paths.len() {
            clues.extend(self.read_path(&paths, at, &mut labels, reading));
        }
        if reading.kinds.contains_key("outside list") {
            clues.extend(self.read_lists(std::mem::take(&mut labels), reading));
        }
        clues.extend(labels.into_iter().map(|label| self.read_label(label, reading)));
        (drawing, clues)
    }

    /// The clue that a path draws, if any. It takes its label out of `labels`.
    fn read_path(
        &self,
        paths: &[&Element],
        at: usize,
        labels: &mut Vec<&Element>,
        reading: &Reading,
    ) -> Option<String> {
        let path = paths[at];
        if path.is("path", "dot") && self.is_on_corner(path.centre()) {
            return Some(self.read_corner(path.centre(), labels, reading));
        }
        if path.is("path", "dot") {
            let look =
                if path.attribute("fill") == Some("#fff") { "edge with white" } else { "edge with black" };
            return Some(reading.call(look, &named(&self.either_side(path.centre())), ""));
        }
        let lines = path.polylines();
        let is_round = path.attribute("stroke-linecap") == Some("round");
        let line_look = match (path.attribute("stroke-width").unwrap(), path.attribute("opacity")) {
            // Shading, the rim of a dot, and the square at the start of a line.
            _ if lines.is_empty() || path.is("path", "pattern") => return None,
            // The ends of a line, which comes next.
            ("2.6", _) => return None,
            (width, Some(_)) if width.starts_with("34") => {
                let look = if is_round { "cell with circle" } else { "cell with square" };
                return Some(reading.call(look, &named(&[self.spot(lines[0][0])]), ""));
            }
            _ if path.is("path", "tint") => colour_of(paths[at + 1]),
            ("4", _) if paths[at - 1].polylines().is_empty() => "line with circles",
            ("4", _) => "line with diamonds",
            ("2.2", Some(_)) if lines[0].len() == 5 && lines[0][0] == lines[0][4] => return None,
            ("2.2", None) if is_round => {
                let [[base, tip], [other_base, _]] = [0, 1].map(|at| [lines[at][0], lines[at][1]]);
                let middle = [0, 1].map(|axis| (base[axis] + other_base[axis] + 2.0 * tip[axis]) / 4.0);
                let mut pair = self.either_side(middle);
                pair.sort_by_key(|&spot| spot == self.spot(tip));
                return Some(reading.call("pointer", &named(&pair), ""));
            }
            ("1.4", None) => {
                let [[tail_x, tail_y], [x, y]] = [lines[0][0], lines[0][1]];
                let spot = self.spot([tail_x, tail_y]);
                let cells = self.ray(spot, [(y - tail_y).signum() as i32, (x - tail_x).signum() as i32]);
                let label = self.take_label(labels, &[spot]);
                return Some(reading.call("outside with slant", &format!("[{}]", named(&cells)), &label));
            }
            (width, None) => return Some(self.read_outline(&lines, width == "1", labels, reading)),
            ("13", _) => "line with bulb",
            ("2.2", _) => "line with arrow",
            ("7", _) => "line with dashes",
            _ => "line",
        };
        let mut cells: Vec<Spot> = lines[lines.len() - 1].iter().map(|&point| self.spot(point)).collect();
        // Nothing but a head or a square shows at which end a line starts, so any other is read backwards.
        let has_square = self.picture.iter().filter(|it| it.name == "path").any(|other| {
            other.polylines().first().is_some_and(|it| {
                it.len() == 5 && it[0] == it[4] && it[0][1] == it[1][1] && self.spot(it[0]) == cells[0]
            })
        });
        if !has_square && !matches!(line_look, "line with bulb" | "line with arrow") {
            cells.reverse();
        }
        Some(reading.call(line_look, &format!("[{}]", named(&cells)), &self.take_label(labels, &cells)))
    }

    fn is_on_corner(&self, point: Point) -> bool {
        let [first, second] = self.either_side(point)[..] else { unreachable!() };
        first[0] != second[0] && first[1] != second[1]
    }

    /// The ring at a point, with the numbers in it.
    fn read_corner(&self, [x, y]: Point, labels: &mut Vec<&Element>, reading: &Reading) -> String {
        let is_inside =
            |label: &mut &Element| f64::hypot(label.middle()[0] - x, label.middle()[1] - y) < 14.0;
        let rows: Vec<String> =
            labels.extract_if(.., is_inside).map(|row| row.text.replace(' ', ", ")).collect();
        let cells = [[-10.0, -10.0], [10.0, -10.0], [-10.0, 10.0], [10.0, 10.0]]
            .map(|[right, down]| self.spot([x + right, y + down]));
        reading.call("corner", &format!("[{}]", named(&cells)), &format!("[{}]", rows.join(", ")))
    }

    /// The numbers above each column and to the left of each row, in reading order.
    fn read_lists(&self, mut labels: Vec<&Element>, reading: &Reading) -> Vec<String> {
        labels.sort_by_key(|label| label.middle().map(|it| it as i64));
        let mut lists: BTreeMap<Spot, Vec<&str>> = BTreeMap::new();
        for label in labels {
            lists.entry(self.spot(label.middle()).map(|line| line.max(0))).or_default().push(&label.text);
        }
        let call = |(spot, numbers): (Spot, Vec<&str>)| {
            let cells = self.ray(spot, spot.map(|line| i32::from(line == 0)));
            reading.call(
                "outside list",
                &format!("[{}]", named(&cells)),
                &format!("[{}]", numbers.join(", ")),
            )
        };
        lists.into_iter().map(call).collect()
    }

    fn read_outline(
        &self,
        sides: &[Vec<Point>],
        is_dashed: bool,
        labels: &mut Vec<&Element>,
        reading: &Reading,
    ) -> String {
        let is_inside = |spot: &Spot| {
            let [x, y] = self.middle(*spot);
            sides.iter().filter(|side| side[0][0] < x && (side[0][1] < y) != (side[1][1] < y)).count() % 2
                == 1
        };
        let cells: Vec<Spot> = self.cells.keys().copied().filter(is_inside).collect();
        let list = format!("[{}]", named(&cells));
        if !is_dashed && reading.kinds.contains_key("region") {
            return reading.call("region", &list, "");
        }
        let label = self.take_label(labels, &cells);
        if cells.len() == 1 && label.parse::<u32>().is_ok() && !reading.kinds.contains_key("cage") {
            return format!("{} = {label}", named(&cells));
        }
        let number = label.trim_end_matches(['+', '−', '×', '÷']);
        reading.call(format!("cage {}", &label[number.len()..]).trim_end(), &list, number)
    }

    /// The label in the corner of one of these cells, or at one of these spots outside the grid.
    fn take_label(&self, labels: &mut Vec<&Element>, spots: &[Spot]) -> String {
        let is_own = |label: &&Element| {
            let spot = self.spot(label.middle());
            spots.contains(&spot) && (label.number("font-size") < 20.0 || !self.cells.contains_key(&spot))
        };
        labels.iter().position(is_own).map(|at| labels.remove(at).text.clone()).unwrap_or_default()
    }

    /// A label that stands by itself: a listed clue, one between two cells, or one before a line of them.
    fn read_label(&self, label: &Element, reading: &Reading) -> String {
        if label.text.ends_with(')') {
            return label.text.clone();
        }
        let [x, y] = label.middle();
        let spot = self.spot([x, y]);
        if label.text == "↔" {
            return reading.call("cell ↔", &named(&[spot]), "");
        }
        if label.text == "V" {
            return reading.call("edge V", &named(&self.either_side([x, y])), "");
        }
        if self.cells.contains_key(&spot) {
            return reading.call("edge", &named(&self.either_side([x, y])), &label.text);
        }
        let [middle_x, middle_y] = self.middle(spot);
        // In a hole, the label across is above the diagonal. One beside the grid leans towards its cells.
        let step =
            match [y - middle_y, x - middle_x].map(|offset| (offset / 5.0).round().clamp(-1.0, 1.0) as i32) {
                [-1, 1] => [0, 1],
                [1, -1] => [1, 0],
                step => step,
            };
        reading.call("outside", &format!("[{}]", named(&self.ray(spot, step))), &label.text)
    }

    /// The two cells that have a point on their common side, in reading order.
    fn either_side(&self, [x, y]: Point) -> Vec<Spot> {
        vec![self.spot([x - 10.0, y - 10.0]), self.spot([x + 10.0, y + 10.0])]
    }

    fn ray(&self, [row, column]: Spot, [down, right]: Spot) -> Vec<Spot> {
        (1..)
            .map(|steps| [row + steps * down, column + steps * right])
            .take_while(|it| self.cells.contains_key(it))
            .collect()
    }
}

fn named(spots: &[Spot]) -> String {
    spots.iter().map(|[row, column]| format!("r{row}c{column}")).collect::<Vec<_>>().join(", ")
}
