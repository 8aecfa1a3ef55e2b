//! Expressions, lists and loops.

messages! {
    no_digits(number) "{number} has no digits", "{number} 没有各位数字";
    digits_takes_natural() "`digits` takes a whole number that is not negative", "`digits` 只接受非负整数";
    len_takes_list(found) "`len` takes a list, but this is {found}", "`len` 需要一个列表，但这里是{found}";
    use_len_of_digits()
        "for the length of a number, write `len(digits(x))`",
        "要求一个数的位数，请写 `len(digits(x))`";
    only_lists_have_items(found)
        "only a list has items, and this picks from {found}",
        "只有列表才能取项，而这里是从{found}中取";
    use_fewer_indices()
        "use fewer indices; for the digits of a number, write `digits(x)[1]`",
        "请少写一个下标；要取一个数的某一位，请写 `digits(x)[1]`";
    this_range() "this range", "这个范围";
    list_of(items) "a list of {items}", "含 {items}的列表";
    no_such_item(place, list) "there is no item {place} in {list}", "{list}里没有第 {place} 项";
    indices_start_at_one()
        "indices start at 1; in a loop, shorten the range or add an `if`",
        "下标从 1 开始；在循环里请缩小范围，或加一个 `if`";
    choice_of_list_or_number()
        "a choice that depends on cells must be among lists, or among numbers, but this has some of each",
        "按格子的值来选时，备选的要么都是列表，要么都是数，但这里两种都有";
    pick_one_number()
        "pick one number instead, as in `rows[k, 1]` or `sums(rows)[k]`",
        "请改为只取一个数，如 `rows[k, 1]` 或 `sums(rows)[k]`";
    undefined_power() "this power is undefined", "这个乘方没有定义";
    exponent_must_be_whole()
        "the exponent must be a whole number, and not negative if the base is 0",
        "指数必须是整数；底数为 0 时，指数不能是负数";
    undefined_operation() "this is undefined", "这个运算没有定义";
    div_takes_whole_numbers()
        "`div` and `mod` take whole numbers, and the second must not be 0",
        "`div` 和 `mod` 只接受整数，且第二个数不能是 0";
    division_by_zero() "this divides by zero", "这里的除数是零";
    leave_case_out() "leave that case out, with an `if` in the loop", "请在循环里用 `if` 排除这种情况";
    extreme_of_empty_list() "an empty list has no least or greatest item", "空列表没有最小项或最大项";
    give_an_item() "give it at least one item", "请至少给出一项";
    a_list_of_lists() "a list of lists", "一个由列表组成的列表";
    a_list() "a list", "一个列表";
    a_condition() "a condition", "一个条件";
    a_number() "a number", "一个数";
    take_lines_in_turn()
        "take the lines one at a time, as in `for line in rows: sum(line) = 15`",
        "请逐条处理，如 `for line in rows: sum(line) = 15`";
    take_combine_or_loop()
        "take one item with `[1]`, combine the items with `sum(…)`, or go through them with `for`",
        "请用 `[1]` 取一项，用 `sum(…)` 合并各项，或用 `for` 逐项处理";
    number_needed(found) "a number is needed here, but this is {found}", "这里需要一个数，但写的是{found}";
    too_small(what, least, size)
        "{what} must be at least {least}, but this is {size}",
        "{what}至少是 {least}，但这里是 {size}";
    use_larger_number() "use a larger number", "请用大一些的数";
    range_has_two_ends() "a range has only two ends", "范围只能有两个端点";
    join_ranges()
        "join ranges with brackets, as in `(1..3) + (7..9)`; for a step, write `[2*i for i in 1..5]`",
        "连接几个范围要加括号，如 `(1..3) + (7..9)`；要隔几个取一个，请写 `[2*i for i in 1..5]`";
    end_of_range() "the end of a range", "范围的端点";
    list_joins_only_list()
        "a list can only be joined to another list, with `+`",
        "列表只能用 `+` 与另一个列表相连";
    add_or_change_items()
        "to add an item, write `list + [item]`; to change each, `[x + 1 for x in list]`",
        "要添加一项，请写 `list + [item]`；要改变每一项，请写 `[x + 1 for x in list]`";
    comparison_after_in() "nothing can be compared after `in`", "`in` 的后面不能再接比较";
    put_and_between() "put `and` between the tests", "请在两个判断之间加上 `and`";
    in_needs_list(found) "`in` needs a list, but this is {found}", "`in` 需要一个列表，但这里是{found}";
    write_list_or_digits()
        "write a list such as `[1, 3, 5]` or `1..9`; for a number's digits, `digits(x)`",
        "请写成列表，如 `[1, 3, 5]` 或 `1..9`；一个数的各位数字写作 `digits(x)`";
    use_all_or_any()
        "put a list of conditions in `all(…)` or `any(…)`",
        "请把一列条件放进 `all(…)` 或 `any(…)`";
    compare_it()
        "compare it with something, as in `a + b = 10` or `[x > 0 for x in board]`",
        "请拿它作比较，如 `a + b = 10` 或 `[x > 0 for x in board]`";
    condition_needed(found)
        "a condition is needed here, but this is {found}",
        "这里需要一个条件，但写的是{found}";
    not_whole(what, fraction)
        "{what} must be a whole number, but this is {fraction}",
        "{what}必须是整数，但这里是 {fraction}";
    div_rounds_down() "`div` divides and rounds down", "`div` 表示相除后向下取整";
    not_constant(what)
        "{what} must be constant, but this depends on cells",
        "{what}必须是常数，但这里取决于格子的值";
    use_wide_constant()
        "use a constant that is wide enough, and narrow it with a rule",
        "请用一个足够大的常数，再用规则加以限制";
    sum_each_line(lines)
        "for each line, write `for line in {lines}: sum(line) = …`; `sums({lines})` lists their sums",
        "要对每条线分别计算，请写 `for line in {lines}: sum(line) = …`；`sums({lines})` 会列出各条线的和";
    work_out_each_line(lines, function)
        "for each line, write `for line in {lines}: {function}(line) = …`",
        "要对每条线分别计算，请写 `for line in {lines}: {function}(line) = …`";
    test_each_line(lines, function)
        "for each line, write `for line in {lines}: {function}(line)`",
        "要对每条线分别判断，请写 `for line in {lines}: {function}(line)`";
    values_not_lines(user)
        "`{user}` takes values, but this is a list of lines",
        "`{user}` 需要一些数，但这里是由线组成的列表";
    loop_or_join_lines()
        "take the lines one at a time with `for`, or join them with `+`",
        "请用 `for` 逐条处理，或用 `+` 把它们连起来";
    number_that_sets_size()
        "a number whose digits set a size or a pool",
        "用各位数字来定大小或可用数的那个数";
    takes_one_number(name, count)
        "`{name}` takes one number, but has {count}",
        "`{name}` 只接受一个数，但这里有 {count} 个";
    apply_to_each(name)
        "for each of several, write `for x in LIST: …{name}(x)…`",
        "要对几个数分别使用，请写 `for x in 列表: …{name}(x)…`";
    sums_takes_lines(found)
        "`sums` takes lists of lines, but this is {found}",
        "`sums` 需要由线组成的列表，但这里是{found}";
    sum_one_line()
        "for one line write `sum(line)`; to list lines, `sums([first, second])`",
        "只有一条线时请写 `sum(line)`；有几条线时写 `sums([first, second])`";
    anagram_takes_lists(found)
        "`anagram` takes two lists, but this is {found}",
        "`anagram` 需要两个列表，但这里是{found}";
    use_digits() "for the digits of a number, write `digits(x)`", "一个数的各位数字写作 `digits(x)`";
    multiply_or_index()
        "write `*` to multiply, or square brackets to pick an item",
        "相乘请写 `*`，取某一项请用方括号";
    known_functions(names) "the functions are {names}", "可用的函数有 {names}";
    not_a_function(name) "{name} is not a function", "{name} 不是函数";
    wrong_argument_count(name, wanted, found)
        "`{name}` takes {wanted}, but has {found}",
        "`{name}` 需要 {wanted}，但这里有 {found} 个";
    mark_heading()
        "if this is a heading, start it with `title` or `#`",
        "如果这是标题，请在开头加上 `title` 或 `#`";
    write_box_for_number() "write `□` for a number that is not known", "未知的数请写 `□`";
    for_needs_list(found) "`for` needs a list, but this is {found}", "`for` 需要一个列表，但这里是{found}";
    write_list_for_loop()
        "write a list such as `1..n`, `rows` or `[a, b, c]`",
        "请写成列表，如 `1..n`、`rows` 或 `[a, b, c]`";
    list_of_varying_length() "a list whose length depends on cells", "长度取决于格子的列表";
    pattern_does_not_fit(count, found)
        "there are {count} names here, but an item of the list is {found}",
        "这里有 {count} 个名字，但列表中的一项是{found}";
    name_item_or_parts()
        "give one name for the whole item, or one for each of its parts; for all pairs, write `for a in … for b in …`",
        "请给整项起一个名字，或给它的每个部分各起一个；要取所有的两两组合，请写 `for a in … for b in …`";
    list_not_number() "this is a list, but one number is needed", "这是一个列表，但这里需要一个数";
    take_or_combine()
        "take one item with `[1]`, or combine the items with `sum(…)` or `number(…)`",
        "请用 `[1]` 取一项，或用 `sum(…)`、`number(…)` 合并各项";
    lists_nested_unalike()
        "one of these lists has a number where the other has a list",
        "这两个列表中，同一位置上一个是数，另一个却是列表";
    nest_lists_alike()
        "compare like with like, as in `[a, b] = [1, 2]` or `[a, b] in [[1, 2], [3, 4]]`",
        "请比较同类的东西，如 `[a, b] = [1, 2]` 或 `[a, b] in [[1, 2], [3, 4]]`";
    no_divisors(value) "`gcd` and `lcm` take whole numbers, and this is {value}", "`gcd` 和 `lcm` 需要整数，而这是 {value}";
    no_factorial(value) "{value} has no factorial", "{value} 没有阶乘";
    factorial_takes_natural() "`factorial` takes a whole number from 0 up", "`factorial` 需要不小于 0 的整数";
    pairs_needed(user) "`{user}` needs a list of pairs of cells", "`{user}` 需要由一对对格子组成的列表";
    pair_outside_figure(user)
        "`{user}` goes through the figure's cells, and one of these pairs has another cell",
        "`{user}` 只经过图形中的格子，而这里有一对含有别的格子";
    pairs_syntax()
        "write `adjacent`, `touching`, `knight`, or pairs such as `[[a, b], [b, c]]`",
        "请写 `adjacent`、`touching`、`knight`，或 `[[a, b], [b, c]]` 这样的一对对格子";
    lines_among_numbers(user)
        "`{user}` compares numbers or whole lines, but this has some of each",
        "`{user}` 比较的要么都是数，要么都是整条线，但这里两种都有";
    concat_takes_natural() "`concat` takes whole numbers that are not negative", "`concat` 只接受非负整数";
    binomial_takes_whole_numbers()
        "`binomial` takes whole numbers, and the first must not be negative",
        "`binomial` 只接受整数，且第一个数不能是负数";
    window_size() "the size of a window", "窗口的大小";
    take_windows_of_list()
        "for the items of a list, write `windows(board, 3)`",
        "要取列表中连续的几项，请写 `windows(board, 3)`";
    only_on_grid(user, shape) "this `{user}` needs a grid, but this is a {shape}", "这里的 `{user}` 需要方格，但图形是{shape}";
    take_slice_or_line()
        "take a slice of one of its lists, such as `board[2..4]`",
        "请改为从它的某个列表中截取一段，如 `board[2..4]`";
    cell_of_grid_needed(user) "`{user}` needs one fixed cell of the grid here", "`{user}` 在这里需要方格中一个确定的格子";
    step_of_ray() "the step of a ray", "射线的步长";
    ray_without_step() "a ray's step cannot be 0 rows and 0 columns", "射线的步长不能是 0 行 0 列";
    size_of_array() "the size of an array", "数组的大小";
    third_array_size() "an array has one size or two", "数组只能有一个或两个维度";
    cell_is_hidden(name) "{name} is hidden, so it is no part of a solution", "{name} 是隐藏的，不属于解";
    declare_it_free() "declare it with `free` in place of `hidden`", "请改用 `free` 而不是 `hidden` 来声明它";
    objective_of_no_fixed_items()
        "objectives in turn must be a list of numbers whose length is fixed, and not 0",
        "依次比较的目标必须是由数组成的列表，长度固定且不为 0";
    hidden_cells_bar_units()
        "the hidden cells have so many choices that solutions must be told apart one by one, which cannot be divided or saved",
        "隐藏格子的取法太多，只能逐个区分各个解，这样的计数无法分片或保存";
    fix_hidden() "give each hidden cell an equation that works it out", "请给每个隐藏格子写一个能算出它的等式";
    cell_needed(user) "`{user}` needs one fixed cell here", "`{user}` 在这里需要一个确定的格子";
}
