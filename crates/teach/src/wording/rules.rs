//! What a step calls a rule. It never quotes the source, whose loops and functions a pupil has not seen.

use super::lists::number;
use super::{Wording, Writer};
use crate::claims::{Claim, Lists, claims};
use loshu_lang::Topic;
use loshu_model::{CellId, Expr, ExprId, Exprs, Span};
use std::collections::BTreeSet;

/// In characters. A rule with more words than this goes by its line.
const LONGEST_PROSE: usize = 240;

impl Wording<'_> {
    /// An instruction as text that can stand within a step's sentence, if it is just one.
    fn as_clause(&self, sentence: &str) -> Option<String> {
        const FULL_STOPS: [char; 2] = ['.', '。'];
        let mut words = Writer(self.language).unspaced(sentence.trim_end_matches(FULL_STOPS));
        if words.contains(FULL_STOPS) {
            return None;
        }
        if let Some(first) = words.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        Some(words)
    }

    pub(super) fn rule(&self, rule: usize) -> String {
        let model = &self.puzzle.model;
        self.part_of_rule(rule, &model.exprs, model.rules[rule].condition)
    }

    /// The rule by its name if it has one, and else by what its `part` says.
    pub(super) fn part_of_rule(&self, rule: usize, exprs: &Exprs, part: ExprId) -> String {
        if let Some(clue) = self.clue_of(rule) {
            return self.clue(clue);
        }
        if let Some((at, equation)) = self.equation(rule) {
            return match self.equations.len() {
                _ if let Some(name) = self.equation_in_working(equation) => name,
                1 => say!(self, the_equation()),
                _ => say!(self, equation_by_place(self.ordinal(at))),
            };
        }
        let span = self.puzzle.model.rules[rule].span;
        if self.quote(span).is_empty() {
            return say!(self, rule_by_place(self.ordinal(rule)));
        }
        match self
            .saying(rule, part)
            .or_else(|| self.kept_instruction(span))
            .or_else(|| self.formula(exprs, part))
            .or_else(|| self.kept_prose(span))
        {
            Some(words) => say!(self, rule_in_words(words)),
            None => say!(self, rule_on_line(self.line_of(span))),
        }
    }

    /// What one rule says of its own cells, though a loop may have made many like it.
    pub(super) fn rule_alone(&self, rule: usize) -> String {
        let model = &self.puzzle.model;
        let condition = model.rules[rule].condition;
        if self.equation(rule).is_some() {
            return say!(self, equation_holds(self.rule(rule)));
        }
        let words = self.saying(rule, condition).or_else(|| self.sentence([condition]));
        if let Some(words) =
            words.or_else(|| self.sum_of_line(condition)).or_else(|| self.formula(&model.exprs, condition))
        {
            return words;
        }
        let cells = model.exprs.cells(condition).into_iter().map(CellId::index);
        let cells: Vec<usize> = cells.filter(|&cell| cell < model.shown()).collect();
        let names =
            || self.line(&cells).unwrap_or_else(|| self.and(cells.iter().map(|&cell| self.cell(cell))));
        let words = self.kept_prose(model.rules[rule].span).unwrap_or_else(|| self.rule(rule));
        if cells.is_empty() || cells.len() == model.shown() {
            return words;
        }
        words + &say!(self, aside(say!(self, for_cells(names()))))
    }

    /// For a line that has a name in a step, but none on a worksheet.
    fn sum_of_line(&self, condition: ExprId) -> Option<String> {
        let [(Claim::Sum(total), cells)] = &claims(&self.puzzle.model.exprs, condition)?[..] else {
            return None;
        };
        let line = self.line(&cells.iter().map(|cell| cell.index()).collect::<Vec<_>>())?;
        Some(say!(self, adds_up_to(line, number(total))))
    }

    /// The language's own sentence for a part of a rule, or for what that part lies in.
    fn saying(&self, rule: usize, part: ExprId) -> Option<String> {
        let model = &self.puzzle.model;
        if self.puzzle.model.helpers > self.puzzle.hidden_cells()
            && let [numeral, .., last] = model.exprs.cells(model.rules[rule].condition)[..]
            && self.spells_numerals(last.index())
        {
            return Some(if numeral.index() < model.shown() {
                say!(self, written_with_pool(self.cell(numeral.index())))
            } else {
                say!(self, numerals_share_digits())
            });
        }
        if let Some((_, pairs)) =
            self.puzzle.paths.iter().find(|(path, _)| *path == model.rules[rule].condition)
        {
            return self.as_clause(&Writer(self.language).path(pairs));
        }
        let mut open = vec![(model.rules[rule].condition, None)];
        while let Some((condition, outer)) = open.pop() {
            let saying = self.puzzle.saying(condition).or(outer);
            if condition == part {
                return self.as_clause(&saying?.text(self.language));
            }
            if let Expr::And(parts) = &model.exprs[condition] {
                open.extend(parts.iter().map(|&inner| (inner, saying)));
            }
        }
        self.as_clause(&self.puzzle.saying(model.rules[rule].condition)?.text(self.language))
    }

    fn kept_instruction(&self, span: Span) -> Option<String> {
        let mut kept = self.instructions.borrow_mut();
        kept.entry(span).or_insert_with(|| self.instruction(span)).clone()
    }

    /// The whole statement in the language's own words, if those are few.
    fn kept_prose(&self, span: Span) -> Option<String> {
        let at = self.puzzle.passage_at(span)?;
        let prose = || {
            let prose = self.puzzle.prose(&[Topic::Statement(at)], self.language).pop()??;
            Some(prose.text).filter(|text| text.chars().count() <= LONGEST_PROSE)
        };
        self.prose.borrow_mut().entry(at).or_insert_with(prose).clone()
    }

    /// What a worksheet says of all the rules that one text makes, if that is a single sentence.
    fn instruction(&self, span: Span) -> Option<String> {
        let rules = self.puzzle.model.rules.iter().filter(|rule| rule.span == span);
        self.sentence(rules.map(|rule| rule.condition))
    }

    fn sentence(&self, conditions: impl IntoIterator<Item = ExprId>) -> Option<String> {
        let figure = self.puzzle.figure.as_ref()?;
        let mut found = Vec::new();
        for condition in conditions {
            found.extend(claims(&self.puzzle.model.exprs, condition)?);
        }
        let (claim, _) = found.first()?;
        if found.iter().any(|(other, _)| other != claim) {
            return None;
        }

        let groups: BTreeSet<_> = found.iter().map(|(_, group)| group.clone()).collect();
        let places = self.lists.get_or_init(|| Lists::of(figure)).places(figure, claim, &groups)?;
        self.as_clause(&Writer(self.language).claim(claim, &places, figure))
    }

    /// The line of the source, from 1.
    pub(super) fn line_of(&self, span: Span) -> usize {
        let before = self.puzzle.source().get(..span.start).unwrap_or_default();
        before.replace("\r\n", "\n").matches(['\n', '\r']).count() + 1
    }
}
