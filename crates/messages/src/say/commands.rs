//! The command: its arguments, its progress and how it ends.

messages! {
    language_syntax() "write en for English or zh for Chinese", "英文请写 en，中文请写 zh";
    at_least_one_solution(solution)
        "at least 1 solution, and there may be more\n{solution}",
        "至少有 1 个解，也可能更多\n{solution}";
    nothing_found_yet()
        "at least 0 solutions: the search had found nothing yet",
        "至少 0 个解：搜索还没有任何发现";
    estimate_so_far(estimate)
        "the estimate so far, with its 99% interval, is {estimate}",
        "目前的估计值及其 99% 置信区间是 {estimate}";
    estimate_is_exact()
        "the count finished in that time, so this is exact",
        "计数在这段时间内完成了，所以这是精确值";
    exact_count_would_take(time)
        "an exact count would take about {time} on one core",
        "用一个核心精确计数大约需要 {time}";
    exact_count_too_long()
        "an exact count would take too long to put a figure on",
        "精确计数所需的时间长得无法估计";
    no_such_example(name) "there is no built-in puzzle called `{name}`", "没有名为 `{name}` 的内置题目";
    explanation_unfinished() "the explanation is not finished", "讲解还没有完成";
    hint_of_several()
        "this puzzle has several solutions; run without --hint to see where they differ",
        "这道题不止一个解；去掉 --hint 可以看到它们的不同之处";
    nothing_to_generate_from()
        "there is no solution to make a puzzle from; `loshu explain` shows why",
        "没有解，无法出题；`loshu explain` 会说明原因";
    no_such_puzzle(kind, hint)
        "there is no {kind} with a blank and exactly one solution{hint}",
        "不存在既有空格又恰有一个解的{kind}{hint}";
    rules_allow_only(some, count)
        "these rules allow only {some}, not {count}",
        "这些规则只能出 {some}，出不了 {count} 道";
    could_not_find_puzzle(kind, hint)
        "could not find any {kind} with exactly one solution{hint}",
        "找不到恰有一个解的{kind}{hint}";
    could_find_only(some, count) "could find only {some}, not {count}", "只找到 {some}，不足 {count} 道";
    list_incomplete(known) "at least {known}; the list is incomplete", "至少 {known}；列出的并不完整";
    no_solution() "there is no solution", "无解";
    givens_only_in_picture() "`read` shows givens only in a picture", "`read` 只在图片里显示已知数";
    add_svg_format() "add --format svg", "请加上 --format svg";
    not_uniform()
        "these solutions are random but not uniform: some are likelier than others",
        "这些解是随机的，但不均匀：有些比别的更容易出现";
    samples_drawn(drawn, count)
        "{drawn} of {count} solutions were drawn",
        "要抽 {count} 个解，已抽到 {drawn} 个";
    time_on_one_core(time) "about {time} on one core", "用一个核心大约 {time}";
    too_long_to_tell() "too long to put a figure on", "长得无法估计的时间";
    uniform_out_of_reach(time)
        "uniform samples of this puzzle are out of reach: one would take {time}\nhint: --not-uniform gives random solutions that are not uniform; --patience SECONDS waits longer",
        "这道题无法均匀抽样：抽一个需要{time}\n提示：--not-uniform 给出不均匀的随机解；--patience 秒数 可以多等一些时间";
    no_solution_yet() "no solution was found yet, though there may be one", "还没有找到解，但可能有解";
    best_so_far(value, best)
        "the best so far is {value}, which is not proved to be the best\n{best}",
        "目前最好的是 {value}，尚未证明它最优\n{best}";
    trace_takes_one_puzzle()
        "`trace` takes one puzzle, but the givens hold several",
        "`trace` 只接受一道题，但已知数里有好几道";
    keep_one_puzzle() "keep one of them", "请只留其中一道";
    way_not_measured(way, so_far)
        "the way `{way}` was not measured{so_far}",
        "方式 `{way}` 还没有测完{so_far}";
    undefined_on_solutions(solutions)
        "the expression is undefined on {solutions}, not counted here",
        "表达式在 {solutions}上没有定义，未计入此处";
    values_so_far(known) "the cells take at least these values\n{known}", "各格至少可以取这些值\n{known}";
    stopped_at_puzzle(number, line, known)
        "at puzzle {number} (line {line}), with all before it answered: {known}",
        "在第 {number} 道题（第 {line} 行），此前各题都已解答：{known}";
    its_answer_not_known() "its answer is not known", "它的答案还不知道";
    assignment_syntax() "write a name and a value, such as n=5", "请写一个名字和一个值，如 n=5";
    seconds_syntax() "write a number of seconds, such as 30 or 0.5", "请写秒数，如 30 或 0.5";
    size_syntax() "write a size such as 500MB, 2GB or 1.5GiB", "请写容量，如 500MB、2GB 或 1.5GiB";
    memory_in_bytes(number)
        "--memory {number} is in bytes; for megabytes, write {number}MB",
        "--memory {number} 的单位是字节；要表示兆字节，请写 {number}MB";
    cannot_write_answer(error) "cannot write the answer: {error}", "无法写出答案：{error}";
    output_incomplete() "what was written is incomplete", "已写出的内容不完整";
    stopped(known) "stopped: {known}", "已停止：{known}";
    standard_input() "standard input", "标准输入";
    cannot_read(path, error) "cannot read {path}: {error}", "无法读取 {path}：{error}";
    argument_beside_text(argument)
        "`{argument}` is one argument too many, since -e gives the puzzle",
        "题目已由 -e 给出，`{argument}` 是多余的参数";
    quote_text() "put the whole text of -e in quotes", "请把 -e 的全部文本放在引号里";
    use_double_quotes()
        "put the text of -e in double quotes: cmd.exe does not know single ones",
        "请把 -e 的文本放在双引号里：cmd.exe 不认单引号";
    extra_argument(argument) "`{argument}` is one argument too many", "`{argument}` 是多余的参数";
    only_models_take_data()
        "only a .mzn model, named first, takes files of data; givens follow --givens",
        "只有写在最前面的 .mzn 模型才能带数据文件；已知数请写在 --givens 后面";
    no_puzzle_named() "no puzzle is named", "没有给出题目";
    name_a_puzzle()
        "give a file, - for standard input, -e 'TEXT', or a name from `loshu examples`",
        "请给出文件、表示标准输入的 -、-e '文本'，或 `loshu examples` 列出的名字";
    put_e_before_text()
        "to give the puzzle's own text, put -e before it",
        "要直接给出题目的文本，请在前面加上 -e";
    no_such_file_or_example(name)
        "there is no file or built-in puzzle called `{name}`",
        "没有名为 `{name}` 的文件或内置题目";
    see_examples() "`loshu examples` lists the built-in puzzles", "`loshu examples` 会列出内置的题目";
    both_from_standard_input()
        "the puzzle and the givens cannot both come from standard input",
        "题目和已知数不能都来自标准输入";
    put_one_in_file()
        "put one in a file, or give the puzzle with -e",
        "请把其中一个放进文件，或用 -e 给出题目";
    note(message) "note: {message}", "注意：{message}";
    time_left(time) "about {time} left", "大约还需 {time}";
    searching_for(time) "searching for {time}", "已搜索 {time}";
    cannot_start_thread(error) "cannot start a thread: {error}", "无法启动线程：{error}";
    raise_system_limits() "raise the limit on processes or memory", "请提高进程数或内存的上限";
    answer_not_known() "the answer is not known", "答案还不知道";
    statistics(methods, symmetries, nodes, seconds)
        "method: {methods}\nsymmetries: {symmetries}\nnodes: {nodes}\ntime: {seconds} s",
        "方法：{methods}\n对称：{symmetries}\n结点：{nodes}\n用时：{seconds} 秒";
    no_search_needed() "no search was needed", "不需要搜索";
    at_least(amount) "at least {amount}", "至少 {amount}";
    value_at_least(value, count) "  {value}: at least {count}", "  {value}：至少 {count}";
    and_more_values() "  and more", "  还有更多";
    undefined() "undefined", "无定义";
    puzzles_made(made, wanted) "{made} of {wanted} made", "要出 {wanted}，已出 {made} 道";
    any_puzzle() "puzzle", "题";
    puzzle_of_level(level) "{level} puzzle", "{level}难度的题";
    different_puzzles(count, kind) "{count} different {kind}s" or "1 {kind}", "{count} 道不同的{kind}";
    try_another_level() "; try another --level, or none", "；请换一个 --level，或者不指定";
    cannot_write_to(path, error) "cannot write to {path}: {error}", "无法写入 {path}：{error}";
    unknown_argument(argument)
        "`{argument}` is not an argument of this command",
        "这个命令没有参数 `{argument}`";
    unknown_command(name) "there is no command called `{name}`", "没有名为 `{name}` 的命令";
    bad_option_value(value, option) "`{value}` is no value for `{option}`", "`{option}` 的值不能是 `{value}`";
    option_needs_value(option) "`{option}` needs a value", "`{option}` 后面需要一个值";
    missing_argument(argument) "`{argument}` is missing", "缺少 `{argument}`";
    conflicting_arguments(argument, other)
        "`{argument}` cannot be used with `{other}`",
        "`{argument}` 不能与 `{other}` 同时使用";
    bad_arguments() "these arguments make no sense", "这些参数无法理解";
    see_help() "`--help` lists the arguments", "用 `--help` 可以查看各个参数";
    memory_refused()
        "hint: the system refused more memory; raise its limit, or use fewer threads or a lower --memory",
        "提示：系统拒绝分配更多内存；请提高内存上限，或者减少线程数、调低 --memory";
    values_exceed_memory()
        "hint: there are more values than fit in memory; --memory sets how much may be used",
        "提示：值太多，内存里放不下；可以用 --memory 设定可用的内存";
    least_whole_number(least) "write a whole number from {least} up", "请写一个不小于 {least} 的整数";
    sum_is_not_whole(sum) "the sum is {sum}, and `--mod` needs a whole number", "和是 {sum}，而 `--mod` 需要整数";
    leave_out_mod() "leave out `--mod`", "请去掉 `--mod`";
    option_repeated(option) "`{option}` is given more than once", "`{option}` 出现了不止一次";
    give_option_once() "give it once, with the value that you mean", "请只写一次，并给出想要的值";
    objective_ignored(command)
        "`{command}` ignores `maximize` and `minimize`, and goes by all solutions; `solve` finds the best",
        "`{command}` 不考虑 `maximize` 和 `minimize`，针对的是所有的解；最优解请用 `solve`";
    objective_needs_best(command)
        "`{command}` goes by all solutions; add `--best` for only those that `maximize` or `minimize` asks for",
        "`{command}` 针对的是所有的解；只要 `maximize` 或 `minimize` 所求的最优解，请加上 `--best`";
    best_without_objective()
        "`--best` needs an objective, and the puzzle has none", "`--best` 需要一个目标，而这道题没有";
    state_an_objective()
        "add `maximize` or `minimize` and a value, or leave out `--best`",
        "请加上 `maximize` 或 `minimize` 和一个值，或者去掉 `--best`";
    best_is_not_stored()
        "the best solutions alone cannot be counted in shards or with a checkpoint",
        "只数最优解时，不能分片，也不能使用检查点";
    state_the_best_value()
        "find the best value with `solve`, state it as a rule, and count all the solutions",
        "请先用 `solve` 求出最优值，把它写成一条规则，再数所有的解";
    modulus_is_not_positive(modulus) "there is no count modulo {modulus}", "不能按模 {modulus} 计数";
    classes_ignored(question)
        "`{question}` ignores `up to`, and goes by single solutions, not classes",
        "`{question}` 不考虑 `up to`，针对的是单个的解，而不是类";
    in_the_option(option, note) "in {option}, {note}", "在 {option} 中，{note}";
}
