"""The tables of the engine's benchmark, and for each learner the script that a user would write instead."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import xgboost
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import (ElasticNetCV, LassoCV, LinearRegression, LogisticRegression, LogisticRegressionCV,
                                  Ridge)
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

TIMES = -1  # In place of a number of classes: the outcome is a time to an event.
PENALTIES = np.logspace(-2.5, 0, 13)
STRENGTHS = np.logspace(-3, 3, 13)
FEW_STRENGTHS = np.logspace(-2, 0, 5)


@dataclass(frozen=True)
class Shape:
    rows: int
    columns: int
    classes: int = 0
    gaps: float = 0
    categories: int = 0  # Of one further column.

    def __str__(self) -> str:
        parts = [f"{self.rows:,} x {self.columns:,}"]
        parts += [f"{self.classes} classes"] if self.classes > 2 else []
        parts += [f"{self.gaps:.0%} missing"] if self.gaps else []
        parts += [f"{self.categories:,} categories"] if self.categories else []
        return ", ".join(parts)

    @property
    def metric(self) -> str:
        return {TIMES: "c_index", 0: "r2", 2: "roc_auc"}.get(self.classes, "accuracy")

    @property
    def scoring(self) -> str | None:
        return None if self.classes == TIMES else self.metric

    def folds(self, count: int) -> KFold | StratifiedKFold:
        return (StratifiedKFold if self.classes > 0 else KFold)(count, shuffle=True, random_state=0)


def write_table(path: Path, shape: Shape, seed: int) -> None:
    """Every two columns have a correlation of 0.2, and the outcome follows the first 20."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(shape.rows, shape.columns)) + 0.5 * random.normal(size=(shape.rows, 1))
    outputs = shape.classes if shape.classes > 2 else 1
    signal = x[:, :20] @ random.normal(size=(20, outputs)) + 3 * random.normal(size=(shape.rows, outputs))
    x[random.random(x.shape) < shape.gaps] = np.nan
    table = pd.DataFrame(x).add_prefix("x")
    if shape.categories:
        category = random.integers(shape.categories, size=shape.rows)
        signal += random.normal(size=(shape.categories, outputs))[category]
        table["kind"] = [f"k{index}" for index in category]
    if shape.classes == TIMES:
        time, censoring = random.exponential(np.exp(-signal[:, 0] / 5)), random.exponential(2, shape.rows)
        table["y"], table["event"] = np.minimum(time, censoring), (time < censoring).astype(int)
    elif shape.classes > 2:
        table["y"] = [f"c{index:02}" for index in (signal / signal.std(axis=0)).argmax(axis=1)]
    else:
        table["y"] = (signal[:, 0] > 0).astype(int) if shape.classes else signal[:, 0]
    table.to_csv(path, index=False, float_format="%.6f")


def search(model: BaseEstimator, shape: Shape, **grid: object) -> GridSearchCV:
    return GridSearchCV(model, grid, cv=shape.folds(3), scoring=shape.scoring)


def sparse_logistic(shape: Shape) -> BaseEstimator:
    """liblinear is the faster solver for two classes, and only saga fits more."""
    solver = "liblinear" if shape.classes == 2 else "saga"
    if "l1_ratio" in LogisticRegression().get_params() and LogisticRegression().l1_ratio is not None:
        return search(LogisticRegression(l1_ratio=1, solver=solver), shape, C=FEW_STRENGTHS)
    return search(LogisticRegression(penalty="l1", solver=solver), shape, C=FEW_STRENGTHS)


def cox(shape: Shape) -> BaseEstimator:
    from sksurv.linear_model import CoxPHSurvivalAnalysis
    return search(CoxPHSurvivalAnalysis(), shape, alpha=[1, 10, 100])


def sparse_cox(shape: Shape) -> BaseEstimator:
    from sksurv.linear_model import CoxnetSurvivalAnalysis
    return search(CoxnetSurvivalAnalysis(l1_ratio=1), shape, alphas=[[0.03], [0.1], [0.3]])


@dataclass(frozen=True)
class Learner:
    classes: int
    options: str
    peer: Callable[[Shape], BaseEstimator]


LEARNERS = {
    "ols": Learner(0, "", lambda shape: LinearRegression()),
    "ridge": Learner(0, "--grid log:-3:3:20", lambda shape: search(Ridge(), shape, alpha=np.logspace(-3, 3, 20))),
    "lasso": Learner(0, "--grid log:-2.5:0:13", lambda shape: LassoCV(alphas=PENALTIES, cv=shape.folds(3))),
    "elastic_net": Learner(0, "--grid log:-2.5:0:13 --param elastic_net.l1_ratio=0.1,0.5,0.9",
                           lambda shape: ElasticNetCV(alphas=PENALTIES, l1_ratio=[0.1, 0.5, 0.9], cv=shape.folds(3))),
    "logistic": Learner(2, "", lambda shape: LogisticRegressionCV(Cs=STRENGTHS, cv=shape.folds(3),
                                                                  scoring=shape.scoring, max_iter=1000)),
    "logistic_l1": Learner(2, "--grid log:-2:0:5", sparse_logistic),
    "svm": Learner(2, "--param svm.C=0.1,1,10 --param svm.gamma=0.0005,0.005",
                   lambda shape: search(SVC(), shape, C=[0.1, 1, 10], gamma=[0.0005, 0.005])),
    "random_forest": Learner(2, "--param random_forest.n_estimators=100 --param random_forest.max_features=0.2 "
                                "--param random_forest.min_samples_leaf=2,8",
                             lambda shape: search(RandomForestClassifier(max_features=0.2, random_state=0), shape,
                                                  min_samples_leaf=[2, 8])),
    "xgboost": Learner(2, "--param xgboost.max_depth=2,4 --param xgboost.n_estimators=10,20,40",
                       lambda shape: search(xgboost.XGBClassifier(tree_method="hist", learning_rate=0.1, n_jobs=1),
                                            shape, max_depth=[2, 4], n_estimators=[10, 20, 40])),
    "cox": Learner(TIMES, "--grid 1,10,100", cox),
    "cox_l1": Learner(TIMES, "--grid 0.03,0.1,0.3", sparse_cox),
}


def score_of_peer(path: Path, learner: str, shape: Shape) -> float:
    """Reads the table, and gives the mean outer score."""
    table = pd.read_csv(path)
    y = table.pop("y").to_numpy()
    if shape.classes == TIMES:
        y = np.rec.fromarrays([table.pop("event") == 1, y])
    steps = [SimpleImputer(strategy="median")] if shape.gaps else []
    if shape.categories:
        numbers = steps.pop() if steps else "passthrough"
        steps = [make_column_transformer((numbers, make_column_selector(dtype_include="number")),
                                         (OneHotEncoder(handle_unknown="ignore"), ["kind"]))]
    is_sparse = shape.categories > 5 * shape.columns
    model = make_pipeline(*steps, StandardScaler(with_mean=not is_sparse), LEARNERS[learner].peer(shape))
    x = table if shape.categories else table.to_numpy()
    return float(cross_val_score(model, x, y, cv=shape.folds(5), scoring=shape.scoring).mean())
