"""Expected values are the inputs themselves, or NumPy's means of them."""

import json
import os
import pickle
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

import ncv
from ncv._program import find_program

SCORES = {"A": [0.84, 0.86, 0.85, 0.8], "B": [0.7, 0.75, 0.71, 0.74]}
EXAMPLES = Path(__file__).parents[2] / "resources/examples"


def test_lists_are_saved_loaded_and_pickled(tmp_path):
    ncv.from_results(SCORES, metric="roc_auc", repeats=2).save(tmp_path / "a study.ncv")
    study = pickle.loads(pickle.dumps(ncv.load(tmp_path / "a study.ncv")))
    assert list(study.folds.outer) == SCORES["A"] + SCORES["B"]
    assert list(study.summary.repeats) == [2, 2]
    assert study.comparison.difference[0] == pytest.approx(np.mean(SCORES["A"]) - np.mean(SCORES["B"]))


def test_a_run_saved_elsewhere_still_finds_its_table(tmp_path):
    (tmp_path / "data.csv").write_bytes((EXAMPLES / "diabetes.csv").read_bytes())
    subprocess.run([find_program(), "run", "data.csv", "--target", "target", "--model", "ridge", "-o", "run.ncv"],
                   cwd=tmp_path, check=True)
    (tmp_path / "copy").mkdir()
    ncv.load(tmp_path / "run.ncv").save(tmp_path / "copy/run.ncv")
    assert json.loads((tmp_path / "copy/run.ncv").read_text())["run"]["plan"]["table"]["path"] == "../data.csv"


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "a|b **c** \\ &amp;", "=1+1", "NA", "007", "模型"])
def test_a_name_stays_text(name):
    study = ncv.from_results({name: SCORES["A"], "B": SCORES["B"]}, metric="roc_auc")
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed(study._repr_html_())
    assert set(tags) == {"div", "p", "table", "tr", "th", "td", "strong", "img"}
    assert name in texts
    assert study.report["metrics"][0]["verdict"] in texts
    assert study.summary.model[0] == name


def test_one_model_is_shown_but_not_compared():
    study = ncv.from_results({"A": SCORES["A"]})
    assert "<img" in study._repr_html_()
    with pytest.raises(ncv.Refusal, match="only one model"):
        study.comparison


def test_options_reach_the_program_and_its_refusals_come_back(tmp_path):
    study = ncv.from_results(SCORES, metric="roc_auc")
    study.export(tmp_path / "overview.tex", table="overview", decimals=4)
    assert "0.8375" in (tmp_path / "overview.tex").read_text()
    with pytest.raises(ncv.Refusal, match="no chart"):
        study.export(tmp_path / "roc.pdf", chart="roc")
    (tmp_path / "cut.ncv").write_text('{"format": "ncv-study", "ver')
    with pytest.raises(ncv.Refusal, match="damaged"):
        ncv.load(tmp_path / "cut.ncv")


def indexed(tests):
    return {"test_score": [0.8, 0.9], "indices": {"train": tests[::-1], "test": tests}}


@pytest.mark.parametrize("results, options, words", [
    ({}, {}, "at least one"),
    ({"A": [[0.8, 0.9]]}, {}, "flat list"),
    ({"A": {"fit_time": [1]}}, {}, "test_score"),
    ({"A": {"test_score": [0.8, 0.9], "train_score": [1]}}, {}, "differ in length"),
    ({"A": {"test_f1": [0.8, 0.9]}}, {"metric": "r2"}, "only of f1"),
    (SCORES, {"repeats": 3}, "not 3 repeats"),
    ({"A": indexed([[0, 1], [2, 3]]), "B": indexed([[0, 2], [1, 3]])}, {}, "different splits")])
def test_wrong_results_are_named(results, options, words):
    with pytest.raises(ValueError, match=words):
        ncv.from_results(results, **options)


def test_a_missing_program_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("NCV_PROGRAM", raising=False)
    with pytest.raises(ncv.ProgramNotFound, match="scripts/start"):
        ncv.from_results(SCORES)


def test_open_hands_the_window_the_study_and_reports_its_failure(tmp_path, monkeypatch):
    study = ncv.from_results(SCORES)
    study.save(tmp_path / "study.ncv")
    window = tmp_path / "window"
    window.write_text('#!/bin/sh\necho "cannot show $1" >&2\nexit 1\n')
    window.chmod(0o755)
    monkeypatch.setenv("NCV_PROGRAM", str(window))
    monkeypatch.setattr("ncv._program._SECONDS_TO_START", 30)
    with pytest.raises(ncv.NcvError, match="cannot show .*study.ncv"):
        study.open()


def test_lists_need_no_scikit_learn():
    code = "import sys, ncv; ncv.from_results({'A': [0.8, 0.9]}); assert 'sklearn' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True,
                   env={**os.environ, "PYTHONPATH": str(Path(ncv.__file__).parents[1])})
