"""Judge a learner's function by its results. Nothing here knows any one exercise."""

import ast
import inspect
import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass
from enum import Enum
from io import StringIO
from textwrap import dedent
from traceback import extract_tb
from typing import Any

import numpy as np

from .model import Exercise
from .values import agree, as_parts, shapes, written


class Status(Enum):
    """The four verdicts, in the words that the learner reads."""

    NOT_ATTEMPTED = "Not attempted"
    CORRECT = "Correct"
    NOT_YET = "Not yet"
    ERROR = "Your code raised an error"


@dataclass(frozen=True)
class Verdict:
    """A status with advice, and the evidence for it as plain text."""

    status: Status
    advice: str
    evidence: str = ""


@dataclass
class Trial:
    """What happened when a function was called on one case."""

    result: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed_input: bool = False


def judge(exercise: Exercise, answer: Any) -> Verdict:
    """Return the verdict on an answer, whatever that answer is or does."""
    if not callable(answer):
        return Verdict(
            Status.NOT_YET, "Pass the function itself, with no `()` after it."
        )
    code = _body(answer)
    if code == _body(exercise.stub_source):
        task = (
            "Find and fix the bug" if exercise.kind == "debug" else "Replace each `...`"
        )
        return Verdict(Status.NOT_ATTEMPTED, f"{task}, then run this cell again.")

    trials = [_try(answer, case) for case in exercise.cases]
    truths = [exercise.solution(*deepcopy(case)) for case in exercise.cases]
    failed = [
        i for i, t in enumerate(trials) if t.error or not agree(t.result, truths[i])
    ]
    if any(trial.changed_input for trial in trials):
        return Verdict(
            Status.NOT_YET,
            "Your function changes its input, so whoever calls it loses their data. "
            "`a -= b` and `a[0] = b` change an array; `a = a - b` makes a new one.",
        )
    if not failed:
        return Verdict(Status.CORRECT, exercise.takeaway)

    trial, truth = trials[failed[0]], truths[failed[0]]
    evidence = _evidence(exercise, exercise.cases[failed[0]], truth, trial)
    if "Ellipsis" in code and (trial.error or trial.result is ...):
        return Verdict(Status.NOT_YET, "There is still a `...` to replace.", evidence)
    if trial.error:
        return Verdict(Status.ERROR, _diagnosis(trial.error), evidence)
    for mistake in exercise.mistakes:
        if all(
            map(_alike, trials, (_try(mistake.function, c) for c in exercise.cases))
        ):
            return Verdict(Status.NOT_YET, mistake.advice, evidence)
    return Verdict(Status.NOT_YET, _symptom(trial, truth, trials, truths), evidence)


def _diagnosis(error: BaseException) -> str:
    """Say where to look, for the errors that learners meet most."""
    if isinstance(error, NameError):
        return "A name is unknown. Check its spelling, and run the cells above."
    if re.search("broadcast|matmul|not aligned", written("", error)):
        return (
            "Two shapes do not fit. `*` pairs entries, and `A @ b` needs as many "
            "entries in `b` as `A` has columns. Print each `.shape` to see."
        )
    return "It stopped on this input."


def _symptom(trial: Trial, truth: Any, trials: Sequence[Trial], truths: list) -> str:
    """Say what is wrong with a result that matches no known mistake."""
    if trial.result is None and trial.printed:
        return "Your function prints its result. Use `return`, so that code can use it."
    if trial.result is None:
        return "Your function returns `None`. Does it end with a `return`?"
    if isinstance(trial.result, str):
        return "Your function returns text. Return the number itself, unformatted."
    if all(agree(other.result, truths[0]) for other in trials):
        return (
            "Your function gives the example's answer for every input. "
            "Compute the result from the arguments."
        )
    parts = as_parts(trial.result, like=truth)
    if parts is None or shapes(trial.result, truth) != shapes(truth, truth):
        return "The result has the wrong shape or type. Compare the two below."
    if not all(np.isfinite(part).all() for part in parts):
        return (
            "The result holds NaN or infinity. Look for a division by zero, "
            "the mean of an empty slice, or the log or root of a negative number."
        )
    if agree(trial.result, truth, tolerance=1e-2):
        return "Very close. Did you round the result, or use a rounded constant?"
    return "The shape is right, but the values differ. Try this input by hand."


def _evidence(exercise: Exercise, case: tuple, truth: Any, trial: Trial) -> str:
    names = inspect.signature(exercise.solution).parameters
    lines = [written(f"{name} = ", value) for name, value in zip(names, case)]
    if trial.error:
        frames = extract_tb(trial.error.__traceback__)[1:]
        own = [f.line for f in frames if f.filename == frames[0].filename and f.line]
        lines += [
            "",
            *own[-1:],
            written(f"{type(trial.error).__name__}: ", trial.error),
        ]
    else:
        lines += [
            "",
            written(f"expected  {shapes(truth, truth)}: ", truth),
            written(f"yours     {shapes(trial.result, truth)}: ", trial.result),
        ]
    if trial.printed:
        lines.append(f"printed   {trial.printed.strip()[:400]}")
    return "\n".join(lines)


def _try(function: Callable[..., Any], case: tuple) -> Trial:
    arguments, trial = deepcopy(case), Trial()
    with (
        redirect_stdout(StringIO()) as printed,
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            trial.result = function(*arguments)
        except (Exception, SystemExit) as error:
            trial.error = error
    trial.printed = printed.getvalue()
    trial.changed_input = not all(
        np.array_equal(before, after)
        for before, after in zip(case, arguments)
        if isinstance(before, np.ndarray | list)
    )
    return trial


def _alike(first: Trial, second: Trial) -> bool:
    if first.error or second.error:
        return type(first.error) is type(second.error)
    return agree(first.result, second.result)


def _body(function: Any) -> str:
    """Return a function's statements without its comments, layout or docstring."""
    with suppress(OSError, TypeError, SyntaxError, ValueError):
        source = function if isinstance(function, str) else inspect.getsource(function)
        definition = ast.parse(dedent(source)).body[0]
        if isinstance(definition, ast.FunctionDef):
            skip = ast.get_docstring(definition) is not None
            return "\n".join(map(ast.dump, definition.body[skip:]))
    return ""
