//! Writes a puzzle as text, with no more brackets than the manual's table of operators calls for.

use crate::meaning::reference::clues::{Reading, Shape};
use crate::meaning::reference::figures::Figure;
use crate::meaning::reference::forms::{Form, Kind, Level};
use crate::meaning::tree::{
    Array, CellId, CellKind, Clue, ClueWording, Definition, Exchanges, Link, Loops, Pool, Puzzle, Run, Sign,
    Statement, Symbol, Term,
};
use loshu_oracle::Dice;
use std::collections::BTreeSet;

/// Ways to word one puzzle, which must all mean the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wording {
    Straight,
    /// Its statements in any order that declares a name before its use.
    Shuffled,
    /// Each `let` and each kind of its own is written out where it is used.
    WrittenOut,
    /// Some of its lists are `reverse(reverse(…))`.
    ReversedTwice,
}

pub struct Written {
    pub text: String,
    /// The cells that are not hidden, in cell order.
    pub order: Vec<CellId>,
    /// The forms of the language that it uses.
    pub forms: BTreeSet<String>,
}

pub fn write(puzzle: &Puzzle, wording: Wording, dice: &mut Dice) -> Written {
    let mut writer =
        Writer { puzzle, wording, dice, mentioned: Vec::new(), replaced: Vec::new(), forms: BTreeSet::new() };
    let mut sentences = writer.declarations();
    for statement in &puzzle.statements {
        sentences.extend(writer.sentence(statement));
    }
    if wording == Wording::Shuffled {
        sentences = shuffled(sentences, writer.dice);
    }

    let mut order = puzzle.cells_of(&CellKind::InFigure);
    for &cell in sentences.iter().flat_map(|sentence| &sentence.cells) {
        if !order.contains(&cell) && !puzzle.is_hidden(cell) {
            order.push(cell);
        }
    }
    let lines: Vec<&str> = sentences.iter().map(|sentence| sentence.text.as_str()).collect();
    let is_short = lines.iter().all(|line| !line.contains('\n'));
    Written { text: lines.join(if is_short { "; " } else { "\n" }), order, forms: writer.forms }
}

/// A statement as text.
#[derive(Default)]
struct Sentence {
    text: String,
    declares: Vec<String>,
    /// Those that it mentions, in order.
    cells: Vec<CellId>,
}

impl Sentence {
    fn saying(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn must_follow(&self, other: &Self) -> bool {
        let mut words = self.text.split(|c: char| !c.is_alphanumeric() && c != '○');
        words.any(|word| other.declares.iter().any(|name| name == word))
    }
}

fn shuffled(mut waiting: Vec<Sentence>, dice: &mut Dice) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    while !waiting.is_empty() {
        let at = dice.size(0..=waiting.len() - 1);
        if !waiting[..at].iter().any(|earlier| waiting[at].must_follow(earlier)) {
            sentences.push(waiting.remove(at));
        }
    }
    sentences
}

fn commas<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Nothing, if there are no items.
fn in_square_brackets(items: &[impl ToString]) -> String {
    if items.is_empty() {
        String::new()
    } else {
        format!("[{}]", commas(items.iter().map(ToString::to_string)))
    }
}

fn indented(text: &str) -> String {
    format!("\n{text}").replace('\n', "\n  ")
}

fn sign_text(sign: Sign) -> &'static str {
    match sign {
        Sign::Plus => "+",
        Sign::Minus => "-",
        Sign::Times => "×",
        Sign::Divide => "÷",
        Sign::Join => "join",
    }
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    wording: Wording,
    dice: &'a mut Dice,
    /// The cells of the sentence that is being written.
    mentioned: Vec<CellId>,
    /// Names, with the text that is written in their place. The last of a name hides the others.
    replaced: Vec<(String, String)>,
    forms: BTreeSet<String>,
}

impl Writer<'_> {
    fn uses(&mut self, form: impl Into<String>) {
        self.forms.insert(form.into());
    }

    fn declarations(&mut self) -> Vec<Sentence> {
        let puzzle = self.puzzle;
        let mut sentences = Vec::new();
        if let Some(pool) = &puzzle.pool {
            sentences.push(self.pool(pool));
        }
        if let Some(figure) = &puzzle.figure {
            sentences.extend(self.figure(figure));
        }
        if let Some(base) = puzzle.base {
            self.uses("base");
            sentences.push(Sentence::saying(format!("base {base}")));
        }
        if puzzle.allows_leading_zeros {
            self.uses("allow leading zeros");
            sentences.push(Sentence::saying("allow leading zeros"));
        }
        if !puzzle.signs.is_empty() {
            self.forms.extend(puzzle.signs.iter().map(|sign| format!("sign {sign:?}")));
            let text = format!("signs {}", commas(puzzle.signs.iter().copied().map(sign_text)));
            sentences.push(Sentence { text, declares: vec!["○".into()], cells: Vec::new() });
        }
        if puzzle.has_any_brackets {
            self.uses(if puzzle.signs.is_empty() { "any brackets without signs" } else { "any brackets" });
            sentences.push(Sentence::saying("any brackets"));
        }

        for (id, cell) in puzzle.cells.iter().enumerate() {
            let (keyword, values) = match &cell.kind {
                CellKind::Named => ("cells", String::new()),
                CellKind::Numeral => ("numerals", String::new()),
                CellKind::Free(values) => ("free", format!(" in [{}]", commas(values))),
                _ => continue,
            };
            self.uses(keyword);
            let text = format!("{keyword} {}{values}", cell.name);
            sentences.push(Sentence { text, declares: vec![cell.name.clone()], cells: vec![id] });
        }
        for Array { name, sizes, cells, low, is_hidden } in &puzzle.arrays {
            let keyword = if *is_hidden { "hidden" } else { "free" };
            self.uses(format!("{keyword} with {} sizes", sizes.len()));
            let text = format!("{keyword} {name}{} in {low}..{}", in_square_brackets(sizes), low + 1);
            sentences.push(Sentence { text, declares: vec![name.clone()], cells: cells.clone() });
        }
        sentences
    }

    fn pool(&mut self, pool: &Pool) -> Sentence {
        let stretches = pool.entries.chunk_by(|a, b| a + 1 == *b).map(|stretch| match stretch {
            [first, .., last] => format!("{first}..{last}"),
            _ => commas(stretch),
        });
        let repeat = if pool.repeats { " repeat" } else { "" };
        Sentence::saying(format!("numbers {}{repeat}", commas(stretches)))
    }

    fn figure(&mut self, figure: &Figure) -> Vec<Sentence> {
        let cells = &self.puzzle.cells[..figure.cell_count()];
        let names = cells.iter().map(|cell| cell.name.clone());
        let declares: Vec<String> = names.filter(|name| is_drawn_name(name)).collect();
        let mut text = format!("{} {}", figure.shape, figure.size).trim().to_string();

        if figure.has_holes() || !declares.is_empty() || cells.iter().any(|cell| cell.given.is_some()) {
            self.uses(format!("drawn {}", figure.shape));
            text = format!("{text}:{}", indented(&self.drawing(figure)));
        }

        let mut sentences = vec![Sentence { text, declares, cells: Vec::new() }];
        if figure.shape == "figure" {
            for list in figure.lists.iter().filter(|list| !list.is_of_cells() && !list.is_of_pairs()) {
                let curves: Vec<String> =
                    list.lines.iter().map(|line| self.in_round_brackets(line)).collect();
                sentences.push(Sentence::saying(format!("{} {}", list.name, commas(curves))));
            }
        }
        self.mentioned.clear();
        sentences
    }

    fn drawing(&mut self, figure: &Figure) -> String {
        let blank = self.dice.pick(&["?", "_", ".", "*", "□", "口"]);
        let mark = |place: &Option<CellId>| match place.map(|cell| &self.puzzle.cells[cell]) {
            None => "-".to_string(),
            Some(cell) if is_drawn_name(&cell.name) => cell.name.clone(),
            Some(cell) => cell.given.map_or(blank.to_string(), |given| given.to_string()),
        };
        let mut marks: Vec<Vec<String>> =
            figure.places.iter().map(|row| row.iter().map(mark).collect()).collect();
        for statement in &self.puzzle.statements {
            if let Statement::Clue(Clue { wording: ClueWording::InHole { row, column, mark }, .. }) =
                statement
            {
                marks[*row][*column] = mark.clone();
            }
        }
        let rows: Vec<String> =
            marks.iter().map(|row| row.iter().map(|mark| format!("{mark:>7}")).collect()).collect();
        rows.join("\n")
    }

    fn in_round_brackets(&mut self, cells: &[CellId]) -> String {
        format!("({})", self.cells(cells).join(" "))
    }

    fn sentence(&mut self, statement: &Statement) -> Option<Sentence> {
        let mut declares = Vec::new();
        if let Statement::Let(definition) = statement {
            if self.wording == Wording::WrittenOut {
                if definition.parameters.is_empty() {
                    let body = self.term(&definition.body, Level::Atom);
                    self.replaced.push((definition.name.clone(), body));
                }
                return None;
            }
            declares.push(definition.name.clone());
        }
        let text = self.statement(statement);
        Some(Sentence { text, declares, cells: std::mem::take(&mut self.mentioned) })
    }

    fn statement(&mut self, statement: &Statement) -> String {
        match statement {
            Statement::Rule(condition) => self.term(condition, Level::If),
            Statement::For(loops, body) => {
                let head = self.loops(loops);
                let rules: Vec<String> = body.iter().map(|rule| self.statement(rule)).collect();
                if let [Statement::Rule(_)] = body[..] {
                    self.uses("for with one rule");
                    return format!("{head}: {}", rules[0]);
                }
                self.uses("for with indented lines");
                format!("{head}:{}", indented(&rules.join("\n")))
            }
            Statement::Let(definition) => self.definition(definition),
            Statement::Clue(clue) => self.drawn_clue(clue),
            Statement::Objective { keyword, value } => {
                self.uses(*keyword);
                if matches!(value, Term::Run(_)) {
                    self.uses("a run as the objective");
                }
                // A condition needs brackets here: `maximize [a] in b` is a rule about a list called `maximize`.
                format!("{keyword} {}", self.term(value, Level::Range))
            }
            Statement::UpTo(exchanges) => format!("up to {}", self.exchanges(exchanges)),
        }
    }

    fn definition(&mut self, definition: &Definition) -> String {
        let Definition { name, parameters, body, is_clue_kind } = definition;
        let body = self.term(body, Level::If);
        if *is_clue_kind {
            format!("clue {name}({}) as cage: {body}", commas(parameters))
        } else if parameters.is_empty() {
            format!("let {name} = {body}")
        } else {
            format!("let {name}({}) = {body}", commas(parameters))
        }
    }

    fn exchanges(&mut self, exchanges: &Exchanges) -> String {
        let motion = match exchanges {
            Exchanges::Rotation => "rotation",
            Exchanges::Reflection => "reflection",
            Exchanges::Symmetry => "symmetry",
            Exchanges::Rows => "rows",
            Exchanges::Columns => "columns",
            Exchanges::Translation => "translation",
            Exchanges::Values => "values",
            Exchanges::Cycles(listed) => {
                self.uses("up to cycles");
                let mut texts: Vec<String> = Vec::new();
                for cycles in listed {
                    texts.push(cycles.iter().map(|cycle| self.in_round_brackets(cycle)).collect());
                }
                return commas(texts);
            }
        };
        self.uses(format!("up to {motion}"));
        motion.into()
    }

    fn drawn_clue(&mut self, clue: &Clue) -> String {
        let name = clue.kind.name;
        self.uses(format!("clue {name}"));
        match (&clue.kind.reading, &clue.label) {
            (Reading::Labelled(_), None) => self.uses("a label that is not given"),
            (Reading::Usually(..), Some(_)) => self.uses("a label in place of a default"),
            _ => {}
        }
        match &clue.wording {
            ClueWording::Call => self.clue_call(clue),
            ClueWording::CallInLoop => {
                self.uses("clue in a loop");
                format!("for once in 1..1: {}", self.clue_call(clue))
            }
            ClueWording::InHole { .. } => {
                self.uses("labels in a hole");
                format!("clues {name}")
            }
            ClueWording::Map(lines) => {
                self.uses(format!("map of {name}"));
                format!("clues {name}:{}", indented(&lines.join("\n")))
            }
        }
    }

    fn clue_call(&mut self, clue: &Clue) -> String {
        let mut arguments = self.cells(&clue.cells);
        if !matches!(clue.kind.shape, Shape::Edge { .. } | Shape::Cell) {
            let length = if clue.kind.shape == Shape::Twins { arguments.len() / 2 } else { arguments.len() };
            arguments =
                arguments.chunks(length).map(|cells| self.list(format!("[{}]", commas(cells)))).collect();
        }
        match &clue.label {
            Some(label) => arguments.push(self.term(label, Level::If)),
            None if matches!(clue.kind.reading, Reading::Labelled(_)) => arguments.push("?".into()),
            None => {}
        }
        format!("{}({})", clue.kind.name, commas(arguments))
    }

    fn loops(&mut self, loops: &Loops) -> String {
        let mut parts = Vec::new();
        for each in &loops.loops {
            if each.pattern.len() > 1 {
                self.uses("a pattern that unpacks");
            }
            parts.push(format!("for {} in {}", commas(&each.pattern), self.term(&each.list, Level::Range)));
        }
        if loops.loops.len() > 1 {
            self.uses("several for");
        }
        if let Some(filter) = &loops.filter {
            self.uses("for with if");
            parts.push(format!("if {}", self.term(filter, Level::Implies)));
        }
        parts.join(" ")
    }

    fn cell(&mut self, cell: CellId) -> String {
        self.mentioned.push(cell);
        match self.puzzle.cells[cell].kind {
            CellKind::Letter => self.uses("a letter"),
            CellKind::Box => self.uses("a box"),
            _ => {}
        }
        self.puzzle.cells[cell].name.clone()
    }

    fn cells(&mut self, cells: &[CellId]) -> Vec<String> {
        cells.iter().map(|&cell| self.cell(cell)).collect()
    }

    fn terms(&mut self, terms: &[Term]) -> Vec<String> {
        terms.iter().map(|term| self.term(term, Level::If)).collect()
    }

    /// The text of a list, or of one that is the same.
    fn list(&mut self, text: String) -> String {
        if self.wording == Wording::ReversedTwice && self.dice.percent(50) {
            return format!("reverse(reverse({text}))");
        }
        text
    }

    /// In brackets if it binds more loosely than `loosest`.
    fn term(&mut self, term: &Term, loosest: Level) -> String {
        let level = match term {
            Term::Number(value) if *value < 0 => Level::Minus,
            Term::Apply(form, _) => form.level,
            Term::Run(_) => Level::Sum,
            _ => Level::Atom,
        };
        let mut text = self.bare_term(term);
        if level < loosest {
            text = format!("({text})");
        }
        match term {
            Term::FigureList(_) | Term::List(_) | Term::Comprehension(..) | Term::Unmarked(_) => {
                self.list(text)
            }
            Term::Apply(form, _) if [Kind::Numbers, Kind::Lines].contains(&form.gives) => self.list(text),
            _ => text,
        }
    }

    fn bare_term(&mut self, term: &Term) -> String {
        match term {
            Term::Number(value) => value.to_string(),
            Term::Cell(cell) => self.cell(*cell),
            Term::Name(name) => {
                if name.starts_with("let") {
                    self.uses("let");
                }
                let found = self.replaced.iter().rev().find(|(replaced, _)| replaced == name);
                found.map_or(name, |(_, text)| text).clone()
            }
            Term::FigureList(name) => {
                let shape = self.puzzle.figure.as_ref().expect("a figure").shape;
                self.uses(format!("{shape} {}", name.split('(').next().expect("a name")));
                name.clone()
            }
            Term::Word(symbols) => self.word(symbols),
            Term::Decimal(whole, fraction) => {
                self.uses("a decimal point");
                format!("{}.{}", self.word(whole), self.word(fraction))
            }
            Term::Uses(signs) => {
                self.uses("uses");
                format!("uses({})", commas(signs.iter().copied().map(sign_text)))
            }
            Term::Item(array, indices) => {
                format!("{}{}", array.name, in_square_brackets(&self.terms(indices)))
            }
            Term::List(items) => format!("[{}]", commas(self.terms(items))),
            Term::Comprehension(item, loops) => {
                self.uses("a list made by for");
                let item = self.term(item, Level::If);
                format!("[{item} {}]", self.loops(loops))
            }
            Term::Apply(form, operands) => self.application(form, operands),
            Term::Call(name, arguments) => self.call(self.puzzle.definition(name), arguments),
            Term::ClueTest(clue) => {
                self.uses("a clue as a test");
                format!("({})", self.clue_call(clue))
            }
            Term::Unmarked(kinds) => {
                self.uses("unmarked");
                format!("unmarked({})", commas(kinds))
            }
            Term::Run(run) => self.run(run),
        }
    }

    fn word(&mut self, symbols: &[Symbol]) -> String {
        self.uses("a word");
        let mut word = String::new();
        for symbol in symbols {
            match *symbol {
                Symbol::Digit(digit) => word += &digit.to_string(),
                Symbol::Cell(cell) => word += &self.cell(cell),
            }
        }
        word
    }

    fn application(&mut self, form: &Form, operands: &[Term]) -> String {
        self.uses(form.name());
        if form.text.contains("{…}") {
            return form.text.replace("{…}", &commas(self.terms(operands)));
        }
        let mut text = form.text.to_string();
        for (operand, &level) in operands.iter().zip(form.operand_levels) {
            text = text.replacen("{}", &self.term(operand, level), 1);
        }
        text
    }

    fn call(&mut self, definition: &Definition, arguments: &[Term]) -> String {
        self.uses(if definition.is_clue_kind { "a kind of one's own" } else { "a function of one's own" });
        if self.wording != Wording::WrittenOut {
            return format!("{}({})", definition.name, commas(self.terms(arguments)));
        }
        let texts: Vec<String> = arguments.iter().map(|argument| self.term(argument, Level::Atom)).collect();
        let outer = self.replaced.len();
        self.replaced.extend(definition.parameters.iter().cloned().zip(texts));
        let body = self.term(&definition.body, Level::Atom);
        self.replaced.truncate(outer);
        body
    }

    fn run(&mut self, run: &Run) -> String {
        let mut text = self.term(&run.operands[0], Level::Atom);
        for (link, operand) in run.links.iter().zip(&run.operands[1..]) {
            let sign = match *link {
                Link::Written(sign) => sign_text(sign).to_string(),
                Link::Blank(cell) => self.cell(cell),
            };
            text = format!("{text} {sign} {}", self.term(operand, Level::Atom));
        }
        self.mentioned.extend(run.tree);
        text
    }
}

/// Whether a cell of the figure has a name of its own, and is not called by its place.
fn is_drawn_name(name: &str) -> bool {
    name.starts_with("cell")
}
