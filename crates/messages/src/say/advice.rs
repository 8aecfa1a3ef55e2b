//! The library's advice suits any front end. Where the command can name an option, it has a twin here.

use crate::Message;

/// The message as the command puts it.
pub fn in_command_terms(message: &Message) -> Message {
    match message.code() {
        "save_as_utf8" => save_or_give_encoding(),
        "remove_or_name_encoding" => remove_or_give_encoding(),
        "name_utf16" => give_utf16(),
        "board_without_rules" => board_without_sudoku(),
        "give_board_as_givens" => give_board_after_givens(),
        "fix_hidden" => count_plainly_or_fix_hidden(),
        "print_it_instead" => read_as_svg(),
        _ => message.clone(),
    }
}

messages! {
    save_or_give_encoding()
        "save the file as plain text in UTF-8, or name its encoding, as in `--encoding gbk`",
        "请把文件另存为 UTF-8 纯文本，或指明它的编码，如 `--encoding gbk`";
    remove_or_give_encoding()
        "remove it; if the text looks garbled, name the file's encoding with `--encoding`",
        "请删掉它；如果文本看起来是乱码，请用 `--encoding` 指明文件的编码";
    give_utf16()
        "save a workbook as CSV; if the file is in UTF-16, say so with `--encoding utf-16le`",
        "工作簿请另存为 CSV；如果文件是 UTF-16 编码，请用 `--encoding utf-16le` 指明";
    board_without_sudoku()
        "this grid has no rules, and its cells take different numbers; for a sudoku, give the board to `loshu solve sudoku --givens FILE`",
        "这个方格图没有规则，而且各格要填不同的数；如果是数独，请把盘面交给 `loshu solve sudoku --givens 文件`";
    give_board_after_givens()
        "name the rules and give the board after --givens, as in `loshu solve sudoku --givens FILE`; or draw it under `grid:` and add rules",
        "请指明规则，并把盘面放在 --givens 后面，如 `loshu solve sudoku --givens 文件`；或者把它画在 `grid:` 下面，再加上规则";
    count_plainly_or_fix_hidden()
        "use plain `loshu count`, or give each hidden cell an equation that works it out",
        "请使用不带其他选项的 `loshu count`，或给每个隐藏格子写一个能算出它的等式";
    read_as_svg() "`loshu read --format svg` draws any puzzle", "`loshu read --format svg` 可以画出任何题目";
    formats_with_clues()
        "leave out `--format`, or choose `figure`, `json`, `svg` or `html`",
        "请去掉 `--format`，或选择 `figure`、`json`、`svg`、`html`";
    givens_for_one_puzzle() "`--givens` goes with just one PUZZLE", "`--givens` 只能配一个 PUZZLE";
    values_prints_ranges() "`loshu values` prints ranges", "`loshu values` 会按范围列出";
}
