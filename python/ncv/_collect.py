"""Makes a study of scikit-learn's estimators, or of the results that they gave."""

import inspect
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from . import _estimators, _predictions, _program, _study_file
from ._estimators import SOLE, Tuning
from ._predictions import Outcome
from ._splits import Design, Rows, Split, as_rows, design_of, keeps_together
from ._study import Study
from ._study_file import Contents, Model

# These of scikit-learn's scorers take the label 1 for the positive class, even beside 2.
_SCORERS_OF_LABEL_1 = ("average_precision", "f1", "jaccard", "precision", "recall")

# The program turns any negated loss back, but estimates these from the rows only if it gets the loss itself.
_LOSSES_OF_ROWS = ("neg_brier_score", "neg_log_loss", "neg_mean_absolute_error", "neg_mean_squared_error",
                   "neg_root_mean_squared_error")


def _check_names(models: Any, example: str) -> None:
    if not isinstance(models, Mapping) or not all(isinstance(name, str) for name in models):
        raise TypeError(f'Give a dict with a name for each model, as in {{"Forest": {example}}}.')
    if not models or not all(name.strip() for name in models):
        raise ValueError("Give at least one model, and a name for each.")


def _scores(name: str, result: Mapping[str, Any], prefix: str) -> dict[str, list[float]]:
    scores = {}
    for key in result:
        if isinstance(key, str) and key.startswith(prefix):
            values = np.asarray(result[key], dtype=float)
            if values.ndim != 1 or len(values) == 0:
                raise ValueError(f"{name!r} needs a flat list with a score for each fold.")
            scores[key.removeprefix(prefix)] = values.tolist()
    return scores


def _model_of(name: str, result: Mapping[str, Any], design: Design | None, inner_keys: Mapping[str, str]) -> Model:
    outer, train = _scores(name, result, "test_"), _scores(name, result, "train_")
    if not outer:
        raise ValueError(f"{name!r} has no key such as 'test_score'. Give what cross_validate returned, or a list.")
    folds = max(len(scores) for scores in outer.values())
    design = design or Design([None] * folds)
    tunings = [_estimators.tuning_of(fitted, inner_keys) for fitted in result.get("estimator", ())]
    tunings = tunings or [Tuning()] * len(design.sizes)
    if {len(tunings), *map(len, outer.values()), *map(len, train.values())} != {len(design.sizes)}:
        raise ValueError(f"The lists of {name!r} differ in length.")
    return Model(name, design, outer, train, tunings)


def _with_repeats(model: Model, repeats: int) -> Model:
    folds = len(model.design.sizes)
    if repeats < 1 or folds % repeats or (model.design.is_k_fold and model.design.repeats != repeats):
        raise ValueError(f"The {folds} folds of {model.name!r} are not {repeats} repeats.")
    return replace(model, design=replace(model.design, repeats=repeats))


def _check_same_splits(splits: Mapping[str, Sequence[Split]]) -> None:
    """The program pairs folds by their labels, and cannot see which rows they held."""
    tests = {name: [np.sort(test).tolist() for _, test in own] for name, own in splits.items()}
    names = list(tests)
    for name in names[1:]:
        if tests[name] != tests[names[0]]:
            raise ValueError(f"{names[0]!r} and {name!r} were scored on different splits, so their folds do not pair. "
                             "Give the splitter a random_state, or use ncv.cross_validate.")


def from_results(results: Mapping[str, Any], metric: str | None = None, *, repeats: int | None = None,
                 title: str = "") -> Study:
    """A study of scores that exist already: for each model, a list or what scikit-learn's `cross_validate` returned.

    `metric` names the scores of a list or of "test_score". `repeats` says how many repeats each list holds, one after
    another; results with indices show that themselves.
    """
    _check_names(results, "scores")
    models, metrics, splits = [], {}, {}
    for name, given in results.items():
        is_keyed = isinstance(given, (Mapping, pd.DataFrame))
        result = dict(given.items()) if is_keyed else {f"test_{SOLE}": given}
        if metric:
            result = {{f"test_{SOLE}": f"test_{metric}", f"train_{SOLE}": f"train_{metric}"}.get(key, key): value
                      for key, value in result.items()}
        if "indices" in result:
            splits[name] = [(as_rows(train), as_rows(test))
                            for train, test in zip(result["indices"]["train"], result["indices"]["test"])]
        own = {key: key for key in _scores(name, result, "test_")}
        if metric and own and metric not in own:
            raise ValueError(f"{name!r} has no scores of {metric!r}, only of {', '.join(own)}.")
        inner_keys = _estimators.inner_keys(next(iter(result.get("estimator", ())), None), own)
        model = _model_of(name, result, design_of(splits[name]) if name in splits else None, inner_keys)
        models.append(model if repeats is None else _with_repeats(model, repeats))
        metrics.update(own)
    _check_same_splits(splits)
    if metric:
        metrics = {metric: metric, **metrics}
    return Study(_study_file.write(Contents(models, metrics, title=title)))


def _scorers_of(models: Mapping[str, Any], scoring: Any) -> dict[str, Any]:
    """Each metric's scorer, by the key that scikit-learn gives its scores."""
    if isinstance(scoring, Mapping):
        return dict(scoring)
    if isinstance(scoring, (list, tuple, set)):
        return {name: name for name in (sorted(scoring) if isinstance(scoring, set) else scoring)}
    if scoring is not None:
        return {SOLE: scoring}
    first, *others = (_estimators.own_scorer(estimator) for estimator in models.values())
    if not all(_estimators.same_scorer(first, other) for other in others):
        raise ValueError("The models' own score methods may measure different things. Name a metric with scoring=.")
    return {SOLE: first}


def _metric_name(key: str, scorer: Any) -> str:
    """A built-in scorer's own name says more than its key does: "f1" could stand for "f1_macro"."""
    if isinstance(scorer, str):
        return scorer.removeprefix("neg_") if scorer in _LOSSES_OF_ROWS else scorer
    is_negated = getattr(scorer, "_sign", 1) < 0
    return f"neg_{key}" if is_negated and not key.startswith("neg_") else key


def _outcome_for(y: Any, is_classifier: bool, positive: Any, scorers: Mapping[str, Any]) -> Outcome | None:
    outcome = _predictions.outcome_of(y, is_classifier, positive)
    if outcome and outcome.task == "binary" and any(scorer in _SCORERS_OF_LABEL_1 for scorer in scorers.values()):
        if positive not in (None, 1) or 1 not in outcome.classes:
            raise ValueError(f"scikit-learn's {', '.join(_SCORERS_OF_LABEL_1)} take 1 for the positive class. "
                             "Recode y so that it is.")
        outcome = _predictions.outcome_of(y, is_classifier, 1)
    return outcome


def _fit_arguments(estimator: Any, groups: Any) -> dict[str, Any]:
    """Hands the groups to a search that splits by them, which scikit-learn does not do by itself."""
    import sklearn.model_selection

    prefix, search = _estimators.last_step(estimator)
    splitter = type(getattr(search, "cv", None))
    if groups is None or not _estimators.is_search(search) or not any("Group" in c.__name__ for c in splitter.__mro__):
        return {}
    is_routed = sklearn.get_config().get("enable_metadata_routing")
    has_params = "params" in inspect.signature(sklearn.model_selection.cross_validate).parameters
    return {"params" if has_params else "fit_params": {"groups" if is_routed else f"{prefix}groups": groups}}


def _held_out_predictions(name: str, result: Mapping[str, Any], X: Any, splits: Sequence[Split],
                          outcome: Outcome) -> dict[str, Any] | None:
    # Unlike plain indexing, this also cuts the columns of a precomputed kernel.
    from sklearn.utils.metaestimators import _safe_split

    estimators = result["estimator"]
    try:
        # scikit-learn gives a failed fit no time for scoring.
        if not np.all(result["score_time"]):
            raise ValueError("a fit failed")
        held_out = (_safe_split(fitted, X, None, test, train)[0] for fitted, (train, test) in zip(estimators, splits))
        return _predictions.predictions_of(estimators, held_out, outcome)
    except Exception as error:  # An estimator may raise anything, and its scores are still worth having.
        warnings.warn(f"{name!r} keeps its fold scores, but no predictions: {error}", stacklevel=3)
        return None


def _numbered(groups: Any) -> Rows | None:
    if groups is None:
        return None
    numbers = as_rows(pd.factorize(np.ravel(groups))[0])
    if (numbers < 0).any():
        raise ValueError("Some rows have no group.")
    return numbers


def _study_of(contents: Contents, scorers: Mapping[str, Any]) -> Study:
    """Given rows, the program works out a metric that it knows by name, which a custom scorer need not agree with."""
    study = Study(_study_file.write(contents))
    for key, metric in zip(contents.metrics, study.report["metrics"]):
        is_from_rows = any((model["estimate"] or {}).get("method") == "rows" for model in metric["models"])
        if is_from_rows and not isinstance(scorers.get(key), str):
            warnings.warn(f"No predictions are kept, because the custom scorer {key!r} has the name of a built-in "
                          "metric. To keep them, rename it, or use scikit-learn's name for it.", stacklevel=3)
            return Study(_study_file.write(replace(contents, predictions=[])))
    return study


def cross_validate(models: Mapping[str, Any], X: Any, y: Any, *, cv: Any = None, scoring: Any = None,
                   groups: Any = None, n_jobs: int | None = None, positive: Any = None, predictions: bool = True,
                   title: str = "") -> Study:
    """Runs scikit-learn's `cross_validate` for each model, all on the same splits.

    `cv`, `scoring`, `groups` and `n_jobs` are scikit-learn's. `positive` is the positive one of two classes.
    With `predictions=False`, the study holds only fold scores.
    """
    _check_names(models, "estimator")
    _program.find_program()  # Before the fits, which may take hours.
    try:
        from sklearn import base, model_selection
    except ImportError as error:
        raise ImportError("ncv.cross_validate needs scikit-learn: pip install scikit-learn") from error

    scorers = _scorers_of(models, scoring)
    is_classifier = any(base.is_classifier(estimator) for estimator in models.values())
    outcome = _outcome_for(y, is_classifier, positive, scorers)

    # The splits are drawn once, because a splitter without a seed gives new ones each time.
    splitter = model_selection.check_cv(cv, y, classifier=is_classifier)
    splits = [(as_rows(train), as_rows(test)) for train, test in splitter.split(X, y, groups)]
    if not splits:
        raise ValueError("cv gave no splits. A generator of splits can be used only once.")
    design, group_numbers, related_rows = design_of(splits), _numbered(groups), None
    if group_numbers is not None:
        related_rows = "together" if keeps_together(group_numbers, splits) else "split"
    if related_rows == "split":
        warnings.warn("Some group has rows on both sides of a split. Use a cv such as GroupKFold.", stacklevel=2)

    collected, predicted, metrics = [], [], {}
    for index, (name, estimator) in enumerate(models.items()):
        result = model_selection.cross_validate(
            estimator, X, y, cv=splits, scoring=scoring, n_jobs=n_jobs, return_train_score=True, return_estimator=True,
            **_fit_arguments(estimator, groups))
        model = _model_of(name, result, design, _estimators.inner_keys(estimator, scorers))
        collected.append(model)
        # A callable may return several scores, whose keys only its results show.
        for key in scorers if scorers.keys() == model.outer.keys() else model.outer:
            metrics[key] = _metric_name(key, scorers.get(key))
        if predictions and outcome and design.is_k_fold:
            if own := _held_out_predictions(name, result, X, splits, outcome):
                predicted.append({"model": index, **own})

    problem = "classification" if is_classifier else outcome.task if outcome else "regression"
    rows = []
    if outcome and predicted:
        rows.append({**_predictions.held_out_rows(outcome, splits, design, group_numbers), "models": predicted})
    turned = [key for key, scorer in scorers.items() if scorer in _LOSSES_OF_ROWS]
    contents = Contents(collected, metrics, problem, title, related_rows, rows, turned, is_of_scorers=True)
    return _study_of(contents, scorers)
