"""What an exercise and a quiz question consist of."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import Any, Literal


@dataclass(frozen=True)
class Mistake:
    """A typical wrong answer, and what to tell a learner whose results match it."""

    function: Callable[..., Any]
    advice: str


@dataclass(frozen=True)
class Exercise:
    """A function for the learner to write, named as its solution is.

    `cases` are tuples of arguments. The first is the example in the lesson's text.
    """

    kind: Literal["complete", "debug", "transfer"]
    stub: str
    solution: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    hints: tuple[str, str]
    mistakes: Sequence[Mistake]
    takeaway: str  # said with the verdict "correct"

    @property
    def name(self) -> str:
        """The name of the function to write."""
        return self.solution.__name__

    @property
    def stub_source(self) -> str:
        """The code that the learner starts from."""
        return dedent(self.stub).strip()

    @property
    def solution_source(self) -> str:
        """The code that the learner is shown on request."""
        return inspect.getsource(self.solution).strip()


@dataclass(frozen=True)
class Option:
    """A possible answer, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """A question with exactly one right option."""

    name: str
    text: str
    options: Sequence[Option]
