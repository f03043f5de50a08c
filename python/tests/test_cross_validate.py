"""Expected values are scikit-learn's and scikit-survival's own, computed apart from the package."""

import json
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics, model_selection as ms
from sklearn.datasets import load_iris, make_classification, make_regression
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import ncv

X, y = make_classification(120, 6, flip_y=0.2, weights=[0.6], random_state=0)
OUTER = ms.StratifiedKFold(4, shuffle=True, random_state=0)
LOGISTIC = {"Logistic": LogisticRegression()}


def search(scoring="roc_auc", cv=3, **options):
    return ms.GridSearchCV(LogisticRegression(), {"C": np.array([0.01, 1.0])}, scoring=scoring, cv=cv, **options)


def saved(study, folder):
    study.save(folder / "study.ncv")
    return json.loads((folder / "study.ncv").read_text())


def test_three_models_reach_a_pdf_with_the_scores_of_cross_val_score(tmp_path):
    models = {"Search": search(), "SVM": SVC(), "Tree": DecisionTreeClassifier(max_depth=2, random_state=0)}
    study = ncv.cross_validate(models, X, y, cv=OUTER, scoring="roc_auc")
    study.export(tmp_path / "report.pdf")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    for name, model in models.items():
        expected = ms.cross_val_score(model, X, y, cv=OUTER, scoring="roc_auc")
        assert_array_equal(study.folds.query("model == @name").outer, expected)
        assert_allclose(study.summary.query("model == @name").estimate, expected.mean())
    assert len(study.comparison) == 3


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_a_search_inside_a_pipeline_gives_its_inner_scores_and_settings(n_jobs):
    model = make_pipeline(StandardScaler(), search())
    study = ncv.cross_validate({"A": model}, X, y, cv=OUTER, scoring="roc_auc", n_jobs=n_jobs)
    expected = ms.cross_validate(model, X, y, cv=OUTER, scoring="roc_auc", return_estimator=True,
                                 return_train_score=True)
    assert_array_equal(study.folds.train, expected["train_score"])
    assert_array_equal(study.folds.inner, [fitted[-1].best_score_ for fitted in expected["estimator"]])
    assert list(study.folds.hyperparameters) == [f"C={f[-1].best_params_['C']}" for f in expected["estimator"]]
    assert list(study.folds["size"]) == [30] * 4
    assert (study.summary.candidates[0], study.summary.inner_folds[0]) == (2, 3)


def test_an_inner_score_goes_only_to_its_own_metric():
    folds = ncv.cross_validate({"A": search()}, X, y, cv=OUTER, scoring=["accuracy", "roc_auc"]).folds
    assert folds.groupby("metric", sort=False).inner.count().to_dict() == {"accuracy": 0, "roc_auc": 4}


@pytest.mark.parametrize("scoring, function", [
    ("accuracy", metrics.accuracy_score), ("f1", metrics.f1_score), ("precision", metrics.precision_score),
    ("recall", metrics.recall_score), ("f1_macro", lambda a, b: metrics.f1_score(a, b, average="macro"))])
@pytest.mark.parametrize("labels", [y, y + 1])
def test_the_estimate_from_the_rows_is_of_the_class_that_was_scored(scoring, function, labels):
    study = ncv.cross_validate(LOGISTIC, X, labels, cv=OUTER, scoring=scoring)
    expected = function(labels, ms.cross_val_predict(LogisticRegression(), X, labels, cv=OUTER))
    assert_allclose(study.summary.estimate, expected)


@pytest.mark.parametrize("scoring", [
    "neg_mean_squared_error", {"loss": "neg_mean_squared_error"},
    metrics.make_scorer(metrics.mean_squared_error, greater_is_better=False)])
def test_a_negated_loss_is_shown_as_the_loss(scoring):
    X, y = make_regression(60, 3, noise=5, random_state=0)
    study = ncv.cross_validate({"Ridge": Ridge()}, X, y, cv=3, scoring=scoring)
    assert_array_equal(study.folds.outer, -ms.cross_val_score(Ridge(), X, y, cv=3, scoring="neg_mean_squared_error"))
    assert study.summary.direction[0] == "lower"


@pytest.mark.parametrize("scoring", ["neg_log_loss", "neg_brier_score"])
def test_a_negated_loss_is_estimated_from_the_rows(scoring):
    summary = ncv.cross_validate({"A": search(scoring)}, X, y, cv=OUTER, scoring=scoring).summary
    assert summary.method[0] == "rows"
    assert summary.inner_mean[0] > 0 and summary.train_mean[0] > 0
    assert_allclose(summary.estimate, -ms.cross_val_score(search(scoring), X, y, cv=OUTER, scoring=scoring).mean())


def test_a_custom_scorer_is_not_replaced_by_the_metric_of_its_name():
    scorer = metrics.make_scorer(metrics.f1_score, pos_label=0)
    with pytest.warns(UserWarning, match="custom scorer 'f1'"):
        study = ncv.cross_validate(LOGISTIC, X, y, cv=OUTER, scoring={"f1": scorer})
    assert_allclose(study.summary.estimate, ms.cross_val_score(LogisticRegression(), X, y, cv=OUTER,
                                                               scoring=scorer).mean())


def test_without_scoring_the_metric_is_that_of_the_score_methods():
    assert ncv.cross_validate(LOGISTIC, X, y).summary.metric[0] == "accuracy"
    assert ncv.cross_validate({"A": search()}, X, y).summary.metric[0] == "roc_auc"
    with pytest.raises(ValueError, match="scoring="):
        ncv.cross_validate({"A": search(), **LOGISTIC}, X, y)


def test_data_frames_are_read_by_position_and_the_positive_class_can_be_named(tmp_path):
    frame = pd.DataFrame(X, index=np.arange(120)[::-1]).add_prefix("x")
    named = pd.Series(np.where(y, "case", "control"), index=frame.index, dtype="category")
    study = ncv.cross_validate(LOGISTIC, frame, named, cv=OUTER, scoring="roc_auc", positive="case")
    rows = saved(study, tmp_path)["predictions"][0]
    order = np.array(rows["row"], dtype=int) - 1
    expected = ms.cross_val_predict(LogisticRegression(), frame, named, cv=OUTER, method="predict_proba")[:, 0]
    assert rows["classes"] == ["control", "case"]
    assert_array_equal(rows["truth"], y[order])
    assert_allclose(rows["models"][0]["values"], expected[order])


@pytest.mark.parametrize("model", [LogisticRegression(max_iter=500), SVC()])
def test_three_classes(model):
    X, y = load_iris(return_X_y=True)
    study = ncv.cross_validate({"A": model}, X, y, cv=OUTER)
    assert_array_equal(study.report["predictions"]["models"][0]["confusion"],
                       metrics.confusion_matrix(y, ms.cross_val_predict(model, X, y, cv=OUTER)))


def test_a_precomputed_kernel_is_predicted_too():
    study = ncv.cross_validate({"Kernel": SVC(kernel="precomputed")}, X @ X.T, y, cv=OUTER)
    assert_array_equal(study.report["predictions"]["models"][0]["confusion"],
                       metrics.confusion_matrix(y, ms.cross_val_predict(SVC(kernel="linear"), X, y, cv=OUTER)))


def test_models_share_the_repeats_of_a_splitter_without_a_seed():
    models = {"A": LogisticRegression(), "B": LogisticRegression()}
    folds = ncv.cross_validate(models, X, y, cv=ms.RepeatedKFold(n_splits=3, n_repeats=2)).folds
    a, b = folds[:6], folds[6:]
    assert list(zip(a["repeat"], a.fold)) == [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3)]
    assert_array_equal(a.outer, b.outer)


def test_random_splits_give_their_ratio_and_no_predictions():
    study = ncv.cross_validate(LOGISTIC, X, y, cv=ms.ShuffleSplit(4, test_size=30, random_state=0))
    assert study.summary.test_train_ratio[0] == 30 / 90
    assert study.report["predictions"] is None


def test_groups_reach_the_inner_search_but_their_names_stay_out(tmp_path):
    groups = [f"patient {row // 4}" for row in range(120)]
    model = make_pipeline(StandardScaler(), search(cv=ms.GroupKFold(3)))
    study = ncv.cross_validate({"A": model}, X, y, cv=ms.GroupKFold(3), groups=groups, scoring="roc_auc")
    file = saved(study, tmp_path)
    assert study.folds.inner.notna().all()
    assert file["description"]["related_rows"] == "together"
    assert len(set(file["predictions"][0]["group"])) == 30
    assert "patient" not in json.dumps(file)
    with pytest.warns(UserWarning, match="both sides"):
        ncv.cross_validate(LOGISTIC, X, y, cv=list(OUTER.split(X, y)), groups=groups)


class FailsWithoutFirstRow(LogisticRegression):
    def fit(self, rows, labels):
        if not np.array_equal(rows[0], X[0]):
            raise RuntimeError("no first row")
        return super().fit(rows, labels)


def test_a_failed_fit_is_an_empty_fold():
    with pytest.warns(Warning) as caught:
        study = ncv.cross_validate({"Fails": FailsWithoutFirstRow(), **LOGISTIC}, X, y, cv=ms.KFold(4))
    assert any("'Fails' keeps its fold scores" in str(warning.message) for warning in caught)
    assert list(study.folds.outer.isna()) == [True] + [False] * 7
    assert list(study.summary.n) == [3, 4]
    assert [model["name"] for model in study.report["predictions"]["models"]] == ["Logistic"]


def test_times_to_an_event():
    linear = pytest.importorskip("sksurv.linear_model")
    from sksurv.svm import FastSurvivalSVM
    from sksurv.util import Surv
    random = np.random.default_rng(0)
    times = Surv.from_arrays(random.random(120) < 0.7, random.exponential(np.exp(-X[:, 0])))
    models = {"Cox": ms.GridSearchCV(linear.CoxPHSurvivalAnalysis(), {"alpha": [1, 10]}, cv=2),
              "Predicts times": make_pipeline(StandardScaler(), FastSurvivalSVM(rank_ratio=0, fit_intercept=True))}
    study = ncv.cross_validate(models, X, times, cv=3)
    assert study.report["predictions"]["task"] == "survival"
    assert list(study.summary.metric) == ["c_index"] * 2
    assert list(study.summary.method) == ["rows"] * 2
    assert_allclose(study.summary.estimate, [ms.cross_val_score(m, X, times, cv=3).mean() for m in models.values()])


def test_results_keep_what_scikit_learn_returned():
    result = ms.cross_validate(search(), X, y, cv=OUTER, scoring="roc_auc", return_estimator=True)
    folds = ncv.from_results({"A": result}, metric="roc_auc").folds
    assert_array_equal(folds.outer, result["test_score"])
    assert_array_equal(folds.inner, [fitted.best_score_ for fitted in result["estimator"]])


def test_the_snippet_in_help_writes_a_study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(Path(__file__).parents[2] / "resources/snippets/scikit-learn.py"))
    study = ncv.load("study.ncv")
    assert list(study.summary.model) == ["Forest", "SVM"]
    assert study.folds[["train", "inner", "outer"]].notna().all(axis=None)
