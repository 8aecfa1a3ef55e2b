//! Both forms of FlatZinc, well and badly formed.

use crate::all;
use loshu_engine::{Control, Settings};
use loshu_flatzinc::{Flat, damage_in_model, damage_in_program, rules_for_optionals};
use loshu_model::Expr;

const TEXT: &str = r#"% A comment; with a semicolon
predicate mine(array [int] of var int: xs, set of int: s);
int: two = 0x2; bool: yes = true; float: unused = -1.5e-3; set of int: odd = {1,3};
array [1..2] of int: weights = [1,-0o1];
var 1..3: a :: mzn_path("a;\"b"); var 1..4: b;
var 2..9: c :: output_var = b;
var bool: p :: output_var = yes;
var set of 1..3: s :: output_var = odd;
array [1..4] of var int: m :: output_array([0..1,1..2]) = [a,two,a,b];
array [1..0] of var int: none :: output_array([1..0]) = [];
constraint int_lin_eq(weights,[m[1],b],-1) :: domain; /* a + 1 = b */
constraint set_in(a,odd) :: "a name";
solve :: seq_search([int_search(m,first_fail,indomain_min,complete)]) satisfy;
"#;

const JSON: &str = r#"{
  "variables": {
    "a": {"type": "int", "domain": [[1, 1], [3, 4]]},
    "b": {"type": "int", "introduced": true, "defined": true},
    "p": {"type": "bool"}
  },
  "arrays": {"weights": {"a": [1, -1]}, "m": {"a": ["a", 7, "b"]}, "truths": {"a": [true, "p"]}},
  "constraints": [
    {"id": "int_lin_eq", "args": ["weights", ["a", "b"], -1], "defines": "b"},
    {"id": "set_in_reif", "args": ["b", {"set": [[4, 9]]}, "p"], "ann": ["domain"]},
    {"id": "int_ne", "args": ["a", 4]}
  ],
  "output": ["m", "truths"],
  "solve": {"method": "satisfy"},
  "version": "1.0"
}"#;

#[test]
fn the_whole_grammar_is_read_however_the_file_was_saved() {
    let line = |a: u8| {
        let b = a + 1;
        format!(
            "c = {b}; p = true; s = {{1,3}}; m = array2d(0..1, 1..2, [{a}, 2, {a}, {b}]); none = array1d(1..0, []);"
        )
    };
    let marked = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    for text in [TEXT, &marked, &TEXT.replace('\n', "\r")] {
        assert_eq!(all(text), [line(1), line(3)]);
    }
}

#[test]
fn bytes_that_did_not_decode_matter_only_where_they_are_read() {
    let unread = "% \u{fffd}\n/* \u{fffd} */ solve :: \"\u{fffd}\" satisfy;";
    assert_eq!(damage_in_program(unread), None);
    assert_eq!(damage_in_model(unread), unread.rfind('\u{fffd}'));
    for read in ["var 1..2: '%\u{fffd}';", "{\"variables\": {\"\u{fffd}\": {}}}"] {
        assert_eq!(damage_in_program(read), read.find('\u{fffd}'));
    }
}

#[test]
fn each_optional_boolean_of_the_output_gets_a_rule() {
    assert_eq!(rules_for_optionals("output [show(x)]; opt int: x = f(A, B); bool: A; int: B;"), None);
    let ozn = "opt bool: b = f(X_INTRODUCED_0_, X_INTRODUCED_1_); opt bool: X_INTRODUCED_2_ = b;
        array [1..2] of record(int: n, tuple(bool, opt bool): t): r = [];";
    let rules = rules_for_optionals(ozn).unwrap();
    let constraints: Vec<_> = rules.lines().filter(|line| line.starts_with("constraint")).collect();
    let in_record = "constraint forall(loshu_item_0 in 'r')(loshu_false_if_absent(((loshu_item_0).t).2));";
    assert_eq!(constraints, ["constraint loshu_false_if_absent('b');", in_record]);
}

#[test]
fn the_fields_of_records_and_tuples_are_named() {
    let mut flat =
        Flat::read("var bool: A :: output_var; var bool: B :: output_var; solve satisfy;").unwrap();
    let ozn = "record(opt bool: a, tuple(int, opt int): t): r = (a: reverse_map_var_opt(A, B), t: (3, <>));";
    flat.name_outputs(ozn, &["r".to_owned()]);
    let names: Vec<_> = flat.model().unwrap().cells.into_iter().map(|cell| cell.name).collect();
    assert_eq!(names, ["occurs(r.a)", "r.a", "r.t.1", "occurs(r.t.2)", "r.t.2"]);
}

#[test]
fn json_is_read() {
    assert_eq!(
        all(JSON),
        ["m = [1, 7, 2]; truths = [true, false];", "m = [3, 7, 4]; truths = [true, true];"]
    );
    let best = JSON.replace(r#""satisfy""#, r#""maximize", "objective": "b""#);
    assert_eq!(crate::solve(&best, 1).0.last().unwrap(), "m = [3, 7, 4]; truths = [true, true];");
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, place, cause) in [
        ("var float: f; solve satisfy;", "f", "does not support floats"),
        ("var 0.0..1.0: f; solve satisfy;", "f", "does not support floats"),
        ("constraint float_le(1.0, 2.0); solve satisfy;", "float_le", "does not support floats"),
        ("var set of 1..3: s; solve satisfy;", "s", "set variables"),
        ("constraint circuit([1]); solve satisfy;", "circuit", "no constraint called"),
        ("constraint int_eq(x, 1); solve satisfy;", "x", "not declared"),
        ("constraint int_eq(1); solve satisfy;", "int_eq", "argument 2"),
        ("constraint int_eq(1, 1, 1); solve satisfy;", "int_eq", "only 2 arguments"),
        ("constraint bool_clause([2], []); solve satisfy;", "bool_clause", "array of Booleans"),
        ("constraint int_lin_eq([1], [], 0); solve satisfy;", "int_lin_eq", "differ in length"),
        ("var 1..99999999999999999999: x;", "99999999999999999999", "64 bits"),
        ("var bool: x; var bool: x; solve satisfy;", "x", "twice"),
        ("array [1..2] of int: a = [1]; solve satisfy;", "a", "length"),
        ("array [1..1] of int: a :: output_array([1..2]) = [1]; solve satisfy;", "a", "index sets"),
        ("var bool: x;", "", "`solve` item"),
        ("solve satisfy; solve satisfy;", "solve", "nothing after"),
        ("include \"globals.mzn\";", "include", "a type"),
        ("{\"variables\": ?}", "?", "JSON"),
    ] {
        let error = Flat::read(text).unwrap_err();
        let span = error.span.unwrap();
        assert!(
            &text[span.start..span.end] == place
                && error.cause.text(loshu_messages::Language::English).contains(cause),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn damaged_files_never_cause_a_panic() {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for text in [TEXT, JSON].into_iter().cycle().take(6000) {
        let mut damaged = text.to_owned();
        let at = dice.usize(..text.len() - 3);
        let from = dice.usize(..text.len() - 3);
        let patch = if dice.u8(..8) == 0 { "é" } else { &text[from..][..dice.usize(..3)] };
        damaged.replace_range(at..at + dice.usize(..3), patch);
        accepted += usize::from(Flat::read(&damaged).and_then(|flat| flat.model()).is_ok());
    }
    assert!((500..5000).contains(&accepted), "{accepted}");
}

#[test]
fn defined_variables_become_expressions_again() {
    let text = "var 1..3: a :: output_var; var 1..3: b :: output_var; var 2..4: s :: var_is_introduced;
        constraint fzn_all_different_int([a,s]); constraint int_lin_eq([1,-1],[b,s],-1) :: defines_var(s); solve satisfy;";
    let model = Flat::read(text).unwrap().exact_model().unwrap();
    assert_eq!((model.cells.len(), model.rules.len()), (2, 1));
    assert!(matches!(model.exprs[model.rules[0].condition], Expr::Distinct(_)));
}

/// Written out in full, the last would be 2000 deep and have 2^2000 leaves.
#[test]
fn a_long_chain_of_definitions_is_cut_into_cells() {
    let declare = |at| format!("var 0..6: s{at}; var 0..36: t{at};\n");
    let square = |at: usize| {
        format!("constraint int_times(s{0},s{0},t{at}); constraint int_mod(t{at},7,s{at});\n", at - 1)
    };
    let (variables, rules): (String, String) = (1..=2000).map(|at| (declare(at), square(at))).unzip();
    let text =
        format!("var 0..6: s0 :: output_var; {variables}{rules}constraint int_eq(s2000,1); solve satisfy;");
    let model = &Flat::read(&text).unwrap().exact_model().unwrap();
    assert_eq!(loshu_engine::count(model, &Settings::default(), Control::NONE).total, 2.into());
}

#[test]
fn cells_that_differ_in_pairs_become_groups() {
    let variables: String = (0..16).map(|at| format!("var 1..4: x{at} :: output_var;")).collect();
    let pairs = (0..16).flat_map(|a| (0..a).map(move |b| (a, b)));
    let in_line = pairs.filter(|(a, b)| a / 4 == b / 4 || a % 4 == b % 4 || (*a, *b) == (5, 0));
    let rules: String = in_line.map(|(a, b)| format!("constraint int_ne(x{a},x{b});")).collect();
    let model = Flat::read(&format!("{variables}{rules}solve satisfy;")).unwrap().model().unwrap();
    assert_eq!(model.rules.len(), 4 + 4 + 1);
    // Of the 576 Latin squares, a third have the same number in those two cells.
    assert_eq!(loshu_engine::count(&model, &Settings::default(), Control::NONE).total, 384.into());
}

#[test]
fn a_variable_in_json_may_be_assigned() {
    let text = r#"{"variables": {"x": {"type": "int", "domain": [[1, 2]]}, "y": {"type": "int", "domain": [[2, 9]], "rhs": "x"},
        "b": {"type": "bool", "rhs": true}}, "arrays": {}, "constraints": [], "output": ["y", "b"],
        "solve": {"method": "satisfy"}, "version": "1.0"}"#;
    assert_eq!(all(text), ["y = 2; b = true;"]);
}

#[test]
fn only_comments_and_spacing_may_differ_between_the_same_programs() {
    let is_same = |other| loshu_flatzinc::are_same_program("% run 1\nvar 1..2: x; solve satisfy;", other);
    assert!(is_same("% run 2\r\n\r\nvar 1 .. 2 : x;\n/* y */ solve  satisfy ;"));
    assert!(!is_same("var 1..3: x; solve satisfy;"));
    assert!(!is_same("var 1..2: x; solve satisfy; solve satisfy;"));
    assert!(!is_same("var 1..2: x; % solve satisfy;"));
}
