"""Counts, the estimates that follow from them, and the scorer."""

from nbcore.model.counts import Counts, count
from nbcore.model.model import Model, merge
from nbcore.model.prediction import Prediction
from nbcore.model.ratio import Ratio
from nbcore.model.tables import Tables

__all__ = ["Counts", "Model", "Prediction", "Ratio", "Tables", "count", "merge"]
