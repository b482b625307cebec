"""The estimators' speed against a depth-1 tree on the same subsamples, and their accuracy on real data.

python benchmarks/estimators.py [speed | accuracy]
"""

import sys
from fractions import Fraction
from unittest.mock import patch

import numpy as np
from alternating import best_seconds
from sklearn import datasets
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

from simulations.estimators import GatedVoteClassifier, TieBreakClassifier, VoteClassifier, stumps


def speed_on(name, x, y):
    model = GatedVoteClassifier(branches=27, active=Fraction(1, 27), random_state=0)
    with patch.object(stumps, "best_stump", wraps=stumps.best_stump) as oracle:
        model.fit(x, y)
    subsamples = [call.args for call in oracle.call_args_list]
    ours, trees = best_seconds(
        lambda: model.fit(x, y),
        lambda: [DecisionTreeClassifier(max_depth=1).fit(*subsample) for subsample in subsamples],
    )
    print(
        f"{name:34} {len(subsamples)} subsamples: gated fit {ours:.3f} s, trees {trees:.3f} s, "
        f"{trees / ours:.2f} times as fast"
    )


def speed():
    print("The 27-way split on 10 features. The target, at 3^12 rows, is 2 times as fast.")
    coins = np.random.default_rng(0)
    for power in (10, 12):
        x, noise = coins.normal(size=(3**power, 10)), coins.random(3**power) < 0.05
        speed_on(f"3^{power} rows, one feature matters", x, (x[:, 0] > 0) ^ noise)
        speed_on(f"3^{power} rows, all features matter", x, (x.sum(axis=1) > 0) ^ noise)
        speed_on(f"3^{power} rows, rounded features", x.round(1), (x[:, 0] + x[:, 1] > 0) ^ noise)


def real_data():
    yield "breast cancer", *datasets.load_breast_cancer(return_X_y=True)
    x, y = datasets.load_digits(return_X_y=True)
    yield "digits: odd or even", x, y % 2
    yield "digits: 0 or not", x, y == 0
    x, y = datasets.load_diabetes(return_X_y=True)
    yield "diabetes: above the median", x, y > np.median(y)
    x, y = datasets.load_wine(return_X_y=True)
    yield "wine: second cultivar", x, y == 1
    x, y = datasets.load_iris(return_X_y=True)
    yield "iris: virginica", x, y == 2


def accuracy():
    stump = DecisionTreeClassifier(max_depth=1, random_state=0)
    models = {
        "exact stump": VoteClassifier(branches=10**6),  # too many blocks to split, so one ERM on every row
        "depth-1 tree": stump,
        "bagging": BaggingClassifier(stump, n_estimators=50, random_state=0),
        "AdaBoost": AdaBoostClassifier(stump, n_estimators=50, random_state=0),
        "vote": VoteClassifier(random_state=0),
        "tie-break": TieBreakClassifier(random_state=0),
        "gated": GatedVoteClassifier(random_state=0),
    }
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=4, random_state=0)
    print("| data | rows |", " | ".join(models), "|\n|" + "---|" * (len(models) + 2))
    for name, x, y in real_data():
        scores = [100 * cross_val_score(model, x, y, cv=folds) for model in models.values()]
        print(f"| {name} | {len(y)} |", " | ".join(f"{s.mean():.1f} ± {s.std():.1f}" for s in scores), "|")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("speed", "accuracy"):
        {"speed": speed, "accuracy": accuracy}[part]()
