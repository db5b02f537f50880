"""Lesson 13 on the penguins. tests/test_study_end_to_end.py runs it on other tables."""

import re

import numpy as np
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from statsmodels.stats.outliers_influence import variance_inflation_factor

from course_utils import algorithms
from tests.support.answers import assert_exercises, right_answer

NUMBERS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "year"]


def library_pipeline(model):
    encoder = OneHotEncoder(drop=["Adelie", "Biscoe", "female"], sparse_output=False)
    columns = make_column_transformer(
        (encoder, ["species", "island", "sex"]),
        (SimpleImputer(strategy="median"), NUMBERS),
    )
    return make_pipeline(columns, StandardScaler(), model)


def test_reader_sets_two_plain_values(lesson):
    code = [cell.source for cell in lesson.notebook.cells if cell.cell_type == "code"]
    assert code[1] == 'path = datasets.DATA / "penguins.csv"\ntarget = "body_mass_g"'
    prose = [c.source for c in lesson.notebook.cells if c.cell_type == "markdown"]
    assert not re.search("species|flipper|gentoo", " ".join(prose), re.I)


def test_split(lesson):
    lesson.prints("342 of 344", "273 training", "69 test")
    lesson.claims("a fifth of the rows", len(lesson.test) == approx(342 / 5, abs=1))
    assert lesson.train.index.intersection(lesson.test.index).empty


def test_models_follow_lesson_07(lesson):
    X, y = algorithms.add_intercept(lesson.Z_train), lesson.y_train
    for kind, solve in ("ridge", algorithms.ridge), ("lasso", algorithms.lasso):
        for i in np.flatnonzero(lesson.kinds == kind)[[8, 12, 16]]:
            unit = y.std() if kind == "lasso" else 1
            theta = solve(X, y, lesson.strength_of[i] * unit)
            assert lesson.slopes[:, i] == approx(theta[1:], abs=0.01)
            lesson.claims("every model's intercept is", theta[0] == approx(y.mean()))
    ends = lesson.strengths[[0, -1]]
    lesson.claims("from 100 down to 0.0001", ends == approx([100, 1e-4]))
    lesson.claims("takes 25 values", len(lesson.strengths) == 25)
    lesson.claims("52 predictions", lesson.held_out.shape == (273, 52))
    in_kilograms = lesson.fit_slopes(lesson.Z_train, y / 1000)
    lesson.claims(
        "one grid serves any unit",
        1000 * in_kilograms == approx(lesson.slopes, abs=0.01),
    )


def test_scores_match_a_library_pipeline(lesson):
    train, y = lesson.train, lesson.y_train
    folds = [(np.setdiff1d(range(273), f), f) for f in algorithms.k_folds(273, 5)]
    model = library_pipeline(LinearRegression())
    assert lesson.held_out[:, 1] == approx(cross_val_predict(model, train, y, cv=folds))

    assert lesson.kinds[lesson.chosen] == "ridge"
    first, second = np.sort(lesson.cv_rmse)[:2]
    assert second - first > 1e-3  # so rounding cannot change the stored winner
    ridge = Ridge(273 * lesson.strength_of[lesson.chosen])
    model = library_pipeline(ridge).fit(train, y)
    assert lesson.test_r2 == approx(model.score(lesson.test, lesson.y_test))
    squares = (lesson.y_test - model.predict(lesson.test)) ** 2
    reach = 2 * squares.std(ddof=1) / np.sqrt(69)
    lesson.prints(*(f"{(squares.mean() + d) ** 0.5:.1f}" for d in (0, -reach, reach)))
    lesson.prints("302.0", "0.8350")


def test_intervals_match_statsmodels(lesson):
    terms = " + ".join(["species", "island", "sex", *NUMBERS])
    rows = lesson.train.fillna({"sex": "unknown"})
    fit = smf.ols(f"body_mass_g ~ {terms}", rows).fit()
    for name, ours, vif in zip(lesson.names, lesson.per_unit, lesson.inflation):
        term = re.sub(" = (.*)", r"[T.\1]", name.replace("(missing)", "unknown"))
        assert ours == approx([fit.params[term], *fit.conf_int().loc[term]], rel=1e-5)
        j = fit.model.exog_names.index(term)
        assert vif == approx(variance_inflation_factor(fit.model.exog, j))
    assert lesson.spare == fit.df_resid
    assert lesson.clear.sum() == (fit.pvalues.iloc[1:] < 0.05).sum()


def test_penalty_slider(lesson):
    lesson.claims(
        "A strong enough penalty leads back to the baseline",
        lesson.cv_rmse[[2, 27]] == approx([lesson.cv_rmse[0]] * 2, rel=0.03),
    )
    lesson.claims("the lasso's at zero", "keeps 0 of 10" in lesson.draw_penalty(100))
    within = np.mean(np.abs(lesson.cv_residual) <= lesson.typical)
    lesson.claims("Nine in ten held-out residuals", within == approx(0.9, abs=0.01))


def test_standard_error_of_a_test_score(lesson):
    square = stats.chi2(1)
    lesson.claims(
        r"\sqrt 2$ times its mean", square.std() / square.mean() == approx(2**0.5)
    )
    scores = np.mean(np.random.RandomState(0).randn(20_000, 50) ** 2, axis=1)
    lesson.claims(r"\sqrt{50}} = 20\%", scores.std() == approx(0.2, abs=0.005))
    lesson.claims("10% for the RMSE", np.sqrt(scores).std() == approx(0.1, abs=0.005))

    tests = {m: lesson.pretend_tests(m) for m in (5, 50, 200, 800)}
    lesson.claims(
        "Four times the test rows halve the standard error",
        tests[50][0].std() / tests[200][0].std() == approx(2, abs=0.15),
    )
    hits = {m: np.abs(score - 1) <= 2 * error for m, (score, error) in tests.items()}
    lesson.claims("about 95% of the time", hits[800].mean() == approx(0.95, abs=0.015))
    lesson.claims(
        "come out too small together",
        hits[5].mean() < 0.8 and np.mean(tests[5][0][~hits[5]] < 1) > 0.9,
    )


def test_exercises():
    def impute_by_library(train, new):
        imputer = SimpleImputer(missing_values=-999, strategy="median")
        return imputer.fit(train[:, None]).transform(new[:, None]).ravel()

    def gain_by_paired_test(y, old, new):
        before, after = (y - old) ** 2, (y - new) ** 2
        difference = before.mean() - after.mean()
        return difference, difference / stats.ttest_rel(before, after).statistic

    def interval_by_converting_first(slope, error, spread, t):
        return [slope / spread + sign * t * (error / spread) for sign in (-1, 1)]

    assert_exercises(
        "13",
        {
            "impute": ([2, 20, 30], impute_by_library),
            "mse_standard_error": (2, lambda y, y_hat: stats.sem((y - y_hat) ** 2)),
            "gain": ((5, 2), gain_by_paired_test),
            "interval_in_units": ((2, 4), interval_by_converting_first),
        },
    )


def test_quiz():
    variance = 8**2 * 50
    assert int(right_answer("13.more_rows")) == variance / 2**2
    assert right_answer("13.biggest") == f"Area, by {2 * 30 / (10 * 1):.0f} times"
