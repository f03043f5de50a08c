import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_validate

# Your data and model go here. Put preprocessing in a Pipeline so it cannot leak.
X: pd.DataFrame
y: pd.Series
X, y = load_breast_cancer(return_X_y=True, as_frame=True)
model = RandomForestClassifier(n_estimators=30, random_state=1)
grid: dict[str, list[int]] = {"max_depth": [2, 4, 8], "min_samples_leaf": [1, 10]}

inner = StratifiedKFold(n_splits=3, shuffle=True, random_state=1)
outer = StratifiedKFold(n_splits=5, shuffle=True, random_state=2)
search = GridSearchCV(model, grid, scoring="roc_auc", cv=inner)
result: dict = cross_validate(
    search, X, y, scoring="roc_auc", cv=outer,
    return_train_score=True, return_estimator=True, return_indices=True,
)

folds: pd.DataFrame = pd.DataFrame({
    "fold": range(1, outer.get_n_splits() + 1),
    "size": [len(rows) for rows in result["indices"]["test"]],
    "train_auc": result["train_score"],
    "inner_auc": [fitted.best_score_ for fitted in result["estimator"]],
    "outer_auc": result["test_score"],
    "params": [fitted.best_params_ for fitted in result["estimator"]],
})
folds.to_csv("folds.csv", index=False)

# For ROC and calibration curves: each row's prediction by the model that did not see it.
pd.concat(
    pd.DataFrame({"row": rows, "fold": fold, "y_true": y.iloc[rows].to_numpy(),
                  "probability": fitted.predict_proba(X.iloc[rows])[:, 1]})
    for fold, (fitted, rows) in enumerate(zip(result["estimator"], result["indices"]["test"]), start=1)
).to_csv("predictions.csv", index=False)
