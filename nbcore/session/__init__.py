"""What the page calls: one JSON request in; progress, and then one reply, out."""

from nbcore.session.session import Session

__all__ = ["Session"]
