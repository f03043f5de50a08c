# Install the package from a clone of this program:  pip install ./python scikit-learn
import ncv
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

# Your data and models go here. Put preprocessing in a Pipeline so it cannot leak.
X, y = load_breast_cancer(return_X_y=True, as_frame=True)
forest = RandomForestClassifier(n_estimators=30, random_state=1)
svm = make_pipeline(StandardScaler(), SVC())

inner = StratifiedKFold(n_splits=3, shuffle=True, random_state=1)
outer = StratifiedKFold(n_splits=5, shuffle=True, random_state=2)
models: dict[str, GridSearchCV] = {
    "Forest": GridSearchCV(forest, {"max_depth": [2, 4, 8]}, scoring="roc_auc", cv=inner),
    "SVM": GridSearchCV(svm, {"svc__C": [0.1, 1, 10]}, scoring="roc_auc", cv=inner),
}

# The study holds the scores, the chosen settings and each row's held-out prediction.
study: ncv.Study = ncv.cross_validate(models, X, y, cv=outer, scoring="roc_auc")
study.save("study.ncv")
print(study)
