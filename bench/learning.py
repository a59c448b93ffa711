"""What rules add to a classifier."""

from typing import Any

import numpy as np
import relational
from measure import Setup, print_row, start_table
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, train_test_split
from tiltsat.classifier import LBMClassifier

FEW = 20


def accuracies(task: relational.Task, seed: int, size: int | None) -> list[float]:
    names = sorted(set().union(*task.examples))
    rows = np.array([[name in example for name in names] for example in task.examples], dtype=float)
    labels = np.array(task.labels)
    numbers = {group: i for i, group in enumerate(dict.fromkeys(task.groups))}
    folds = GroupKFold(min(10, len(numbers)), shuffle=True, random_state=seed)
    models: list[Any] = [
        LBMClassifier(task.rules, feature_names=names, random_state=seed),
        LBMClassifier(random_state=seed),
        LogisticRegression(C=10, max_iter=1000),
    ]
    hits = []
    for train, test in folds.split(rows, groups=[numbers[group] for group in task.groups]):
        for draw in range(5 if size else 1):
            chosen = train
            if size:
                chosen, _ = train_test_split(
                    train, train_size=size, stratify=labels[train], random_state=seed + draw
                )
            fitted = [model.fit(rows[chosen], labels[chosen]) for model in models]
            hits.append([model.predict(rows[test]) == labels[test] for model in fitted])
    return list(100 * np.hstack(hits).mean(axis=1))


def with_rules(setup: Setup) -> None:
    assert setup.data
    kinds = ("rules", "no rules", "logistic")
    columns = [f"{size}: {kind}" for size in ("All", FEW) for kind in kinds]
    start_table("Learning with rules", ["Task", "Examples", *columns])
    for task in relational.tasks(setup.data / "ilp", setup.seed):
        figures = accuracies(task, setup.seed, None) + accuracies(task, setup.seed, FEW)
        print_row([task.name, f"{len(task.labels):,}", *(f"{x:.1f}" for x in figures)])
