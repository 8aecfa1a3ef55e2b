//! Bytes and text, as people save and type them.

messages! {
    partial_products_with_zeros()
        "the rows between the lines were read as partial products, last digit first, with zeros for their places",
        "两条横线之间的各行被当作部分积，从乘数的末位算起，末尾带有占位的 0";
    partial_products()
        "the rows between the lines were read as partial products, last digit first, without zeros for their places",
        "两条横线之间的各行被当作部分积，从乘数的末位算起，末尾不带占位的 0";
    unknown_encoding(label) "{label} is not a known encoding", "{label} 不是已知的编码";
    usual_encodings()
        "the usual ones are utf-8, utf-16, gbk, gb18030, big5 and windows-1252",
        "常用的编码有 utf-8、utf-16、gbk、gb18030、big5 和 windows-1252";
    invalid_encoding(encoding) "these bytes are not text in {encoding}", "这些字节不是 {encoding} 编码的文本";
    save_as_utf8()
        "save the file as plain text in UTF-8, or choose its encoding",
        "请把文件另存为 UTF-8 纯文本，或指明它的编码";
    decode_in_python()
        "save the file as plain text in UTF-8, or pass its text, as in `path.read_text(encoding=\"gbk\")`",
        "请把文件另存为 UTF-8 纯文本，或传入它的文本，如 `path.read_text(encoding=\"gbk\")`";
    boxes_not_aligned()
        "the boxes do not line up, so the place of this shorter row is unclear",
        "方框没有对齐，无法确定这较短的一行的位置";
    line_up_bars()
        "line up the bars with spaces, or draw the grid with `?` for a cell and `-` for a hole",
        "请用空格把竖线对齐，或者改用 `?` 表示格子、`-` 表示空缺来画";
    column_too_short()
        "column arithmetic needs two or more numbers over this line and a result under it",
        "竖式的横线上方至少要有两个数，下方要有结果";
    one_number_a_row()
        "put one number on each row, with `+`, `-` or `×` before the last",
        "请每行写一个数，并在最后一个数前写上 `+`、`-` 或 `×`";
    first_symbol_as_times() "the first symbol of this row was read as times", "这一行的第一个符号被当作乘号";
    column_as_addition()
        "this column has no sign, so it was read as an addition",
        "这个竖式没有运算符号，已按加法理解";
    column_unclear() "it is unclear what this column works out", "看不出这个竖式算的是什么";
    sign_each_row()
        "give each row after the first its own `+` or `-`, multiply two rows with `×`, or write an equation on one line",
        "请从第二行起给每行写上 `+` 或 `-`，用 `×` 把两行相乘，或者改写成一行横式";
    column_without_result()
        "this column has no result under its last line",
        "这个竖式的最后一条横线下面没有结果";
    write_result()
        "write the result, with no sign, and with `□` for each digit that is not known",
        "请写出结果，不带运算符号，未知的数字每位写一个 `□`";
    wrong_partial_products(rows, digits)
        "this multiplication has {rows} of partial products, for a multiplier of {digits}",
        "这个乘法竖式有 {rows}部分积，而乘数有 {digits}";
    write_partial_products()
        "write a row, with no sign, for each digit; only the row for a 0 may be left out",
        "请为每一位各写一行，不带运算符号；只有某位是 0 时才能省略那一行";
    row_left_out(place)
        "digit {place} from the right of this multiplier has no row, so it was read as 0",
        "乘数从右数第 {place} 位没有对应的一行，所以被当作 0";
    partial_products_not_aligned()
        "the rows do not line up, so those that are left out may be for any digits that are 0",
        "各行没有对齐，所以省略的行可以对应任何是 0 的数位";
    point_in_partial_product() "a partial product has a decimal point", "部分积里有小数点";
    point_in_division() "a long division has a decimal point", "除法竖式里有小数点";
    leave_points_out() "write these rows as whole numbers", "请把这些行写成整数";
    numbering_as_decimal(typed)
        "{typed} was read as a decimal; if it starts with the number of an exercise, remove that",
        "{typed} 被当作小数；如果开头是题号，请删去";
    empty_drawn_row()
        "this row is empty, but the other rows do not give each cell a box",
        "这一行是空的，但其他各行并没有给每个格子都画上方框";
    close_rows_with_bars()
        "start and end every row with a bar, or write `?` for each empty cell",
        "请在每行的首尾都画上竖线，或者给每个空格写一个 `?`";
    unclosed_bracket(bracket) "this `{bracket}` is never closed", "这个 `{bracket}` 没有配对的右括号";
    add_closing_bracket(closer)
        "add `{closer}`; a line runs on while a bracket is open",
        "请补上 `{closer}`；括号没有闭合时，下一行会被当作同一句";
    mismatched_bracket(sign, bracket)
        "this `{sign}` does not match the open `{bracket}`",
        "这个 `{sign}` 与前面的 `{bracket}` 不配对";
    close_inner_bracket(closer) "close that first, with `{closer}`", "请先用 `{closer}` 闭合它";
    unopened_bracket(sign) "this `{sign}` closes nothing", "这个 `{sign}` 前面没有对应的左括号";
    remove_or_open_bracket() "remove it, or open a bracket before it", "请删掉它，或在前面加上左括号";
    boxes_as_grid() "the drawn boxes were read as a grid", "画出的方框被当作一个方格图";
    bracket_still_open() "a bracket before it is still open", "它前面还有括号没有闭合";
    drop_circled_numbering()
        "leave out the numbering of the lines; for a number that is not known, write a letter",
        "请去掉各行的编号；未知的数请用字母表示";
    use_mod() "write `mod` for a remainder", "求余数请写 `mod`";
    use_and() "write `and`", "请写 `and`";
    use_or_abs_or_grid()
        "write `or`, or `abs(…)` for a size; a drawing goes under `grid:`",
        "请写 `or`，绝对值请写 `abs(…)`；图形要画在 `grid:` 的下面";
    use_not_equal()
        "write `!=` for \"is not equal to\", or `not` before a condition",
        "“不等于”请写 `!=`，否定一个条件请在它前面写 `not`";
    list_syntax() "a list is written `[1, 2, 3]`", "列表写作 `[1, 2, 3]`";
    drop_quotes() "write it without quotes", "请去掉引号";
    drop_colours()
        "this starts a terminal's colour code; save the text without colours",
        "这是终端颜色代码的开头；请保存不带颜色的文本";
    remove_or_comment() "remove it, or start a comment with `#`", "请删掉它，或用 `#` 开始一段注释";
    remove_or_name_encoding()
        "remove it; if the text looks garbled, save its file as UTF-8",
        "请删掉它；如果文本看起来是乱码，请把文件另存为 UTF-8";
    stray_character(character, code)
        "{character}{code} has no meaning here",
        "{character}{code} 在这里没有意义";
    one_expression_needed() "one expression is needed here", "这里只能写一个表达式";
    list_expressions() "for several, write a list: `[a, b]`", "要写几个，请写成列表：`[a, b]`";
    word_as_figure_list(word, lower)
        "`{word}` was read as the figure's `{lower}`, not as a word",
        "`{word}` 被当作图形的 `{lower}`，而不是由字母组成的数";
    x_as_times() "a lone `X` between two numbers was read as times", "两个数之间单独的 `X` 被当作乘号";
    names_as_words()
        "nothing is declared, so lower-case names were read as words, one digit a letter",
        "题目没有声明任何名字，所以小写字母被当作数字，一个字母代表一位";
    spaced_symbols_as_word()
        "symbols with only spaces between them were read as one word",
        "只用空格隔开的几个符号被当作一个多位数";
    range_or_subtraction(typed)
        "{typed} could be a range or a subtraction",
        "{typed} 可能是范围，也可能是减法";
    write_range_or_brackets(low, high)
        "write the range as `{low}..{high}`, or put a subtraction in brackets",
        "范围请写作 `{low}..{high}`，减法请加上括号";
    dash_as_range(typed, range) "{typed} was read as the range {range}", "{typed} 被当作范围 {range}";
    third_grid_size() "a grid has two sizes, and this adds a third", "方格图只有行数和列数，这里多了第三个数";
    grid_size_syntax() "write it like `grid 3 by 4`", "请写成 `grid 3 by 4` 这样";
    product_as_grid_size(rows, columns)
        "`{rows}*{columns}` was read as `{rows} by {columns}`; for a square with that side, write `({rows}*{columns})`",
        "`{rows}*{columns}` 被当作 `{rows} by {columns}`；如果是以这个积为边长的正方形，请写 `({rows}*{columns})`";
    division_syntax()
        "write the quotient, then `divisor)dividend`, then each product with what is left under it",
        "请先写商，再写 `除数)被除数`，然后依次写每个乘积和它下面余下的数";
    division_without_quotient() "this long division has no quotient above it", "这个除法竖式上面没有商";
    division_does_not_fit()
        "the quotient of this long division does not fit its dividend and its rows",
        "这个除法竖式的商与被除数和下面各行对不上";
    division_not_aligned()
        "the rows of the division do not line up with the dividend, so the quotient's zeros may be in any place",
        "除法竖式的各行没有与被除数对齐，所以商里的 0 可以在任何一位";
    remainder_without_division()
        "a remainder needs one division on the left of `=`",
        "有余数时，`=` 左边应当是一个除法";
    circles_as_digits()
        "`○` was read as one digit of a longer number; to fill it with a sign, add `signs +, -, ×, ÷`",
        "`○` 被当作多位数中的一个数字；要在里面填运算符号，请加上 `signs +, -, ×, ÷`";
    declare_signs()
        "to fill each `○` with a sign, add the line `signs +, -, ×, ÷`",
        "要在每个 `○` 里填运算符号，请加上一行 `signs +, -, ×, ÷`";
    another_sign() "a sign that is not yet listed", "一个还没有列出的运算符号";
    signs_without_blanks() "there is no `○` for these signs to fill", "没有可以填这些符号的 `○`";
    brackets_with_join() "`any brackets` does not go with `join`", "`any brackets` 不能和 `join` 一起用";
    drop_join_or_brackets() "leave out one of the two", "请去掉其中一个";
    nothing_to_bracket() "there is no run of three or more numbers to bracket", "没有可以加括号的一串数（至少三个）";
    operator_in_run(operator)
        "`{operator}` cannot stand in a run with blanks for signs or brackets",
        "`{operator}` 不能出现在要填符号或加括号的一串数里";
    bracket_it() "put it in brackets with its two numbers", "请把它和两边的数一起放进括号";
}
