"""What the outer splits themselves show: their repeats, their sizes and whether groups stay together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Split = tuple[Rows, Rows]


@dataclass(frozen=True)
class Design:
    """The outer folds of one model."""

    sizes: Sequence[int | None]
    repeats: int = 1
    #: Whether each repeat is known to hold out every row once.
    is_k_fold: bool = False
    test_train_ratio: float | None = None
    same_splits: bool | None = None

    def labels(self) -> list[dict[str, str]]:
        folds = len(self.sizes) // self.repeats
        return [{"repeat": str(index // folds + 1) if self.repeats > 1 else "", "fold": str(index % folds + 1)}
                for index in range(len(self.sizes))]


def as_rows(selection: Any) -> Rows:
    """scikit-learn takes a mask as well as positions."""
    rows = np.asarray(selection)
    return np.flatnonzero(rows) if rows.dtype == bool else rows.astype(np.intp)


def design_of(splits: Sequence[Split]) -> Design:
    tests = [np.sort(test) for _, test in splits]
    sizes = [len(test) for test in tests]
    rows = np.unique(np.concatenate(splits[0]))
    folds = int(np.searchsorted(np.cumsum(sizes), len(rows))) + 1
    is_k_fold = len(tests) % folds == 0 and all(
        np.array_equal(np.sort(np.concatenate(tests[first:first + folds])), rows)
        for first in range(0, len(tests), folds))
    if not is_k_fold:
        return Design(sizes, test_train_ratio=sum(sizes) / sum(len(train) for train, _ in splits))

    repeats = len(tests) // folds
    same_splits = all(np.array_equal(test, tests[index % folds]) for index, test in enumerate(tests))
    return Design(sizes, repeats, is_k_fold=True, same_splits=same_splits if repeats > 1 else None)


def keeps_together(groups: Rows, splits: Sequence[Split]) -> bool:
    return not any(np.isin(groups[test], groups[train]).any() for train, test in splits)
