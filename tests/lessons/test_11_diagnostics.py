"""Lesson 11's algorithms, figures, claims, exercises and computable quiz answers."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import least_squares as scipy_fit
from scipy.special import huber as half_huber_loss
from scipy.stats import skew
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.preprocessing import OneHotEncoder
from statsmodels.regression.linear_model import OLS, WLS
from statsmodels.stats.outliers_influence import variance_inflation_factor

from course_utils import algorithms
from course_utils.algorithms import add_intercept
from tests.support.answers import assert_exercises, right_answer

X_SMALL, Y_SMALL = add_intercept([0, 1, 2, 4]), np.array([1.0, 3, 2, 6])


def numbers(readout):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", readout)]


def test_anscombe(lesson):
    lesson.claims(
        "Four data sets, one summary",
        lesson.printed.count("ŷ = 3.00 + 0.500 x, R² = 0.67") == 4,
    )
    lesson.prints("3.00", "0.500", "0.67")
    X, y = lesson.quartet["II"]
    parabola = OLS(y, np.column_stack([X, X[:, 1] ** 2])).fit()
    lesson.claims("Set II needs the polynomial features", parabola.rsquared > 0.999)


def test_the_log_repairs_the_cars(lesson):
    def symptoms(y):
        y_hat, scaled = lesson.examine(lesson.X_cars, y)
        fit = OLS(y, lesson.X_cars).fit()
        assert scaled == approx(fit.resid_pearson)
        low, middle, high = np.array_split(scaled[np.argsort(y_hat)], 3)
        bend = (low.mean() + high.mean()) / 2 - middle.mean()
        return np.array([bend, high.std() / low.std() - 1, skew(scaled)])

    before, after = symptoms(lesson.mpg), symptoms(lesson.log_mpg)
    lesson.claims("392 cars", len(lesson.mpg) == 392)
    lesson.claims("bend, fan out and have a long upper tail", (before > 0.3).all())
    lesson.claims("much closer to ideal", (np.abs(after) < before / 3).all())
    lesson.claims(
        "about 7% fewer miles per gallon",
        round(100 * (1 - np.exp(0.1 * lesson.log_slope))) == 7,
    )
    medians = np.exp(lesson.examine(lesson.X_cars, lesson.log_mpg)[0])
    lesson.claims(
        "a little below the mean", 0.97 < medians.mean() / lesson.mpg.mean() < 1
    )


def test_weights(lesson):
    slopes = {name: fits[:, 1] for name, fits in lesson.trip_fits.items()}
    lesson.claims(
        "Every choice is right on average",
        all(abs(s.mean() - 2) < 3 * s.std() / len(s) ** 0.5 for s in slopes.values()),
    )
    steadiest = min(slopes, key=lambda name: slopes[name].std())
    lesson.claims("1/km² is the steadiest", steadiest == "1/km²")
    X, y, weights = lesson.X_trips, lesson.trips[0], 1 / lesson.km**2
    assert lesson.our_weighted == approx(WLS(y, X, weights).fit().params)
    lesson.claims(
        "Only their ratios matter",
        lesson.weighted_least_squares(X, y, 7 * weights) == approx(lesson.our_weighted),
    )


def test_leverage_and_cooks_distance_agree_with_statsmodels(lesson):
    for X, y in lesson.quartet["III"], (lesson.X_engine, lesson.log_mpg):
        influence = OLS(y, X).fit().get_influence()
        assert lesson.leverage(X) == approx(influence.hat_matrix_diag)
        assert lesson.cooks_distance(X, y) == approx(influence.cooks_distance[0])
        lesson.claims(
            "leverages add up to $p + 1$",
            lesson.leverage(X).sum() == approx(X.shape[1]),
        )


def test_single_rows(lesson):
    X, y = lesson.quartet["III"]
    dx = X[:, 1] - X[:, 1].mean()
    lesson.claims(
        r"h_i = \frac1n + \frac{(\Delta x_i)^2}",
        lesson.leverage(X) == approx(1 / 11 + dx**2 / (dx @ dx)),
    )
    lesson.claims(
        "lone row has leverage 1",
        lesson.leverage(lesson.quartet["IV"][0]).max() == approx(1),
    )
    lesson.claims(
        "They agree", lesson.by_refitting == approx(lesson.cooks_distance(X, y))
    )
    lesson.claims(
        "the outlier stands out at 1.39",
        round(lesson.by_refitting[y.argmax()], 2) == 1.39,
    )
    lowered = y.copy()
    lowered[2] = X[2] @ lesson.refits[2]
    lesson.claims(
        "Leaving a row out is the same as lowering",
        OLS(lowered, X).fit().params == approx(lesson.refits[2]),
    )
    lesson.claims(
        "stays below 0.03",
        lesson.cooks_distance(lesson.X_cars, lesson.log_mpg).max() < 0.03,
    )


def test_twelfth_point(lesson):
    places = range(9, 31, 3)
    _, residuals, distances = np.transpose(
        [numbers(lesson.draw_influence(x, 6)) for x in places]
    )
    lesson.claims(
        "it does more harm while its residual shrinks",
        (np.diff(distances) > 0).all() and (np.diff(residuals) < 0).all(),
    )
    lesson.claims("climbs far above 1", distances[0] < 0.5 and distances[-1] > 5)
    lesson.claims(
        "With no miss, it leaves the line alone wherever it is",
        all(numbers(lesson.draw_influence(x, 0))[2] == 0 for x in places),
    )


def test_huber(lesson):
    noise = OLS(lesson.y1, lesson.X1).fit().scale ** 0.5
    lesson.claims("Set I's noise is about 1.2", round(noise, 1) == 1.2)
    lesson.claims("without it 0.50", round(lesson.clean[1], 2) == 0.5)
    near, far, captured = (
        numbers(lesson.draw_huber(*setting))
        for setting in [(4, 14), (12, 14), (12, 30)]
    )
    lesson.claims(
        "Huber's line soon stops following the point",
        near[1] == far[1] < 0.65 and far[0] > near[0] + 0.2,
    )
    lesson.claims("it is captured, as least squares is", min(captured[:2]) > 0.9)
    X, y = lesson.with_point(14, 12)
    direct = scipy_fit(lambda theta: y - X @ theta, [0, 0], loss="huber", f_scale=1.5)
    lesson.claims(
        "we are at its minimum", lesson.huber(X, y, 1.5) == approx(direct.x, abs=1e-3)
    )
    lesson.claims(
        "scikit-learn agrees with both repairs",
        lesson.our_robust[1:] == approx(lesson.robust.coef_, rel=1e-4)
        and lesson.our_weighted[1:] == approx(lesson.weighted.coef_),
    )


def test_categories(lesson):
    original = numbers(lesson.draw_codes("USA, Europe, Japan"))
    shuffled = numbers(lesson.draw_codes("Europe, USA, Japan"))
    lesson.claims("changes the predictions", original[0] - shuffled[0] > 5)
    lesson.claims("the last one is useless", shuffled[1] > 0.97 * lesson.mpg.var())
    within = np.mean((lesson.mpg - lesson.one_hot @ lesson.region_means) ** 2)
    lesson.claims("happens to be nearly right", original[1] < 1.03 * within)
    assert "All three: X has dependent columns" in lesson.printed
    means = lesson.cars.groupby("origin")["mpg"].mean().to_numpy()
    lesson.claims(
        "each region is predicted at its own mean",
        lesson.usa + np.array([0, lesson.europe, lesson.japan]) == approx(means),
    )
    encoded = OneHotEncoder(drop="first").fit_transform(lesson.cars[["origin"]])
    lesson.claims(
        'OneHotEncoder(drop="first")',
        (encoded.toarray() == lesson.one_hot[:, 1:]).all(),
    )


def test_variance_inflation(lesson):
    X = np.column_stack([lesson.X_engine, lesson.tonnes])
    vif, fit = 1 / (1 - lesson.overlap), OLS(lesson.log_mpg, X).fit()
    assert vif == approx(variance_inflation_factor(X, 4))
    own = OLS(lesson.tonnes, lesson.X_engine).fit()
    lesson.claims(
        "A coefficient rests on its feature's own part",
        own.resid @ lesson.log_mpg / own.ssr == approx(fit.params[4]),
    )
    lesson.claims(
        r"\frac{\sigma^2}{\text{TSS}_j} \cdot \frac{1}{1 - R_j^2}",
        lesson.together**2 == approx(fit.scale / own.centered_tss * vif),
    )
    lesson.claims(
        "grows by nearly the root of the VIF",
        0.9 < lesson.together / lesson.alone / vif**0.5 < 1,
    )
    drop = (fit.scale / OLS(lesson.log_mpg, lesson.X_cars).fit().scale) ** 0.5
    lesson.claims(
        "only because the engine also lowers $s$",
        lesson.together / lesson.alone == approx(drop * vif**0.5),
    )


@pytest.mark.parametrize(
    "name, arguments, message",
    [
        ("cooks_distance", (add_intercept([1, 1, 1, 5]), Y_SMALL), "Row 3 has lever"),
        ("cooks_distance", (X_SMALL, X_SMALL @ [0.1, 0.7]), "fit is perfect"),
        ("weighted_least_squares", (X_SMALL, Y_SMALL, [1, 1, -1, 1]), "negative"),
        ("weighted_least_squares", (X_SMALL, Y_SMALL, [1, 1]), "lengths"),
        ("weighted_least_squares", (X_SMALL[:1], Y_SMALL, np.ones(4)), "lengths"),
        ("weighted_least_squares", (Y_SMALL, Y_SMALL, np.ones(4)), "add_intercept"),
        ("huber", (X_SMALL, Y_SMALL, 0), "delta must be a positive"),
    ],
)
def test_bad_input_is_explained(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(algorithms, name)(*arguments)


def test_exercises():
    def by_refitting(X, y):
        y_hat = cross_val_predict(LinearRegression(), X[:, 1:], y, cv=LeaveOneOut())
        return np.mean((y - y_hat) ** 2)

    def by_statsmodels(column, others):
        X = add_intercept(np.column_stack([column, others]))
        return variance_inflation_factor(X, 1)

    assert_exercises(
        "11",
        {
            "best_constant": (
                12,
                lambda y, sigma: np.polyfit(y, y, 0, w=1 / sigma)[0],
            ),
            "leave_one_out_mse": (27, by_refitting),
            "huber_loss": (8.5, lambda r, delta: 2 * half_huber_loss(delta, r).mean()),
            "inflation": (4 / 3, by_statsmodels),
        },
    )


def test_quiz(lesson):
    X, y = add_intercept([-1, 1, 0, 0, 0, 0]), np.array([0.0, 0, 0, 0, 0, 0])
    X[-1, 1] = np.sqrt(17.6)  # leverage 0.9
    y[-1] = 10  # the other rows lie on y = 0, so this is the miss without the row
    fit = OLS(y, X).fit()
    assert (fit.resid[-1], fit.get_influence().hat_matrix_diag[-1]) == approx((1, 0.9))
    assert right_answer("11.held_out") == "10"

    typed = np.where(lesson.X1 == 9, 900, lesson.X1)
    for delta in 1.5, 0.05:
        assert abs(lesson.huber(typed, lesson.y1, delta)[1]) < 0.01
    assert right_answer("11.typo").startswith("No: that row keeps its leverage")

    ranks = [np.linalg.matrix_rank(add_intercept(np.eye(4)[:, :k])) for k in (2, 3, 4)]
    assert ranks == [3, 4, 4]
    assert right_answer("11.seasons") == "Three indicator columns"

    covariance = np.linalg.inv([[1, 0.99**0.5], [0.99**0.5, 1]])
    assert right_answer("11.inflated").startswith(f"{covariance[0, 0] ** 0.5:.0f} ")
