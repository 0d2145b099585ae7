"""A scikit-learn estimator. It needs the `sklearn` extra, and nothing else in nbcore imports it."""

import warnings
from dataclasses import make_dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from nbcore.errors import InputError
from nbcore.inputs import checked_documents
from nbcore.model import Model, Prediction, count
from nbcore.progress import finish
from nbcore.settings import DEFAULTS, Settings

# scikit-learn finds an estimator's parameters in the signature of its __init__.
_Parameters: Any = make_dataclass(
    "_Parameters",
    [(name, Any, tuple(value) if isinstance(value, list) else value) for name, value in DEFAULTS.items()],
    kw_only=True,
    eq=False,
    repr=False,
    match_args=False,
)


class NaiveBayes(ClassifierMixin, BaseEstimator, _Parameters):  # type: ignore[misc]
    """Takes raw texts, so it needs no vectoriser. Its parameters are the settings, and `model_` is what it fitted.

    >>> NaiveBayes(variant="bernoulli").fit(["red", "blue"], [10, 2]).predict(["red"]).tolist()
    [10]
    """

    def fit(self, X: Any, y: Any) -> Self:
        given = column_or_1d(y, warn=True)
        texts, names = checked_documents(_texts(X), given)
        labelled = [row for row, name in enumerate(names) if name is not None]
        check_classification_targets(given[labelled])
        self.classes_, firsts = np.unique(given[labelled], return_index=True)
        self._names = [names[labelled[first]] for first in firsts]
        settings = Settings.of(**self.get_params())
        self.model_ = Model(settings, finish(count(texts, names, settings)))
        return self

    def predict(self, X: Any) -> Any:
        predictions = self._classify(X)
        places = {name: place for place, name in enumerate(self._names)}
        # A tie goes to the first of `classes_`, whose order need not be that of their names.
        chosen = [places[each.label] if each.status == "ok" else np.argmax(self._shares(each)) for each in predictions]
        return self.classes_[np.array(chosen, dtype=int)]

    def predict_proba(self, X: Any) -> Any:
        """The posterior, with a column for each of `classes_`."""
        return np.array(list(map(self._shares, self._classify(X)))).reshape(-1, len(self.classes_))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags

    def _classify(self, X: Any) -> list[Prediction]:
        check_is_fitted(self, "model_")
        predictions = self.model_.classify_many(_texts(X))
        if any(each.label is None for each in predictions):
            advice = "so they count as equally likely. Use smoothing above 0."
            warnings.warn(f"For some texts every class is ruled out, {advice}", stacklevel=3)
        return predictions

    def _shares(self, prediction: Prediction) -> list[float]:
        posterior: dict[Any, float] = prediction.posterior
        return [posterior[name] if posterior else 1 / len(self._names) for name in self._names]


def _texts(X: Any) -> Any:
    """Iterating over a data frame would give the names of its columns."""
    if getattr(X, "ndim", 1) == 1:
        return X
    if X.shape[1:] != (1,):
        raise InputError(f"Pass one column of texts, not a table of shape {X.shape}.")
    return np.asarray(X).ravel()
