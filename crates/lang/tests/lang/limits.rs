//! The limits lie above real use, and nothing within them overflows a small stack.

use loshu_lang::{ErrorKind, compile};

/// `let a1 = …`, each made from the one before by `step`, in which `@` stands for that.
fn chain(step: &str, length: usize) -> String {
    let lets = (1..=length).map(|at| format!("let a{at} = {}\n", step.replace('@', &format!("a{}", at - 1))));
    format!("free a0 in 1..2\n{}", lets.collect::<String>())
}

fn nested(open: &str, close: &str, depth: usize) -> String {
    format!("free x in 1..2; let y = {}x{}", open.repeat(depth), close.repeat(depth))
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn real_use_fits() {
    let word = "ABCDEFGHIJ".repeat(100);
    let listed: Vec<_> = (0..100_000).map(|n| (3 * n).to_string()).collect();
    for text in [
        "grid 100; same(sums(rows, columns, diagonals)); up to rotation, reflection",
        "numbers 1..25 repeat; grid 25; for house in rows + columns + boxes(5, 5): distinct(house)",
        "row 1000; distinct([board[i] + i for i in 1..1000])",
        "row 200; for i in 1..200 for j in 1..200 if i < j: abs(board[i] - board[j]) != j - i",
        "free x in 1..10^12; x in 5..10^11; prime(x); sum(digits(x)) = 50",
        "free x in 10^30..10^30 + 5",
        "numbers 1..100000; grid 5",
        "row 9; up to (board[1] board[2]), (board[1] board[2] board[3] board[4] board[5] board[6] board[7] board[8] board[9])",
        "free x, y in 1..1000; x^y = y^x",
        "numbers 0..1 repeat; grid 100; for line in rows + columns: runs(line) = [20, 30, 40]",
        "numbers 0..1 repeat; row 900; for run in runs(board): run <= 3",
        "numbers 0..9 repeat; row 900; [x for x in board if x != 0][2] = 5",
        &format!("numbers {}; grid 3", listed.join(",")),
        &format!("{word} * {word} = {word}{word}; sum(digits({word})) = 7"),
        &format!("free x in 1..2; x{} > 0", " + x".repeat(50_000)),
    ] {
        compile(text, &[]).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn what_is_huge_is_refused() {
    on_a_small_stack(|| {
        let many = 100_000;
        for (text, what) in [
            ("grid 100000", "cells"),
            ("hexagon 10^30", "cells"),
            ("numbers 1..10^12; row 3", "pool"),
            ("numbers [2*i for i in 1..100000]; grid 100", "runs"),
            ("free x in 1..10^19", "apart"),
            ("row 2; for i in 1..10^9: i > 0", "list"),
            ("row 2; for i in 1..1000 for j in 1..1000 for k in 1..1000: i > 0", "steps"),
            ("row 2; for i in 1..10^5: 7^20000 / 3^30000 > i", "steps"),
            ("free x in 1..9; x = 9^9^9^9", "bits"),
            ("free x in 1..10^9; 2^x = 8", "bits"),
            ("free x in 1..10^9; prime(x^3)", "prime"),
            ("base 10^9; A = 1", "base"),
            ("numbers [1 for i in 1..99]; numerals a, b", "numerals"),
            ("cells a, b, c, d, e, f, g, h, i, j, k; up to (a b), (a b c d e f g h i j k)", "exchanges"),
            ("ring 50000; up to rotation", "exchanges"),
            ("numbers 1..10^9 repeat; row 3; up to values", "rows, columns or values"),
            ("numbers 0..1 repeat; grid 2 by 1001; up to columns", "rows, columns or values"),
            (&chain("@ + @", 60), "written out"),
            (&chain("@ * @", 60), "bits"),
            (&chain("-@", 5000), "applied"),
            (&chain("[@]", 5000), "nesting"),
            (&nested("(", ")", many), "nesting"),
            (&nested("[", "]", many), "nesting"),
            (&nested("abs(", ")", many), "nesting"),
            (&nested("-", "", many), "nesting"),
            (&nested("x^", "", many), "nesting"),
            (&nested("if x = 1 then 1 else ", "", 1000), "nesting"),
            (&nested("", "[1]", many), "nesting"),
            (&nested("", "/x", many), "applied"),
            (&format!("row 1; {}1 = 1", "for i in 1..1: ".repeat(1000)), "nesting"),
            (&format!("A = {}", "9".repeat(many)), "bits"),
            (&"#".repeat(3_000_000), "bytes"),
        ] {
            let error = compile(text, &[]).err().unwrap_or_else(|| panic!("accepted: {text:.80}"));
            assert!(
                error.kind() == ErrorKind::Limit && error.to_string().contains(what),
                "{text:.80}\n{error}"
            );
            assert!(error.to_string().len() < 1500, "{what}");
        }
    });
}

#[test]
fn the_deepest_puzzles_fit_a_small_stack() {
    on_a_small_stack(|| {
        let deepest = chain("min(@, 2)", 190);
        for (open, close, depth) in
            [("abs(", ")", 58), ("sum([", " for i in 1..1])", 29), ("(1 + 1 * ", ")", 19)]
        {
            let text = format!(
                "{deepest}a190 > 0\n{}len([digits(a190)]){} > 0",
                open.repeat(depth),
                close.repeat(depth)
            );
            assert!(compile(&text, &[]).unwrap().model.is_solution(&[1.into()]));
        }
        let longest_chain = compile("free x in 1..2; runs([x for i in 1..160]) = [160]", &[]).unwrap();
        assert!(longest_chain.model.is_solution(&[1.into()]));
    });
}

#[test]
fn a_number_of_exactly_the_stated_bits_is_read() {
    assert!(loshu_lang::compile("free x in 1..9; x < 2^65535", &[]).is_ok());
    assert!(loshu_lang::compile("free x in 1..9; x < 2^65536", &[]).is_err());
}
