//! Input that was probably meant otherwise.

messages! {
    backwards_range(range, high, low)
        "{range} is empty, since a range runs upwards; write `{high}..{low}`",
        "{range} 是空的，因为范围只能从小到大；请写 `{high}..{low}`";
    index_can_be_zero(item)
        "the index in {item} can be 0, but items are numbered from 1, so those cases are lost; if the first item is for 0, add 1 to the index",
        "{item} 的下标可能是 0，而各项从 1 起编号，所以这些情况会被漏掉；如果第一项对应 0，请给下标加 1";
    cell_reference_as_word(word, row, column)
        "{word} is read as a numeral with one digit a symbol, not as a cell; for that cell, write `board[{row}, {column}]`",
        "{word} 被当作一个多位数，一个符号代表一位，而不是一个格子；要指那一格，请写 `board[{row}, {column}]`";
    cell_reference(word) "{word} is not how a cell is named", "格子不能写成 {word}";
    write_board_at(row, column)
        "for that cell, write `board[{row}, {column}]`",
        "要指那一格，请写 `board[{row}, {column}]`";
    circle_is_one_number(circle)
        "{circle} is the same number wherever it stands; for blanks that may differ, write □",
        "{circle} 处处代表同一个数；如果各个空格可以填不同的数，请写 □";
    board_without_rules()
        "this grid has no rules, and its cells take different numbers; for a sudoku, add `numbers 1..9 repeat` and `for house in rows + columns + boxes(3, 3): distinct(house)`",
        "这个方格图没有规则，而且各格要填不同的数；如果是数独，请加上 `numbers 1..9 repeat` 和 `for house in rows + columns + boxes(3, 3): distinct(house)`";
    wider_pool_solves(last, pool, outcome)
        "each box, shape or letter is one digit, from 0 to {last}, and then there is no solution; with the line `{pool}` {outcome}",
        "每个方框、图形或字母只代表 0 到 {last} 中的一位数字，这样无解；加上一行 `{pool}`，{outcome}";
    has_one_solution(values) "there is one: {values}", "就有一个解：{values}";
    has_several_solutions(values) "there are several, such as {values}", "就有好几个解，例如 {values}";
    digits_do_not_solve(last, pool)
        "each box, shape or letter is one digit, from 0 to {last}, and then there is no solution; none was found with `{pool}` either",
        "每个方框、图形或字母只代表 0 到 {last} 中的一位数字，这样无解；用 `{pool}` 也没有找到解";
    board_as_rules()
        "this is a board of numbers, but a puzzle's rules are expected here",
        "这是一个填了数的盘面，但这里应当写题目的规则";
    give_board_as_givens()
        "draw it under `grid:`, and add rules",
        "请把它画在 `grid:` 下面，再加上规则";
    column_without_line()
        "this looks like column arithmetic, but it has no line over its result",
        "这像是竖式，但结果的上方没有横线";
    draw_line()
        "put a line such as `-----` over the result, or write the equation on one line",
        "请在结果的上方画一条横线，如 `-----`；或者改写成一行横式";
    unknown_statement(word) "no statement starts with {word}", "没有以 {word} 开头的语句";
    known_statements(words)
        "a statement is a rule, or starts with {words}",
        "一句话要么是规则，要么以这些词之一开头：{words}";
    words_as_rule()
        "this line is words, but a statement or a rule is expected here",
        "这一行是文字，但这里应当写语句或规则";
    numbered_box_is_word(word)
        "{word} is a new box followed by a digit, not one of the other boxes; to speak of a cell twice, write a letter for it",
        "{word} 是一个新的方框后面跟着数字，并不指别处的方框；要两次提到同一格，请用字母表示它";
    box_of_objective_is_new(word)
        "each box is a cell of its own, so this {word} is none of those in the rules",
        "每个方框都是单独的一格，所以这个 {word} 不是规则里的任何一个";
    name_box_for_objective(word)
        "name it first, as in `let x = {word}`, and write `x` in the rule and in the objective",
        "请先给它起个名字，如 `let x = {word}`，再在规则和目标里都写 `x`";
    title_takes_line(rest)
        "a title takes the rest of its line, so {rest} is not read; if it is a rule, put it on a line of its own",
        "标题占据这一行剩下的全部内容，所以 {rest} 不会被读取；如果它是规则，请另起一行";
    range_in_brackets(name, range)
        "`[{range}]` is a list of one item, so `{name}` is the whole range; for each of its numbers, write `for {name} in {range}`",
        "`[{range}]` 是只有一项的列表，所以 `{name}` 是整个范围；要逐个取数，请写 `for {name} in {range}`";
    chain_of_differences()
        "`a != b != c` compares only neighbours, so the first and the last may be equal; if all differ, write `distinct(a, b, c)`",
        "`a != b != c` 只比较相邻的两个，所以首尾可以相等；要表示互不相同，请写 `distinct(a, b, c)`";
    item_is_no_digit(value, base)
        "`number` gives each item one digit's place in base {base}, but one can be {value}, which carries; to write numbers side by side, use `number(digits(a), digits(b))`",
        "`number` 让每一项在 {base} 进制里只占一位，但有一项可以是 {value}，会产生进位；要把几个数连着写，请用 `number(digits(a), digits(b))`";
    join_needs_numbers()
        "`join` goes only between two plain numbers, so a ○ beside a bracket or another expression never holds it",
        "`join` 只能用在两个单独的数之间，所以紧挨着括号或其他式子的 ○ 不会填它";
    hash_as_black_square()
        "a `#` among the cells was read as a black square, which is a hole",
        "格子之间的 `#` 被当作黑格，也就是空缺";
    digits_in_groups(typed)
        "{typed} would be read as several numbers",
        "{typed} 会被当作好几个数";
    write_without_groups(number)
        "write `{number}` for one number; for several, put a comma and a space between them",
        "如果是一个数，请写 `{number}`；如果是几个数，请用逗号加空格分开";
    groups_as_numbers(typed, number)
        "{typed} was read as several numbers; for one, write `{number}`",
        "{typed} 被当作好几个数；如果是一个数，请写 `{number}`";
    dots_as_steps(typed, step) "{typed} was read in steps of {step}", "{typed} 被理解为每次加 {step}";
    terms_without_step(typed)
        "the numbers before the dots in {typed} have no common step",
        "{typed} 里省略号前面的数不是等差的";
    steps_miss_end(typed, step, end)
        "steps of {step} do not lead to {end} in {typed}",
        "在 {typed} 里，每次加 {step} 到不了 {end}";
    progression_among_items(typed)
        "{typed} ends at a number that is worked out, so it needs a list to itself",
        "{typed} 的末项需要计算，所以它必须单独成为一个列表";
    write_range_or_terms()
        "write `..` for a range, as in `0, 5..9`, or say what the terms are, as in `[2^k for k in 0..6]`",
        "范围请写 `..`，如 `0, 5..9`；或者写出各项的算法，如 `[2^k for k in 0..6]`";
    marks_depend_on_themselves(kind)
        "which pairs have a `{kind}` clue depends on `unmarked({kind})` itself",
        "哪些格子对带有 `{kind}` 线索，又取决于 `unmarked({kind})` 本身";
    digits_or_circle(digits, circle) "{digits}. Also, {circle}", "{digits}。另外，{circle}";
}
