"""Text to tokens, and tokens to features."""

from nbcore.features.extractor import Extractor

__all__ = ["Extractor"]
