//! The stated limits.

messages! {
    cell_count() "cells", "格子数";
    try_smaller_size() "try a smaller size", "请试试小一些的规模";
    puzzle_bytes() "bytes in a puzzle", "题目的字节数";
    check_puzzle_file()
        "check that this is a puzzle's file; write many like rules with `for`",
        "请确认这是题目文件；许多相似的规则可以用 `for` 来写";
    givens_line_bytes() "bytes in a line of givens", "一行已知数的字节数";
    one_puzzle_a_line() "put each puzzle on its own line", "请每道题单独写一行";
    pool_size() "numbers in a pool", "可用数的个数";
    use_free_or_repeat()
        "for a wide range write `free x in 1..n` or `numbers 1..n repeat`, with `distinct(…)` if need be",
        "范围很大时请写 `free x in 1..n` 或 `numbers 1..n repeat`，必要时加上 `distinct(…)`";
    runs_of_values() "separate runs of values over all cells", "所有格子的取值区间总数";
    use_fewer_gaps() "use fewer cells, or a pool with fewer gaps", "请减少格子，或让可用的数更连续";
    widely_spread_values()
        "values for a cell whose least and greatest are over 10^18 apart",
        "最小值与最大值相差超过 10^18 的格子的取值个数";
    use_narrower_range()
        "use a narrower range, or write the number as a word of digits",
        "请缩小范围，或把这个数写成由各位数字组成的多位数";
    list_length() "items in a list", "列表的项数";
    use_shorter_range() "use a shorter range", "请缩小范围";
    expansion_steps() "steps to expand the rules", "展开规则所需的步数";
    use_fewer_loops() "use shorter or fewer loops", "请缩短或减少循环";
    operations_in_rules() "operations in the rules", "规则中的运算次数";
    use_global_rules()
        "use shorter loops; one `distinct(…)` or `increasing(…)` can stand for many pairs",
        "请缩短循环；一个 `distinct(…)` 或 `increasing(…)` 可以代替许多两两比较";
    operations_written_out() "operations with every name written out", "把所有名字展开后的运算次数";
    give_expression_a_cell()
        "give a much-used expression a cell of its own, with `free` and an equation",
        "请用 `free` 和一个等式，给常用的表达式单设一个格子";
    nesting_levels() "levels of nesting", "嵌套的层数";
    name_inner_parts() "name the inner parts with `let`", "请用 `let` 给内层的部分起名字";
    chained_operations() "operations applied one to another", "连续运算的层数";
    use_sum_or_product()
        "use `sum(…)` or `product(…)` in place of a long chain",
        "请用 `sum(…)` 或 `product(…)` 代替一长串运算";
    number_bits() "bits in a number", "一个数的二进制位数";
    use_smaller_powers()
        "use smaller powers, or narrower ranges for the cells",
        "请用小一些的乘方，或缩小格子的取值范围";
    prime_bits() "bits in a number tested by `prime`", "用 `prime` 判断的数的二进制位数";
    prime_test_range()
        "the test is exact only up to about 2.4 × 10^24; use narrower ranges",
        "这个判断只在约 2.4 × 10^24 以内是精确的；请缩小范围";
    base_digits() "digits in a base", "进制的基数";
    use_smaller_base() "use a smaller base", "请用小一些的进制";
    shared_digits() "digits shared among numerals", "`numerals` 分用的数字个数";
    use_smaller_pool() "use a smaller pool", "请减少可用的数";
    exchanges() "exchanges in `up to`", "`up to` 中的交换个数";
    order_exchangeable_cells()
        "put cells that may change places in order with `increasing(…)`",
        "请用 `increasing(…)` 给可以互换的格子排定顺序";
    exchanged_lines_or_values() "rows, columns or values that `up to` exchanges", "`up to` 所交换的行、列或数的个数";
    exchanges_against_rules()
        "more are allowed only if each exchange takes every solution to another, and the rules and givens are not seen to do that",
        "只有当每个交换都把解变成解时才可以更多，而从这些规则和已知数看不出这一点";
    exchanges_times_cells() "exchanges in `up to` times cells", "`up to` 中的交换个数与格子数之积";
    over_limit(most, what) "this goes over the limit of {most} {what}", "{what}超过了上限 {most}";
    size_of_divisor()
        "for a divisor that `gcd` or `lcm` may have to find among cells",
        "`gcd` 或 `lcm` 在格子之间可能要找的约数";
    use_narrower_cells() "use narrower ranges for the cells", "请缩小格子的取值范围";
    cells_of_own_figure() "cells in a figure of your own", "自己画的图形的格子数";
    extent_of_drawing() "lines or columns in the drawing of a figure of your own", "自己画的图形的行数或列数";
    curve_count() "lines, circles and areas", "直线、圆和区域的总数";
    area_count() "areas", "区域的个数";
    use_built_in_figure()
        "draw less, or use a `grid` or `cells` with lists of your own",
        "请画得小一些，或改用 `grid`、`cells` 加上自己写的列表";
    numbers_in_run() "numbers in a run with blanks for signs", "要填符号的一串数的个数";
    numbers_to_bracket() "numbers in a run that may be bracketed in any way", "可以任意加括号的一串数的个数";
    use_fewer_numbers() "use fewer numbers, or put some in brackets yourself", "请少用几个数，或自己给其中几个加上括号";
    digits_of_division() "digits in a long division", "除法竖式的位数";
    write_as_equation() "write it as an equation, like `a ÷ b = q …… r`", "请写成 `a ÷ b = q …… r` 这样的横式";
    placings_of_rows() "ways to place the rows of a long division", "除法竖式各行可能的摆法";
    line_rows_up() "end each row under the digit that was brought down", "请让每一行的末位对准落下来的那一位";
    terms_of_progression() "terms that dots stand for", "省略号所代表的项数";
    write_comprehension()
        "say what the terms are, as in `[2 * k for k in 1..50000]`",
        "请写出各项的算法，如 `[2 * k for k in 1..50000]`";
    ellipses_in_statement() "ellipses in one statement", "一句话里的省略号个数";
    write_plain_ranges() "write ranges with `..`", "范围请用 `..` 来写";
}
