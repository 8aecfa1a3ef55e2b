use crate::shapes::unescaped;
use crate::{assert_well_formed, between, solution};
use loshu::{Example, Language, Puzzle, Worksheet};

fn sheet(text: &str, language: Language) -> String {
    let mut sheet = Worksheet::new(language);
    sheet.add(&solution(&Puzzle::parse(text).unwrap()), None);
    sheet.to_html()
}

/// In `instructions.txt`, each paragraph is a puzzle, `--`, and what a worksheet says of it.
#[test]
fn rules_are_put_in_words_or_quoted() {
    let mut faults = Vec::new();
    for case in include_str!("instructions.txt").trim().split("\n\n") {
        let (text, rest) = case.split_once("\n--").unwrap();
        let (tag, expected) = rest.split_once('\n').unwrap();
        let text = Example::named(text).map_or(text, |example| example.text());
        let html = sheet(text, Language::from_tag(tag.trim()).unwrap_or_default());
        let said = between(&html, "<li>", "</li>").join("\n").replace("<code>", "  ").replace("</code>", "");
        if unescaped(&said) != expected {
            faults.push(format!("{case}\nbut it says\n{said}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_pool_too_long_to_list_is_quoted() {
    let pool = "numbers [p for p in 2..1500 if prime(p)]";
    assert_eq!(between(&sheet(&format!("{pool}; row 2"), Language::English), "<code>", "</code>"), [pool]);
}

#[test]
fn answers_are_only_in_the_key() {
    let solved = solution(&Puzzle::parse(Example::named("nine-palaces").unwrap().text()).unwrap());
    let mut sheet = Worksheet::new(Language::Chinese);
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
