//! Files of givens.

messages! {
    more_values() "more", "更多";
    one_mark_a_cell()
        "write one number or `?` for each cell, and start each puzzle on a new line",
        "每格请写一个数或 `?`，每道题另起一行";
    givens_by_characters() "the digits were read with one character a cell", "这些数字是按一个字符一格读取的";
    wrong_character_count(characters, cells)
        "this has {characters} characters, but the puzzle has {cells}",
        "这里有 {characters} 个字符，但题目有 {cells}";
    one_character_a_cell()
        "write one character for each cell, with `.` for a blank, or put spaces between the cells",
        "每格请写一个字符，空格写 `.`；或者用空格把各格隔开";
    figure_has_cell_here() "the figure has a cell here", "图形在这里有一个格子";
    puzzle_has_no_holes() "this puzzle has none", "这道题没有空缺";
    misplaced_hole(figure) "`-` marks a hole, but {figure}", "`-` 表示空缺，但{figure}";
    blank_syntax() "write `?` or `.` for a blank", "空格请写 `?` 或 `.`";
    no_cells_for_givens() "this grid has no cells to give values to", "这个方格图没有可以填数的格子";
    given_out_of_range()
        "a given is not among the values that its cell can take, so that puzzle has no solution",
        "有一个已知数不是它那一格可以填的数，所以那道题无解";
    zero_is_given()
        "0 is among the puzzle's numbers, so a 0 is a given and not a blank",
        "0 是这道题可用的数，所以 0 是已知数，而不是空格";
    no_givens(cells)
        "there are no givens here for the puzzle's {cells}",
        "题目有 {cells}，但这里没有任何已知数";
    wrong_given_count(line, found, cells)
        "the givens from line {line} have {found}, but the puzzle has {cells}",
        "从第 {line} 行起的已知数有 {found}，但题目有 {cells}";
    bad_given(mark) "{mark} is neither a whole number nor a blank", "{mark} 既不是整数，也不是空格";
    given_syntax() "write a number in plain digits, or `?` for a blank", "数请用阿拉伯数字写，空格请写 `?`";
    text_skipped() "text that is not part of a board was skipped", "不属于盘面的文字已被跳过";
    text_among_givens() "this line is text, but givens are expected here", "这一行是文字，但这里应当是已知数";
    mark_cells_or_comment()
        "write a number or `?` for each cell; start a comment or a heading with `#`",
        "每格请写一个数或 `?`；注释和标题请以 `#` 开头";
    zero_bytes() "this is not plain text: it holds zero bytes", "这不是纯文本：其中含有零字节";
    name_utf16() "save a workbook as CSV, in UTF-8", "工作簿请另存为 UTF-8 编码的 CSV";
    empty_rows_skipped()
        "empty rows outside a board were skipped; write `?` in an empty row that is part of one",
        "盘面之外的空行已被跳过；属于盘面的空行里请写一个 `?`";
    boards_evenly_spaced()
        "the boards were taken to be evenly spaced, with an empty row inside one as blanks",
        "各盘面被当作等距排列，盘面内的空行当作一行空格";
    unclear_empty_rows(height)
        "there are empty rows around these givens, and it is unclear which are among the board's {height}",
        "这些已知数的上下有空行，无法确定哪些属于盘面的 {height}";
    mark_empty_rows()
        "write `?` in one cell of each empty row that is part of the board",
        "请在属于盘面的每个空行里任选一格写上 `?`";
    board_too_short(rows, height)
        "the board that starts here has {rows}, but needs {height}",
        "从这里开始的盘面只有 {rows}，但需要 {height}";
    mark_rows_without_givens()
        "write `?` in one cell of each row that has no givens",
        "请在每个没有已知数的行里任选一格写上 `?`";
    tall_boxes()
        "the lines between two borders were read as one row of tall boxes",
        "两条横线之间的几行被当作一行较高的方框";
    wrong_row_length(found, wanted)
        "this row has {found}, but the board's has {wanted}",
        "这一行有 {found}，但盘面的一行有 {wanted} 个";
    one_place_a_cell()
        "give each cell one place, and leave it empty or write `?` for a blank",
        "每格请占一个位置，空格留空或写 `?`";
    short_row_padded() "a short row was filled up with blanks at its end", "较短的一行已在末尾用空格补齐";
    given_in_hole() "the figure has a hole here", "图形在这里是空缺";
    leave_hole_empty() "leave this place empty, or write `-`", "请把这个位置留空，或写 `-`";
    board_in_first_column()
        "the rows are wider than the board, which was taken to start in the first column",
        "各行比盘面宽，盘面被当作从第一列开始";
    unclear_empty_columns(width)
        "there are empty columns around these givens, and it is unclear which are among the board's {width}",
        "这些已知数的左右有空列，无法确定哪些属于盘面的 {width} 列";
    mark_outer_columns()
        "write `?` in the board's first and last columns",
        "请在盘面的第一列和最后一列写上 `?`";
    in_the_givens(note) "in the givens, {note}", "在已知数中，{note}";
    givens_for_several(count)
        "these givens are for {count} puzzles, not one",
        "这些已知数属于 {count} 道题，而不是一道";
    one_board_at_a_time() "give one board at a time", "请一次只给一个盘面";
    wrong_value_count(cells, found)
        "expected {cells} values or blanks, one for each cell, but found {found}",
        "每格要有一个数或空格，共需 {cells} 个，但给了 {found} 个";
    givens_unreadable(error) "cannot read the givens: {error}", "无法读取已知数：{error}";
    letters_as_numbers()
        "letters were read as numbers: A is 10, B is 11, and so on",
        "字母被当作数：A 是 10，B 是 11，依此类推";
    letters_stand_for()
        "letters stand for the numbers from 10 up, so A is 10; write `?` or `.` for a blank",
        "字母代表 10 及以上的数，A 是 10；空格请写 `?` 或 `.`";
    footer_skipped() "the text under the last puzzle was skipped", "最后一道题下面的文字已被跳过";
    fewer_puzzles_than_stated(stated, found)
        "this announces {stated}, but the file holds {found}",
        "这里写明有 {stated}，但文件里有 {found} 道";
    more_puzzles_than_stated(stated, line)
        "this announces {stated}, but another starts on line {line}",
        "这里写明有 {stated}，但从第 {line} 行起还有一道";
    correct_number_of_puzzles()
        "a number alone on the first line counts the puzzles; correct it, or remove it",
        "第一行单独的一个数表示题目的道数；请改正它，或删掉它";
    column_skipped(name)
        "the column {name} names no cell, and was skipped",
        "{name} 这一列不是格子的名字，已被跳过";
    unknown_column(name)
        "the header names cells, but {name} is none of them",
        "表头写的是格子的名字，但 {name} 不是";
    repeated_column(name) "the header names {name} twice", "表头里 {name} 出现了两次";
    name_each_column(name)
        "give each column the name of a different cell, such as {name}",
        "请给每一列写上不同格子的名字，如 {name}";
    row_does_not_fit_header(found, wanted)
        "this row has {found}, but the header has {wanted}",
        "这一行有 {found}，但表头有 {wanted} 个";
    other_fields_skipped()
        "the field that is one board long was read as the puzzle, and the rest of each line was skipped",
        "长度恰为一个盘面的那一栏被当作题目，每行的其余内容已被跳过";
    unclear_puzzle_field() "it is unclear which field of this line is the puzzle", "无法确定这一行里哪一栏是题目";
    one_open_board_a_line()
        "give each line one board with blanks; its solution may stand beside it",
        "每行请写一个带空格的盘面；旁边可以写它的解";
    numbering_skipped() "this row only numbers the columns, and was skipped", "这一行只是各列的编号，已被跳过";
    numbering_read_as_givens()
        "this row was read as givens; if it only numbers the columns, start it with `#`",
        "这一行被当作已知数；如果它只是各列的编号，请以 `#` 开头";
    row_numbers_skipped()
        "the first column only numbers the rows, and was skipped",
        "第一列只是各行的编号，已被跳过";
    unclear_first_column()
        "it is unclear whether the first column holds givens, or only numbers the rows",
        "无法确定第一列是已知数，还是各行的编号";
    drop_numbers_or_separators()
        "remove the rows' numbers, or else the separator at the end of each row",
        "请删掉各行的编号，或者删掉每行末尾的分隔符";
    columns_out_of_order()
        "these labels name no cells, and are not in their usual order",
        "这些列名不是格子的名字，也没有按通常的顺序排列";
    columns_do_not_fit(columns, cells)
        "these {columns} labels do not name the puzzle's {cells}, so it is unclear which column is which",
        "这 {columns} 个列名不是题目的 {cells}的名字，无法确定哪一列是哪一格";
    order_or_name_columns()
        "label each column with its cell's name, or keep one column for each cell, in cell order",
        "请给每一列写上它的格子的名字，或者按格子的顺序每格保留一列";
}
