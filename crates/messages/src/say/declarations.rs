//! Names, cells, the pool and words.

messages! {
    figure_statement() "figure", "图形";
    title_statement() "title", "标题";
    objective_statement() "objective", "目标";
    letters() "letters", "字母";
    boxes() "boxes", "方框";
    name_cells_apart()
        "give each cell its own name; to make two cells equal, add a rule such as `a = b`",
        "每个格子请各用一个名字；要让两格相等，请加一条规则，如 `a = b`";
    name_as_letter(symbol, word)
        "`{symbol}` is a declared name, so it cannot be a letter of {word}",
        "`{symbol}` 是已声明的名字，不能作为 {word} 中的字母";
    use_lower_case_name()
        "give it a name in lower case; to make a numeral of values, write `number(a, b)`",
        "请改用小写的名字；要用几个值组成多位数，请写 `number(a, b)`";
    no_cells() "this puzzle has no cells", "这道题没有格子";
    add_cells()
        "add a figure such as `grid 3`, named cells such as `cells a, b`, or an equation such as `TO + GO = OUT`",
        "请加上图形（如 `grid 3`）、有名字的格子（如 `cells a, b`）或算式（如 `TO + GO = OUT`）";
    keep_one_title() "keep one, and make the other a comment with `#`", "请只留一个，另一个用 `#` 改成注释";
    keep_one_objective() "keep one, or weigh both in one sum", "请只留一个，或把两者加权合成一个和";
    repeated_statement(what)
        "a puzzle has at most one {what}, and this is the second",
        "一道题最多只能有一个{what}，而这是第二个";
    puzzle_has_no_constants()
        "this puzzle has none; a line such as `let n = 4` makes one",
        "这道题没有常数；写一行 `let n = 4` 就能定义一个";
    puzzle_has_constants(names) "this puzzle has `{names}`", "这道题有 `{names}`";
    no_such_constant(name) "there is no constant {name} to set", "没有可以设置的常数 {name}";
    numerals_with_repeat()
        "numerals use up the pool, so it cannot `repeat`",
        "`numerals` 要把可用的数字用完，所以不能写 `repeat`";
    list_digit_twice()
        "list a digit twice to use it twice, or write `free x in 1..999`",
        "一个数字要用两次就列出两次，或者写 `free x in 1..999`";
    numerals_need_digits()
        "numerals are made of digits, but the pool holds other numbers too",
        "`numerals` 由一位数字组成，但可用的数里还有别的数";
    keep_pool_to_digits(last) "keep the pool within 0..{last}", "请把可用的数限制在 0..{last} 之内";
    numerals_have_no_leading_zero()
        "`allow leading zeros` is for words; a numeral never has a leading zero",
        "`allow leading zeros` 只适用于由字母或方框组成的数；`numerals` 的首位不会是 0";
    too_few_digits()
        "the pool has too few digits for the numerals, so there is no solution",
        "可用的数字不够分给各个 `numerals`，所以无解";
    numbers_line() "`numbers` line", "`numbers` 行";
    list_numbers_together()
        "list them all on one line, with commas between",
        "请把它们写在同一行，中间用逗号隔开";
    entry_of_pool() "an entry of the pool", "可用的数";
    pool_too_small(size, cells)
        "the pool has {size} for {cells}, so there is no solution; to use them more than once, write `numbers … repeat`",
        "可用的只有 {size}，却有 {cells}，所以无解；要重复使用，请写 `numbers … repeat`";
    keep_one() "keep one", "请只留一个";
    a_base() "a base", "进制";
    value_of_free_cell() "a value of a free cell", "自由格的取值";
    boxes_differ_from_shapes(shape)
        "every □ is a cell of its own, while {shape} is the same everywhere; if □ is one number too, write a letter for it",
        "每个 □ 都是单独的一格，而 {shape} 处处代表同一个数；如果 □ 也代表同一个数，请改用字母";
    numbers_are_decimal()
        "a number with no letter or box in it is decimal, whatever the base; `number(1, 2)` is in the base",
        "不含字母或方框的数总是十进制，与 `base` 无关；`number(1, 2)` 才按所设的进制计算";
    add_numbers_line() "add a line such as `numbers 1..9`", "请加一行，如 `numbers 1..9`";
    numerals_need_pool()
        "numerals need a `numbers` line to take their digits from",
        "`numerals` 需要一行 `numbers` 来提供数字";
    mixed_cells_need_pool()
        "a puzzle with letters or boxes, and also a figure or named cells, needs a `numbers` line",
        "既有字母或方框，又有图形或有名字的格子的题目，需要一行 `numbers`";
    name_used_twice(name) "the name {name} is used for two things", "名字 {name} 被用于两样东西";
    declare_once() "declare each name once, before it is used", "每个名字请只声明一次，并且先声明后使用";
    cannot_be_set(name)
        "{name} is not a constant number, so it cannot be set",
        "{name} 不是常数，所以不能设置";
    fix_with_rule() "to fix its value, add a rule", "要固定它的值，请加一条规则";
    used_before_declared(typed) "{typed} is used before it is declared", "{typed} 在声明之前就被使用了";
    move_declaration_up() "move its declaration up", "请把它的声明移到前面";
    size_not_constant(typed)
        "a size or a base must be constant, so it cannot use {typed}",
        "大小和进制必须是常数，所以不能用 {typed}";
    write_or_name_number()
        "write a number, or name one with `let n = 4`",
        "请写一个数，或用 `let n = 4` 定义一个";
    list_without_figure(typed)
        "{typed} belongs to a figure, and this puzzle has none",
        "{typed} 属于图形，而这道题没有图形";
    add_figure() "add one, such as `grid 3` or `row 8`", "请加一个，如 `grid 3` 或 `row 8`";
    function_without_arguments(typed)
        "{typed} is a function, so it needs its arguments",
        "{typed} 是函数，需要带上参数";
    call_syntax(name) "write `{name}(…)`", "请写 `{name}(…)`";
    not_declared(typed) "{typed} is not declared", "{typed} 没有声明";
    use_own_names() "use the puzzle's own names, letters and lists", "请使用题目自己的名字、字母和列表";
    declare_first()
        "declare it first, with `cells`, `free` or `let`",
        "请先用 `cells`、`free` 或 `let` 声明它";
    declare_name_first(name)
        "declare it first: `cells {name}`, `free {name} in 1..9` or `let {name} = …`",
        "请先声明它：`cells {name}`、`free {name} in 1..9` 或 `let {name} = …`";
    letters_and_boxes() "letters and boxes", "字母和方框";
    from_pool_with_repeats(who, pool) "{who} are from {pool} and may repeat", "{who}取自 {pool}，可以重复";
    from_pool_once(who, pool)
        "{who} are from {pool}, each entry used at most once",
        "{who}取自 {pool}，每个数最多用一次";
    letters_are_digits(last)
        "letters are different digits from 0..{last}",
        "不同的字母代表 0..{last} 中不同的数字";
    boxes_are_digits(last)
        "boxes are digits from 0..{last} and may repeat",
        "方框是 0..{last} 中的数字，可以重复";
    leading_zeros_allowed() "a word may start with 0", "多位数的首位可以是 0";
    no_leading_zeros() "no leading zeros", "多位数的首位不是 0";
    in_base(base) "base {base}", "{base} 进制";
    not_a_digit(digit, base) "{digit} is not a digit in base {base}", "{digit} 不是 {base} 进制的数字";
    change_digit_or_base() "change the digit, or the `base`", "请修改这个数字，或修改 `base`";
    word_starts_with_zero(word)
        "{word} starts with 0, so there is no solution without `allow leading zeros`",
        "{word} 以 0 开头，不写 `allow leading zeros` 就无解";
    box_not_in_puzzle()
        "every box is a cell of its own, so this one is not in the puzzle",
        "每个方框都是单独的一格，所以这个方框不在题目里";
    name_the_word()
        "name the word in the puzzle, as in `let top = 3□6`, and use that name",
        "请在题目里给这个数起名字，如 `let top = 3□6`，再使用这个名字";
    no_such_letter(symbol) "`{symbol}` is not a letter of this puzzle", "`{symbol}` 不是这道题的字母";
    use_own_letters() "use the puzzle's own letters and names", "请使用题目自己的字母和名字";
    word_not_product(word, factor, letters)
        "`{word}` is a numeral with one digit a symbol; for a product, write `{factor}*{letters}`",
        "`{word}` 是多位数，一个符号代表一位；要表示乘积，请写 `{factor}*{letters}`";
    wrong_givens_statement(values, cells)
        "this lists {values}, but {cells} take givens",
        "这里列了{values}，但可以填已知数的有{cells}";
    one_entry_a_cell()
        "write a number or `?` for each cell of the figure, or for every cell if there is no figure",
        "请给图形的每一格写一个数或 `?`；没有图形时，每一格都要写";
    givens_cannot_be_written()
        "these givens cannot be written into the puzzle's text",
        "这些已知数无法写进题目的文本";
    clue_among_rules()
        "this clue cannot be taken out alone, since its loop states other rules too",
        "这个线索无法单独去掉，因为它所在的循环里还有别的规则";
    state_clues_apart() "state the clues in a loop of their own", "请把线索单独写在一个循环里";
    flatzinc_cannot_be_edited()
        "a puzzle that was read from FlatZinc cannot be edited",
        "从 FlatZinc 读入的题目不能编辑";
    bad_setting(setting) "{setting} is not of the form NAME=VALUE", "{setting} 不是“名字=值”的形式";
    setting_syntax() "write it like `n=5`", "请写成 `n=5` 这样";
    setting_not_a_number(value, name)
        "the value {value} for {name} is not a number",
        "给 {name} 的值 {value} 不是一个数";
    named_setting_syntax(name) "write it like `{name}=5`", "请写成 `{name}=5` 这样";
    function_calls_itself(name) "{name} calls itself, which a function cannot", "{name} 调用了自己，而函数不能这样";
    loop_instead()
        "write it with a list and `for`, as in `product([k for k in 1..n])`",
        "请改用列表和 `for` 来写，如 `product([k for k in 1..n])`";
    setting_of_other_kind(name, kind)
        "{name} is {kind}, and can be set only to another",
        "{name} 是{kind}，只能设为同一类的值";
}
