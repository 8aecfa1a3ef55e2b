//! An objective that is a list.

use crate::meaning::random::Maker;
use crate::meaning::reference::fillings::fillings;
use crate::meaning::reference::forms::Kind;
use crate::meaning::reference::value_of;
use crate::meaning::tree::{Statement, Term};
use crate::meaning::write::{Wording, write};
use loshu_lang::compile;
use loshu_model::Int;
use loshu_oracle::{Truth, seeds};

#[test]
fn the_value_of_objectives_in_turn_goes_in_dictionary_order() {
    let mut compared = 0;
    for seed in seeds(100) {
        let mut maker = Maker::new(seed);
        maker.add_free_cell();
        maker.add_free_cell();
        let list = Term::List((0..3).map(|_| maker.term(Kind::Num, 1)).collect());
        let mut with_objective = maker.puzzle.clone();
        with_objective.statements.push(Statement::Objective { keyword: "maximize", value: list.clone() });
        let text = write(&with_objective, Wording::Straight, &mut maker.dice).text;
        // An item may be a constant that is undefined.
        let Ok(puzzle) = compile(&text, &[]) else { continue };
        let model = &puzzle.model;
        compared += 1;

        let mut ranked = Vec::new();
        for filling in fillings(&maker.puzzle) {
            let items = value_of(&list, &maker.puzzle, &filling).numbers();
            let filling: Vec<Int> = filling.into_iter().map(Int::from).collect();
            let shown: Vec<String> = model.objectives(&filling).iter().map(ToString::to_string).collect();
            assert_eq!(shown, Vec::from_iter(items.iter().flatten().map(ToString::to_string)), "{text}");
            ranked.push((items, Truth::value(model, model.objective.unwrap().value, &filling)));
        }
        ranked.sort();
        for [(items, value), (next_items, next_value)] in ranked.array_windows() {
            assert_eq!(items.cmp(next_items), value.cmp(next_value), "{text}");
        }
    }
    assert!(compared * 2 > seeds(100).count(), "only {compared} objectives were compared");
}
