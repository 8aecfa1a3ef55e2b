import copy
import doctest
import itertools
import math
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

import loshu
from loshu import Puzzle

COMMAND = Path(sys.executable).with_name("loshu")
LO_SHU = [[6, 7, 2], [1, 5, 9], [8, 3, 4]]
STARTED = [[None, 7, 2], [None, 5, None], [None, 3, None]]


def command(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8", check=False)


def test_the_manual_prints_what_it_shows(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    blocks = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(blocks, {}, "python.md", None, 0))
    assert results.attempted > 10 and results.failed == 0


def test_counts_are_integers_of_any_size():
    assert Puzzle("row 2000").count() == math.factorial(2000)
    assert Puzzle("magic-classes").count() == 880
    assert Puzzle("magic-classes").count(raw=True, threads=1) == 7040


@pytest.mark.parametrize(
    "givens",
    [
        STARTED,
        [cell for row in STARTED for cell in row],
        ((cell or "?" for cell in row) for row in STARTED),
        ["? 7 2", "? 5 ?", "? 3 ?"],
        ["", "7", "2", "", "5", "", "", "3", ""],
        "072050030",
        numpy.array([[0, 7, 2], [0, 5, 0], [0, 3, 0]], dtype=numpy.uint8),
        numpy.array(STARTED, dtype=float),
        numpy.array(STARTED),
        numpy.ma.masked_array([[1, 7, 2], [1, 5, 1], [1, 3, 1]], mask=[[1, 0, 0], [1, 0, 1], [1, 0, 1]]),
        [list(row) for row in numpy.array(STARTED, dtype=numpy.float32)],
    ],
)
def test_givens_come_in_many_forms(givens):
    verdict = Puzzle("magic", givens, n=numpy.int64(3)).check()
    assert verdict and verdict.solutions[0].rows == LO_SHU


def test_zero_and_negative_givens_are_numbers_where_the_pool_has_them():
    assert Puzzle("numbers -1..1; row 3").solve([0, -1, None]).values == (0, -1, 1)


@pytest.mark.parametrize(
    "givens",
    [[], [[1, 2], [3]], [[1.5] * 3] * 3, [[math.inf] * 3] * 3, [[True] * 3] * 3, [1, [2]], numpy.ones((3, 3, 3))],
)
def test_bad_givens_are_refused(givens):
    with pytest.raises(loshu.PuzzleError):
        Puzzle("magic", n=3).count(givens)


def test_misuse_is_a_type_error_or_a_puzzle_error():
    puzzle = Puzzle("magic", n=3)
    for misuse in [lambda: Puzzle(5), lambda: puzzle.count(5), lambda: puzzle.count({1: 2}), lambda: puzzle.count(n=4)]:
        with pytest.raises(TypeError):
            misuse()
    for options in [{"threads": 0}, {"timeout": -1}, {"timeout": math.nan}, {"method": "guess"}]:
        with pytest.raises(loshu.PuzzleError):
            puzzle.count(**options)


def test_errors_are_those_of_the_command(tmp_path):
    file = tmp_path / "bad.loshu"
    file.write_text("grid 3\nsame(sums(rows, colums))", encoding="utf-16")
    with pytest.raises(loshu.PuzzleError) as caught:
        Puzzle(str(file))
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == command("count", file).stderr.rstrip("\n")
    assert (error.line, error.column) == (2, 17) and "columns" in error.hint
    with pytest.raises(ValueError) as caught:
        Puzzle("magic", m=3)
    assert str(caught.value) == command("count", "magic", "--set", "m=3").stderr.rstrip("\n")


def test_solutions_are_lazy_and_complete():
    assert len(set(itertools.islice(Puzzle("row 30").solutions(), 5))) == 5
    listed = [solution.values for solution in Puzzle("row 4").solutions(sorted=True)]
    assert listed == list(itertools.permutations(range(1, 5)))


def test_verdicts():
    verdicts = [Puzzle(f"row 3; board[1] > {least}; board[2] > 1").check() for least in (0, 2, 3)]
    assert [(it.status, len(it.solutions), bool(it)) for it in verdicts] == [
        ("several", 2, False),
        ("unique", 1, True),
        ("none", 0, False),
    ]
    assert Puzzle("row 3; board[1] > 3").solve() is None


def test_a_solution_converts():
    solution = Puzzle("magic", n=3).solve(STARTED)
    assert numpy.array(solution).tolist() == LO_SHU
    assert solution["board[2, 3]"] == solution[5] == 9
    assert solution.evaluate("board[1, 1] / 4") == [Fraction(3, 2)]
    assert Puzzle("row 3; maximize number(board)").solve().objective == 321
    assert Puzzle("row 3; maximize board").solve().objectives == [3, 2, 1]
    large = Puzzle("numbers 1, 2^63 + 1; row 2; board[1] = 1").solve()
    assert numpy.array(large).tolist() == [1, 2**63 + 1]


def test_values_and_estimates():
    puzzle = Puzzle("numbers 0..2; row 3")
    assert puzzle.values(givens=[0, None, None]) == dict(zip(puzzle.cells, [[0], [1, 2], [1, 2]], strict=True))
    assert puzzle.values("1 / board[1]") == {Fraction(1, 2): 2, 1: 2, None: 2}
    estimate = Puzzle("queens", n=20).estimate(0.3)
    assert 0 <= estimate.low <= estimate.value <= estimate.high and not estimate.exact


def test_samples_follow_the_seed_as_the_command_does():
    drawn = Puzzle("magic").sample(5, seed=7)
    printed = command("sample", "magic", "--count", "5", "--seed", "7", "--format", "line").stdout
    assert [" ".join(map(str, solution)) for solution in drawn] == printed.splitlines()
    assert drawn != Puzzle("magic").sample(5, seed=8)
    assert Puzzle("row 3; board[1] > 3").sample(2) == []


def test_generated_puzzles_are_unique_and_explained():
    made = Puzzle("magic").generate(3, level="easy")
    assert len({each.givens for each in made}) == 3
    for each in pickle.loads(pickle.dumps(made)):
        assert each.puzzle.check().solutions == (each.solution,)
        explanation = each.puzzle.explain()
        assert (explanation.status, explanation.level) == ("unique", "easy")
        placed = {cell: value for step in explanation.steps for cell, value in step.placed.items()}
        assert placed and placed.items() <= each.solution.to_dict().items()
    assert str(Puzzle("homework").explain(lang="zh")) == command("explain", "homework", "--lang", "zh").stdout.rstrip()
    with pytest.raises(loshu.OutOfReach) as caught:
        Puzzle("row 2").generate(100)
    assert 0 < len(caught.value.so_far) < 100


@pytest.mark.parametrize("text", ["send-more-money", "mixed-number", "hexagram", "numbers 10^30..10^30 + 2; row 3"])
def test_pickles_and_pictures(text):
    puzzle = Puzzle(text)
    solution = puzzle.solve()
    for thing in (puzzle, solution):
        again = pickle.loads(pickle.dumps(thing))
        assert again == thing == copy.deepcopy(thing) and str(again) == str(thing)
        assert ElementTree.fromstring(again._repr_svg_()).tag.endswith("svg")


def test_a_pickle_keeps_constants_and_givens():
    assert pickle.loads(pickle.dumps(Puzzle("magic", n=3).with_givens(STARTED))).count() == 1
    with pytest.raises(loshu.PuzzleError):
        loshu.Solution(Puzzle("magic", n=3), list(range(1, 10)))


def test_the_package_is_typed_and_installs_the_command():
    assert {"py.typed", "_native.pyi"} <= {path.name for path in Path(loshu.__file__).parent.iterdir()}
    assert command("--version").stdout == f"loshu {loshu.__version__}\n"
    assert command("check", "magic").returncode == 1


def test_questions_about_all_the_solutions() -> None:
    powers = loshu.Puzzle("free a, b in 2..5")
    assert (powers.count_distinct("a^b"), powers.sum("a * b")) == (15, 196)
    last = loshu.Puzzle("row 20").solutions(skip=math.factorial(20) - 1)
    assert [solution.values for solution in last] == [tuple(range(20, 0, -1))]
    assert loshu.Puzzle("let ds = [1]; free x in 1..9; x in ds", ds=[2, 3, 5]).count() == 3


def test_clues_are_invented_imported_and_checked() -> None:
    latin = loshu.Puzzle("numbers 1..4 repeat; grid 4; for line in rows + columns: distinct(line)")
    (made,) = latin.generate(clues=["plus", "times"], max_givens=0)
    assert "clues " in made.givens
    assert made.puzzle.check().solutions == (made.solution,)
    assert loshu.Puzzle.imported("keen", "4:aa_a__a__a_a__a_a,s1a5d2a7s2d2m6m4").count() == 1
    assert loshu.Puzzle("grid 1 by 3; thermo(board); greater(r1c3, r1c2)").redundant() == [
        "The sign between cell 3 and cell 2"
    ]


def test_levels_share_a_set_whose_clues_have_the_sizes_asked_for() -> None:
    made = Puzzle("latin", n=4).generate(level=["medium", "easy"], clues="plus,times", sizes=(2, 3), keep_clues=True)
    assert [each.level for each in made] == ["medium", "easy"] and made[0].rating > made[1].rating
    assert all(len(clue.cells) in (2, 3) and clue.kind in ("plus", "times") for clue in made[0].clues)
    assert sorted(cell for clue in made[0].clues for cell in clue.cells) == list(range(16))


def test_givens_are_laid_out_symmetrically_and_bounded() -> None:
    (made,) = Puzzle("sudoku", n=2).generate(symmetry="rotation", max_givens=6)
    blanks = [token == "?" for token in made.givens.split()]
    assert blanks == blanks[::-1] and blanks.count(False) <= 6
    assert made.puzzle.check()


def test_a_bad_kind_or_game_is_a_puzzle_error() -> None:
    with pytest.raises(loshu.PuzzleError) as kind:
        Puzzle("latin").generate(clues="cgae")
    with pytest.raises(loshu.PuzzleError) as game:
        Puzzle.imported("keen", "4#1")
    assert (kind.value.code, game.value.code) == ("not_a_kind", "not_a_game_id")


def test_what_was_assumed_or_left_unread_is_noted() -> None:
    given = loshu.Puzzle("numbers 0..2; row 3", givens=[0, None, None])
    assert [note.code for note in given.notes] == ["zero_is_given"]
    imported = loshu.Puzzle.imported("f-puzzles", '{"size": 1, "grid": [[{}]], "ruleset": "Be quick."}')
    assert [note.code for note in imported.notes] == ["prose_not_read"]
    assert "# Be quick." in str(imported)


def test_only_the_best_solutions_and_a_remainder() -> None:
    puzzle = loshu.Puzzle("row 4; maximize board[1] + board[2]")
    assert (puzzle.count(), puzzle.count(best=True), puzzle.count(mod=7)) == (24, 4, 3)
    assert puzzle.values("board[3]", best=True) == {1: 2, 2: 2}
    assert {solution.objective for solution in puzzle.sample(9, best=True)} == {7}


def test_an_encoding_is_never_guessed(tmp_path: Path) -> None:
    file = tmp_path / "sum.loshu"
    file.write_text("口 + 口 = 4", encoding="gbk")
    with pytest.raises(loshu.PuzzleError, match="read_text"):
        loshu.Puzzle(file)


def test_a_sudokupad_link_is_read_back() -> None:
    keen = loshu.Puzzle.imported("keen", "4:aa_a__a__a_a__a_a,s1a5d2a7s2d2m6m4")
    solution = keen.solve()
    assert solution is not None
    for link in (keen.to_sudokupad(), solution.to_sudokupad()):
        assert list(loshu.Puzzle.imported("sudokupad", link).solve() or ()) == list(solution)
    assert keen.to_sudokupad(lang="zh") != keen.to_sudokupad(lang="en") == keen.to_sudokupad()


def test_a_worksheet_gives_the_levels_of_generated_puzzles() -> None:
    made = loshu.Puzzle("magic", n=3).generate(level="easy")
    assert "easy" in loshu.sheet(made)
    assert "easy" not in loshu.sheet([made[0].puzzle])


def test_a_worksheet_takes_only_puzzles_with_one_answer() -> None:
    puzzles = [loshu.Puzzle("nine-palaces"), loshu.Puzzle("send-more-money")]
    html = loshu.sheet(puzzles, title="Mine", per_page=1, name_line=True, lang="zh")
    assert (html.count("<svg"), "<h1>Mine" in html, "姓名" in html) == (4, True, True)
    with pytest.raises(loshu.PuzzleError, match="puzzle 3 has several"):
        loshu.sheet([*puzzles, loshu.Puzzle("row 2")])
