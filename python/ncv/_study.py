"""A study, and what the program makes of it."""

import io
import json
import os
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from . import _display, _program

_TEXT_COLUMNS = ("model", "metric", "a", "b", "hyperparameters", "title")
_MAIN_CHARTS = ("critical-difference", "ranking", "folds", "roc", "observed", "survival")


class Study:
    """Made by `cross_validate`, `from_results` or `load`. It never changes, so it can be copied and pickled."""

    def __init__(self, content: bytes, path: Path | None = None) -> None:
        self._content = content
        self._folder = path.parent if path else None
        self._path = path
        #: The JSON report. It is asked for at once, so that a refusal comes from the call that caused it.
        self.report: dict[str, Any] = json.loads(self._ask(format="json"))

    @cached_property
    def folds(self) -> pd.DataFrame:
        """A row for each model, metric and fold."""
        return self.table("folds")

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each model and metric."""
        return self.table("summary")

    @cached_property
    def comparison(self) -> pd.DataFrame:
        """A row for each metric and pair of models. Refused if there is only one model."""
        return self.table("comparison")

    def table(self, name: str, **options: object) -> pd.DataFrame:
        """Any table of `ncv report --table`. Options are as for `export`."""
        csv = self._ask(table=name, format="csv", **options)
        frame = pd.read_csv(io.BytesIO(csv), dtype=dict.fromkeys(_TEXT_COLUMNS, str), keep_default_na=False,
                            na_values=[""], float_precision="round_trip")
        # The program guards spreadsheets with an apostrophe before text that looks like a formula.
        for column in frame.columns.intersection(_TEXT_COLUMNS):
            if frame[column].notna().any():
                frame[column] = frame[column].str.replace(r"^'(?=[=+\-@])", "", regex=True)
        return frame

    def save(self, path: str | os.PathLike[str], **options: object) -> None:
        """Writes the study file. With `predictions=False`, it holds no row's outcome."""
        self.export(path, format="ncv", **options)
        self._path = Path(path).expanduser().absolute()

    def export(self, path: str | os.PathLike[str], **options: object) -> None:
        """Writes the format that the extension names. Options are those of `ncv report`, such as chart="roc"."""
        self._ask(output=Path(path).expanduser().absolute(), **options)

    def open(self) -> None:
        """Shows the file that was last saved or loaded in the window, or else a temporary copy. It does not wait."""
        path = self._path
        if path is None or not path.is_file():
            path = Path(tempfile.mkdtemp(prefix="ncv-")) / "study.ncv"
            self.export(path)
        _program.open_window(path)

    def __repr__(self) -> str:
        return "\n\n".join([self._overview("text").strip(), *self._verdicts()])

    def _repr_html_(self) -> str:
        parts = [_display.table(self._overview("md")), *map(_display.paragraph, self._verdicts()), self._main_chart()]
        return f"<div>{''.join(parts)}</div>"

    def _ask(self, **options: object) -> bytes:
        folder = self._folder if self._folder and self._folder.is_dir() else None
        return _program.report(self._content, _program.as_arguments(options), folder)

    def _overview(self, format: str) -> str:
        return self._ask(table="overview" if self.report["metrics"] else "pooled", format=format).decode()

    def _verdicts(self) -> list[str]:
        return [metric["verdict"] for metric in self.report["metrics"][:1] if metric["verdict"]]

    def _main_chart(self) -> str:
        for chart in _MAIN_CHARTS:
            try:
                return _display.picture(self._ask(chart=chart, format="svg"), f"Chart: {chart}")
            except _program.Refusal:
                continue  # Only the program knows which charts a study has.
        return ""


def load(path: str | os.PathLike[str]) -> Study:
    """Reads a study file. Later changes to the file do not reach the study."""
    file = Path(path).expanduser().absolute()
    return Study(file.read_bytes(), file)
