"""The exercise and the question of lesson 00, which show how both work."""

import numpy as np

from .model import Exercise, Mistake, Option, Question


def residuals(
    x: np.ndarray, y: np.ndarray, intercept: float, slope: float
) -> np.ndarray:
    y_hat = intercept + slope * x
    return y - y_hat


EXERCISES = [
    Exercise(
        kind="complete",
        stub="""
            def residuals(x, y, intercept, slope):
                y_hat = ...
                return y - y_hat
        """,
        solution=residuals,
        cases=[
            (np.array([1.0, 2, 3]), np.array([6.0, 6, 12]), 2.0, 3.0),
            (np.array([0.0, 4, 5]), np.array([5.0, 1, 2]), 6.0, -1.5),
            (np.array([-2.0, 0.5, 8]), np.array([1.0, 0, 9]), -1.0, 0.5),
        ],
        hints=(
            "A prediction starts at the intercept, and rises by the slope for each "
            "unit of x.",
            "Multiply with `*` and add with `+`. Both act on every entry of an array, "
            "so you need no loop.",
        ),
        mistakes=[
            Mistake(
                lambda x, y, a, b: residuals(x, y, 0, b),
                "Every residual is off by the same amount, because your line passes "
                "through the origin. What should lift it?",
            ),
            Mistake(
                lambda x, y, a, b: residuals(x, y, b, a),
                "The two coefficients have changed places. Which one multiplies x?",
            ),
            Mistake(
                lambda x, y, a, b: residuals(y, y, a, b),
                "Your prediction uses the target, which is what we want to predict. "
                "What should it start from?",
            ),
            Mistake(
                lambda x, y, a, b: -residuals(x, y, a, b),
                "Every sign is flipped. A point above the line should have a "
                "positive residual.",
            ),
            Mistake(
                lambda x, y, a, b: residuals(x, y, 2, 3),
                "That works for the example's line only. "
                "Which names hold the coefficients of any line?",
            ),
        ],
        takeaway="Every exercise works like this one, and you can try as often as "
        "you like.",
    ),
]

QUESTIONS = [
    Question(
        "column",
        "`y` has shape `(100,)` and `y_hat` has shape `(100, 1)`. "
        "What does `y - y_hat` give?",
        [
            Option(
                "An array of shape `(100,)`",
                "That is what we want, but it takes two flat arrays. "
                "Use `y_hat.ravel()` first.",
            ),
            Option(
                "An array of shape `(100, 1)`",
                "That takes two columns. `y` is flat, so NumPy treats it as a row.",
            ),
            Option(
                "An array of shape `(100, 100)`",
                "Every prediction is subtracted from every target, with no warning. "
                "When a number looks wrong, print the shapes.",
                right=True,
            ),
            Option(
                "An error, because the shapes differ",
                "An error would be kinder. NumPy stretches the column and the row "
                "until their shapes match.",
            ),
        ],
    ),
]
