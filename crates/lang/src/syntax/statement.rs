//! Statements, and the rules indented under a `for`.

use super::cursor::Cursor;
use super::tree::{Declared, Exchange, Function, GivenEntry, Node, Rule, Statement, Step};
use crate::error::{Error, Result, did_you_mean, quoted};
use crate::reading::mark::integer;
use crate::reading::token::span_of;
use crate::reading::{Kind, Sentence, Token, division};
use crate::{CurveKind, Sign};
use loshu_messages::say;
use loshu_model::{Goal, Int};
use rustc_hash::FxHashSet;

pub fn statements(sentences: &[Sentence]) -> Result<Vec<Statement<'_>>> {
    let mut statements = Vec::new();
    let mut rest = sentences;
    while let Some((sentence, mut after)) = rest.split_first() {
        let step = match sentence.keyword {
            None => Step::Rule(rule(Cursor::new(&sentence.tokens, 0), sentence.indent, &mut after)?),
            Some("clue") => Step::Function(super::clue::definition(sentence, &mut after)?),
            Some(keyword) => {
                let mut cursor = Cursor::new(&sentence.tokens, 1);
                let step = declaration(keyword, &mut cursor)?;
                cursor.end()?;
                step
            }
        };
        statements.push(Statement { step, sentences: &rest[..rest.len() - after.len()] });
        rest = after;
    }
    Ok(statements)
}

fn declaration<'a>(keyword: &str, cursor: &mut Cursor<'a>) -> Result<Step<'a>> {
    Ok(match keyword {
        "title" => {
            let title = cursor.peek().filter(|token| token.kind == Kind::Text);
            let title = title.ok_or_else(|| cursor.expected(say::a_title(), "title Magic squares"))?;
            cursor.at += 1;
            Step::Title(&title.text)
        }
        "let" => {
            let name = cursor.name("let n = 4")?;
            if cursor.take("(") {
                return function(name, cursor).map(Step::Function);
            }
            cursor.expect("=", "let n = 4")?;
            Step::Let(name, cursor.expression()?)
        }
        "numbers" => {
            Step::Numbers { entries: cursor.commas(Cursor::expression)?, repeat: cursor.take("repeat") }
        }
        "cells" | "numerals" => {
            let example = format!("{keyword} a, b, c");
            let names = cursor.commas(|cursor| declared(cursor, &example))?;
            if cursor.peek().is_some() {
                return Err(cursor.expected(say::verbatim("`,`"), &example));
            }
            if keyword == "cells" { Step::Cells(names) } else { Step::Numerals(names) }
        }
        "free" | "hidden" => {
            let example = format!("{keyword} j, k in 1..9");
            let names = cursor.commas(|cursor| declared(cursor, &example))?;
            cursor.expect("in", &example)?;
            let values = cursor.commas(Cursor::expression)?;
            if keyword == "free" { Step::Free(names, values) } else { Step::Hidden(names, values) }
        }
        "givens" => Step::Givens(givens(cursor)?),
        "base" => Step::Base(cursor.expression()?),
        "allow" => {
            cursor.expect("leading", "allow leading zeros")?;
            cursor.expect("zeros", "allow leading zeros")?;
            Step::AllowLeadingZeros
        }
        "up" => {
            cursor.expect("to", "up to rotation, reflection")?;
            Step::UpTo(cursor.commas(exchange)?)
        }
        "maximize" => Step::Objective(Goal::Maximize, cursor.expression()?),
        "minimize" => Step::Objective(Goal::Minimize, cursor.expression()?),
        "lines" => curves(CurveKind::Line, cursor)?,
        "circles" => curves(CurveKind::Circle, cursor)?,
        "areas" => curves(CurveKind::Area, cursor)?,
        "clues" => {
            let kinds = cursor.commas(|cursor| cursor.name("clues cage:"))?;
            cursor.take(":");
            Step::Clues(kinds)
        }
        "says" | "called" | "label" => {
            let error = Error::new(say::words_without_clue(keyword)).with_hint(say::put_under_clue());
            return Err(error.at(cursor.tokens[0].span));
        }
        "signs" => Step::Signs(signs(cursor)?),
        "any" => {
            cursor.expect("brackets", "any brackets")?;
            Step::AnyBrackets
        }
        division::KEYWORD => {
            cursor.at = cursor.tokens.len();
            Step::Division
        }
        shape => Step::Figure(sizes(shape, cursor)?),
    })
}

/// `a`, `k[6]` or `g[3, 4]`.
fn declared<'a>(cursor: &mut Cursor<'a>, example: &str) -> Result<Declared<'a>> {
    const EXAMPLE: &str = "free g[3, 4] in 0..1";
    let name = cursor.name(example)?;
    let mut sizes = Vec::new();
    while cursor.take("[") {
        sizes.extend(cursor.commas(Cursor::expression)?);
        cursor.expect("]", EXAMPLE)?;
    }
    if let Some(third) = sizes.get(2) {
        return Err(Error::new(say::third_array_size()).with_hint(say::write_like(EXAMPLE)).at(third.span()));
    }
    Ok(Declared { name, sizes })
}

/// What follows `let name(`.
fn function<'a>(name: &'a Token, cursor: &mut Cursor<'a>) -> Result<Function<'a>> {
    const EXAMPLE: &str = "let gap(a, b) = abs(a - b)";
    let parameters = parameters(cursor, EXAMPLE)?;
    cursor.expect("=", EXAMPLE)?;
    Ok(Function { name, parameters, body: cursor.expression()?, kind: None })
}

/// Different names, and the `)` after them.
fn parameters<'a>(cursor: &mut Cursor<'a>, example: &str) -> Result<Vec<&'a Token>> {
    let parameters = cursor.commas(|cursor| cursor.name(example))?;
    check_names_differ(&parameters, example)?;
    cursor.expect(")", example)?;
    Ok(parameters)
}

pub fn check_names_differ(parameters: &[&Token], example: &str) -> Result<()> {
    let mut seen = FxHashSet::default();
    for parameter in parameters {
        if !seen.insert(&parameter.text) {
            let error = Error::new(say::name_used_twice(quoted(&parameter.text)));
            return Err(error.with_hint(say::write_like(example)).at(parameter.span));
        }
    }
    Ok(())
}

/// Whole numbers and blanks, with or without commas.
fn givens(cursor: &mut Cursor) -> Result<Vec<GivenEntry>> {
    let mut entries = Vec::new();
    while cursor.peek().is_some() {
        let start = cursor.at;
        let value = if cursor.take("?") { None } else { Some(whole_number(cursor)?) };
        entries.push(GivenEntry { value, span: span_of(&cursor.tokens[start..cursor.at]) });
        cursor.take(",");
    }
    Ok(entries)
}

fn whole_number(cursor: &mut Cursor) -> Result<Int> {
    let is_negative = cursor.take("-");
    let Some(size) = cursor.peek().and_then(|token| integer(&token.text)) else {
        return Err(cursor.expected(say::a_number(), "").with_hint(say::write_like("givens 3, ?, -2")));
    };
    let size = size.map_err(|error| error.at(cursor.span()))?;
    cursor.at += 1;
    Ok(if is_negative { -size } else { size })
}

fn sizes<'a>(shape: &str, cursor: &mut Cursor<'a>) -> Result<Vec<Node<'a>>> {
    let mut sizes = Vec::new();
    if !cursor.sees(":") {
        sizes.push(cursor.expression()?);
    } else if shape != "grid" && shape != "figure" {
        return Err(cursor.expected(say::a_size(), &format!("{shape} 5:")));
    }
    if shape == "grid" && cursor.take("by") {
        sizes.push(cursor.expression()?);
    }
    if cursor.take(":") && cursor.peek().is_some() {
        return Err(Error::new(say::drawing_on_same_line()).with_hint(say::indent_rows()).at(cursor.span()));
    }
    Ok(sizes)
}

fn curves<'a>(kind: CurveKind, cursor: &mut Cursor<'a>) -> Result<Step<'a>> {
    let some = |cursor: &mut Cursor<'a>| {
        if !cursor.sees("(") {
            return Err(cursor.expected(say::verbatim("`(`"), &format!("{} (a b c), (c d e)", kind.list())));
        }
        cycles(cursor)
    };
    Ok(Step::Curves(kind, cursor.commas(some)?.into_iter().flatten().collect()))
}

fn signs(cursor: &mut Cursor) -> Result<Vec<Sign>> {
    let mut signs = Vec::new();
    while signs.is_empty() || cursor.peek().is_some() {
        let sign =
            cursor.peek().and_then(|token| Sign::spelt(&token.text)).filter(|sign| !signs.contains(sign));
        let error =
            || cursor.expected(say::another_sign(), "").with_hint(say::write_like("signs +, -, ×, ÷, join"));
        signs.push(sign.ok_or_else(error)?);
        cursor.at += 1;
        cursor.take(",");
    }
    Ok(signs)
}

/// `(a b c)(d e)`, or nothing.
fn cycles<'a>(cursor: &mut Cursor<'a>) -> Result<Vec<Vec<Node<'a>>>> {
    let mut cycles = Vec::new();
    while cursor.take("(") {
        let mut cycle = Vec::new();
        while !cursor.take(")") {
            cycle.push(cursor.indexed(false)?);
            cursor.take(",");
        }
        cycles.push(cycle);
    }
    Ok(cycles)
}

fn exchange<'a>(cursor: &mut Cursor<'a>) -> Result<Exchange<'a>> {
    let named = [
        ("rotation", Exchange::Rotation),
        ("reflection", Exchange::Reflection),
        ("symmetry", Exchange::Symmetry),
        ("rows", Exchange::Rows),
        ("columns", Exchange::Columns),
        ("translation", Exchange::Translation),
        ("values", Exchange::Values),
    ];
    let words = named.each_ref().map(|(word, _)| *word);
    for (word, exchange) in named {
        if cursor.take(word) {
            return Ok(exchange);
        }
    }
    let cycles = cycles(cursor)?;
    if cycles.is_empty() {
        let hint = cursor.peek().and_then(|token| did_you_mean(&token.text, words));
        let hint = hint.unwrap_or_else(say::up_to_syntax);
        return Err(cursor.expected(say::an_exchange(), "").with_hint(hint));
    }
    Ok(Exchange::Cycles(cycles))
}

/// The rule at the cursor. If it is a `for` that ends its line, it takes its body from `after`.
fn rule<'a>(mut cursor: Cursor<'a>, indent: usize, after: &mut &'a [Sentence]) -> Result<Rule<'a>> {
    if !cursor.sees("for") {
        let condition = cursor.expression()?;
        cursor.end()?;
        let span = condition.span();
        return Ok(Rule::Condition(condition, span));
    }
    let clauses = cursor.clauses()?;
    cursor.depth += clauses.len();
    let colon = cursor.span();
    cursor.expect(":", "for line in rows: sum(line) = 15")?;
    if cursor.peek().is_some() {
        return Ok(Rule::For(clauses, vec![rule(cursor, indent, after)?]));
    }
    let mut body = Vec::new();
    while let Some((sentence, rest)) = after.split_first().filter(|(next, _)| next.indent > indent) {
        if let Some(keyword) = sentence.keyword {
            return Err(Error::new(say::statement_under_for(keyword))
                .with_hint(say::move_out_of_loop())
                .at(sentence.tokens[0].span));
        }
        *after = rest;
        body.push(rule(
            Cursor { depth: cursor.depth, ..Cursor::new(&sentence.tokens, 0) },
            sentence.indent,
            after,
        )?);
    }
    if body.is_empty() {
        return Err(Error::new(say::for_without_rule()).with_hint(say::give_for_a_rule()).at(colon));
    }
    Ok(Rule::For(clauses, body))
}
