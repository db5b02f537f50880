"""Lesson 09's figures, claims, exercises and computable quiz answers."""

import itertools

import numpy as np
from numpy.polynomial import Polynomial
from pytest import approx
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, PredefinedSplit, cross_val_score
from sklearn.preprocessing import StandardScaler

from course_utils import datasets
from tests.support.answers import assert_exercises, right_answer


def test_bias_and_variance_match_their_exact_values(lesson):
    """A fit is a fixed matrix times y, so both parts can be found without drawing."""
    for degree in range(1, 10):
        weights = np.vander(lesson.x_new, degree + 1) @ np.linalg.pinv(
            np.vander(lesson.x_train, degree + 1)
        )
        average = weights @ datasets.true_curve(lesson.x_train)
        bias2 = np.mean((average - lesson.truth) ** 2)
        assert lesson.bias2[degree - 1] == approx(bias2, abs=0.02)
        variance = np.mean(np.sum(weights**2, axis=1))
        assert lesson.variance[degree - 1] == approx(variance, rel=0.1)


def test_the_parts_add_up(lesson):
    bias2, variance, measured = lesson.bias2, lesson.variance, lesson.measured
    lesson.claims("The sums match", bias2 + variance + 1 == approx(measured, abs=0.02))
    lesson.claims(
        "Flexible fits scatter, but are right on average",
        variance[8] > 30 * variance[0] and bias2[8] < 0.01 < 2 < bias2[0],
    )
    lesson.claims(
        "Raising the degree trades bias for variance",
        (np.diff(variance) > 0).all() and (np.diff(bias2) < 0.005).all(),
    )
    lesson.claims("Degree 4 has the best balance", measured.argmin() + 1 == 4)
    lesson.claims("No model can get below the noise", measured.min() > 1)


def test_learning_curves(lesson):
    stiff, flexible = np.array(lesson.learning[1]), np.array(lesson.learning[9])
    lesson.claims("at eight sizes", len(stiff) == 8)
    lesson.claims(
        "a wide gap between the two errors closes near the noise",
        np.ptp(flexible[0]) > 4 and flexible[-1] == approx([1, 1], abs=0.06),
    )
    lesson.claims(
        "the errors stay together, far above the noise",
        stiff.min() > 3 and np.ptp(stiff, axis=1).max() < 0.5,
    )


def test_folds(lesson):
    lesson.claims(
        "Each row is scored once",
        sorted(np.concatenate(lesson.few_folds)) == list(range(20)),
    )
    scores = [float(lesson.draw_turn(turn).split()[-1]) for turn in range(1, 6)]
    lesson.claims("how much the score jumps", max(scores) > 4 * min(scores))
    library = KFold(5, shuffle=True, random_state=3).split(range(23))
    for ours, (_, theirs) in zip(lesson.k_folds(23, 5, seed=3), library, strict=True):
        assert sorted(ours) == list(theirs)


def test_validation_curve(lesson):
    errors, cv = lesson.fold_errors, lesson.cv_error
    lesson.claims(
        "scikit-learn gets the same five errors", errors[1] == approx(-lesson.scores)
    )
    lesson.claims(
        "One bend helps a lot; further bends help little",
        cv[0] - cv[1] > 5 * (cv[1] - cv.min()),
    )
    lesson.claims(
        "Training error keeps falling", (np.diff(lesson.training_error) < 0).all()
    )
    lesson.claims(
        "anything from 12 to 32",
        (round(errors[1].min()), round(errors[1].max())) == (12, 32),
    )
    best = errors.argmin(axis=0) + 1
    lesson.claims("best degrees run from 2 to 9", (best.min(), best.max()) == (2, 9))
    lesson.claims(
        "lowest at degree 7, but degree 2 is within 5%",
        cv.argmin() + 1 == 7 and lesson.chosen == 2,
    )


def test_the_test_set(lesson):
    train, locked, power, mpg = lesson.train, lesson.locked, lesson.power, lesson.mpg
    lesson.claims(
        "lock 92 of the 392 cars away",
        len(locked) == 92 and sorted([*train, *locked]) == list(range(392)),
    )
    misses = mpg[locked] - Polynomial.fit(power[train], mpg[train], 2)(power[locked])
    assert lesson.test_error == approx(np.mean(misses**2))
    lesson.claims("about 4.4 mpg", round(lesson.test_error**0.5, 1) == 4.4)


def test_leakage(lesson):
    junk, target = lesson.junk, lesson.target
    leaky, honest = np.array(lesson.leaky), np.array(lesson.honest)
    library = SelectKBest(f_regression, k=10).fit(junk, target).get_support(True)
    lesson.claims(
        "ranks features as our correlation does, so the result is the same",
        sorted(lesson.strongest(junk, target)) == list(library)
        and honest[-1] == approx(lesson.pipeline_error),
    )
    lesson.claims("explained half of the noise", leaky[-1] == approx(0.5, abs=0.05))
    lesson.claims("worse than always predicting zero", honest[-1] > np.mean(target**2))
    lesson.claims("it stays above the noise", honest.min() > 1)
    lesson.claims(
        "more junk looks like a better model",
        leaky[0] == approx(honest[0]) and leaky[-3:].max() < 0.5 * leaky[:3].min(),
    )


def test_time_order(lesson):
    year, mpg, power = lesson.year, lesson.mpg, lesson.power
    lesson.claims("from 1970 to 1982", (year.min(), year.max()) == (1970, 1982))
    misses = {}
    for now, error in lesson.forward_error.items():
        forecast = Polynomial.fit(power[year < now], mpg[year < now], 2)
        misses[now] = (mpg - forecast(power))[year == now]
        assert error == approx(np.mean(misses[now] ** 2))
    late = [misses[now] for now in range(1977, 1983)]
    lesson.claims("too low by more than 2 mpg", all(m.mean() > 2 for m in late))
    lesson.claims("From 1977 on, most of", all(np.median(m) > 0 for m in late))
    forward = np.mean(list(lesson.forward_error.values()))
    lesson.claims("Shuffling hides this drift", forward > 1.15 * lesson.shuffled_error)


def test_exercises():
    def split_by_subtraction(predictions, truth):
        variance = np.var(predictions)
        return np.mean((predictions - truth) ** 2) - variance, variance

    def fold_by_library(x, y, fold):
        split = PredefinedSplit([0 if i in fold else -1 for i in range(len(x))])
        scoring = "neg_mean_squared_error"
        model = LinearRegression()
        return -cross_val_score(model, x[:, None], y, cv=split, scoring=scoring)[0]

    def scale_by_library(training, held_out):
        scaler = StandardScaler().fit(training[:, None])
        return scaler.transform(held_out[:, None]).ravel()

    def forecast_by_totals(y):
        totals = enumerate(zip(itertools.accumulate(y), y[1:]), 1)
        return np.mean([(actual - total / i) ** 2 for i, (total, actual) in totals])

    assert_exercises(
        "09",
        {
            "split_error": ((9, 8), split_by_subtraction),
            "fold_error": (5, fold_by_library),
            "scale_held_out": ([2, 3], scale_by_library),
            "forecast_error": (10, forecast_by_totals),
        },
    )


def test_quiz():
    # Every pairing of a prediction (bias 2, variance 3) with a noise (sigma 2).
    misses = np.subtract.outer([-2, 2], [2 - 3**0.5, 2 + 3**0.5])
    assert float(right_answer("09.parts")) == approx(np.mean(misses**2))
