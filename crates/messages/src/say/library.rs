//! What the library and Python refuse, and why a question went unanswered.

messages! {
    values_are_no_solution() "these values are no solution of the puzzle", "这些数不是这道题的解";
    solve_again() "solve it again", "请重新求解";
    bad_seconds(name, seconds) "{name} cannot be {seconds}", "{name} 不能是 {seconds}";
    give_seconds() "give a number of seconds, such as 30 or 0.5", "请给出秒数，如 30 或 0.5";
    bad_threads(threads) "threads cannot be {threads}", "threads 不能是 {threads}";
    unknown_language(language) "there is no language called `{language}`", "没有名为 `{language}` 的语言";
    unknown_choice(sort, name) "there is no {sort} called `{name}`", "没有名为 `{name}` 的 {sort}";
    choose_from(names) "choose from {names}", "请从 {names} 中选择";
    not_an_integer(text) "`{text}` is not a whole number", "`{text}` 不是整数";
    stopped_before_puzzle() "stopped before the next puzzle was made", "下一道题还没有出好就停止了";
    puzzle_has_no_solution() "the puzzle has no solution", "这道题无解";
    no_more_puzzles() "there are no more such puzzles", "再没有这样的题了";
    no_more_puzzles_found() "no more such puzzles could be found", "找不到更多这样的题";
    negative_count(count) "count cannot be {count}", "count 不能是 {count}";
    give_zero_or_more() "give 0 or more", "请给出 0 或更大的数";
    too_many_values(most) "the cells can take over {most} values", "各格可取的值超过 {most} 个";
    givens_mix_rows_and_cells() "the givens mix rows with single cells", "已知数里混有整行和单个的格子";
    bad_given_value(value)
        "the given {value} is neither a whole number nor a blank",
        "已知数 {value} 既不是整数，也不是空格";
    shape_of_givens()
        "give a list of rows or one flat list, with None for a blank",
        "请给出由各行组成的列表，或一个不分行的列表，空格用 None";
    folder_holds_other_split(folder, found, wanted)
        "{folder} holds part of a count in {found} shards, not {wanted}",
        "{folder} 里是分成 {found} 个分片的计数，而不是 {wanted} 个";
    leave_out_shards() "leave out `shards`, or name another folder", "请去掉 `shards`，或换一个文件夹";
    list_is_incomplete() "the list is incomplete", "列出的解并不完整";
    some_were_made(made, count) "{made} of {count} were made", "要 {count} 个，得到了 {made} 个";
    stopped_before_sample() "stopped before a solution was drawn", "还没有抽到解就停止了";
    samples_out_of_reach()
        "uniform samples of this puzzle are out of reach",
        "这道题无法在合理的时间内均匀抽样";
    stopped_for_memory()
        "the search was stopped, because the system refused more memory",
        "系统拒绝分配更多内存，搜索已停止";
    stopped_before_answer() "stopped before the answer was known", "还没有得到答案就停止了";
    sum_is_undefined() "the expression is undefined on some solution, so it has no sum", "这个表达式在有些解上没有定义，所以无法求和";
    guard_the_sum()
        "say what it is there, as in `if b = 0 then 0 else a/b`, or add a rule that leaves those solutions out",
        "请说明它在那些解上的值，如 `if b = 0 then 0 else a/b`，或加一条规则排除那些解";
}
