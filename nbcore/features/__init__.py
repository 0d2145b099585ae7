"""Text to tokens, and tokens to features."""

from nbcore.features.extractor import Extractor, Version1Settings

__all__ = ["Extractor", "Version1Settings"]
