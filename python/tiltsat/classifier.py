"""Learning from data and rules. Needs scikit-learn."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import numpy.typing as npt
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from tiltsat import _core, _storage
from tiltsat._checks import positive, whole
from tiltsat.boltzmann import Formulas, Network
from tiltsat.problem import Vector


class LBMClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A discriminative Boltzmann machine with units for `rules`, and `hidden` free ones.

    Rules name the features by `feature_names`, a table's columns, or else x0, x1 and so on. They
    name a class as y(LABEL); with two classes, y is the second. Training adapts one confidence per
    rule, and all weights of the free units.
    """

    def __init__(
        self,
        rules: Formulas = (),
        *,
        feature_names: Sequence[str] | None = None,
        hidden: int = 50,
        confidence: float = 4,
        epochs: int = 100,
        batch_size: int = 32,
        learning_rate: float = 0.05,
        decay: float = 0.03,
        random_state: Any = 1,
    ) -> None:
        self.rules = rules
        self.feature_names = feature_names
        self.hidden = hidden
        self.confidence = confidence
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.decay = decay
        self.random_state = random_state

    def _encode_rules(self) -> Network:
        numbered = [f"x{i}" for i in range(self.n_features_in_)]
        given = self.feature_names
        features = list(getattr(self, "feature_names_in_", numbered) if given is None else given)
        if len(features) != self.n_features_in_:
            raise _core.UsageError(f"{len(features)} names for {self.n_features_in_} features")
        names = [*features, "y", *(f"y({label})" for label in self.classes_)]
        # Without rules no name matters, and a feature may well be called y.
        if not self.rules:
            names = [str(i) for i in range(len(names))]
        if len(self.classes_) > 2:
            names[len(features)] = " unused"
        network = Network(self.rules, names, self.confidence)
        if unknown := network.variables[len(names) :]:
            raise _core.UsageError(f"a rule names {unknown[0]!r}, which is no feature or class")
        return network

    def _bind(self, rows: Vector) -> _core.Classifier:
        ruled = {abs(lit) - 1 for unit in self.network_.units() for lit in unit.literals}
        columns = sorted(ruled & set(range(self.n_features_in_)))
        for column in np.compress((np.abs(rows[:, columns] - 0.5) > 0.5).any(axis=0), columns):
            name = self.network_.variables[column]
            raise _core.UsageError(f"a rule names {name!r}, so its values must lie in [0, 1]")
        hidden = whole("hidden", self.hidden, 20)
        return _core.Classifier(self.network_._native, rows, len(self.classes_), hidden)

    def fit(self, X: Any, y: Any) -> LBMClassifier:
        rows, y = validate_data(self, X, y, dtype=np.float64, order="C")
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        self.network_ = self._encode_rules()
        self.parameters_ = self._bind(rows).train(
            labels.tolist(),
            whole("epochs", self.epochs),
            whole("batch_size", self.batch_size, least=1),
            positive("learning_rate", self.learning_rate),
            self.decay and positive("decay", self.decay),
            check_random_state(self.random_state).randint(2**31),
        )
        return self

    @property
    def confidences_(self) -> Vector:
        """What training made of each rule's confidence."""
        return self.parameters_[len(self.parameters_) - len(self.network_.confidences) :]

    def predict_log_proba(self, X: Any) -> Vector:
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, order="C", reset=False)
        return self._bind(rows).log_probabilities(self.parameters_).reshape(len(rows), -1)

    def predict_proba(self, X: Any) -> Vector:
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Any) -> npt.NDArray[Any]:
        best = self.predict_log_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def save(self, path: _storage.FilePath) -> None:
        check_is_fitted(self)
        options = self.get_params()
        if isinstance(self.random_state, np.random.RandomState):
            options["random_state"] = None
        settings = {
            "options": options,
            "classes": self.classes_,
            "features": self.n_features_in_,
            "columns": getattr(self, "feature_names_in_", None),
        }
        _storage.save(path, "LBMClassifier", settings, {"parameters": self.parameters_})

    @classmethod
    def load(cls, path: _storage.FilePath) -> LBMClassifier:
        settings, arrays = _storage.load(path, "LBMClassifier")
        model = cls(**settings["options"])
        model.classes_ = np.array(settings["classes"])
        model.n_features_in_ = settings["features"]
        if settings["columns"] is not None:
            model.feature_names_in_ = np.array(settings["columns"], dtype=object)
        model.network_ = model._encode_rules()
        model.parameters_ = arrays["parameters"]
        return model
