"""How good a model is on rows that it did not learn from."""

from nbcore.evaluation.held_out import HeldOut, on_test_rows
from nbcore.evaluation.metrics import Metrics, measure
from nbcore.evaluation.validation import cross_validate

__all__ = ["HeldOut", "Metrics", "cross_validate", "measure", "on_test_rows"]
