//! What a word that means nothing here was likely meant to be.

use crate::error::did_you_mean;
use loshu_messages::{Message, say};

/// Each of the language's words, with those that people reach for in its place.
const SYNONYMS: &[(&str, &str)] = &[
    ("ring", "circle cycle loop wheel necklace round 圆 圆环 圆圈 环"),
    ("grid", "square board table matrix rectangle rect size 方格 方阵 表格"),
    ("row", "line list sequence array strip 一排"),
    ("pyramid", "tower wall 金字塔"),
    ("triangle", "三角形"),
    ("hexagon", "hex honeycomb 六边形"),
    ("star", "pentagram hexagram 星形"),
    ("numbers", "digits values pool range domain use using nums 数字"),
    ("cells", "unknown unknowns letters"),
    ("free", "var vars variable variables int integer"),
    ("hidden", "exists exist aux auxiliary helper hide"),
    ("let", "const constant set define def param"),
    ("maximize", "max maximum maximise largest"),
    ("minimize", "min minimum minimise smallest"),
    ("title", "name heading 标题"),
    ("adjacent", "neighbours neighbors neighbour neighbor neighbouring neighboring edges pairs adj"),
    ("columns", "cols col"),
    ("diagonals", "diags diag"),
    ("lines", "sides"),
    ("corners", "vertices"),
    ("board", "cells grid squares"),
    ("boxes", "blocks regions subgrids"),
    ("distinct", "alldifferent all_different alldiff unique different"),
    ("same", "equal all_equal allequal"),
    ("sum", "total add"),
    ("product", "prod multiply"),
    ("len", "length size"),
    ("prime", "is_prime isprime"),
    ("square", "is_square issquare"),
    ("increasing", "ascending ordered"),
    ("any", "exists some"),
    ("all", "forall every"),
    ("abs", "absolute"),
    ("sorted", "sort"),
    ("reverse", "reversed backwards"),
    ("gcd", "hcf gcf"),
    ("factorial", "fact"),
    ("ten", "x"),
    ("five", "v"),
    ("quadruple", "quad"),
    ("thermo", "thermometer"),
    ("cage", "killer killer_cage"),
    ("whisper", "german_whisper german_whispers"),
    ("nonogram", "picross griddler"),
    ("indexer", "column_indexer"),
    ("nondecreasing", "non_decreasing nondescending weakly_increasing is_sorted issorted lex_chain"),
    ("runs", "groupby group_by stretches streaks run_lengths runlengths"),
    ("windows", "sliding sliding_window slide rolling"),
    ("ray", "beam sight line_of_sight"),
    ("concat", "concatenate cat join glue"),
    ("binomial", "choose comb binom ncr nck nchoosek combinations"),
    ("across", "horizontal acrosses"),
    ("down", "vertical"),
];

/// What to write in place of functions that the language says in another way. Some look like a slip for a
/// function that means something else.
const PHRASES: &[(&str, &str)] = &[
    ("xs < ys", "lex_less lexless lex_lt"),
    ("xs <= ys", "lex lex_lesseq lexlesseq lex_leq lex_le lexicographic"),
    ("xs > ys", "lex_greater"),
    ("xs >= ys", "lex_greatereq"),
    ("increasing(reverse(list))", "decreasing descending strictly_decreasing"),
    ("nondecreasing(reverse(list))", "nonincreasing non_increasing nonascending"),
    ("[x for x in list if x != 0]", "filter where select compress nonzero nonzeros"),
    ("distinct([x for x in list if x != 0])", "alldifferent_except_0 all_different_except_0 distinct_except"),
    ("[2 * x for x in list]", "map"),
    ("windows(list, 2)", "pairwise"),
    ("list[1]", "first head"),
    ("reverse(list)[1]", "last"),
    ("gcd(a, b) = 1", "coprime"),
    ("not prime(x)", "nonprime notprime"),
    ("not connected(v)", "disconnected unconnected"),
    ("for a, b in adjacent: abs(a - b) != 1", "nonconsecutive non_consecutive"),
];

/// A hint that shows how to say what a function of this name does elsewhere.
pub fn likely_phrase(typed: &str) -> Option<Message> {
    let lower = typed.to_lowercase();
    let (phrase, _) = PHRASES.iter().find(|(_, words)| words.split(' ').any(|word| word == lower))?;
    Some(say::write_like(phrase))
}

/// A hint that offers the one of the `known` words that `typed` is a synonym of, or else a slip for.
pub fn likely_word<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Message> {
    let lower = typed.to_lowercase();
    let known = Vec::from_iter(known);
    let is_meant = |(word, others): &&(&str, &str)| {
        others.split(' ').any(|other| other == lower) && known.contains(word)
    };
    SYNONYMS
        .iter()
        .find(is_meant)
        .map(|(word, _)| say::did_you_mean(word))
        .or_else(|| did_you_mean(typed, known))
}

/// The row and the column that `R2C3` stands for, or `C2` as in a spreadsheet.
pub fn cell_reference(word: &str) -> Option<(usize, usize)> {
    let word = word.to_ascii_lowercase();
    row_and_column(&word).or_else(|| {
        let letter = word.bytes().next().filter(u8::is_ascii_lowercase)?;
        Some((word[1..].parse().ok()?, usize::from(letter - b'a') + 1))
    })
}

/// The row and the column that a name such as `r2c3` stands for.
pub fn row_and_column(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix('r')?.split_once('c')?;
    Some((row.parse().ok()?, column.parse().ok()?))
}
