//! Clues: their definitions, maps, names, and invention; and importing puzzles that have them.

messages! {
    clue_cage() "cage", "框";
    clue_region() "region", "区域";
    clue_mark() "mark", "标记";
    clue_outside() "clue", "线索";
    kind_and_shape(kind, shape) "{kind} {shape}", " {kind} {shape}";
    labelled_clue(label, noun) "{label} {noun}", "标着“{label}”的{noun}";
    clue_at(noun, cell) "the {noun} at {cell}", "{cell}处{noun}";
    clue_from(noun, cell) "the {noun} from {cell}", "从{cell}开始的{noun}";
    clue_between(noun, first, second) "the {noun} between {first} and {second}", "{first}和{second}之间的{noun}";
    clue_left_of(noun, row) "the {noun} left of row {row}", "第{row}行左边{noun}";
    clue_right_of(noun, row) "the {noun} right of row {row}", "第{row}行右边{noun}";
    clue_above(noun, column) "the {noun} above column {column}", "第{column}列上方{noun}";
    clue_below(noun, column) "the {noun} below column {column}", "第{column}列下方{noun}";
    clue_across_from(noun, cell) "the {noun} across from {cell}", "从{cell}起横向{noun}";
    clue_down_from(noun, cell) "the {noun} down from {cell}", "从{cell}起纵向{noun}";
    where_marked(label, words) "Where it is marked {label}: {words}", "标有 {label} 时：{words}";
    stray_question_mark()
        "`?` stands only for the label of a clue that is a rule of its own",
        "`?` 只能表示单独成一条规则的线索所标的数";
    clue_takes_no_list(name)
        "`{name}` takes single cells, and this is a list; for many, use `for`",
        "`{name}` 的参数是单个格子，而这是一个列表；有很多格子时请用 `for`";
    numbers_in_label() "numbers in a label", "一个线索所标的数的个数";
    twins_take_two_lists() "the first two parameters of `twins` are its lists of cells", "`twins` 的前两个参数是它的两组格子";
    twins_differ_in_size(name) "the two lists of this `{name}` need as many cells", "这个 `{name}` 的两组格子必须一样多";
    cells_have_no_default() "a clue's cells cannot have a default", "线索的格子不能有默认值";
    corner_needs_block(name)
        "`{name}` is drawn where four cells meet, and these are no block of 2 by 2",
        "`{name}` 画在四个格子的交点上，而这些格子不是 2×2 的一块";
    kind_has_no_map(name) "`{name}` has no map, so state each one by a call", "`{name}` 没有示意图，请逐个调用";
    segments_takes_cells() "`segments` takes a list of fixed cells", "`segments` 的参数是一列确定的格子";
    segments_without_rooms()
        "this needs the borders of boxes or regions, and the puzzle has none",
        "这里需要宫或区域的边界，而这道题没有";
    add_boxes_or_regions()
        "add `for box in boxes(3, 3): distinct(box)`, or `region` clues",
        "请加上 `for box in boxes(3, 3): distinct(box)`，或者 `region` 线索";
    twins_are_not_invented(name) "`{name}` cannot be invented, since it has two sets of cells", "`{name}` 有两组格子，无法自动生成";
    state_clues_first() "state these clues in the puzzle, and have the rest invented", "请把这些线索写在题目里，再自动生成其余部分";
    bad_clue_sizes(least, most) "a clue cannot have from {least} to {most} cells", "线索的格子数不能是 {least} 到 {most}";
    give_clue_sizes(most) "give sizes from 1 to {most}, the smaller first", "请给出 1 到 {most} 之间的格子数，较小的在前";
    cells_of_invented_clue() "cells in an invented clue", "自动生成的线索的格子数";
    unclosed_words() "these words have no closing quote", "这段文字缺少后引号";
    one_of_these(words) "one of {words}", "{words} 中的一个";
    edge_takes_two_cells() "the first two parameters of an `edge` are its cells", "`edge` 的前两个参数是它的两个格子";
    words_without_clue(word) "`{word}` belongs to a kind of clue", "`{word}` 属于某一种线索";
    put_under_clue() "put it on the line after the `clue`", "请把它写在 `clue` 的下一行";
    not_a_kind(typed) "{typed} is not a kind of clue", "{typed} 不是一种线索";
    known_kinds(names) "define it with `clue`, or choose from {names}", "请用 `clue` 定义它，或从 {names} 中选择";
    clue_needs_cells(name) "`{name}` is a clue, so it needs fixed cells first", "`{name}` 是一种线索，开头需要确定的格子";
    clue_needs_constants(name)
        "`{name}` is a clue, so the numbers of its label must be constant",
        "`{name}` 是一种线索，它标的数必须是常数";
    cell_twice_in_clue(name) "a cell stands twice in this `{name}`", "这个 `{name}` 里有一个格子出现了两次";
    name_cells_once() "name each cell once", "每个格子只写一次";
    edge_needs_neighbours(name)
        "`{name}` is drawn between two cells, and these do not share a side",
        "`{name}` 画在两个格子之间，而这两个格子没有公共边";
    outside_needs_ray(name)
        "the cells of `{name}` must run straight inwards from the border or a hole",
        "`{name}` 的格子必须从边界或空缺起，沿直线向里排列";
    state_as_plain_rule()
        "check the cells; for a rule that is not drawn, put the call in brackets",
        "请检查格子；如果不需要画出来，可以给整个调用加上括号";
    lines_have_no_map() "a map cannot show the order of a line's cells", "示意图无法表示一条线上格子的顺序";
    clues_without_map() "these clues have no map, and no hole has a label for them", "这些线索没有示意图，空缺里也没有它们的数";
    give_clues_a_map()
        "end the line with `:` and draw the map on indented lines, or write `16\\7` in a hole for sums down and across",
        "请在行末加 `:`，在缩进的几行里画示意图；或在空缺里写 `16\\7` 表示纵向和横向的和";
    labels_without_kind() "nothing says what the labels in the holes mean", "没有说明空缺里的数是什么意思";
    name_kind_of_labels() "for a kakuro, add the line `clues run`", "如果是数和（Kakuro），请加上一行 `clues run`";
    kinds_of_several_shapes() "these kinds have different shapes", "这几种线索的形状不同";
    map_for_each_shape() "give each shape a map of its own", "请给每种形状各画一张示意图";
    labels_are_like(forms) "the labels here are like {forms}", "这里的标记应当形如 {forms}";
    label_missing() "this clue has no label", "这个线索没有标数";
    bad_label(typed) "{typed} is no label of these kinds", "{typed} 不是这几种线索的标记";
    unfit_label(typed) "{typed} cannot be the label of this clue", "这个线索不能标 {typed}";
    type_no_label() "this kind has no label", "这种线索不标数";
    type_number_as_label() "type one number, or `?` to leave it unsaid", "请输入一个数；不想给出就输入 `?`";
    type_list_as_label() "type numbers with commas or spaces between them", "请输入几个数，用逗号或空格隔开";
    type_constants_as_label(names)
        "type its constants in this order, with any list in square brackets: {names}",
        "请按这个顺序输入各个常数，列表写在方括号里：{names}";
    clue_made_by_loop() "a `for` makes this clue, so it cannot be changed alone", "这个线索是由 `for` 生成的，不能单独修改";
    no_such_clue(index) "the puzzle has no clue with the index {index}", "这道题没有下标为 {index} 的线索";
    change_the_loop() "change the loop, or state its clues one by one", "请修改这个循环，或把其中的线索逐个写出";
    label_without_cells(typed) "no cell follows the label {typed}", "标记 {typed} 后面没有格子";
    label_before_cells()
        "a label stands just before its cells; in a hole, the sum down comes first",
        "标记应紧挨在它的格子前面；在空缺里，先写纵向的和";
    two_labels() "this clue has a second label", "这个线索标了两个数";
    letter_for_each_cage() "give cages that touch different letters", "相邻的框请用不同的字母";
    map_does_not_fit(found, rows, columns)
        "the map has {found} here, which does not fit a grid of {rows} by {columns}",
        "示意图在这里有 {found}，与 {rows} 行 {columns} 列的方格不符";
    map_of_letters()
        "on indented lines write a letter for each cell, or `.` for none, and each label after a letter: `a15 a b7`",
        "请在缩进的几行里给每格写一个字母（没有就写 `.`），标记紧跟在字母后面：`a15 a b7`";
    map_with_frame()
        "on indented lines draw the grid with a label or `.` at both ends of each row, and a row of labels above and below",
        "请在缩进的几行里画出方格，每行两端写标记或 `.`，上下再各写一行标记";
    map_with_signs()
        "on indented lines write `.` or a given for each cell, and between them `<` `>` `^` `v`, `o` (white) or `*` (black)",
        "请在缩进的几行里给每格写 `.` 或已知数，格子之间写 `<` `>` `^` `v`、`o`（白点）或 `*`（黑点）";
    sign_not_between_cells(typed) "{typed} does not stand between two cells", "{typed} 不在两个格子之间";
    blank_or_given() "inside the grid write `.` or a given", "方格里面请写 `.` 或已知数";
    inventing_needs_grid() "clues can be invented only on a grid", "只能在方格图上自动生成线索";
    kind_is_not_drawn(name)
        "a picture would not show a `{name}` clue, or not all of its numbers",
        "图上画不出 `{name}` 线索，或画不全它的数";
    give_kind_a_mark()
        "give the kind a mark, and a `label` with each of its constants; or state it over `unmarked(…)`",
        "请给这种线索一个标记，并在 `label` 里写出每个常数；或者用 `unmarked(…)` 写成规则";
    kind_has_too_many_constants(name, most)
        "`{name}` cannot be invented, since it has more than {most} constants",
        "`{name}` 的常数多于 {most} 个，无法自动生成";
    use_fewer_constants() "define a kind with fewer", "请定义一种常数较少的线索";
    kinds_look_alike(first, second)
        "a picture could not tell a `{first}` clue from a `{second}` clue",
        "图上分不清 `{first}` 线索和 `{second}` 线索";
    tell_kinds_apart()
        "use only one of them, or define one as your own kind with another `label` or style",
        "请只用其中一种，或把其中一种定义成自己的线索，换一个 `label` 或样式";
    bracketing_is_given()
        "the givens fix where the brackets go, which a printed puzzle could not show; leave that cell blank",
        "已知数固定了括号的位置，而印出的题目无法表示这一点；请把那一格留空";
    symmetry_needs_grid() "givens can be laid out symmetrically only on a grid", "只有方格图才能对称地排列已知数";
    format_lacks_clues(format) "the format `{format}` has no place for clues", "`{format}` 格式放不下线索";
    try_looser_demands()
        "; try other kinds of clue, more givens or another level, or rules that leave more solutions",
        "；可以换几种线索、多留几个已知数、换一个难度，或让规则留下更多的解";
    nothing_redundant() "No clue or given can be left out.", "没有多余的线索或已知数。";
    these_are_redundant() "Any one of these can be left out:", "下面任何一项都可以去掉（每次只去掉一项）：";
    not_a_game_id(game) "this is not a game ID of {game}", "这不是 {game} 的题目编号（game ID）";
    game_id_syntax()
        "copy the whole of it from Game > Specific, with the size before the `:`; a random seed with `#` will not do",
        "请从 Game > Specific 里完整复制，`:` 前面是尺寸；带 `#` 的随机种子不能用";
    unknown_game(typed) "{typed} is not a game that loshu reads", "loshu 不能读取 {typed} 这种游戏";
    not_f_puzzles() "this is not an f-puzzles link or its JSON", "这不是 f-puzzles 的链接或 JSON";
    f_puzzles_syntax()
        "copy the whole link, with `?load=` or `/fpuzzles` in it",
        "请完整复制带有 `?load=` 或 `/fpuzzles` 的链接";
    short_link(site) "this is a short link of {site}: it holds no puzzle, and loshu fetches nothing", "这是 {site} 的短链接，里面没有题目，而 loshu 不会联网获取";
    ask_sudokupad(id)
        "open https://sudokupad.app/api/puzzle/{id} and import the text there if it starts with `fpuz`; if not, write the puzzle's clues under the rules of the built-in sudoku",
        "请打开 https://sudokupad.app/api/puzzle/{id}，如果其中的文字以 `fpuz` 开头，就导入这段文字；否则请在内置的数独规则后面写出题目的线索";
    open_short_link()
        "open it in a browser, and copy the long address that it leads to; in f-puzzles, export a link with `?load=`",
        "请先在浏览器里打开，再复制跳转后的长地址；在 f-puzzles 里，请导出带有 `?load=` 的链接";
    format_not_read(program) "this link is in {program}'s own format, which loshu does not read", "这个链接用的是 {program} 自己的格式，loshu 不能读取";
    write_it_yourself()
        "ask the setter for an f-puzzles link, or write the puzzle's clues under the rules of the built-in sudoku",
        "请向出题人索取 f-puzzles 链接，或在内置的数独规则后面写出题目的线索";
    drawings_not_read(drawings) "these drawings belong to no rule that loshu knows, and may carry one: {drawings}", "这些图形不属于 loshu 认识的规则，却可能表示某条规则：{drawings}";
    drawings_skipped(drawings)
        "these drawings were taken to show the clues that they lie on; add any other rule that they carry: {drawings}",
        "这些图形被当作所在位置上线索的画法；如果它们还表示别的规则，请自行添加：{drawings}";
    colours_not_read(cells) "the colours of these cells were not read; add any rule that they carry: {cells}", "没有读取这些格子的颜色；如果颜色表示某条规则，请自行添加：{cells}";
    solution_rejected(rule)
        "the solution in the link breaks {rule}, so the setter means other rules than these, or the solution is out of date",
        "链接里的答案不满足 {rule}，可见出题人的规则与此不同，或者答案已经过时";
    drop_solution()
        "to import the rules all the same, open the link in f-puzzles and export it without the solution, or remove `solution` from its JSON",
        "如果仍要导入这些规则，请在 f-puzzles 里打开链接，导出时不带答案，或从 JSON 里删去 `solution`";
    link_was_changed() "this link was changed after loshu wrote it, and has rules that only loshu's text in it states", "这个链接在 loshu 生成之后被改动过，而其中有些规则只写在 loshu 的文本里";
    export_again() "change the puzzle's text instead, and export it again", "请改为修改题目的文本，再重新导出";
    export_needs_grid() "a SudokuPad link needs a grid, and no cells outside it", "SudokuPad 链接需要方格图，图外也不能有格子";
    export_needs_digits()
        "a SudokuPad link needs numbers from 0 to 9, or from 1 to the side of a grid of at most 16",
        "SudokuPad 链接里的数只能是 0 到 9，或者 1 到边长（边长最多 16）";
    export_too_large(most) "the link would have more than {most} characters", "链接会超过 {most} 个字符";
    print_it_instead() "any puzzle can be printed, or saved as a picture", "任何题目都可以打印，或保存为图片";
    grey_cells_stay_empty() "The dark grey cells are no part of the grid, and stay empty.", "深灰色的格子不属于图形，不用填。";
    labels_in_grey_cell()
        "In a dark grey cell, the label before the \\ is for the cells below, and the one after it for those to the right.",
        "深灰色格子里，斜线前面的数管它下面的格子，后面的数管它右边的格子。";
    link_has_no_format() "a link has no formats", "链接没有别的格式";
    link_lacks_solution() "the puzzle has several solutions, so the link holds none", "这道题有多个解，所以链接里不带答案";
    cell_is_one_of(cell, numbers) "{cell} holds one of {numbers}.", "{cell} 里填 {numbers} 中的一个。";
    undotted_are_apart() "Neighbours with no dot between them do not differ by 1.", "中间没有圆点的相邻两数，相差不是 1。";
    same_positions_differ() "Cells in the same position of different boxes hold different numbers.", "不同宫里位置相同的格子，所填的数互不相同。";
    shaded_cells_differ(cells) "The numbers in these shaded cells are all different: {cells}.", "这些阴影格里的数互不相同：{cells}。";
    clue_on_cells(clue, cells, words) "For the {clue} on {cells}, in that order: {words}", "依次位于 {cells} 的{clue}：{words}";
    bad_f_puzzles_part(name) "the puzzle's {name} cannot be read", "无法读取题目中的 {name}";
    rules_not_supported(names) "loshu lacks these rules of the puzzle: {names}", "loshu 不支持题目中的这些规则：{names}";
    prose_heading() "The setter's words, which loshu does not read:", "出题人的文字（loshu 不会读取）：";
    prose_not_read()
        "the setter's words are kept as a comment, but were not read; add any rule that only they state",
        "出题人的文字已保留为注释，但没有被读取；只写在其中的规则，请自行添加";
    add_rules_by_hand()
        "remove them in f-puzzles, import the rest, and write them as rules or with `clue`",
        "请先在 f-puzzles 里删去它们，导入其余部分，再用规则或 `clue` 写出来";
    import_too_large(most) "an imported puzzle may have at most {most} characters, and a side of 36", "导入的题目最多 {most} 个字符，边长最多 36";
    nothing_to_add()
        "nothing can be added: the puzzle already has just one solution, or more givens than are allowed",
        "无法再添加：这道题已经只有一个解，或者已知数已经超过上限";
}
