//! Shards, checkpoints and sweeps.

messages! {
    cannot_merge(name, cause) "cannot merge {name}: {cause}", "无法合并 {name}：{cause}";
    choose_up_to(most) "choose from 1 to {most}", "请在 1 到 {most} 之间选择";
    bad_shard_count(shards)
        "a count cannot be split into {shards} shards",
        "一次计数不能分成 {shards} 个分片";
    a_split() "split", "划分";
    a_shard() "shard", "分片";
    a_checkpoint() "checkpoint", "进度文件";
    stored_file_too_large(most, kind)
        "it is over {most} bytes long, which no {kind} is",
        "它超过了 {most} 字节，{kind}不会这么大";
    later_format(found, known)
        "it has version {found} of the format, and this release knows version {known}",
        "它的格式是第 {found} 版，而这个版本的 loshu 只认识第 {known} 版";
    missing_shard(number, shards)
        "shard {number} of {shards} is missing",
        "缺少第 {number} 个分片（共 {shards} 个）";
    missing_shards(numbers, shards)
        "shards {numbers} of {shards} are missing",
        "缺少分片 {numbers}（共 {shards} 个）";
    whole_classes() "classes", "类";

    not_a_regular_file() "it is not a regular file", "它不是普通文件";
    shard_may_be_miscounted(name)
        "{name} may lack solutions: the release that counted it lost some where a cell has over 128 values",
        "{name} 可能漏掉了一些解：算出它的那个版本在格子的取值超过 128 个时会漏解";
    count_shards_again(file, number, shards)
        "count it again with `loshu count --split {file} --shard {number}/{shards}`, and likewise the other shards of that release",
        "请用 `loshu count --split {file} --shard {number}/{shards}` 重新计数，那个版本算出的其他分片也一样";
    checkpoint_reset(path)
        "the release that saved {path} could lose solutions where a cell has over 128 values, so the count starts again",
        "保存 {path} 的那个版本在格子的取值超过 128 个时会漏解，所以要从头计数";
    stored_puzzle_revised(how) "an earlier release made it, and {how}", "它是较早的版本生成的，而{how}";
    reads_otherwise() "this one may read its puzzle differently", "现在的版本对其中题目的理解可能不同";
    no_longer_reads(cause) "this one refuses its puzzle: {cause}", "现在的版本不接受其中的题目：{cause}";
    count_from_the_start()
        "check that the puzzle says what you mean, and count all of it again, without any file of that release",
        "请确认题目写的正是你的本意，然后全部重新计数，不要再用那个版本留下的任何文件";
    checkpoint_revised(path, copy)
        "the release that saved {path} may have read its puzzle differently, so the count starts again; the old file is kept as {copy}",
        "保存 {path} 的那个版本对题目的理解可能不同，所以要从头计数；旧文件已另存为 {copy}";
    tables_set_aside(path, new_path)
        "{path} is damaged or holds something else, so it is now {new_path}, and any work that it held is done again",
        "{path} 已损坏或存的是别的内容，已改名为 {new_path}，其中保存的那部分要重新计算";
    tables_of_another_release(path)
        "another release saved {path}, so the work that its tables held is done again",
        "{path} 是另一个版本保存的，其中的表所保存的那部分要重新计算";
    work_is_in_exchange()
        "hint: the exchange holds the progress, and the same command goes on from there",
        "提示：进度保存在交换文件夹里，再运行同一条命令即可继续";
    not_a_tables_file(path)
        "its tables go in {path}, which holds something else",
        "它的表要存到 {path}，但那里已有别的内容";
    tables_are_damaged(path)
        "{path} is damaged, so the work that its tables held is done again",
        "{path} 已损坏，其中的表所保存的那部分要重新计算";
    nothing_is_saved()
        "hint: no part of the count was finished, so the same command starts it again",
        "提示：计数还没有完成任何部分，再运行同一条命令会从头开始";
    empty_file_skipped(name) "{name} is empty", "{name} 是空的";
    work_is_saved()
        "hint: the finished work is saved, and the same command resumes",
        "提示：已完成的部分已经保存，再运行同一条命令即可继续";
    try_estimate()
        "hint: `loshu estimate` gives a rough count, and how long the exact one would take",
        "提示：`loshu estimate` 可以给出大致的个数，以及精确计数所需的时间";
    checkpoint_in_use() "the checkpoint is in use", "这个进度文件正在使用中";
    resume_in_one_place() "resume it in one place at a time", "同一时间只能在一处继续";
    units_cannot_be_counted() "the units of this split cannot be counted", "无法对这个划分的各单元计数";
    use_same_release() "use the release and the settings that made it", "请使用生成它的版本和设置";
    progress_does_not_fit() "its progress does not fit its split", "它的进度与它的划分不符";
    what_a_shard_is()
        "a shard is what `loshu count --shard K/N` prints when it has finished",
        "分片是 `loshu count --shard K/N` 完成时输出的内容";
    name_new_checkpoint()
        "to start a checkpoint, name a file that does not exist",
        "要新建进度文件，请指定一个还不存在的文件";
    several_in_file(kind) "it holds more than one {kind}", "其中有不止一个{kind}";
    keep_one_to_a_file() "keep one to a file", "每个文件请只放一个";
    file_is_empty() "it is empty", "它是空的";
    file_is_cut_short() "it is cut short", "它被截断了";
    not_a_stored_file(kind) "it is no loshu {kind}", "它不是 loshu 的{kind}";
    wrong_kind_of_file(found, wanted) "it is a {found}, not a {wanted}", "它是{found}，而不是{wanted}";
    use_later_release() "use a later release of loshu", "请使用更新版本的 loshu";
    no_valid_version() "it has no valid version", "它没有有效的版本号";
    wrong_checksum() "its checksum does not match its contents", "它的校验和与内容不符";
    repeated_shard(number, shards, earlier, name)
        "shard {number} of {shards} is repeated: it is in {earlier} and in {name}",
        "第 {number} 个分片（共 {shards} 个）重复了：{earlier} 和 {name} 里都有";
    give_each_shard_once() "give each shard once", "每个分片请只给一次";
    no_shards() "there are no shards to merge", "没有可以合并的分片";
    give_all_shards() "give all the shards of one count", "请给出同一次计数的全部分片";
    count_missing_shard(first, next, shards)
        "count it with `loshu count --split {first} --shard {next}/{shards}`",
        "请用 `loshu count --split {first} --shard {next}/{shards}` 计数";
    shards_do_not_add_up()
        "the shards do not add up to a whole number, so one of them is wrong",
        "各分片之和不是整数，所以其中有一个是错的";
    count_again() "count each again, and compare", "请把每个分片重新计数，再作比较";
    shard_of_another_puzzle(name, first)
        "{name} is a shard of another puzzle than {first}",
        "{name} 与 {first} 不是同一道题的分片";
    puzzles_must_be_same()
        "the rules, the constants and the givens must all be the same",
        "规则、常数和已知数必须完全相同";
    other_number_of_shards(found, wanted)
        "it is one of {found} shards, not of {wanted}",
        "它是 {found} 个分片之一，而不是 {wanted} 个之一";
    only_one_is_raw() "only one of them was counted with --raw", "其中只有一个是用 --raw 计数的";
    another_release_made_it() "another release may have made it", "它可能是另一个版本生成的";
    shard_of_another_split(name, first, difference)
        "{name} is a shard of another split than {first}: {difference}",
        "{name} 与 {first} 不是同一个划分的分片：{difference}";
    count_fitting_shard(first, shards)
        "`loshu count --split {first} --shard K/{shards}` counts a shard that fits",
        "`loshu count --split {first} --shard K/{shards}` 算出的分片可以合并";
    and_more_shards(named, more) "{named} and {more} more", "{named} 以及另外 {more} 个";
    damaged_file(detail) "it is damaged: {detail}", "它已损坏：{detail}";
    restore_or_recount()
        "restore it from a copy, or remove it and count again",
        "请从备份恢复，或删掉它重新计数";
    cannot_be_stored() "this puzzle cannot be stored in a file", "这道题无法存入文件";
    count_in_one_piece() "count it in one piece", "请一次算完";
    stored_puzzle_unreadable(cause) "its puzzle cannot be read: {cause}", "其中的题目无法读取：{cause}";
    given_for_missing_cell()
        "it has a given for a cell that does not exist",
        "其中有一个已知数对应的格子并不存在";
    givens_no_longer_fit()
        "the givens do not fit, since the cells have changed",
        "格子已经变了，已知数不再适用";
    state_givens_as_rules() "state them as rules", "请把它们写成规则";
    result_does_not_fit() "its result does not fit its split", "它的结果与它的划分不符";
    belongs_to_another_puzzle() "it belongs to another puzzle", "它属于另一道题";
    single_solutions() "single solutions", "单个的解";
    counts_other_things(own, other) "it counts {own}, not {other}", "它数的是{own}，而不是{other}";
    raw_throughout() "a count is raw throughout, or not at all", "一次计数要么全程用 --raw，要么完全不用";
    units_do_not_fit() "its units do not fit its puzzle", "它的单元与它的题目不符";
    no_such_shard(number, shards)
        "there is no shard {number} of {shards}",
        "共 {shards} 个分片，没有第 {number} 个";
    numbered_up_to(shards) "they are numbered from 1 to {shards}", "它们的编号是 1 到 {shards}";
    give_each_count_a_file() "give each count a file of its own", "每次计数请各用一个文件";
    belongs_to_another_shard(place, wanted)
        "it belongs to {place}, not to {wanted}",
        "它属于{place}，而不是{wanted}";
    belongs_to_another_split() "it belongs to another puzzle or split", "它属于另一道题或另一个划分";
    cannot_use_checkpoint(path) "cannot use {path} as the checkpoint", "无法把 {path} 用作进度文件";
    cannot_save(path, error) "cannot save {path}: {error}", "无法保存 {path}：{error}";
    resume_from_last_save()
        "the same command resumes from the last save",
        "再运行同一条命令，会从上次保存处继续";
    checkpoint_not_saved(error)
        "cannot save the checkpoint, which keeps its earlier state: {error}",
        "无法保存进度文件，它仍保持原先的内容：{error}";
    in_use_by_another_count() "it is in use by another count", "另一个计数正在使用它";
    wait_or_stop() "wait for that one, or stop it", "请等那个计数结束，或停止它";
    name_writable_file() "name a file in a folder that you can write to", "请指定一个位于可写文件夹中的文件";
    cannot_exchange(path, error) "cannot exchange through {path}: {error}", "无法通过 {path} 交换数据：{error}";
    name_shared_folder()
        "name a folder that every shard can write to, with room to spare",
        "请指定一个每个分片都能写入、且空间充足的文件夹";
    exchange_is_damaged(path) "a file in the exchange {path} is damaged", "交换文件夹 {path} 中有文件已损坏";
    exchange_lacks_file(path) "a file is missing from the exchange {path}", "交换文件夹 {path} 中缺少文件";
    remove_exchange() "stop the shards, remove that folder, and start them again", "请停止各分片，删掉该文件夹，再重新开始";
    at_least_with_hint(known, hint) "at least {known}\n{hint}", "至少 {known}\n{hint}";
    option_for_one_puzzle(option)
        "{option} is for one puzzle, but the givens hold several",
        "{option} 只适用于一道题，但已知数里有好几道";
    one_puzzle_a_file()
        "put each puzzle's givens in a file of its own",
        "请把每道题的已知数单独放在一个文件里";
    a_whole_count() "a whole count", "一次完整的计数";
    shard_of(number, shards) "shard {number} of {shards}", "第 {number} 个分片（共 {shards} 个）";
    shard_syntax()
        "write the shard's number and how many there are, such as 3/64",
        "请写出分片的编号和总数，如 3/64";
    shard_count_range(most) "there may be from 1 to {most} shards", "分片数可以是 1 到 {most}";
    shard_number_range(shards) "the shards are numbered from 1 to {shards}", "分片的编号是 1 到 {shards}";
    shard_is_json() "a shard is always printed as JSON", "分片总是以 JSON 输出";
    give_format_to_merge() "give --format to `loshu merge`", "请把 --format 交给 `loshu merge`";
    option_changes_split(name)
        "--{name} cannot change the puzzle that --split records",
        "--{name} 不能改变 --split 所记录的题目";
    leave_out_or_name_puzzle() "leave it out, or name the puzzle too", "请去掉它，或同时给出题目";
    cannot_take_split(path) "cannot take the split from {path}", "无法从 {path} 取得划分";
    split_of_other_size(path, found, wanted)
        "{path} is of a split into {found} shards, not {wanted}",
        "{path} 属于分成 {found} 个分片的划分，而不是 {wanted} 个";
    write_shard_of(shards) "write --shard K/{shards}", "请写 --shard K/{shards}";
    try_checkpoint()
        "hint: with --checkpoint FILE, a shard keeps its finished work",
        "提示：加上 --checkpoint 文件名，分片就能保留已完成的部分";
    shard_unfinished(number, shards, hint)
        "shard {number} of {shards} is not finished\n{hint}",
        "第 {number} 个分片（共 {shards} 个）还没有完成\n{hint}";
    count_not_begun() "the count had not begun", "计数还没有开始";
    sweep_syntax()
        "write a constant and a range of whole numbers, such as n=1..12",
        "请写一个常数和一个整数范围，如 n=1..12";
    lesser_first() "put the lesser number first", "请把较小的数写在前面";
    set_and_sweep(name)
        "both --set and --sweep give `{name}` a value",
        "--set 和 --sweep 都给 `{name}` 指定了值";
    leave_out_set() "leave out the --set", "请去掉 --set";
    sweep_cannot_go_on(place) "the sweep cannot go on at {place}", "到 {place} 时无法继续";
    at_sweep_value(place, known) "at {place}: {known}", "在 {place} 时：{known}";
    too_many_sweeps() "`--sweep` is given more than twice", "`--sweep` 出现了两次以上";
    set_other_constants()
        "a table has two constants; give the others with --set",
        "一张表只有两个常数；其余的请用 --set 指定";
    swept_twice(name) "both sweeps are of `{name}`", "两个 --sweep 都是针对 `{name}` 的";
    antidiagonals_need_table() "--antidiagonals needs a table", "--antidiagonals 只能用于表";
    sweep_two_constants()
        "sweep two constants, as in --sweep n=1..9 --sweep k=1..9",
        "请对两个常数使用 --sweep，如 --sweep n=1..9 --sweep k=1..9";
    endless_first_row(name)
        "`{name}` has no last value, so the table's first row would never end",
        "`{name}` 没有最后一个值，所以表的第一行永远不会结束";
    end_inner_sweep()
        "give it one, or add --antidiagonals",
        "请给它一个最后的值，或加上 --antidiagonals";
    b_file_has_one_format()
        "--antidiagonals prints a b-file, which is neither JSON nor CSV",
        "--antidiagonals 输出的是 b-file，既不是 JSON 也不是 CSV";
    leave_out_format() "leave out the --format", "请去掉 --format";
    count_not_known() "its count is not known", "它的个数还不知道";
}
