//! The steps of an explanation.

messages! {
    that_is(short) ", that is, {short}", "，也就是{short}";
    balance_of_sum(opening, balance, shortened, legend)
        "{opening}{balance}{shortened}{legend}.",
        "{opening}{balance}{shortened}{legend}。";
    the_lines(count) "the {count} lines", "这{count}条线";
    the_sums(count) "the {count} sums", "这{count}个和";
    once() "once", "一次";
    twice() "twice", "两次";
    three_times() "three times", "三次";
    four_times() "four times", "四次";
    so_many_times(times) "{times} times", "{times}次";
    common_sum_from_total(numbers, lines, often, made, count, value)
        "The numbers add up to {numbers}. {lines} hold each of them {often}, so the common sum is {made} ÷ {count} = {value}.",
        "所有数的和是{numbers}。{lines}把每个数正好用了{often}，所以公共的和是{made} ÷ {count} = {value}。";
    rows_named(rows) "rows {rows}", "第{rows}行";
    columns_named(columns) "columns {columns}", "第{columns}列";
    same_sum_gives(first, second)
        "{first} and {second} have the same sum. That gives ",
        "{first}和{second}的和相等，得到";
    same_sum_sharing(first, second, shared)
        "{first} and {second} have the same sum, and share {shared}. Their other cells give ",
        "{first}和{second}的和相等，又都含有{shared}。比较其余的格，得到";
    all_the_numbers(total) "all the numbers ({total})", "所有的数（{total}）";
    line_with_total(subject, total) "{subject} ({total})", "{subject}（{total}）";
    line_with_balance(subject, balance) "{subject} ({balance})", "{subject}（{balance}）";
    twice_line(name) "twice {name}", "{name}的2倍";
    times_line(times, name) "{times} times {name}", "{name}的{times}倍";
    add_up(plus) "Add up {plus}.", "把{plus}加起来。";
    take_away(plus, minus) "From {plus}, take away {minus}.", "用{plus}减去{minus}。";
    add_and_take_away(plus, minus) "Add up {plus}, and take away {minus}.", "把{plus}加起来，再减去{minus}。";
    that_leaves() " That leaves ", "抵消之后剩下";
    symbol_for_sum() "sum", "和";
    legend(names) " (for {names})", "（空格依次是{names}）";
    carried(value) "{value} carried", "进位{value}";
    the_carry() "the carry", "进位";
    not_allowed_there(numbers, is) "{numbers} {is} not allowed there", "那里不能填{numbers}";
    already_used(numbers, is) "{numbers} {is} already used", "{numbers}已经用过了";
    group_already_has(group, numbers) "{group} already has {numbers}", "{group}已经有{numbers}";
    would_break_rule(numbers, rule) "{numbers} would break {rule}", "{numbers}不符合{rule}";
    ruled_out_earlier(numbers, was) "{numbers} {was} ruled out earlier", "{numbers}在前面已经排除";
    because(why) ": {why}", "：{why}";
    can_only_be_because(name, value, why) "{name} can only be {value}{why}.", "{name}只能是{value}{why}。";
    no_number_left(name, why) "No number is left for {name}{why}.", "{name}没有数可填了{why}。";
    only_value_left(value, effects)
        "Only {value} is left to use, so {effects}.",
        "只剩下{value}没有用，所以{effects}。";
    group_lacks_only(group, value, effects)
        "{group} lacks only {value}, so {effects}.",
        "{group}只缺{value}，所以{effects}。";
    value_too_often(group, value, cells)
        "{group} has {value} too often: in {cells}.",
        "{group}里的{value}太多了：{cells}都是{value}。";
    must_go_somewhere(shown) "The number {shown} must go somewhere.", "{shown}还没有用。";
    group_still_needs(group, shown) "{group} still needs {shown}.", "{group}还缺{shown}。";
    group_needs_copies(group, shown, copies)
        "{group} still needs {shown} in {copies} cells.",
        "{group}还缺{copies}个{shown}。";
    only_cells_can_take(cells, shown) "only {cells} can take it", "只有{cells}能填{shown}";
    no_place_for_it(shown) "there is no place for it", "没有地方能填{shown}";
    too_few_places(shown) "there are too few places", "能填{shown}的地方不够了";
    reason_sentence(why) " {why}.", "{why}。";
    need_and_result(need, why, result) "{need}{why} So {result}.", "{need}{why}所以{result}。";
    it_would_break(rule) "would break {rule}", "填它不符合{rule}";
    it_is_not_allowed() "is not allowed", "不允许填它";
    it_was_ruled_out() "was ruled out earlier", "在前面已经排除了这个数";
    groups_have_one(groups, has, shown) "{groups} already {has} one", "{groups}已经有{shown}了";
    in_each_empty_cell(others) "In each empty cell it {others}", "每个空格{others}";
    in_other_empty_cells(others) "In the other empty cells it {others}", "别的空格{others}";
    seen_and_elsewhere(seen, others) "{seen}, and elsewhere it {others}", "{seen}，别的格{others}";
    leaves_one_without() " That leaves one of them with no number.", "这样就有一格没有数可填了。";
    leaves_one_choice(effects) " That leaves one choice: {effects}.", "这样就只剩一种选择：{effects}。";
    places_lie_in(from, value, to)
        "In {from}, every place for {value} lies in {to}. So no other cell of {to} can be {value}.",
        "{from}里能填{value}的格都在{to}，所以{to}的其他格不能是{value}。";
    naked_subset(cells, numbers, group)
        "{cells} have only {numbers} to choose from, so they use them up. No other cell of {group} can have one.",
        "{cells}只能填{numbers}，正好把这几个数用完，所以{group}的其他格不能再用。";
    hidden_subset(group, numbers, cells)
        "In {group}, {numbers} can only go in {cells}. So those cells hold nothing else.",
        "在{group}里，{numbers}只能填在{cells}，所以这几格不能填别的数。";
    rule_reads(subject, filled) "{subject} reads {filled}.", "{subject}是{filled}。";
    cell_with_value(name, value) "{name} ({value})", "{name}（{value}）";
    look_at(subject, cells) "Look at {subject}, for {cells}.", "看{subject}，涉及{cells}。";
    look_at_rule(rule) "Look at {rule}.", "看{rule}。";
    clue_already_has(clue, numbers) "{clue} already has {numbers}.", "{clue}里已经有{numbers}。";
    clue_has_one_cell(clue, effects) "{clue} has just one cell, so {effects}.", "{clue}只有一格，所以{effects}。";
    same_last_digit() " Its two sides must end in the same digit.", "两边的末位必须相同。";
    same_last_digits(places)
        " Its two sides must end in the same {places} digits.",
        "两边的末{places}位必须相同。";
    does_not_hold() " That does not hold.", "这不成立。";
    nothing_left_fits(names) " Nothing that is left for {names} fits.", "{names}剩下的数都不合适。";
    only_one_number_fits(effects) " Only one number fits: {effects}.", "只有一个数合适：{effects}。";
    trying_each_shows(effects) " Trying each number shows that {effects}.", "逐个试数可知，{effects}。";
    trying_pairs_shows(effects)
        " Trying their numbers in pairs shows that {effects}.",
        "把它们的数一对一对地试，可知{effects}。";
    try_cells(names) " Try {names}.", "试一试{names}。";
    no_number_fits(name) "no number fits {name}", "{name}填什么都不行";
    bounded_to(name, least) "{name} is {least}", "{name}是{least}";
    bounded_between(name, least, most) "{name} is from {least} to {most}", "{name}在{least}到{most}之间";
    bounded_below(name, least) "{name} is at least {least}", "{name}至少是{least}";
    bounded_above(name, most) "{name} is at most {most}", "{name}最多是{most}";
    reach_between(least, most) "from {least} to {most}", "在{least}到{most}之间";
    reach_at_most(most) "at most {most}", "最多是{most}";
    reach_at_least(least) "at least {least}", "至少是{least}";
    still_needs_without(subject, needed, name, reach, limit)
        "{subject} still needs {needed}. Without {name}, its empty cells make {reach}. So {limit}.",
        "{subject}还差{needed}。除了{name}，其余空格的和{reach}，所以{limit}。";
    full_stop() ".", "。";
    too_small_or_large() "any other is too small or too large", "别的数不是太小就是太大";
    less_is_too_small() "anything less is too small", "再小就不够了";
    more_is_too_large() "anything more is too large", "再大就太大了";
    each_too_small_or_large() "each is too small or too large", "不是太小就是太大";
    with_numbers_left(opening, limit, fault)
        "{opening} With the numbers that are left, {limit}: {fault}.",
        "{opening}按剩下的数来看，{limit}：{fault}。";
    search_shows(name, shown)
        "There are too many cases to write out here. A search of them all shows that {name} is {shown}.",
        "这里的情况太多，无法一一写出。全部搜索之后可知，{name}是{shown}。";
    suppose(name, choices, value)
        "{name} can only be {choices}. Suppose it is {value}.",
        "{name}只能是{choices}。假设它是{value}。";
    now_suppose(name, value) "Now suppose {name} is {value}.", "再假设{name}是{value}。";
    can_only_be(name, value) "{name} can only be {value}.", "{name}只能是{value}。";
    case_refuted(name, tried, value)
        "So {name} is not {tried}. It is {value}.",
        "所以{name}不是{tried}，只能是{value}。";
    no_case_works(name) "So no number works for {name}.", "所以{name}填什么都不行。";
    cells_are_all(names, number) "{names} are {number}", "{names}都是{number}";
    that_leaves_for(number, names) "that leaves {number} for {names}", "这样{names}就只能是{number}";
    cells_can_only_be(names, numbers) "{names} can only be {numbers}", "{names}只能是{numbers}";
    cells_cannot_be(names, numbers) "{names} cannot be {numbers}", "{names}不能是{numbers}";
    needed_here(numbers, are, groups)
        "{numbers} {are} needed here, and nowhere else in {groups}",
        "{numbers}必须用在这里，{groups}的其他格都不能再用";
    adds_up_to(subject, total) "{subject} adds up to {total}", "{subject}的和是{total}";
    sum_reads(subject, filled) "{subject} reads {filled}", "{subject}是{filled}";
    sum_needs(subject, filled) "{subject} needs {filled}", "{subject}要求{filled}";
    wrong_total(subject, made, total)
        "{subject} adds up to {made}, not {total}.",
        "{subject}的和是{made}，不是{total}。";
    is_common_sum(subject, made)
        "{subject} adds up to {made}, so that is the common sum.",
        "{subject}的和是{made}，这就是公共的和。";
    which_is_wrong() ", which is wrong.", "，这不成立。";
    no_whole_number(name) ", and no whole number for {name} does that.", "，{name}填哪个整数都不行。";
    so_cell_is(name, result) ", so {name} is {result}.", "，所以{name}是{result}。";
    that_is_not_allowed() "that is not allowed there", "那里不能填这个数";
    would_be_but(name, result, why)
        ", so {name} would be {result}. But {why}.",
        "，所以{name}应该是{result}。可是{why}。";
    numbers_left_cannot() " The numbers that are left cannot do that.", "剩下的数做不到。";
    only_way(ways) " The only way is {ways}.", "只有一种填法：{ways}。";
    only_ways(ways) " The only ways are {ways}.", "填法只有{ways}。";
    only_ways_but_for_brackets(ways)
        " Apart from the choice of brackets, it can only be {ways}.",
        "不考虑括号位置的差别，只能是{ways}。";
    leaves_another_without() " That leaves another cell with no number.", "这样就有别的格没有数可填了。";
    so_effects(effects) " So {effects}.", "所以{effects}。";
    cell_cannot_be(name, numbers) "{name} cannot be {numbers}", "{name}不能是{numbers}";
    we_know(barred) " We know that {barred}.", "已知{barred}。";
    demand(demand) "{demand}.", "{demand}。";
    demand_of_empty_cells(demand, count, needed)
        "{demand}, so its {count} empty cells add up to {needed}.",
        "{demand}，所以它的{count}个空格的和是{needed}。";
    demand_of_missing_numbers(demand, legend, needed)
        "{demand}{legend}, so the missing numbers add up to {needed}.",
        "{demand}{legend}，所以要填的数的和是{needed}。";
    demand_with_legend(demand, legend) "{demand}{legend}.", "{demand}{legend}。";
    adding_back_in(subject) "Adding back in {subject}", "用加法验算{subject}";
    in_column(subject) "In {subject}", "在{subject}上";
    must_make(place, made, result) "{place}, {made} must make {result}", "{place}，{made}要等于{result}";
    must_end_in(place, made, result)
        "{place}, {made} must end in {result}",
        "{place}，{made}的末位要是{result}";
    must_end_and_carry(place, made, result, carry)
        "{place}, {made} must end in {result} and carry {carry}",
        "{place}，{made}的末位要是{result}，并且进{carry}";
    demand_cannot_be_met(demand)
        "{demand}. That cannot be done with the numbers that are left.",
        "{demand}。用剩下的数做不到。";
    demand_so(demand, effects) "{demand}, so {effects}.", "{demand}，所以{effects}。";
    and_not_zero(result) ", and {result} cannot be 0", "，而{result}不能是0";
    carry_is_at_most(demand, most, zero, effects)
        "{demand}. The carry is at most {most}{zero}. So {effects}.",
        "{demand}。进位最多是{most}{zero}，所以{effects}。";
    demand_of_cells(demand, names, needed)
        "{demand}, so {names} add up to {needed}.",
        "{demand}，所以{names}的和是{needed}。";
    a_join() "a join", "连写";
    sign_by_place(place) "the {place} sign", "{place}个符号";
    number_of_bracketing() "the choice of brackets", "加括号的方法";
    bare_clue_at(noun, cell) "the {noun} at {cell}", "{cell}所在的{noun}";
    sum_by_place(place) "the {place} sum", "{place}个和式";
    clue_cannot_be_met(clue) "{clue} cannot be met with the numbers that are left.", "用剩下的数无法满足{clue}。";
    clue_can_only_hold(clue, ways)
        "With the numbers that are left, {clue} can only hold {ways}.",
        "按剩下的数，{clue}只能填{ways}。";
    clue_can_only_read(clue, ways)
        "With the numbers that are left, {clue} allows only {ways}, in that order.",
        "按剩下的数，{clue}只允许依次填{ways}。";
    clue_can_only_read_inwards(clue, ways)
        "With the numbers that are left, {clue} allows only {ways}, counting from the clue.",
        "按剩下的数，从{clue}看过去，只能依次是{ways}。";
    clue_has_ways(clue, count)
        "With the numbers that are left, {clue} can be met in {count} ways.",
        "按剩下的数，满足{clue}的填法有{count}种。";
    in_all_ways(effects) " Whichever it is, {effects}.", "不论哪一种，{effects}。";
    x_wing() "X-wing", "矩形排除（X-wing）";
    swordfish() "Swordfish", "剑鱼（swordfish）";
    fish(name, bases, value, covers)
        "{name}: in {bases}, every place for {value} lies in {covers}. That uses up the {value} of each of those.",
        "{name}：{bases}里能填{value}的格都在{covers}，正好把那里的{value}都用完。";
    tactic_patterns() "patterns and chains", "数独中的定式和链";
    digit_would_be(name, values, why, effects)
        " For that {name} must be {values}, but {why}. So {effects}.",
        "这样{name}应该是{values}，可是{why}，所以{effects}。";
    cells_counted(cells, often) "{cells} {often}", "{cells}算了{often}";
    which_makes(total) " makes {total}, and", "得{total}";
    counted_more(numbers, lines, made, others, often)
        "The numbers add up to {numbers}. Adding {lines}{made} counts {others}, and every other number {often}. So ",
        "所有数的和是{numbers}。把{lines}加起来{made}，其中{others}，别的数各算了{often}，所以";
    skyscraper_chain() "Skyscraper", "摩天楼（skyscraper）";
    kite() "Two-string kite", "双线风筝（kite）";
    turbot_fish() "Turbot fish", "多宝鱼（turbot fish）";
    xy_wing() "XY-wing", "XY 翼（XY-wing）";
    w_wing() "W-wing", "W 翼（W-wing）";
    x_chain() "X-chain", "同数链（X-chain）";
    xy_chain() "XY-chain", "双值格链（XY-chain）";
    plain_chain() "Chain", "推理链";
    chain_begins(name, cell, value, forced)
        "{name}: if {cell} is not {value}, {forced}.",
        "{name}：如果{cell}不是{value}，{forced}。";
    chain_stays(value, forced) " Then that cell is not {value}, so {forced}.", "那么这一格不是{value}，{forced}。";
    chain_moves(cell, value, forced) " Then {cell} is not {value}, so {forced}.", "那么{cell}不是{value}，{forced}。";
    other_place(house, value, cell) "the {value} of {house} is in {cell}", "{house}的{value}就只能在{cell}";
    other_number(value) "it is {value}", "它就只能是{value}";
    chain_ends(first, last, effects)
        " So {first}, or {last}. Either way, {effects}.",
        "所以{first}，或者{last}。不论哪一种，{effects}。";

    after_number(value) "after {value}", "在{value}后面";
    before_number(value) "before {value}", "在{value}前面";
    between_numbers(low, high) "between {low} and {high}", "在{low}和{high}之间";
    only_cell_comes(cell, place, value)
        "Only {cell} can come {place}, so it is {value}.",
        "只有{cell}能接{place}，所以它是{value}。";
    no_cell_comes(place, value)
        "No cell can come {place}, so there is no place for {value}.",
        "没有一格能接{place}，{value}没有地方可填。";
    step_not_allowed(low, from, high, to)
        "The path cannot step from the {low} in {from} to the {high} in {to}.",
        "从{from}的{low}走不到{to}的{high}。";
    stretch_of_path(low, high) "the path from {low} to {high}", "从{low}到{high}的路线";
    no_way(stretch) "There is no way left for {stretch}.", "{stretch}已经走不通了。";
    one_way(stretch, effects) "There is only one way for {stretch}: {effects}.", "{stretch}只有一种走法：{effects}。";
    several_ways(stretch, ways, effects)
        "There are {ways} ways for {stretch}. In each of them, {effects}.",
        "{stretch}有{ways}种走法。不论哪一种，{effects}。";
    only_at_distance(stretch, cell, value)
        "Count the steps along {stretch}: {value} can only be in {cell}.",
        "沿着{stretch}数步数，{value}只能在{cell}。";
    only_stretch_reaches(stretch, cells) "Only {stretch} can reach {cells}.", "只有{stretch}能经过{cells}。";
    no_way_through() " It has no way through them all.", "可是没有一种走法能把这几格都走到。";
    one_way_through(effects) " It has just one way to do so: {effects}.", "这样的走法只有一种：{effects}。";
    ways_through(ways, effects)
        " It has {ways} ways to do so. In each of them, {effects}.",
        "这样的走法有{ways}种。不论哪一种，{effects}。";
    no_way_in_and_out(cell)
        "{cell} is a dead end: the path can neither pass through it nor end there.",
        "{cell}是死胡同：路线既不能穿过它，也不能以它为一端。";
    path_must_end(cell, value)
        "{cell} is a dead end: the path cannot pass through it. So it is an end of the path, and only {value} fits.",
        "{cell}是死胡同，路线不能穿过它，所以它是路线的一端，只能是{value}。";
    way_in_and_out(cell, value)
        "{cell} needs one way in and another out. It has both only if it is {value}.",
        "{cell}要有一条路进、另一条路出，只有填{value}才能做到。";
    only_numbers_reach(values, cell)
        "Counting steps from the numbers that are placed, only {values} can reach {cell}.",
        "从已经填好的数出发数步数，只有{values}能到达{cell}。";
    no_number_reaches(cell) "No part of the path can reach {cell}.", "路线的哪一段都到不了{cell}。";
    only_follower(from, to)
        "From {from}, the only step left is to {to}. Join them.",
        "从{from}出发只能走到{to}，把它们连起来。";
    only_leader(to, from)
        "The only step left into {to} is from {from}. Join them.",
        "只有从{from}才能走到{to}，把它们连起来。";
    no_follower(from) "From {from}, no step is left.", "从{from}出发已经无路可走。";
    no_leader(to) "No step is left into {to}.", "已经没有一格能走到{to}。";
    counting_steps(rest)
        "Count the steps from the numbers that are placed. {rest}",
        "从已经填好的数出发数步数。{rest}";
    divisor_exceeds_remainder() "the divisor exceeds the remainder", "除数要比余数大";
    divisor_must_exceed() "The divisor must exceed the remainder.", "除数要比余数大。";
    dividend_is_made()
        " The dividend is the divisor times the quotient, plus the remainder.",
        "被除数等于除数乘商，再加上余数。";
    multiple_by_last_digit(factor)
        " The number is a multiple of {factor}, so its last digit is too.",
        "这个数是{factor}的倍数，所以它的末位也是{factor}的倍数。";
    multiple_by_last_digits(factor, places)
        " The number is a multiple of {factor}, so its last {places} digits make a multiple of {factor}.",
        "这个数是{factor}的倍数，所以它的末{places}位组成的数也是{factor}的倍数。";
    multiple_by_digit_sum(factor)
        " The number is a multiple of {factor}, so its digits add up to a multiple of {factor}.",
        "这个数是{factor}的倍数，所以各位数字的和也是{factor}的倍数。";
    multiple_of_eleven()
        " The number is a multiple of 11, so adding and taking away its digits in turn gives a multiple of 11.",
        "这个数是11的倍数，所以奇数位数字的和与偶数位数字的和相差11的倍数。";
    substitute(source, said, name, target)
        "{source} says {said}. Put that in place of {name} in {target}. That gives ",
        "由{source}可知{said}。把它代入{target}，换掉{name}，得到";
    tallest_comes_first(clue, effects)
        "{clue} sees just one tower, so the tallest comes first: {effects}.",
        "从{clue}只能看到一座楼，所以最高的排在最前面：{effects}。";
    towers_hide_others(clue, seen, effects)
        "{clue} sees just {seen} towers, and a tall one hides those behind it. So {effects}.",
        "从{clue}要正好看到{seen}座楼，而高楼会挡住后面的矮楼，所以{effects}。";
    value_twice(group, value, cells) "{group} has two {value}s: in {cells}.", "{group}里有两个{value}：{cells}。";
    work_back(result, last, earlier, equation)
        "Work back from {result}: for each last step, see whether the other numbers can make what it needs. Only {last} works, with {earlier}. So {equation}.",
        "从{result}倒推：逐个试最后一步，看其余的数能不能凑出需要的数。只有{last}可行，其中{earlier}。所以{equation}。";
}
