//! A worksheet's headings and instructions.

messages! {

    default_title() "Number puzzles", "填数游戏";
    pupil_name() "Name", "姓名";
    date() "Date", "日期";
    answer_key() "Answer key", "参考答案";
    it_must_hold(formulas) "Make this true: {formulas}.", "还要满足：{formulas}。";
    between_formulas() "; ", "；";
    for_every_number(formula) "For every number a in the figure, {formula}.", "图中的每个数 a 都满足：{formula}。";
    for_numbers_in(places, letters, formula)
        "In {places}, call the numbers {letters}, in reading order. Then {formula}.",
        "把{places}的数按从上到下、从左到右的顺序记作 {letters}，则 {formula}。";
    each_unmarked_pair() "each pair of neighbours with no mark between them", "任意两个中间没有标记的相邻格子里";
    each_block(rows, columns) "each block that is {rows} high and {columns} wide", "任意一个 {rows} 行 {columns} 列的方块里";
    cells_form_one_piece(test)
        "With a for the number in a cell, the cells where {test} form one piece, from neighbour to neighbour.",
        "所填的数 a 满足“{test}”的格子，一个挨着一个连成一片。";
    cells_from_left() "The cells are numbered from the left.", "格子从左到右编号。";
    cells_clockwise() "The cells are numbered clockwise from the top.", "格子从最上面起按顺时针编号。";
    number_that_hold(tests) "the number of true statements among {tests}", "{tests}中成立的条件的个数";
    value_if(then, test, otherwise) "{then} if {test}, and otherwise {otherwise}", "{test} 时取 {then}，否则取 {otherwise}";
    lone_cage_gives_number() "A cage of one cell holds the number on its label.", "只有一格的框，就填框上标的数。";
    sheet_of_no_solution(puzzle) "{puzzle} has no solution, so it cannot go on a worksheet", "{puzzle} 无解，不能放进练习卷";
    sheet_of_several_solutions(puzzle)
        "{puzzle} has several solutions, so it cannot go on a worksheet",
        "{puzzle} 有不止一个解，不能放进练习卷";
    sheet_puzzle_numbered(number, origin) "puzzle {number} ({origin})", "第 {number} 题（{origin}）";
    sheet_puzzle(number) "puzzle {number}", "第 {number} 题";
    explain_before_sheet()
        "`explain` says what clashes, or which givens would leave one solution",
        "`explain` 会说明哪里矛盾，或者再给哪些已知数才有唯一解";
    put_givens_in_puzzles() "write the givens into each puzzle's own text", "把已知数写进各题自己的文本里";
    list_ending(most, last) "{most} and {last}", "{most}、{last}";
    from_to(low, high) "{low} to {high}", "{low} 到 {high}";
    so_on() "so on", "…";
    numbers_in(subject, claim) "The numbers in {subject} {claim}.", "{subject}的数{claim}。";
    numbers_on(subject, claim) "The numbers on {subject} {claim}.", "{subject}的数{claim}。";
    are_different() "are all different", "互不相同";
    add_up_to(total) "add up to {total}", "之和是 {total}";
    multiply_to(total) "multiply to {total}", "之积是 {total}";
    have_same_sum() "add up to the same total", "之和都相等";
    have_same_product() "have the same product", "之积都相等";
    have_different_sums() "add up to a total that none of the others has", "之和各不相同";
    have_prime_sum() "add up to a prime", "之和是质数";
    have_square_sum() "add up to a square number", "之和是平方数";
    do_not_differ_by(gap) "must not differ by {gap}", "相差不能是 {gap}";
    differ_by_more(gap) "differ by more than {gap}", "相差大于 {gap}";
    differ_by_at_least(gap) "differ by at least {gap}", "至少相差 {gap}";
    sum_of_two_under() "Each number is the sum of the two under it.", "每个数等于它下面两个数的和。";
    gap_of_two_under() "Each number is the difference of the two under it.", "每个数等于它下面两个数的差。";
    rows_increase() "Every row increases from left to right.", "每行的数从左到右越来越大。";
    columns_increase() "Every column increases from top to bottom.", "每列的数从上到下越来越大。";
    less_than_two_under() "Each number is less than the two under it.", "每个数都比它下面的两个数小。";
    each(member) "each {member}", "{member}";
    in_row(number) "row {number}", "第 {number} 行";
    in_column_numbered(number) "column {number}", "第 {number} 列";
    in_box(number) "box {number}", "第 {number} 宫";
    on_line_numbered(number) "line {number}", "第 {number} 条线上";
    on_diagonal() "the diagonal from the top left", "左上到右下的对角线上";
    on_antidiagonal() "the diagonal from the top right", "右上到左下的对角线上";
    in_corners() "the corners", "各个角上";
    in_whole_figure() "the whole figure", "整个图中";
    follow_in_any_order() "are consecutive, in any order", "是连续的数，顺序不限";
    each_stretch_across() "unbroken stretch across", "横向每一段";
    each_stretch_down() "unbroken stretch down", "纵向每一段";
    each_row() "row", "每行";
    each_column() "column", "每列";
    each_diagonal() "main diagonal", "每条对角线上";
    each_broken_diagonal() "diagonal (also those that wrap round the edges)", "每条对角线（包括折断的）上";
    each_slant() "diagonal of any length", "每条斜线上";
    each_box() "outlined box", "每宫";
    each_touching_pair() "pair of cells that share a side or a corner", "任意两个有公共边或公共顶点的格子里";
    each_adjacent_pair() "pair of cells that share a side", "任意两个有公共边的格子里";
    each_pair_of_neighbours() "pair of neighbours", "任意两个相邻";
    each_side() "side", "每条边上";
    each_straight_line() "straight line", "每条直线上";
    make_statement_true() "Make the statement true.", "使算式成立。";
    make_statements_true() "Make every statement true.", "使每个算式都成立。";
    board_by_rows()
        "Under the figure, “board” with a row and a column stands for the number in that cell.",
        "图下面的“board”后面标着行号和列号，指那一格里的数。";
    board_by_place()
        "Under the figure, “board” with a place stands for the number in that cell.",
        "图下面的“board”后面标着格子的编号，指那一格里的数。";
    used_times(count) "{count} times" or "once", "{count} 次";
    used_twice() "twice", "2 次";
    each_exactly(numbers, times) "{numbers}, each exactly {times}", "{numbers}，每个数恰好用 {times}";
    each_at_most(numbers, times) "{numbers}, each at most {times}", "{numbers}，每个数最多用 {times}";
    and_also() "; and ", "；以及 ";
    fill_with_numbers(uses) "Fill in the blanks with the numbers {uses}.", "在空格里填入 {uses}。";
    fill_with_numerals(uses)
        "Fill in the blanks with numbers that between them use the digits {uses}.",
        "在空格里填数，这些数合起来用到数字 {uses}。";
    box_holds_any(any) "An unnamed box may hold any of {any}.", "没有标字的方框可以填 {any} 中的任意一个。";
    fill_choosing_from(numbers)
        "Fill in the blanks, choosing from the numbers {numbers}.",
        "从 {numbers} 中选数填入空格。";
    for_cells_choose(list, numbers) "For {list}, choose from {numbers}.", "{list} 从 {numbers} 中选取。";
    letter_is_one_number()
        "A letter stands for the same number wherever it appears.",
        "相同的字母或汉字代表相同的数。";
    no_number_starts_with_zero() "No number of several digits starts with 0.", "多位数的首位不能是 0。";
    digits_in_base(base) "Digits are in base {base}.", "按 {base} 进制计算。";
    on_curve(curve) "{curve}", "{curve}上";
    in_area(curve) "{curve}", "{curve}内";
    each_circle() "large circle", "每个大圆上";
    each_area() "ring", "每个圆环内";
    each_joined_pair() "pair of cells that are joined directly", "任意两个直接相连的圆圈里";
    each_knight_pair() "pair of cells a knight's move apart", "任意两个相隔一个马步的格子里";
    complete_multiplication() "Complete the long multiplication.", "把乘法竖式补充完整。";
    complete_division() "Complete the long division.", "把除法竖式补充完整。";
    fill_with_signs(signs) "Put one of the signs {signs} in each circle.", "在每个圆圈里填入运算符号 {signs} 中的一个。";
    blank_may_join()
        "A circle may also join the numbers beside it into one, as 1⌒2 makes 12.",
        "也可以把圆圈两边的数连成一个数，如 1⌒2 就是 12。";
    add_any_brackets() "You may add brackets anywhere.", "可以任意添加括号。";
    add_brackets_by_circles()
        "You may add brackets anywhere in a calculation that has a circle.",
        "有圆圈的算式里可以任意添加括号。";
    number_may_start_with_zero() "A number of several digits may start with 0.", "多位数的首位可以是 0。";
    one_digit_each()
        "Where boxes stand side by side in one number, each holds one digit.",
        "几个方框连成一个数时，每个方框只填一位数字。";
    plain_numbers_are_decimal()
        "A number that has no box or letter in it is in base 10.",
        "不含方框和字母的数仍是十进制数。";
    cell_by_row_and_column() "r2c3 means the number in row 2, column 3.", "r2c3 指第 2 行第 3 列的数。";
    figure_list_is(name, lists) "In order, {name} are {lists}.", "{name}依次是 {lists}。";
    label_not_given() "A ? in a clue is a number that you are not told.", "线索里的 ? 表示没有给出的数。";
    in_black_and_white(patterns) "In black and white, {patterns}.", "黑白打印时：{patterns}。";
    pattern_of_green() "a green line has a stripe down its middle", "绿线中间有一条实线";
    pattern_of_purple() "a purple line has dots", "紫线带圆点";
    pattern_of_blue() "a blue line has thin dashes", "蓝线带细虚线";
    pattern_of_orange() "an orange line has close rungs", "橙线带密横纹";
    pattern_of_teal() "a teal line has dark edges", "青线带深色的边";
    pattern_of_pink() "a pink line has a zigzag", "粉线带锯齿";
    pattern_of_red() "a red line has small squares", "红线带小方块";
    pattern_of_yellow() "a yellow line has rungs in pairs", "黄线带成对的横纹";
    the_rows() "rows", "行";
    the_columns() "columns", "列";
    no_lines_alike(lines) "No two {lines} are the same.", "没有完全相同的两{lines}。";
    all_lines_alike(lines) "All the {lines} are the same.", "各{lines}完全相同。";
    lines_rise(lines) "The {lines} all differ, and are in dictionary order.", "各{lines}互不相同，并按字典顺序排列。";
    lines_never_fall(lines) "The {lines} are in dictionary order.", "各{lines}按字典顺序排列。";
    along_row(row) "Along row {row}", "第{row}行从左到右";
    down_column(column) "Down column {column}", "第{column}列从上到下";
    has_no_run(line) "{line}, every number is 0.", "{line}全是 0。";
    runs_add_up_to(line, sums)
        "{line}, the stretches without a 0 add up to {sums}.",
        "{line}，各段连续的非零数之和依次是 {sums}。";
    order_of_clue_cells()
        "A clue's cells count in reading order, or along its line, or inwards from its label outside.",
        "线索的格子按从上到下、从左到右的顺序数；线上的格子沿线数；外面的线索从标记处向里数。";
    each_clue_has_one_rule()
        "Each clue follows only the rule that describes it most closely.",
        "每个线索只遵守与它的样子最相符的那一条规则。";
    line_starts_at_square() "A line with a square at one end starts there.", "一端画有方框的线，从方框开始。";
    only_shaded_are_regions()
        "Where some cells are shaded, the others are in no region.",
        "图中有阴影时，没有阴影的格子不属于任何区域。";
    listed_clue(name)
        "“{name}” under a puzzle is a clue that is not drawn: it lists the cells in order, and then any label.",
        "题目下面的“{name}”是没有画出的线索：先依次列出格子，再写所标的数。";
    for_listed_clue(listed, rule) "{listed} For that clue alone: {rule}", "{listed}仅对这个线索：{rule}";
    make_largest(value)
        "Find the filling that makes this as large as possible: {value}.",
        "找出一种填法，使下面这个数最大：{value}。";
    make_smallest(value)
        "Find the filling that makes this as small as possible: {value}.",
        "找出一种填法，使下面这个数最小：{value}。";
    rules_not_written()
        "The puzzle has further rules, which cannot be written here.",
        "这道题还有其他条件，无法写在这里。";
    path_of_knight()
        "From the smallest number up, each is a knight's move from the next.",
        "从最小的数起，每个数与下一个数相隔一个马步。";
    path_of_king()
        "From the smallest number up, each shares a side or a corner with the next.",
        "从最小的数起，每个数与下一个数有公共边或公共顶点。";
    path_of_neighbours()
        "From the smallest number up, each is beside the next.",
        "从最小的数起，每个数都与下一个数相邻。";
}
