//! What must hold for any bytes at all. The fuzz targets share this file.

use loshu_lang::{Encoding, Error, Puzzle, compile, decode};

fn check_message(error: &Error) {
    assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control()), "{error:?}");
}

/// A puzzle is refused cleanly, or its plain text gives the same model.
pub fn check_puzzle(bytes: &[u8]) {
    let puzzle = match decode(bytes, Encoding::UTF_8).and_then(|text| compile(&text, &[])) {
        Ok(puzzle) => puzzle,
        Err(error) => return check_message(&error),
    };
    let source = puzzle.source();
    let plain = puzzle.plain();
    assert!(puzzle.model.rules.iter().all(|rule| source.get(rule.span.start..rule.span.end).is_some()));
    if puzzle.model.exprs.len() + puzzle.model.cells.len() > 5000 {
        return;
    }
    let again =
        compile(&plain, &[]).unwrap_or_else(|error| panic!("{source}\nwas read as\n{plain}\n{error}"));
    let meaning = |puzzle: &Puzzle| {
        let model = &puzzle.model;
        let rules: Vec<_> = model.rules.iter().map(|rule| rule.condition).collect();
        let pool = model.pool.as_ref().map(|pool| (&pool.cells, pool.entries.len()));
        let group = model.up_to.as_ref().map(|it| (it.listed.generators(), it.lines, &it.values));
        format!("{:?}", (&model.cells, pool, &model.exprs, rules, &model.givens, group, model.objective))
    };
    assert!(meaning(&puzzle) == meaning(&again), "{source}\nwas read as\n{plain}");
    let greatest = puzzle.model.cells.iter().map(|cell| Some(cell.domain.bounds()?.1.clone()));
    if let Some(filling) = greatest.collect::<Option<Vec<_>>>() {
        puzzle.model.is_solution(&filling);
    }
}

/// What the reader makes of givens that come in pieces of `piece` bytes.
pub fn transcript(puzzle: &Puzzle, bytes: &[u8], piece: usize) -> String {
    let mut reader = puzzle.givens_reader(Encoding::UTF_8);
    let mut entries = Vec::new();
    for piece in bytes.chunks(piece) {
        reader.push(piece);
        entries.extend(reader.by_ref());
    }
    reader.finish();
    entries.extend(reader.by_ref());
    let lines = entries.into_iter().map(|entry| match entry {
        Ok(entry) => {
            let mut values = vec!["?".to_string(); puzzle.model.shown()];
            for given in &entry.givens {
                values[given.cell.index()] = given.value.to_string();
            }
            format!("line {}: {}\n", entry.line, values.join(" "))
        }
        Err(error) => {
            check_message(&error);
            format!("{error}\n")
        }
    });
    lines.chain(reader.take_notes().iter().map(|note| format!("note: {note}\n"))).collect()
}

/// The first byte picks a puzzle. Its givens give an entry or an error, however they are cut.
pub fn check_givens(bytes: &[u8]) {
    const PUZZLES: [&str; 8] = [
        "grid 3",
        "grid 4",
        "numbers 1..9 repeat; grid 9",
        "numbers -1..9\ngrid:\n - ? ?\n ? ? -\n - - -",
        "pyramid 3",
        "grid 3 by 1",
        "row 1",
        "TO + GO = OUT",
    ];
    let Some((&pick, bytes)) = bytes.split_first() else { return };
    let puzzle = compile(PUZZLES[usize::from(pick) % PUZZLES.len()], &[]).unwrap();
    let whole = transcript(&puzzle, bytes, usize::MAX);
    assert!(whole.starts_with("line") || whole.starts_with("error"), "{whole}");
    assert_eq!(whole, transcript(&puzzle, bytes, 1 + usize::from(pick) / PUZZLES.len()));
}
