//! Sentences that do not parse.

messages! {
    a_name() "a name", "一个名字";
    write_like(example) "write it like `{example}`", "请写成 `{example}` 这样";
    unexpected(token) "{token} is not expected here", "这里不应出现 {token}";
    separate_statements()
        "put each statement on its own line, or `;` between two",
        "请每句单独写一行，或在两句之间加上 `;`";
    operator_as_name(word)
        "`{word}` is an operator, so it cannot be a name",
        "`{word}` 是运算符，不能用作名字";
    choose_another_name(example) "choose another name, as in `{example}`", "请换一个名字，如 `{example}`";
    statement_ends() "the statement ends", "这一句已经结束";
    this_is(token) "this is {token}", "写的是 {token}";
    missing(wanted, found) "{wanted} is needed here, but {found}", "这里需要 {wanted}，但{found}";
    finish_on_this_line()
        "finish it on this line; a statement runs on only while a bracket is open",
        "请在这一行写完；只有括号没有闭合时，一句才能接到下一行";
    drawing_goes_under_figure()
        "a drawing goes under a figure that ends in `:`, such as `grid:`",
        "图形要画在以 `:` 结尾的一行下面，如 `grid:`";
    drop_numbering() "leave out the numbering of the lines", "请去掉各行的编号";
    divide_or_mark_heading()
        "write `/` or `÷` to divide, and start a heading with `title` or `#`",
        "除法请写 `/` 或 `÷`；标题请以 `title` 或 `#` 开头";
    no_decimals()
        "a decimal has digits on both sides of its point, as in `0.5`, and stands only in an expression; write `..` for a range",
        "小数点两边都要有数字（如 `0.5`），而且小数只能写在算式里；范围请用 `..`";
    uses_without_signs() "`uses` counts blanks for signs, and this puzzle has none", "`uses` 数的是填运算符号的空，而这道题没有";
    sign_not_listed(typed) "{typed} is not one of the puzzle's `signs`", "{typed} 不在这道题的 `signs` 之中";
    write_box_for_digit()
        "in an equation, write `□` for a digit that is not known",
        "在算式里，未知的一位数字请写 `□`";
    separate_rules()
        "put `and` or `;` between rules, and write large numbers without commas",
        "规则之间请写 `and` 或 `;`，大数中间不要加逗号";
    range_syntax() "write a range with its two ends, as in `1..9`", "范围只写两个端点，如 `1..9`";
    x_is_a_name()
        "`x` is a name in this puzzle, so write `*` for times",
        "这道题里 `x` 是一个名字，所以乘号请写 `*`";
    operator_missing()
        "an operator or a comma may be missing before it; multiplication needs its `*`",
        "它前面可能少了运算符号或逗号；乘法要写出 `*`";
    use_implies()
        "for a rule that applies only sometimes, write `CONDITION implies RULE`",
        "只在某些情况下适用的规则，请写成 `条件 implies 规则`";
    an_operand() "a number, a name or a bracket", "一个数、名字或括号";
    use_square_brackets() "a list is written with square brackets: `[a, b]`", "列表要用方括号：`[a, b]`";
    comprehension_syntax()
        "a `for` makes a list of one expression, in square brackets: `sum([2*x for x in board])`",
        "`for` 用一个表达式生成列表，要写在方括号里：`sum([2*x for x in board])`";
    symbols_of_word()
        "a word holds only capital letters, Chinese characters, boxes and digits",
        "多位数只能由大写字母、汉字、方框和数字组成";
    no_implied_multiplication(product)
        "there is no implied multiplication: write {product}",
        "乘号不能省略：请写 {product}";
    neither_name_nor_word(token) "{token} is neither a name nor a word", "{token} 既不是名字，也不是多位数";
    a_title() "a title", "一个标题";
    a_size() "a size", "图形的大小";
    drawing_on_same_line() "a drawing starts on the line after the `:`", "图形要从 `:` 的下一行开始画";
    indent_rows() "put each row on a line of its own, indented", "请每行单独写，并且缩进";
    up_to_syntax()
        "write it like `up to rotation, reflection` or `up to (a b)(c d)`",
        "请写成 `up to rotation, reflection` 或 `up to (a b)(c d)` 这样";
    an_exchange()
        "`rotation`, `reflection`, `translation`, `rows`, `columns`, `values` or a cycle of cells",
        "`rotation`、`reflection`、`translation`、`rows`、`columns`、`values` 或格子的轮换";
    statement_under_for(keyword)
        "only rules may stand under a `for`, and `{keyword}` starts no rule",
        "`for` 的下面只能写规则，而 `{keyword}` 开头的不是规则";
    move_out_of_loop()
        "move it out of the loop, with no more indentation than the `for`",
        "请把它移到循环外面，缩进不要多于 `for`";
    for_without_rule() "this `for` has no rule", "这个 `for` 没有规则";
    give_for_a_rule()
        "put one rule after the `:`, or indent the rules on the lines below",
        "请在 `:` 后面写一条规则，或把规则缩进写在下面几行";
}
