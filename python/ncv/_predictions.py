"""Collects what each fold's estimator predicts for its held-out rows, as the study file holds it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._estimators import predicts_risk
from ._splits import Design, Rows, Split


@dataclass(frozen=True)
class Outcome:
    """`truth` has each row's value, its time, or its place in `classes`. Of two classes, the positive one is last."""

    task: str
    truth: NDArray[Any]
    classes: Sequence[Any] = ()
    events: NDArray[Any] | None = None


def outcome_of(y: Any, is_classifier: bool, positive: Any) -> Outcome | None:
    """None for an outcome of which a study holds no predictions, such as one of several columns."""
    values = np.asarray(y)
    if values.dtype.names:
        # scikit-survival's layout is the event, then the time, whatever their names.
        if len(values.dtype.names) != 2 or values.dtype[0] != bool:
            return None
        events, times = (values[name] for name in values.dtype.names)
        return Outcome("survival", times.astype(float), ("censored", "event"), events.astype(int))

    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        return None
    if not is_classifier:
        return Outcome("regression", values.astype(float))

    labels, truth = np.unique(values, return_inverse=True)
    classes = labels.tolist()
    if positive is not None and (len(classes) != 2 or positive not in classes):
        raise ValueError(f"The positive class must be one of two, but it is {positive!r} and y has {classes}.")
    if positive is not None and classes[0] == positive:
        classes, truth = classes[::-1], 1 - truth
    return Outcome("binary" if len(classes) == 2 else "multiclass", truth, classes) if len(classes) > 1 else None


def held_out_rows(outcome: Outcome, splits: Sequence[Split], design: Design, groups: Rows | None) -> dict[str, Any]:
    rows = np.concatenate([test for _, test in splits])
    record = {
        "task": outcome.task,
        "classes": [str(label) for label in outcome.classes],
        "folds": design.labels(),
        "truth": outcome.truth[rows].tolist(),
        "fold": [fold for fold, (_, test) in enumerate(splits) for _ in test],
        "row": [str(row + 1) for row in rows.tolist()],
        "group": [] if groups is None else np.unique(groups[rows], return_inverse=True)[1].tolist(),
    }
    if outcome.events is not None:
        # The file must name a horizon. This is the program's default, and its options change it.
        record.update(event=outcome.events[rows].tolist(), horizon=float(np.median(outcome.truth)))
    return record


def _class_scores(fitted: Any, X: Any, classes: Sequence[Any]) -> tuple[str, NDArray[Any]]:
    # A training set may lack a class, so the estimator's own classes say what its columns are.
    columns = [classes.index(label) for label in np.asarray(fitted.classes_).tolist()]
    if hasattr(fitted, "predict_proba"):
        own = np.clip(np.asarray(fitted.predict_proba(X), dtype=float), 0, 1)
        probabilities = np.zeros((len(own), len(classes)))
        probabilities[:, columns] = own
        return "probabilities", probabilities[:, 1] if len(classes) == 2 else probabilities
    if len(classes) == 2 and hasattr(fitted, "decision_function"):
        return "decision_values", np.ravel(fitted.decision_function(X)) * (1 if columns[-1] == 1 else -1)
    return "labels", np.empty(0)


def _labels_follow(output: str, values: NDArray[Any], labels: Sequence[int]) -> bool:
    if output == "labels":
        return False
    cut = 0.5 if output == "probabilities" else 0
    return np.array_equal(values.argmax(axis=1) if values.ndim == 2 else values > cut, labels)


def predictions_of(estimators: Sequence[Any], held_out: Iterable[Any], outcome: Outcome) -> dict[str, Any]:
    """`held_out` has the predictors of each fold. Raises what an estimator raises, or ValueError."""
    outputs, parts, labels = set(), [], []
    places = {label: place for place, label in enumerate(outcome.classes)}
    for fitted, X in zip(estimators, held_out):
        predicted = np.ravel(fitted.predict(X))
        if outcome.task == "regression":
            output, part = "values", predicted
        elif outcome.task == "survival":
            output, part = "ranks", predicted if predicts_risk(fitted) else -predicted
        else:
            output, part = _class_scores(fitted, X, outcome.classes)
            labels += [places[label] for label in predicted.tolist()]
        outputs.add(output)
        parts.append(part)

    if len(outputs) > 1:
        raise ValueError("the folds give different kinds of prediction")
    values = np.concatenate(parts).astype(float)
    if not np.isfinite(values).all():
        raise ValueError("some are not finite")
    if labels and _labels_follow(output, values, labels):
        labels = []
    # "of_run" says that the folds are already scored, so the program keeps scikit-learn's scores.
    return {"of_run": True, "output": output, "values": values.ravel().tolist(), "labels": labels}
