"""Looks into pipelines and searches. It goes by their attributes, so that it needs no scikit-learn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

# The `score` methods whose metric is known. Any other, such as a Poisson regression's, stays unnamed.
_METRIC_OF_METHOD = {
    "ClassifierMixin.score": "accuracy",
    "DummyClassifier.score": "accuracy",
    "KNeighborsClassifier.score": "accuracy",
    "RadiusNeighborsClassifier.score": "accuracy",
    "RegressorMixin.score": "r2",
    "DummyRegressor.score": "r2",
    "SurvivalAnalysisMixin.score": "c_index",
}

#: scikit-learn's key for a lone metric, as in "test_score".
SOLE = "score"


@dataclass(frozen=True)
class Tuning:
    """What the search of one outer fold chose. `inner` has the chosen candidate's score by the metric's key."""

    params: str = ""
    inner: Mapping[str, float] = field(default_factory=dict)
    candidates: int | None = None
    inner_folds: int | None = None


def last_step(estimator: Any) -> tuple[str, Any]:
    """The estimator that ends any pipelines, after the prefix by which they address it."""
    prefix = ""
    while hasattr(estimator, "steps"):
        name, estimator = estimator.steps[-1]
        prefix += f"{name}__"
    return prefix, estimator


def is_search(estimator: Any) -> bool:
    return all(hasattr(estimator, name) for name in ("estimator", "refit", "scoring", "cv"))


def _search_scorers(search: Any) -> dict[str, Any]:
    if isinstance(search.scoring, Mapping):
        return dict(search.scoring)
    if isinstance(search.scoring, (list, tuple, set)):
        return {name: name for name in search.scoring}
    return {SOLE: own_scorer(search.estimator) if search.scoring is None else search.scoring}


def own_scorer(estimator: Any) -> Any:
    """What `estimator.score` measures: a metric's name, a search's scorer, or else the method itself."""
    _, last = last_step(estimator)
    if is_search(last):
        scorers = _search_scorers(last)
        return scorers.get(last.refit, scorers.get(SOLE))
    method = getattr(type(last), "score", None)
    if getattr(method, "__qualname__", "") == "LogisticRegressionCV.score" and last.scoring != "warn":
        return last.scoring or "accuracy"
    return _METRIC_OF_METHOD.get(getattr(method, "__qualname__", ""), method)


def same_scorer(a: Any, b: Any) -> bool:
    """Two calls of `make_scorer` with equal arguments give objects that are not equal, but have one repr."""
    if hasattr(a, "_score_func") and hasattr(b, "_score_func"):
        return a._score_func is b._score_func and repr(a) == repr(b)
    return bool(a == b)


def inner_keys(estimator: Any, scorers: Mapping[str, Any]) -> dict[str, str]:
    """For each outer metric that the estimator's search measures too, the search's key for it."""
    _, search = last_step(estimator)
    if not is_search(search):
        return {}
    return {outer: inner for outer, scorer in scorers.items() for inner, own in _search_scorers(search).items()
            if same_scorer(scorer, own) or (inner != SOLE and isinstance(scorer, str) and scorer == inner == outer)}


def _setting(value: Any) -> str:
    return " ".join(repr(value.item() if isinstance(value, np.generic) else value).split())


def tuning_of(fitted: Any, keys: Mapping[str, str]) -> Tuning:
    """Empty without a search, or if its fit failed."""
    _, search = last_step(fitted)
    if not hasattr(search, "best_params_"):
        return Tuning()
    params = ", ".join(f"{name}={_setting(value)}" for name, value in search.best_params_.items())
    results = getattr(search, "cv_results_", {})
    inner = {outer: float(results[f"mean_test_{own}"][search.best_index_])
             for outer, own in keys.items() if f"mean_test_{own}" in results}
    # A halving search lists a candidate again in each round that it reaches.
    candidates = getattr(search, "n_candidates_", [len(results.get("params", ()))])[0]
    return Tuning(params, inner, int(candidates) or None, getattr(search, "n_splits_", None))


def predicts_risk(fitted: Any) -> bool:
    """False for those of scikit-survival's models that predict a time, which is longer for a lower risk."""
    _, last = last_step(fitted)
    if hasattr(last, "_predict_risk_score"):
        return bool(last._predict_risk_score)
    inner = getattr(last, "best_estimator_", getattr(last, "estimator_", None))
    return inner is None or predicts_risk(inner)
