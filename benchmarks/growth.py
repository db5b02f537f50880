"""Each public function beside a library counterpart, at three sizes."""

import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from sklearn import linear_model as lm
from sklearn import metrics, model_selection, preprocessing, utils
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from course_utils import algorithms as ours
from course_utils import datasets
from course_utils.tables import read_table
from tests.support.lesson import run_on_table

from .measure import header, race, row, seconds
from .streaming import make_rows

SIZES = 400, 4_000, 40_000
Job = Callable[[], object]


def algorithm_pairs(n: int) -> dict[tuple[str, str], tuple[Job, Job]]:
    X, y = make_rows(n, 10)
    F, x, weights = X[:, 1:], X[:, 1], np.linspace(1, 2, n)
    fit = partial(lm.LinearRegression().fit, F, y)
    ols = lambda: sm.OLS(y, X).fit()  # noqa: E731
    sgd = lm.SGDRegressor(penalty=None, max_iter=1, tol=None)
    resample = partial(utils.resample, F, y)
    table: list[tuple[Callable, tuple, str, Job]] = [
        (ours.fit_line, (x, y), "linregress", partial(stats.linregress, x, y)),
        (ours.add_intercept, (F,), "add_constant", partial(sm.add_constant, F)),
        (ours.standardize, (F,), "scale", partial(preprocessing.scale, F)),
        (
            ours.polynomial_features,
            (x, 9),
            "PolynomialFeatures",
            partial(preprocessing.PolynomialFeatures(9).fit_transform, x[:, None]),
        ),
        (
            ours.log_likelihood,
            (y, x, 2.0),
            "norm.logpdf",
            lambda: stats.norm.logpdf(y, x, 2).sum(),
        ),
        (ours.gaussian_density, (x, 2.0), "norm.pdf", partial(stats.norm.pdf, x, 0, 2)),
        (ours.normal_equation, (X, y), "LinearRegression", fit),
        (ours.least_squares, (X, y), "LinearRegression", fit),
        (ours.streaming_least_squares, ([(X, y)],), "LinearRegression", fit),
        (ours.gradient_descent, (X, y, 0.2, 100), "LinearRegression", fit),
        (
            ours.gradient_descent,
            (X, y, 0.01, n, 1),
            "SGDRegressor",
            partial(sgd.fit, F, y),
        ),
        (ours.ridge, (X, y, 0.1), "Ridge", partial(lm.Ridge(0.1 * n).fit, F, y)),
        (ours.lasso, (X, y, 0.1), "Lasso", partial(lm.Lasso(0.05).fit, F, y)),
        (
            ours.mse,
            (y, x),
            "mean_squared_error",
            partial(metrics.mean_squared_error, y, x),
        ),
        (
            ours.rmse,
            (y, x),
            "root_mean_squared_error",
            partial(metrics.root_mean_squared_error, y, x),
        ),
        (
            ours.mae,
            (y, x),
            "mean_absolute_error",
            partial(metrics.mean_absolute_error, y, x),
        ),
        (ours.r2, (y, x), "r2_score", partial(metrics.r2_score, y, x)),
        (
            ours.cross_validate,
            (ours.least_squares, X, y, 5),
            "cross_val_score",
            partial(model_selection.cross_val_score, lm.LinearRegression(), F, y),
        ),
        (ours.noise_variance, (X, y), "OLS", lambda: ols().scale),
        (ours.standard_errors, (X, y), "OLS", lambda: ols().bse),
        (
            ours.prediction_errors,
            (X, y, X),
            "OLS",
            lambda: ols().get_prediction(X).se_mean,
        ),
        (
            ours.bootstrap,
            (X, y, 20),
            "resample",
            lambda: [lm.LinearRegression().fit(*resample()) for _ in range(20)],
        ),
        (ours.leverage, (X,), "OLS", lambda: ols().get_influence().hat_matrix_diag),
        (
            ours.cooks_distance,
            (X, y),
            "OLS",
            lambda: ols().get_influence().cooks_distance,
        ),
        (
            ours.weighted_least_squares,
            (X, y, weights),
            "WLS",
            lambda: sm.WLS(y, X, weights).fit(),
        ),
        (
            ours.huber,
            (X, y, 1.35),
            "HuberRegressor",
            partial(lm.HuberRegressor().fit, F, y),
        ),
    ]
    return {
        (f.__name__, name): (partial(f, *given), peer) for f, given, name, peer in table
    }


def library_study(path: Path) -> None:
    """Lesson 13's model choice and test score in scikit-learn, with no pictures."""
    table = pd.read_csv(path).dropna(subset="body_mass_g")
    y = table.pop("body_mass_g")
    numbers = make_pipeline(SimpleImputer(), preprocessing.StandardScaler())
    prepare = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=preprocessing.OneHotEncoder(handle_unknown="ignore"),
    )
    models = [
        model(alpha)
        for model in (lm.Ridge, lm.Lasso)
        for alpha in np.logspace(-2, 2, 9)
    ]
    grid = {"ridge": [lm.LinearRegression(), *models]}
    search = model_selection.GridSearchCV(make_pipeline(prepare, lm.Ridge()), grid)
    train, test, y_train, y_test = model_selection.train_test_split(table, y)
    search.fit(train, y_train).score(test, y_test)


def file_pairs(n: int, folder: Path) -> dict[tuple[str, str], tuple[Job, Job]]:
    table = datasets.load_penguins().sample(n, replace=True, random_state=0)
    table["bill_length_mm"] += np.random.default_rng(0).normal(size=n).round(4)
    text, book = folder / f"{n}.csv", folder / f"{n}.xlsx"
    table.to_csv(text, index=False)
    table.to_excel(book, index=False)
    return {
        ("read_table", "read_csv"): (
            partial(read_table, text),
            partial(pd.read_csv, text),
        ),
        ("read_table", "read_excel"): (
            partial(read_table, book),
            partial(pd.read_excel, book, engine="calamine"),
        ),
        ("lesson 13", "GridSearchCV"): (
            partial(run_on_table, text, "body_mass_g"),
            partial(library_study, text),
        ),
    }


def wide_table(folder: Path) -> Path:
    X, y = make_rows(100_000, 20)
    table = pd.DataFrame(X[:, 1:].round(4)).add_prefix("x").assign(y=y)
    for j, levels in enumerate([2, 5, 12, 30, 200]):
        table[f"kind {j}"] = np.random.default_rng(j).integers(levels, size=len(y))
        table[f"kind {j}"] = table[f"kind {j}"].map("level {}".format)
    table.to_csv(folder / "wide.csv", index=False)
    return folder / "wide.csv"


def main() -> None:
    # One thread: NumPy and SciPy each keep a pool, and the two disturb short timings.
    header("Ours", "Peer", *(f"{n:,} rows" for n in SIZES))
    with (
        TemporaryDirectory() as folder,
        warnings.catch_warnings(action="ignore"),
        threadpool_limits(1),
    ):
        sizes = [algorithm_pairs(n) | file_pairs(n, Path(folder)) for n in SIZES]
        for names in sizes[0]:
            times = [race(*pairs[names], rounds=3) for pairs in sizes]
            cells = (f"{1000 * a:,.2f} ms ({a / b:.2f})" for a, b in times)
            row(*(f"`{name}`" for name in names), *cells)
        print("\nIn brackets: our time divided by the peer's. Below 1, ours is faster.")
        wide = wide_table(Path(folder))
        took = seconds(partial(run_on_table, wide, "y"))
        print(
            f"\nLesson 13 on 100,000 rows, 20 number and 5 text columns: {took:.0f} s"
        )
