//! What the manual calls an error is refused.

use crate::meaning::random::{Maker, apply};
use crate::meaning::reference::fillings::fillings;
use crate::meaning::reference::forms::{FORMS, Kind};
use crate::meaning::reference::value::Value;
use crate::meaning::reference::value_of;
use crate::meaning::tree::{Definition, Statement, Term};
use crate::meaning::write::{Wording, write};
use loshu_lang::compile;
use loshu_oracle::seeds;

/// Each needs `it` to be constant, and is well formed where that is 2.
const NEEDING_A_CONSTANT: [&str; 13] = [
    "row 1; numbers 1..it",
    "row 1; numbers it",
    "row it",
    "grid 2 by it",
    "free k in 1..it",
    "free k in [it]",
    "row 1; base it",
    "row 1; sum(1..it) > 0",
    "row 3; sum(board[1..it]) > 0",
    "row 3; len(windows(board, it)) > 0",
    "grid 3; len(ray(r1c1, it, 1)) > 0",
    "grid 2; len(boxes(1, it)) > 0",
    "grid 2; cage(rows[1], it)",
];

/// The puzzle's text, with a `let` that calls the term `it`.
fn naming(term: Term, maker: &mut Maker) -> String {
    let definition =
        Definition { name: "it".into(), parameters: Vec::new(), body: term, is_clue_kind: false };
    maker.puzzle.statements.push(Statement::Let(definition));
    write(&maker.puzzle, Wording::Straight, &mut maker.dice).text
}

#[test]
fn what_depends_on_cells_is_no_constant() {
    for statement in NEEDING_A_CONSTANT {
        compile(&format!("let it = 2; {statement}"), &[]).unwrap();
    }

    let forms: Vec<_> = FORMS.iter().filter(|form| form.gives == Kind::Num && form.needs.is_none()).collect();
    let mut varying = 0;
    for seed in seeds(200) {
        let mut maker = Maker::new(seed);
        maker.add_free_cell();
        maker.add_free_cell();
        let term = maker.application(forms[seed as usize % forms.len()], 2);
        let value = |filling: &Vec<i64>| value_of(&term, &maker.puzzle, filling).number().cloned();
        let values: Vec<_> = fillings(&maker.puzzle).iter().map(value).collect();
        if values.iter().all(|value| *value == values[0]) {
            continue;
        }
        varying += 1;

        let start = naming(term, &mut maker);
        for statement in NEEDING_A_CONSTANT {
            let text = format!("{start}; {statement}");
            assert!(compile(&text, &[]).is_err(), "seed {seed} is accepted:\n{text}");
        }
    }
    assert!(varying * 2 > seeds(200).count(), "only {varying} terms depend on cells");
}

#[test]
fn a_constant_that_is_undefined_is_an_error() {
    let mut undefined = 0;
    for seed in seeds(600) {
        let mut maker = Maker::new(seed);
        let term = maker.constant_term(Kind::Num, 2);
        if !matches!(value_of(&term, &maker.puzzle, &[]), Value::Undefined) {
            continue;
        }
        undefined += 1;
        let text = format!("{}; row 1; board[1] = it", naming(term, &mut maker));
        assert!(compile(&text, &[]).is_err(), "seed {seed} is accepted:\n{text}");
    }
    assert!(undefined * 50 > seeds(600).count(), "only {undefined} constants are undefined");
}

#[test]
fn a_constant_index_that_is_never_in_range_is_an_error() {
    for seed in seeds(100) {
        let mut maker = Maker::new(seed);
        maker.add_free_cell();
        let index = maker.dice.pick(&[-1, 0, 3]);
        // An index beyond a list whose length depends on cells is only undefined.
        let list = maker.term(if index > 0 { Kind::Couple } else { Kind::Numbers }, 1);
        let term = apply("{}[{}]", Kind::Numbers, [list, Term::Number(index)]);
        let text = format!("{}; it = 1", naming(term, &mut maker));
        assert!(compile(&text, &[]).is_err(), "seed {seed} is accepted:\n{text}");
    }
}

#[test]
fn an_empty_slice_hides_no_index_that_is_out_of_range() {
    let compiles = |row: i64| compile(&format!("grid 2; len(rows[{row}][2..1]) = 0"), &[]).is_ok();
    assert_eq!([0, 1, 2, 3].map(compiles), [false, true, true, false]);
}
