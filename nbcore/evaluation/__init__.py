"""How good a model is on rows that it did not learn from."""

from nbcore.evaluation.held_out import HeldOut, cross_validate, on_test_rows
from nbcore.evaluation.metrics import Metrics, measure

__all__ = ["HeldOut", "Metrics", "cross_validate", "measure", "on_test_rows"]
