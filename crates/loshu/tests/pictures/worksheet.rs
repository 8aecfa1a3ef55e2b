use crate::shapes::{elements, unescaped};
use crate::{assert_well_formed, between, instructions, solution};
use loshu::{Example, Language, Puzzle, SheetError, Solver, Worksheet};

fn sheet(text: &str, mut sheet: Worksheet) -> String {
    sheet.add(&solution(&Puzzle::parse(text).unwrap()), None);
    sheet.to_html()
}

#[test]
fn rules_are_put_in_words() {
    assert_instructions(include_str!("instructions.txt"));
}

#[test]
fn other_rules_are_written_out() {
    assert_instructions(include_str!("written-out.txt"));
}

/// Each paragraph is a puzzle, `--`, and what a worksheet says of it.
fn assert_instructions(cases: &str) {
    let mut faults = Vec::new();
    for case in cases.trim().split("\n\n") {
        let (text, rest) = case.split_once("\n--").unwrap();
        let (tag, expected) = rest.split_once('\n').unwrap();
        let text = Example::named(text).map_or(text, |example| example.text());
        let html = sheet(text, Worksheet::new(Language::from_tag(tag.trim()).unwrap_or_default()));
        let said = instructions(&html).join("\n");
        if said != expected {
            faults.push(format!("{case}\nbut it says\n{said}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// Whether some words have the look of the language.
fn has_code(words: &str) -> bool {
    // An equation is read as it is drawn.
    let words = &words.replace("twice(", "(");
    let has_call =
        words.as_bytes().array_windows().any(|&[name, open]| name.is_ascii_alphabetic() && open == b'(');
    let marks = [
        "board[",
        "..",
        "!=",
        "<=",
        ">=",
        "*",
        "^",
        "_",
        " mod ",
        " div ",
        "let ",
        "cannot be written",
        "无法写",
    ];
    has_call || marks.iter().any(|mark| words.contains(mark))
}

#[test]
fn no_instruction_step_or_clash_quotes_code() {
    let mut solver = Solver::new().threads(1);
    let own =
        include_str!("written-out.txt").split("\n\n").filter_map(|case| Some(case.split_once("\n--\n")?.0));
    let own = own.filter(|text| Example::named(text).is_none());
    let mut faults = Vec::new();
    for text in Example::all().map(|example| example.text()).chain(own) {
        let puzzle = Puzzle::parse(text).unwrap();
        let Some(solved) = solver.find(&puzzle, 1).unwrap().pop() else { continue };
        // Most of a solution leaves a few steps, and with two numbers exchanged it clashes.
        let mut givens: Vec<_> = solved.values().map(Some).collect();
        let last = givens.len() - 1;
        let mut clashing = givens.clone();
        clashing.swap(0, last.min(1));
        givens[last.saturating_sub(3)..].fill(None);
        for language in [Language::English, Language::Chinese] {
            let mut sheet = Worksheet::new(language);
            sheet.add(&solved, None);
            let mut said = instructions(&sheet.to_html());
            for givens in [&givens, &clashing] {
                let explained =
                    solver.explain(&puzzle.with_given_values(givens.clone()).unwrap(), language).unwrap();
                said.extend(explained.steps().iter().map(|step| step.text().to_owned()));
                said.extend(explained.clash().iter().map(|part| part.text().to_owned()));
                said.push(explained.summary().to_owned());
            }
            faults.extend(said.into_iter().filter(|words| has_code(words)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_written_out_rule_names_its_statements_for_the_page() {
    let html =
        sheet("let n = 2; row 3; for i in 1..n: board[i] < 2 * board[3]", Worksheet::new(Language::English));
    let sources = between(&html, "data-rules=\"", "\"");
    assert_eq!(sources, ["let n = 2&#10;&#10;for i in 1..n: board[i] &lt; 2 * board[3]"; 2]);
}

#[test]
fn words_that_would_be_endless_are_given_up() {
    let doubling: String = (1..40).map(|at| format!("let f{at}(x) = f{}(x * x * x)\n", at - 1)).collect();
    let text = format!(
        "row 17; let f0(x) = x\n{doubling}increasing([if 1 = 1 then x else f39(x) for x in board] + [18]) or board[board[1]] = 2"
    );
    assert!(sheet(&text, Worksheet::new(Language::English)).contains("further rules"));
}

#[test]
fn a_pool_too_long_to_list_is_described() {
    let html = sheet("numbers [p for p in 2..1500 if prime(p)]; row 2", Worksheet::new(Language::English));
    assert!(html.contains("the values of p (for each p from 2 to 1500 where p is a prime)"), "{html}");
}

#[test]
fn answers_are_only_in_the_key() {
    let solved = solution(&Puzzle::parse(Example::named("nine-palaces").unwrap().text()).unwrap());
    let mut sheet = Worksheet::new(Language::Chinese).name_line(true);
    for _ in 0..7 {
        sheet.add(&solved, Some("简单"));
    }
    let html = sheet.to_html();
    assert_well_formed(&html);
    let (puzzles, key) = html.split_once("<section class=\"key\">").unwrap();
    let tally = |page: &str| {
        ["given", "open", "solved"].map(|class| page.matches(&format!("\"cell {class}\"")).count())
    };
    assert_eq!([tally(puzzles), tally(key)], [[28, 35, 0], [28, 0, 35]]);
    assert!(puzzles.contains("姓名") && key.contains("参考答案"));
    assert_eq!(puzzles.matches("class=\"rules\"").count(), 1);
}

#[test]
fn titles_and_labels_stay_text() {
    let hostile = "A </title><script>alert(\"x\")</script> & <img src=x onerror='y'>";
    let solved = solution(&Puzzle::parse(&format!("title {hostile}\nrow 2; board[1] < board[2]")).unwrap());
    for mut sheet in [Worksheet::new(Language::English), Worksheet::new(Language::English).title(hostile)] {
        sheet.add(&solved, Some(hostile));
        let html = sheet.to_html();
        assert_well_formed(&html);
        assert!(!html.contains("<script") && !html.contains("<img"));
        assert_eq!(html.matches("&lt;script&gt;").count(), 5);
    }
}

#[test]
fn listed_formulas_allow_just_what_their_rule_does() {
    for rule in [
        "for i in 1..6: board[i] + board[7 - i] <= 7",
        "for i in 1..3: board[i] * (board[i + 3] - 1) > i",
        "for i in 1..2: board[i] - (board[i + 1] - board[6]) != 2 or board[4] <= i",
    ] {
        let text = format!("grid 2 by 3; {rule}");
        let html = sheet(&text, Worksheet::new(Language::English));
        let formulas = unescaped(between(&html, "Make this true: ", ".</li>")[0]);
        let solutions = |text: &str| {
            let truth = loshu_oracle::Truth::of(&loshu_oracle::parse(text), 1_000_000).unwrap();
            format!("{:?}", truth.solutions())
        };
        assert_eq!(solutions(&format!("grid 2 by 3; {formulas}")), solutions(&text), "{formulas}");
    }
}

/// So many copies of a killer whose cages are the rows of its boxes.
fn killers(copies: usize, mut sheet: Worksheet) -> String {
    let sudoku = Puzzle::parse(Example::named("hard-sudoku").unwrap().text()).unwrap();
    let values: Vec<u32> = solution(&sudoku).values().map(|it| it.to_string().parse().unwrap()).collect();
    let mut text = Example::named("hard-sudoku").unwrap().text().to_owned();
    for (at, cage) in values.chunks(3).enumerate() {
        text += &format!("\ncage(board[{}..{}], {})", 3 * at + 1, 3 * at + 3, cage.iter().sum::<u32>());
    }
    let solved = solution(&Puzzle::parse(&text).unwrap());
    for _ in 0..copies {
        sheet.add(&solved, None);
    }
    sheet.to_html()
}

/// How many pictures each page has, with the key's last.
fn pictures_by_page(html: &str) -> Vec<usize> {
    html.split("class=\"page\"").skip(1).map(|page| page.matches("<svg").count()).collect()
}

#[test]
fn six_killers_share_a_page_with_labels_of_eight_points() {
    for name_line in [false, true] {
        let html = killers(6, Worksheet::new(Language::English).name_line(name_line));
        assert_eq!(pictures_by_page(&html), [6, 6]);
        assert_eq!(html.contains("Date"), name_line);
        for figure in between(&html, "<figure", "</figure>") {
            let number = |before, after| between(figure, before, after)[0].parse::<f64>().unwrap();
            let points = number("--width:", "mm") / number(" width=\"", "\"") * 72.0 / 25.4;
            let picture = elements(between(figure, "</style>\n<rect", "</svg>")[0]);
            let labels: Vec<_> = picture.iter().filter(|it| it.is("text", "plain")).collect();
            assert_eq!(labels.len(), 27);
            assert!(labels.iter().all(|label| label.number("font-size") * points >= 8.0));
        }
    }
}

#[test]
fn a_page_has_as_many_as_are_asked_for_and_can_be_read() {
    let html = killers(7, Worksheet::new(Language::English).per_page(4));
    assert_eq!(pictures_by_page(&html), [4, 3, 6, 1]);
    assert_eq!(html.matches("class=\"rules\"").count(), 2);
    assert_eq!(pictures_by_page(&killers(7, Worksheet::new(Language::English).per_page(50))), [6, 1, 6, 1]);
}

#[test]
fn the_answers_to_different_puzzles_share_rows() {
    let mut sheet = Worksheet::new(Language::English);
    for name in ["nine-palaces", "hard-sudoku", "send-more-money", "hexagram", "suguru", "magic-triangle"] {
        sheet.add(&solution(&Puzzle::parse(Example::named(name).unwrap().text()).unwrap()), None);
    }
    let html = sheet.to_html();
    let (_, key) = html.split_once("class=\"key\"").unwrap();
    assert_eq!(pictures_by_page(key), [6]);
    assert!(key.matches("class=\"row\"").count() <= 3);
}

#[test]
fn only_a_puzzle_with_one_answer_is_added() {
    let mut sheet = Worksheet::new(Language::English);
    let mut add = |text| sheet.add_puzzle(&Solver::new().threads(1), &Puzzle::parse(text).unwrap(), None);
    assert_eq!(add("row 2; board[1] = 3"), Err(SheetError::NoSolution));
    assert_eq!(add("row 2; up to symmetry"), Err(SheetError::SeveralSolutions));
    assert_eq!(add("row 3; maximize board[1]"), Err(SheetError::SeveralSolutions));
    assert_eq!(add("row 2; maximize board[1]"), Ok(()));
    assert_eq!(pictures_by_page(&sheet.to_html()), [1, 1]);
}

#[test]
fn the_rule_of_regions_does_not_stand_over_cages_with_thick_borders() {
    let mut sheet = Worksheet::new(Language::English);
    for clues in ["plus(rows[1], 2); plus(rows[2], 4)", "region(rows[1]); region(rows[2])"] {
        sheet.add(&solution(&Puzzle::parse(&format!("numbers 1..2 repeat; grid 2; {clues}")).unwrap()), None);
    }
    assert_eq!(sheet.to_html().matches("class=\"rules\"").count(), 2);
}
