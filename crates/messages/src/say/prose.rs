//! The forms of the language, as a reader who does not know it is told them.

messages! {
    must_exist(names, numbers)
        "The rules mention {names}, which you need not write in. It is enough that each can be chosen from {numbers} so that they hold.",
        "规则里的{names}不用写出来，只要能从{numbers}中取值，使规则成立即可。";
    numbers_in_full(numbers) "In full, the numbers are {numbers}.", "全部可用的数是{numbers}。";
    make_largest_in_turn(values)
        "Make these as large as possible, the first above all, and then each in turn: {values}.",
        "按先后次序，使下面各项依次尽量大：{values}。";
    make_smallest_in_turn(values)
        "Make these as small as possible, the first above all, and then each in turn: {values}.",
        "按先后次序，使下面各项依次尽量小：{values}。";
    in_quotes(name) "“{name}”", "“{name}”";
    name_stands_for(name, list) "{name} stands for {list}.", "{name}指{list}。";
    function_stands_for(name, letters, value) "The “{name}” of {letters} is {value}.", "{letters}的“{name}”指{value}。";
    test_stands_for(name, letters, test)
        "The “{name}” of {letters} is 1 if {test}, and otherwise 0.",
        "{letters}的“{name}”在{test}时是1，否则是0。";
    cells_in_reading_order()
        "Cells count in reading order: from the left, and row by row from the top.",
        "格子按从上到下、从左到右的顺序数。";

    for_each(turns, claim) "for {turns}, {claim}", "对{turns}，都有{claim}";
    each_from_to(letter, low, high) "each {letter} from {low} to {high}", "从{low}到{high}的每个{letter}";
    each_number_among(letter, list) "each {letter} among {list}", "{list}中的每个数{letter}";
    each_number_in_figure(letter) "each number {letter} in the figure", "图中的每个数{letter}";
    each_list_among(letter, lists) "each group {letter} among {lists}", "{lists}中的每一组数{letter}";
    each_parts_among(letters, lists) "the {letters} of each of {lists}", "{lists}中的每一组{letters}";
    and_each(outer, inner) "{outer} and {inner}", "{outer}和{inner}";
    such_that(turns, test) "{turns} where {test}", "{turns}（其中{test}）";
    values_for_each(value, turns) "the values of {value} (for {turns})", "{turns}所对应的{value}";
    lists_for_each(list, turns) "the groups {list} (for {turns})", "{turns}所对应的一组数{list}";
    statements_for_each(test, turns) "the statements “{test}” (for {turns})", "{turns}所对应的条件“{test}”";
    times_that(test, turns) "the number of times that {test} (for {turns})", "“{test}”成立的次数（对{turns}）";

    anything_will_do() "any numbers will do", "填什么数都可以";
    clause_and() ", and ", "，并且";
    clause_or() ", or ", "，或者";
    if_then(test, claim) "if {test}, then {claim}", "如果{test}，那么{claim}";
    if_then_else(test, claim, otherwise)
        "if {test}, then {claim}, and otherwise {otherwise}",
        "如果{test}，那么{claim}，否则{otherwise}";
    to_the_power(base, exponent) "{base} to the power {exponent}", "{base}的{exponent}次方";
    is_equal_to(a, b) "{a} is {b}", "{a}等于{b}";
    is_not_equal_to(a, b) "{a} is not {b}", "{a}不等于{b}";
    is_less_than(a, b) "{a} is less than {b}", "{a}小于{b}";
    is_at_most(a, b) "{a} is at most {b}", "{a}不大于{b}";
    is_more_than(a, b) "{a} is more than {b}", "{a}大于{b}";
    is_at_least(a, b) "{a} is at least {b}", "{a}不小于{b}";
    lies_from_to(value, low, high) "{value} is a whole number from {low} to {high}", "{value}是{low}到{high}的整数";
    lies_not_from_to(value, low, high)
        "{value} is not a whole number from {low} to {high}",
        "{value}不是{low}到{high}的整数";
    is_among(value, list) "{value} is one of {list}", "{value}是{list}之一";
    is_not_among(value, list) "{value} is none of {list}", "{value}不在{list}之中";
    lists_match(a, b) "{a} are, in order, {b}", "{a}依次是{b}";
    lists_do_not_match(a, b) "{a} are not, in order, {b}", "{a}与{b}不完全相同";
    list_comes_before(a, b) "in dictionary order, {a} come before {b}", "按字典顺序，{a}排在{b}之前";
    list_comes_not_after(a, b) "in dictionary order, {a} do not come after {b}", "按字典顺序，{a}不排在{b}之后";

    empty_list() "no numbers at all", "空的一组数";
    all_of_array(name) "all the numbers called {name}", "{name}的各个数";
    the_board() "the numbers in the figure", "图中各数";
    the_corners() "the numbers in the corners", "角上各数";
    all_rows() "the rows", "各行";
    all_columns() "the columns", "各列";
    all_diagonals() "the main diagonals", "两条对角线";
    all_broken_diagonals() "the diagonals (also those that wrap round the edges)", "各条对角线（包括折断的）";
    all_slants() "the diagonals of any length", "各条斜线";
    all_stretches_across() "the unbroken stretches across", "横向各段";
    all_stretches_down() "the unbroken stretches down", "纵向各段";
    all_adjacent_pairs() "the pairs of neighbours", "各对相邻的格子";
    all_touching_pairs() "the pairs that share a side or a corner", "各对有公共边或公共顶点的格子";
    all_knight_pairs() "the pairs a knight's move apart", "各对相隔一个马步的格子";
    all_stacks() "the threes of a cell and the two under it", "各个格子连同它下面的两格";
    all_lines() "the lines", "各条线";
    all_circles() "the large circles", "各个大圆";
    all_areas() "the rings", "各个圆环";
    all_blocks(rows, columns) "the blocks that are {rows} high and {columns} wide", "各个{rows}行{columns}列的方块";
    all_boxes(rows, columns) "the boxes that are {rows} high and {columns} wide", "各个{rows}行{columns}列的宫";
    pairs_without(marks) "the pairs of neighbours with no {marks} between them", "各对中间没有{marks}的相邻格子";
    numbers_of(line) "the numbers in {line}", "{line}各数";
    cells_numbered(places) "cells {places}", "第{places}格";
    board_slice(rows, columns) "the numbers in rows {rows}, columns {columns}", "第{rows}行、第{columns}列的各数";
    item_of(place, list) "item {place} of {list}", "{list}的第{place}项";
    items_of(places, list) "items {places} of {list}", "{list}的第{places}项";
    items_of_each(inner, outer, lists)
        "the items at {inner} in each of groups {outer} of {lists}",
        "{lists}的第{outer}组里各自的第{inner}项";

    sum_of(list) "the sum of {list}", "{list}之和";
    sums_of(lines) "the separate sums of {lines}", "{lines}各自的和";
    product_of(list) "the product of {list}", "{list}之积";
    greatest_divisor_of(list) "the greatest common divisor of {list}", "{list}的最大公因数";
    least_multiple_of(list) "the least common multiple of {list}", "{list}的最小公倍数";
    length_of(list) "the count of {list}", "{list}的个数";
    side_by_side(list) "the number that is {list} written side by side", "{list}依次连写成的数";
    digits_of(number) "the digits of {number}", "{number}的各位数字";
    ways_to_choose(some, all) "the number of ways to choose {some} things out of {all}", "从{all}个中选{some}个的选法数";
    runs_of(list) "the sums of the stretches without a 0 in {list}", "{list}中各段连续的非零数之和";
    in_order_of_size(list) "{list} from the smallest up", "从小到大排好的{list}";
    backwards(list) "{list} taken backwards", "倒过来排的{list}";
    segments_of(line) "the parts into which thick borders cut {line}", "{line}被粗线分成的各段";
    stretches_of(size, list) "the stretches of {size} in a row in {list}", "{list}中连续{size}项的各段";
    ray_from(cell, rows, columns)
        "the numbers met from {cell} by steps of {rows} down and {columns} to the right",
        "从{cell}起每步向下{rows}行、向右{columns}列所经过的各数";
    neighbours_of(cell) "the neighbours of {cell}", "与{cell}相邻的各数";
    partners_of(cell, pairs) "the numbers paired with {cell} in {pairs}", "{pairs}中与{cell}成对的各数";
    any_of(values) "any of {values}", "{values}之一";
    numbers_among(values) "the figure's numbers that are among {values}", "图中属于{values}的各数";
    form_one_piece(value)
        "the cells that hold {value} form one piece, from neighbour to neighbour",
        "填了{value}的格子一个挨着一个连成一片";
    form_one_piece_through(value, pairs)
        "the cells that hold {value} form one piece, joined by {pairs}",
        "填了{value}的格子通过{pairs}连成一片";
    form_path(numbers, pairs)
        "{numbers} all differ, and from the smallest up each forms with the next one of {pairs}",
        "{numbers}互不相同，从小到大每个数与下一个数所在的两格都属于{pairs}";
    are_anagrams(a, b) "{a} are {b} in some order", "{a}重新排列后就是{b}";
    one_holds(tests) "at least one of {tests} is true", "{tests}中至少有一个成立";
    all_hold(tests) "{tests} are all true", "{tests}全都成立";
    values_are_equal(values) "{values} are all the same", "{values}全都相同";
    values_rise(values) "{values} increase", "{values}依次增大";
    values_never_fall(values) "{values} never decrease", "{values}中每个数都不大于下一个";
    lists_rise(lines) "{lines} all differ, and are in dictionary order", "{lines}互不相同，并按字典顺序排列";
    lists_never_fall(lines) "{lines} are in dictionary order", "{lines}按字典顺序排列";

    for_each_clue(clue, condition) "For each {clue}, {condition}.", "每个{clue}都满足：{condition}。";
    without_label(defaults) "Where it has no label, {defaults}.", "没有标数时，{defaults}。";
    its_number() "its number", "格里的数";
    its_numbers() "its numbers", "所填各数";
    with_two_sides(look, first, second)
        "{look}, with {first} in its first cell and {second} in its second",
        "{look}（前一格的数记作{first}，后一格的记作{second}）";
    with_open_side(look, open, pointed)
        "{look}, with {open} on its open side and {pointed} at its point",
        "{look}（开口一边的数记作{open}，尖端一边的记作{pointed}）";
    with_twins(look, first, second)
        "{look}, with the numbers {first} in the first and {second} in the second",
        "{look}（前一块里的各数记作{first}，后一块里的记作{second}）";
    marked(look, label) "{look} marked {label}", "标着{label}的{look}";
    coloured_line(colour) "{colour} line", "{colour}线";
    with_bulb(line) "{line} with a bulb", "带圆头的{line}";
    with_arrow(line) "{line} from a circle to an arrowhead", "从圆圈指向箭头的{line}";
    with_dashes(line) "dashed {line}", "断续的{line}";
    with_circles(line) "{line} between two circles", "两端有圆圈的{line}";
    with_diamonds(line) "{line} between two diamonds", "两端有菱形的{line}";
    on_corner(mark) "{mark} where four cells meet", "四格交点处的{mark}";
    white_dot() "white dot", "白点";
    black_dot() "black dot", "黑点";
    look_of_sign() "sign between two cells", "两格之间的不等号";
    look_of_region() "region with a thick border", "粗线区域";
    look_of_twins() "pair of shaded shapes with the same letter", "由字母相同的两块阴影组成的图案";
    look_of_slant() "diagonal with an arrow", "箭头所指的斜线";
    look_of_outside() "row or column", "行或列";
    look_of_edge() "border between two cells", "格线";
    look_of_pair() "pair of cells", "两格组合";
    look_of_cell() "cell", "格子";
    look_of_square() "cell with a grey square", "带灰色方块的格子";
    look_of_disc() "cell with a grey disc", "带灰色圆的格子";
    colour_grey() "grey", "灰";
    colour_green() "green", "绿";
    colour_purple() "purple", "紫";
    colour_blue() "blue", "蓝";
    colour_orange() "orange", "橙";
    colour_teal() "teal", "青";
    colour_pink() "pink", "粉";
    colour_red() "red", "红";
    colour_yellow() "yellow", "黄";
}
