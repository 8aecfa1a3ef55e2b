//! What an explanation calls things, and how it ends.

messages! {
    so_many_more(more) "{more} more", "另外{more}个";
    list_comma() ", ", "、";
    list_and() " and ", "和";
    list_or() " or ", "或";
    run_of_numbers(low, high) "{low} to {high}", "{low}至{high}";
    ordinal(english, count) "{english}", "第{count}";
    own_name(name) "{name}", "“{name}”";
    cell_numbered(count) "cell {count}", "第{count}格";
    cell_at(row, column) "row {row} column {column}", "第{row}行第{column}列";
    top_cell() "the top cell", "最上面的格";
    cell_of_row(place, row) "the {place} cell of row {row}", "第{row}行{place}格";
    box_by_place(place) "the {place} box", "{place}个方框";
    its_box(place) "its {place} box", "它的{place}个方框";
    box_of_equation(place, equation) "the {place} box of {equation}", "{equation}的{place}个方框";
    its_cell(place) "its {place} cell", "它的{place}格";

    whole_figure() "the whole figure", "整个图形";
    row_numbered(row) "row {row}", "第{row}行";
    column_numbered(column) "column {column}", "第{column}列";
    main_diagonal() "the diagonal from the top left", "从左上到右下的对角线";
    antidiagonal() "the diagonal from the top right", "从右上到左下的对角线";
    box_numbered(number) "box {number}", "第{number}宫";
    set_of_corners() "the set of corners", "角上各格";
    bottom_side() "the bottom side", "底边";
    left_side() "the left side", "左斜边";
    right_side() "the right side", "右斜边";
    leftwards() "left", "左";
    rightwards() "right", "右";
    line_down_from(way, from) "the line down to the {way} from {from}", "从{from}向{way}下的线";
    line_between(from, to) "the line from {from} to {to}", "从{from}到{to}的线";
    the_equation() "the equation", "算式";
    equation_by_place(place) "the {place} equation", "{place}个算式";
    rule_by_place(place) "the {place} rule", "{place}条规则";
    rule_in_words(words) "the rule “{words}”", "规则“{words}”";
    rule_on_line(line) "the rule on line {line} of the puzzle", "题目文本第{line}行的规则";
    it_is_false_that(claim) "it is false that {claim}", "{claim}不成立";
    values_not_all_equal(values) "{values} are not all the same", "{values}不全相同";
    values_differ(values) "{values} all differ", "{values}互不相同";
    values_are_consecutive(values) "{values} are consecutive, in any order", "{values}是几个连续的数";
    value_is_prime(value) "{value} is a prime", "{value}是质数";
    value_is_square(value) "{value} is a square number", "{value}是平方数";
    whole_part_of(division) "the whole part of {division}", "{division}的整数部分";
    remainder_of(division) "the remainder of {division}", "{division}的余数";
    number_of_signs(signs) "the number of circles that hold {signs}", "填{signs}的圆圈的个数";
    smallest_of(values) "the smallest of {values}", "{values}中最小的数";
    largest_of(values) "the largest of {values}", "{values}中最大的数";
    number_with_digits(digits) "the number whose digits are {digits}", "由{digits}依次组成的数";
    the_common_sum() "the common sum", "公共的和";
    carry_into(column) "the carry into {column}", "进到{column}的数";
    carry_out_of_this() "the carry out of this column", "这一位向前进的数";
    carry_into_this() "the carry into this column", "进到这一位的数";
    the_puzzle() "the puzzle", "这道题";
    column_of_equation(column, equation) "{column} of {equation}", "{equation}的{column}";
    group_of(all) "the group of {all}", "{all}这一组";
    group_between(first, last) "the group from {first} to {last}", "从{first}到{last}这一组";

    column_from_right(ordinal) "the {ordinal} column from the right", "右起{ordinal}位";
    all_filled() "Every cell is filled, and every rule holds.", "所有的格都已填好，而且符合全部规则。";
    tactic_last_cell() "filling the last cell of a line or equation", "填出一条线或一个算式的最后一格";
    tactic_only_choice() "finding the only number or the only place left", "找出唯一剩下的数或位置";
    tactic_one_clue() "reading one clue at a time", "逐个看线索";
    tactic_leftover() "finding what the cages leave of a row, column or box", "用一行、一列或一宫的总和减去其中各框的和";
    tactic_trying() "trying the few ways to fill one equation", "把一个算式的几种填法逐个试一试";
    tactic_combinations() "working out which combinations fit", "找出合适的组合";
    tactic_adding_lines() "adding lines together", "把几条线或几个算式相加、相减";
    tactic_cases() "trying cases", "分情况尝试";
    tactic_search() "a search by computer", "用计算机搜索";
    only_solution(level, tactic, rating)
        "This is the only solution. Level: {level} ({tactic}). Rating: {rating}.",
        "这是唯一的解。难度：{level}（{tactic}）。难度分：{rating}。";
    two_solutions(cells) "There are 2 solutions. They differ in {cells}.", "一共有2个解，不同之处在{cells}。";
    several_counted(count, cells)
        "There are several solutions, {count} in all. Two of them differ in {cells}.",
        "一共有{count}个解，其中两个的不同之处在{cells}。";
    several_solutions(cells)
        "There are several solutions. Two of them differ in {cells}.",
        "这道题不止一个解，其中两个的不同之处在{cells}。";
    clause_comma() ", ", "，";
    one_given_settles(givens)
        "One more given would settle it: {givens}.",
        "再给一个数就只剩一个解：{givens}。";
    givens_settle(count, givens)
        "These {count} more givens would settle it: {givens}.",
        "再给这{count}个数就只剩一个解：{givens}。";
    cell_is(name, value) "{name} is {value}", "{name}是{value}";
    clash_of_empty_cell() "A cell has no number that it may take.", "有的格没有数可填。";
    clash_of_one()
        "With the numbers that the cells may take, this cannot hold:",
        "用允许填的数，下面这一条无法成立：";
    minimal_clash()
        "These clash, and without any one of them the rest could hold:",
        "下面几条互相矛盾，去掉任何一条，其余的就能同时成立：";
    larger_clash()
        "These clash, though fewer of them may do so too:",
        "下面几条互相矛盾（也许其中一部分就已经矛盾）：";
    no_solution_because(cause) "There is no solution. {cause}", "这道题无解。{cause}";
    given_in_clash(statement) "Given: {statement}", "已知：{statement}";
    impossible_given_in_clash(statement)
        "Given: {statement}, which is not one of its numbers",
        "已知：{statement}，但这一格不能填这个数";
    used_as_listed() "no number is used more often than it is listed", "每个数用的次数不超过列出的次数";
    none_used_twice() "no number is used twice", "每个数最多用一次";
    rule_in_clash(meaning) "Rule: {meaning}", "规则：{meaning}";
    equation_holds(equation) "{equation} holds", "{equation}成立";
    shaded() "shaded", "涂黑的";
    unshaded() "unshaded", "空白的";
    digit_of_all(place) "the {place} digit of all the numbers in a row", "各数连写后的{place}位";
    digits_up_to_end_of(numeral) "the count of digits up to the end of {numeral}", "写完{numeral}时用掉的数字个数";
    numerals_share_digits() "the numbers share out the listed digits", "各数分用给出的数字";
    written_with_pool(numeral) "{numeral} is written with the listed digits", "{numeral}要用给出的数字写成";
    for_cells(cells) "for {cells}", "用于{cells}";
    aside(remark) " ({remark})", "（{remark}）";
    easy() "easy", "简单";
    medium() "medium", "中等";
    hard() "hard", "困难";
    top_point() "the top point", "最上面的角";
    upper_right_point() "the upper right point", "右上的角";
    right_point() "the right point", "右边的角";
    lower_right_point() "the lower right point", "右下的角";
    bottom_point() "the bottom point", "最下面的角";
    lower_left_point() "the lower left point", "左下的角";
    left_point() "the left point", "左边的角";
    upper_left_point() "the upper left point", "左上的角";
    ones_column() "the ones column", "个位";
    tens_column() "the tens column", "十位";
    hundreds_column() "the hundreds column", "百位";
    thousands_column() "the thousands column", "千位";
    ten_thousands_column() "the ten thousands column", "万位";
    hundred_thousands_column() "the hundred thousands column", "十万位";
    tactic_next_cell() "finding the only cell that can come next", "找出唯一能接下去的格";
    tactic_only_way() "finding the ways that the path can take", "找出路线可能的走法";
    the_next_cell() "the next cell", "下一格";
    ones_digit() "ones digit", "个位";
    tens_digit() "tens digit", "十位";
    hundreds_digit() "hundreds digit", "百位";
    thousands_digit() "thousands digit", "千位";
    ten_thousands_digit() "ten thousands digit", "万位";
    hundred_thousands_digit() "hundred thousands digit", "十万位";
    digit_from_right(ordinal) "{ordinal} digit from the right", "右起{ordinal}位";
    digit_of_row(digit, row) "the {digit} of {row}", "{row}的{digit}";
    top_number() "the top number", "第一个乘数";
    the_multiplier() "the multiplier", "第二个乘数";
    partial_product(place) "the {place} partial product", "{place}个部分积";
    working_for(product) "the working for {product}", "{product}的算式";
    whole_multiplication() "the whole multiplication", "整个乘法算式";
    step_that_multiplies() "the step that multiplies", "竖式里相乘的一步";
    step_that_subtracts() "the step that subtracts", "竖式里相减的一步";
    check_of_division() "the check by multiplying back", "验算用的乘法";
    the_working() "the working", "竖式的要求";
    the_product() "the product", "积";
    the_quotient() "the quotient", "商";
    the_divisor() "the divisor", "除数";
    the_dividend() "the dividend", "被除数";
    row_of_working(place) "the {place} row below the dividend", "被除数下面{place}行";
    tactic_working_back() "working back from the result", "从结果倒推";
}
