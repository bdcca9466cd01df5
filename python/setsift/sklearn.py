"""Set-level features and classifiers for scikit-learn. `X` is samples by genes, as scikit-learn has it."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils import ClassifierTags
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from ._inputs import Sets, call
from ._result import Result, SetsiftWarning

__all__ = ["SetClassifier", "SetFeatures"]


class _SetModel(BaseEstimator):
    """The parameters are `setsift.train`'s. `genes` names the columns of an array; a data frame has its own names."""

    def __init__(
        self,
        sets: Sets | None = None,
        *,
        genes: Sequence[str] | None = None,
        method: str | None = None,
        top: int | str | None = None,
        set_ranks: str | None = None,
        aggregate: str | None = None,
        learner: str | None = None,
        permutations: int | None = None,
        min_size: int | None = None,
        max_size: int | None = None,
        scale: str | None = None,
        max_missing: float | None = None,
        seed: int | None = None,
        threads: int | None = None,
    ) -> None:
        self.sets = sets
        self.genes = genes
        self.method = method
        self.top = top
        self.set_ranks = set_ranks
        self.aggregate = aggregate
        self.learner = learner
        self.permutations = permutations
        self.min_size = min_size
        self.max_size = max_size
        self.scale = scale
        self.max_missing = max_missing
        self.seed = seed
        self.threads = threads

    def fit(self, X: Any, y: Any) -> "_SetModel":
        """Ranks the sets and learns from these samples alone. `model_` is then the text of a model.json."""
        values, y = validate_data(self, X, y, ensure_all_finite="allow-nan", ensure_min_samples=4, dtype=np.float64)
        check_classification_targets(y)
        if type_of_target(y) != "binary":
            raise ValueError("Only binary classification is supported.")
        self.classes_, labels = np.unique(y, return_inverse=True)
        result = self._call("train", values, {**self.get_params(), "pheno": labels})
        self.model_ = result.model
        self.description_ = repr(result)
        self.features_ = result.features["feature"].unique()
        return self

    def _call(self, command: str, values: NDArray[np.float64], options: dict[str, Any]) -> Result:
        genes = getattr(self, "feature_names_in_", [f"x{i}" for i in range(self.n_features_in_)])
        data = {"expression": values.T, "genes": genes if self.genes is None else self.genes}
        result = call(command, {**options, **data, "samples": None, "layer": None})
        for message in result.warnings:
            warnings.warn(message, SetsiftWarning, stacklevel=3)
        return result

    def _apply(self, X: Any) -> Result:
        check_is_fitted(self)
        values = validate_data(self, X, reset=False, ensure_all_finite="allow-nan", dtype=np.float64)
        options = {"model": self.model_, "max_missing": self.max_missing, "threads": self.threads}
        return self._call("predict", values, options)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        tags.classifier_tags = ClassifierTags(multi_class=False)
        return tags


class SetFeatures(TransformerMixin, _SetModel):
    """Turns genes into one feature for each of the sets that best tell two classes apart."""

    def transform(self, X: Any) -> NDArray[np.float64]:
        """Samples by features."""
        return np.asarray(self._apply(X).features.iloc[:, 1:], dtype=np.float64).T

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The chosen sets, best first."""
        check_is_fitted(self)
        return np.asarray(self.features_, dtype=object)


class SetClassifier(ClassifierMixin, _SetModel):
    """Ranks gene sets, aggregates the best and learns a classifier, as `setsift train` does."""

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """Above 0 for `classes_[1]`."""
        return np.asarray(self._apply(X).predictions["score"], dtype=np.float64)

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of each sample."""
        is_case = self.decision_function(X) > 0
        return np.asarray(self.classes_[is_case.astype(int)])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
