"""The exceptions."""

from typing import Any, TypeVar

from ._messages import say

T = TypeVar("T")


class Error(Exception):
    """The base of all of loshu's exceptions."""

    def __str__(self) -> str:
        return str(self.args[0]) if self.args else ""


class PuzzleError(Error, ValueError):
    """Bad input. It prints as the command's message does, and has that message's parts as attributes."""

    def __init__(
        self,
        text: str,
        message: str = "",
        hint: str | None = None,
        line: int | None = None,
        column: int | None = None,
        code: str = "verbatim",
    ) -> None:
        super().__init__(text)
        self.message = message or text
        self.hint = hint
        self.line = line
        self.column = column
        self.code = code


def refusal(code: str, *arguments: object, hint: str) -> PuzzleError:
    """The error with this code, and the hint with that one."""
    message, advice = say(code, *arguments), say(hint)
    text = f"{say('error_label')}: {message}\n  = {say('hint_label')}: {advice}"
    return PuzzleError(text, message, advice, code=code)


class _Unfinished(Error):
    def __init__(self, text: str, so_far: Any = None) -> None:
        super().__init__(text)
        self.so_far = so_far


class Stopped(_Unfinished):
    """The timeout came before the answer. `so_far` is what was known by then, which is not the answer."""


class OutOfReach(_Unfinished):
    """As many samples or puzzles as were asked for cannot be had. `so_far` lists those that were made."""


def unless_stopped(answer: T | None) -> T:
    """The answer of a search that gives `None` if it is stopped."""
    if answer is None:
        raise Stopped(say("stopped", say("answer_not_known")))
    return answer
