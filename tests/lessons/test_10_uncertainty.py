"""Lesson 10's figures, claims, exercises and computable quiz answers."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from statsmodels.regression.linear_model import OLS

from tests.support.answers import assert_exercises, right_answer


@pytest.fixture(scope="module")
def car_fit(lesson):
    return OLS(lesson.mpg, lesson.X_cars).fit()


def test_sampling_distribution(lesson):
    thetas, slopes = lesson.thetas, lesson.thetas[:, 1]
    lesson.claims(
        "Least squares is unbiased", thetas.mean(axis=0) == approx([50, 1.5], rel=0.01)
    )
    lesson.claims("most lie between 1 and 2", np.mean(abs(slopes - 1.5) < 0.5) > 0.9)
    lesson.claims(
        "The formula matches the simulation",
        np.cov(thetas.T) == approx(lesson.C, rel=0.03),
    )
    area = lesson.X_town[:, 1]
    lesson.claims(
        r"\frac{\sigma^2}{\sum_i (\Delta x_i)^2}",
        lesson.C[1, 1] == approx(400 / np.sum((area - 80) ** 2)),
    )


def test_degrees_of_freedom(lesson):
    lesson.claims("here 8/10", np.mean(lesson.rss / 10) == approx(0.8 * 400, rel=0.01))
    noise = lesson.price - lesson.X_town @ lesson.true_theta
    directions = np.linalg.qr(lesson.X_town, mode="complete")[0]
    lesson.claims(
        "The residual is the noise along $n - p - 1$ perpendicular directions",
        lesson.rss[0] == approx(np.sum((noise @ directions[:, 2:]) ** 2)),
    )


def test_ten_sales(lesson):
    fit = OLS(lesson.price, lesson.X_town).fit()
    assert [lesson.slope, lesson.slope_se] == approx([fit.params[1], fit.bse[1]])
    slopes, errors = lesson.slopes_and_errors(lesson.X_town, lesson.prices)
    assert [slopes[0], errors[0]] == approx([fit.params[1], fit.bse[1]])
    lesson.claims(
        "0.23, where the true one is 0.25",
        [fit.bse[1], lesson.C[1, 1] ** 0.5] == approx([0.23, 0.25], abs=0.005),
    )
    lesson.prints("1.12", "2.31", "0.23")
    lesson.claims(
        "about 0.6 to 1.7 thousand USD",
        fit.conf_int()[1] == approx([0.6, 1.7], abs=0.05),
    )


def test_coverage(lesson):
    for n in lesson.studies:
        plain, with_t = (
            float(re.search(r"([\d.]+)%", lesson.draw_intervals(n, rule))[1])
            for rule in ("1.96", "t*")
        )
        lesson.claims("t* does not", abs(with_t - 95) < 0.6)
        lesson.claims("It falls short", plain < with_t)
        assert plain / 100 == approx(1 - 2 * stats.t.sf(1.96, n - 2), abs=0.01)
    copied = lesson.coverage(*lesson.copied, stats.t.ppf(0.975, 38))
    lesson.claims("It holds only if the assumptions do", copied < 0.7)


def test_both_intervals_match_statsmodels(lesson, car_fit):
    rows = np.vander([50.0, 98, 230, 400], 3, increasing=True)
    y_hat, for_mean, for_one = lesson.intervals(lesson.X_cars, lesson.mpg, rows)
    library = car_fit.get_prediction(rows)
    errors = lesson.prediction_errors(lesson.X_cars, lesson.mpg, rows)
    assert errors == approx(library.se_mean)
    for half, one_row in (for_mean, False), (for_one, True):
        ends = np.column_stack([y_hat - half, y_hat + half])
        assert ends == approx(library.conf_int(obs=one_row))


def test_bands(lesson):
    def half_widths(n):
        return np.array(re.findall(r"± ([\d.]+)", lesson.draw_bands(n, 20)), float)

    lesson.claims(
        "halving it takes about four times the rows",
        half_widths(80)[0] / half_widths(320)[0] == approx(2, rel=0.2),
    )
    lesson.claims(
        r"settles near $\pm 1.96\sigma$", half_widths(320)[1] == approx(39.2, rel=0.1)
    )
    rows = lesson.add_intercept(lesson.grid)
    for half in lesson.intervals(lesson.X_town, lesson.price, rows)[1:]:
        lesson.claims("narrowest at the mean area", lesson.grid[half.argmin()] == 80)


def test_cars(lesson, car_fit):
    lesson.prints("56.9001", "1.8004", "-0.4662", "0.0311", "0.0012", "0.0001")
    theta, se = lesson.car_theta, lesson.car_se
    assert se == approx(car_fit.bse) and theta / se == approx(car_fit.tvalues)
    assert lesson.noise_variance(lesson.X_cars, lesson.mpg) == approx(car_fit.scale)
    assert lesson.by_formula == approx(car_fit.conf_int()[2])
    lesson.claims("10 standard errors from zero", round(theta[2] / se[2]) == 10)
    lesson.claims(
        "scikit-learn confirms the coefficients",
        theta == approx([lesson.model.intercept_, *lesson.model.coef_]),
    )


def test_bootstrap(lesson, car_fit):
    spread = lesson.refits.std(axis=0)
    assert spread == approx(car_fit.HC1_se, rel=0.06)  # which allows for uneven noise
    lesson.claims(
        "agree about the bend",
        lesson.by_bootstrap == approx(lesson.by_formula, rel=0.02),
    )
    weak, strong = lesson.X_cars[:, 1] < 100, lesson.X_cars[:, 1] >= 150
    lesson.claims(
        "low-powered cars scatter more than powerful ones",
        car_fit.resid[weak].std() > 1.5 * car_fit.resid[strong].std(),
    )
    lesson.claims("the formula is too sure of itself", spread[0] > 1.1 * car_fit.bse[0])


def test_penguins(lesson):
    birds, length, depth = lesson.penguins, lesson.length, lesson.depth
    pooled = OLS(depth, lesson.X_species[:, :2]).fit()
    within = OLS.from_formula("bill_depth_mm ~ bill_length_mm + species", birds).fit()
    slope, t = within.params["bill_length_mm"], within.tvalues["bill_length_mm"]
    lesson.prints(f"{pooled.params[1]:.3f}", f"{pooled.tvalues[1]:.1f}", f"{t:.1f}")
    lesson.claims("342 real penguins", len(birds) == 342)
    lesson.claims("negative, and far beyond chance", pooled.tvalues[1] < -4)
    lesson.claims("even farther beyond chance", t > -pooled.tvalues[1])
    assert lesson.species_theta[1] == approx(slope)
    lesson.claims("0.2 mm more depth", round(slope, 1) == 0.2)
    for name in lesson.looks:
        own = stats.linregress(*(v[lesson.species == name] for v in (length, depth)))
        lesson.claims("rises within each species", own.slope > 0)
    bills = ["bill_length_mm", "bill_depth_mm"]
    means = birds.groupby("species")[bills].mean()
    lesson.claims(
        "Gentoos have long, thin bills and Adelies have short, deep ones",
        list(np.sign(means.loc["Gentoo"] - means.loc["Adelie"])) == [1, -1],
    )
    by_sex = birds.groupby(["sex", "species"])[bills].mean()
    lesson.claims(
        "Males have longer and deeper bills than females",
        (by_sex.loc["male"] > by_sex.loc["female"]).all(axis=None),
    )


def test_exercises():
    def slope_by_matrix(x, sigma):
        return sigma * np.linalg.norm(np.linalg.pinv(np.vander(x, 2))[0])

    def sigma_by_norm(residual, p):
        return np.linalg.norm(residual) / (len(residual) - (p + 1)) ** 0.5

    def difference_by_entries(C, j, k):
        return (C[j][j] + C[k][k] - 2 * C[j][k]) ** 0.5

    def interval_by_hypot(y_hat, se, s, t_star):
        return y_hat + t_star * np.hypot(se, s) * np.array([-1, 1])

    assert_exercises(
        "10",
        {
            "slope_error": (0.5, slope_by_matrix),
            "estimate_sigma": (2, sigma_by_norm),
            "difference_error": (3, difference_by_entries),
            "prediction_interval": ((190, 210), interval_by_hypot),
        },
    )


def test_quiz():
    generator = np.random.RandomState(0)
    X = np.column_stack([np.ones(100), generator.randn(100, 4)])
    larger = np.tile(X, (int(right_answer("10.more_rows")) // 100, 1))
    before, after = (np.linalg.norm(np.linalg.pinv(A)[1]) for A in (X, larger))
    assert after / before == approx(0.1 / 0.3)

    rss = np.linalg.lstsq(X[:20], 8**0.5 * generator.randn(20, 20_000))[1]
    assert float(right_answer("10.freedom")) == approx(rss.mean() / 20, rel=0.01)
