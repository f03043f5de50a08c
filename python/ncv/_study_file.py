"""Writes the study file, which docs/study-file.md describes."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ._estimators import SOLE, Tuning
from ._splits import Design

T = TypeVar("T")


@dataclass(frozen=True)
class Model:
    """`outer` and `train` hold the fold scores by the metric's key. `tunings` has an item for each fold."""

    name: str
    design: Design
    outer: Mapping[str, Sequence[float]]
    train: Mapping[str, Sequence[float]]
    tunings: Sequence[Tuning]


@dataclass(frozen=True)
class Contents:
    """`metrics` has each metric's name by its key."""

    models: Sequence[Model]
    metrics: Mapping[str, str]
    problem: str = "classification"
    title: str = ""
    related_rows: str | None = None
    predictions: Sequence[Mapping[str, Any]] = field(default_factory=list)
    #: The keys of the metrics whose scores are written with the other sign.
    turned: Sequence[str] = ()
    #: Whether a metric without a name is from a scorer, for which scikit-learn's rule is that higher is better.
    is_of_scorers: bool = False


def _common(values: Iterable[T | None]) -> T | None:
    """The one value that all who know it agree on."""
    known = {value for value in values if value is not None}
    return known.pop() if len(known) == 1 else None


def _series(model: Model, key: str, is_turned: bool) -> dict[str, Any]:
    def cell(score: float) -> float | None:
        if not math.isfinite(score):
            return None
        return 0.0 - score if is_turned else score  # Unlike -score, this gives no negative zero.

    absent = [math.nan] * len(model.tunings)
    rows = [{"train": cell(train), "inner": cell(tuning.inner.get(key, math.nan)), "outer": cell(outer),
             "params": tuning.params}
            for train, outer, tuning in zip(model.train.get(key, absent), model.outer.get(key, absent), model.tunings)]
    return {"non_nested": None, "rows": rows}


def _model(model: Model, contents: Contents) -> dict[str, Any]:
    return {
        "name": model.name,
        "candidates": _common(tuning.candidates for tuning in model.tunings),
        "folds": [{**label, "size": size} for label, size in zip(model.design.labels(), model.design.sizes)],
        "series": [_series(model, key, key in contents.turned) for key in contents.metrics],
    }


def write(contents: Contents) -> bytes:
    """A metric's kind is left out, so that the program's catalogue tells it from the name."""
    models = contents.models
    study = {
        "format": "ncv-study",
        "version": 3,
        "settings": {
            "title": contents.title,
            "problem": contents.problem,
            "inner_folds": _common(tuning.inner_folds for model in models for tuning in model.tunings),
            "test_train_ratio": _common(model.design.test_train_ratio for model in models),
            "same_splits": _common(model.design.same_splits for model in models),
            "level": 0.95,
            "z": None,
            "interval": None,
        },
        "description": {
            **dict.fromkeys(("data_set", "splitting", "grouping_unit", "seed", "search_space", "notes"), ""),
            "related_rows": contents.related_rows,
        },
        "metrics": [{"name": name, "direction": "higher" if name == SOLE and contents.is_of_scorers else None,
                     "rope": 0} for name in contents.metrics.values()],
        "models": [_model(model, contents) for model in models],
        "predictions": contents.predictions,
    }
    return json.dumps(study, allow_nan=False).encode()
