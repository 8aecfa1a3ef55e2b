//! Figures, their drawings and their symmetries.

messages! {
    bad_drawn_mark(mark) "{mark} cannot stand in a drawing", "图形里不能写 {mark}";
    hole_outside_grid(mark)
        "{mark} is a hole, and only a grid has holes",
        "{mark} 表示空缺，而只有方格图才能有空缺";
    size_of_figure(name) "the size of a {name}", "{name}的大小";
    figure_lacks_list(shape, name) "a {shape} has no `{name}`", "{shape}没有 `{name}`";
    figure_has_lists(lists) "it has `board`, `{lists}`", "它有 `board`, `{lists}`";
    square_grid_needed(name, rows, columns)
        "`{name}` needs a square grid, and this one is {rows} by {columns}",
        "`{name}` 需要正方形的方格图，而这个是 {rows} 行 {columns} 列";
    use_slants() "`slants` holds every diagonal of any grid", "`slants` 包含任何方格图的所有斜线";
    boxes_do_not_tile(height, width, rows, columns)
        "boxes of {height} by {width} do not fill a grid of {rows} by {columns}",
        "{height} 行 {width} 列的宫不能铺满 {rows} 行 {columns} 列的方格图";
    boxes_must_divide()
        "the height must divide the rows, and the width the columns",
        "宫的高必须整除行数，宽必须整除列数";
    add_named_cells() "write further cells with `cells a, b, c`", "更多的格子请用 `cells a, b, c` 来写";
    drawing_missing()
        "a figure that ends in `:` needs a drawing under it",
        "以 `:` 结尾的图形，下面必须画出来";
    draw_or_give_size()
        "indent the rows, with `?` for each empty cell; or give a size, without the `:`",
        "请缩进写出各行，每个空格写一个 `?`；或者只写大小，去掉 `:`";
    drawing_by_characters() "the drawing was read with one character a cell", "图形是按一个字符一格读取的";
    marks_of_drawing()
        "write a number, a name or `?` for each cell, with spaces between",
        "每格请写一个数、一个名字或 `?`，中间用空格隔开";
    write_blank() "write `?` for an empty cell", "空格请写 `?`";
    ring_read_clockwise()
        "the ring was read clockwise, from the first cell of its top row",
        "圆环是从最上面一行的第一格起，按顺时针读取的";
    cells_in_written_order(name)
        "the {name}'s cells were taken in the order written, row after row",
        "{name}的格子是按书写顺序逐行读取的";
    write_blanks_and_holes()
        "write `?` for an empty cell and `-` for a hole, with spaces between",
        "空格请写 `?`，空缺请写 `-`，中间用空格隔开";
    row_lengths(lengths, more) "its rows hold {lengths}{more} cells", "它的各行依次有 {lengths}{more} 格";
    wrong_drawn_row(found, name, wanted)
        "this row has {found}, but the {name} needs {wanted}",
        "这一行有 {found}，但{name}需要 {wanted} 格";
    wrong_drawn_height(found, name, wanted)
        "the drawing has {found}, but the {name} has {wanted}",
        "画出的图形有 {found}，但{name}有 {wanted} 行";
    given_not_in_pool(value)
        "{value} is not in the pool, so there is no solution",
        "{value} 不在可用的数之中，所以无解";
    drawn_zero_is_given()
        "0 is in the pool, so a drawn 0 is a given and not a blank",
        "0 是可用的数，所以图中的 0 是已知数，而不是空格";
    figure_needed(user)
        "`{user}` needs a figure, and this puzzle has none",
        "`{user}` 需要图形，而这道题没有";
    add_grid() "add one, such as `grid 4`", "请加一个，如 `grid 4`";
    box_height() "a box's height", "宫的高";
    box_width() "a box's width", "宫的宽";
    board_takes_one_index(shape)
        "a {shape} has no `rows`, so `board` takes one index",
        "{shape}没有 `rows`，所以 `board` 只能带一个下标";
    one_index_syntax() "write it like `board[5]`", "请写成 `board[5]` 这样";
    hole_is_there() "a hole is there", "那里是空缺";
    rows_start_at_one() "rows and columns start at 1", "行和列都从 1 数起";
    no_such_cell(row, column)
        "there is no cell at row {row}, column {column}",
        "第 {row} 行第 {column} 列没有格子";
    shorten_loop(hint)
        "{hint}; in a loop, shorten the range or add an `if`",
        "{hint}；在循环里请缩小范围，或加一个 `if`";
    motion_without_figure()
        "rotation and reflection move a figure, and this puzzle has none",
        "旋转和翻转是对图形而言的，而这道题没有图形";
    name_cycles()
        "name the exchanges as cycles of cells, as in `up to (a b c), (b c)`",
        "请用格子的轮换写出各种交换，如 `up to (a b c), (b c)`";
    exchange_needs_grid(word) "`up to {word}` needs a grid", "`up to {word}` 只能用于方格";
    add_grid_or_cycles()
        "write a `grid`, or name the exchanges as cycles of cells, as in `up to (a b c), (b c)`",
        "请写一个 `grid`，或用格子的轮换写出各种交换，如 `up to (a b c), (b c)`";
    values_without_pool()
        "`up to values` exchanges the numbers of the pool, and no cell draws from it",
        "`up to values` 交换的是可用的数，而没有格子从中取数";
    declare_cells_of_pool()
        "write `numbers 1..3 repeat` and `cells a, b` in place of `free a, b in 1..3`",
        "请把 `free a, b in 1..3` 改写成 `numbers 1..3 repeat` 和 `cells a, b`";
    values_with_numerals()
        "`up to values` cannot exchange the digits within `numerals`",
        "`up to values` 不能交换 `numerals` 里的数字";
    spell_numerals_out() "write the numbers as words, such as `ABC`", "请把这些数写成 `ABC` 这样的多位数";
    cycle_leaves_pool()
        "with `up to values`, a cell of the pool cannot change places with one that is free",
        "有 `up to values` 时，从可用的数中取数的格子不能和自由的格子互换";
    keep_cycles_apart()
        "keep the two kinds of cell in separate cycles",
        "请把这两种格子写在不同的轮换里";
    trivial_symmetry()
        "nothing that `up to` names moves the cells onto each other, so each solution is its own class",
        "`up to` 所写的变换都不会使格子互换，所以每个解自成一类";
    not_a_cell_in_cycle() "a cycle holds single cells, and this is not one", "轮换里只能写单个格子，而这不是";
    cycle_syntax()
        "write letters, names or `board[3]` with spaces between, as in `(A D)(B E)`",
        "请写字母、名字或 `board[3]`，中间用空格隔开，如 `(A D)(B E)`";
    cell_twice_in_exchange() "this cell stands twice in one exchange", "这个格子在同一个交换里出现了两次";
    separate_exchanges()
        "put commas between exchanges, as in `up to (a b), (b c)`",
        "几个交换之间请加逗号，如 `up to (a b), (b c)`";
    nothing_marked(list) "the figure has nothing in `{list}`", "这个图形的 `{list}` 里什么也没有";
    marks_of_own_figure()
        "write a name, a number or `?` for each cell, with spaces or strokes (`- | / \\`) between them",
        "每个格子请写一个名字、一个数或 `?`，中间用空格或线条（`- | / \\`）隔开";
    curves_need_own_figure(list) "`{list}` marks the cells of a figure of your own", "`{list}` 用来标出自己画的图形中的格子";
    draw_own_figure()
        "write `figure:`, and under it indented lines with a name for each cell",
        "请写 `figure:`，再在下面缩进的几行里给每个格子写一个名字";
    not_a_cell_of_figure(typed) "{typed} is not one cell of the figure", "{typed} 不是图形中的某一个格子";
    name_cells_of_curve()
        "write the cells' names with spaces between; `board[3]` is the third cell, and a given may stand for its cell",
        "请写格子的名字，中间留空格；`board[3]` 是第三个格子，已知数也可以代表它所在的格子";
    cell_twice_on_curve(typed, curve) "{typed} stands twice in one {curve}", "{typed} 在同一个{curve}里出现了两次";
    name_each_cell_once()
        "name each cell once; `circles` closes a curve by itself",
        "每个格子只写一次；`circles` 会自己把曲线连回起点";
    curve_too_short(curve) "this {curve} has too few cells", "这个{curve}的格子太少";
    figure_is_fixed()
        "only a grid or a figure of your own can gain and lose cells",
        "只有方格图和自己画的图形可以增减格子";
    cell_outside_figure() "one of those cells is not in the figure", "其中有格子不在图形里";
    choose_cells_of_figure() "choose only cells of the figure", "请只选图形里的格子";
    no_cell_would_be_left() "the figure would have no cell left", "这样图形里就一个格子也不剩了";
    add_cell_first() "keep at least one", "请至少留下一个";
    no_room_for_cell() "there is no room for a cell there", "那里放不下一个格子";
    choose_hole() "choose a hole of the grid", "请选方格图里的一处空缺";
    choose_empty_spot() "choose a spot that is further from the other cells", "请选一个离其他格子远一点的位置";
    hole_holds_clue() "this hole holds a clue's label", "这处空缺里标着线索的数";
    still_named(name, line) "the rule or clue on line {line} needs {name} as it is", "第 {line} 行的规则或线索要用到 {name}";
    change_that_first() "change or remove that first", "请先修改或删去它";
    edit_would_break_rules(cause) "the rules would then have a mistake: {cause}", "这样改会使规则出错：{cause}";
    change_rules_first() "change the rules first", "请先修改规则";
    drawing_cannot_be_changed() "the drawing cannot show this change, as it is typed", "按图形现在的写法，做不了这个改动";
    space_the_marks() "write a mark for each cell, with spaces between them", "请给每一格写一个记号，并用空格隔开";
    no_such_curve() "the figure has no such line, circle or area", "图形里没有这条线、这个圆或这个区域";
    own_figure_has_no_motions()
        "a figure of your own has no `rotation` or `reflection`",
        "自己画的图形没有 `rotation` 和 `reflection`";
    use_up_to_symmetry()
        "write `up to symmetry` for every exchange that keeps the figure, or name cycles such as `(a b c)`",
        "请写 `up to symmetry` 表示保持图形不变的所有交换，或写出 `(a b c)` 这样的轮换";
}
