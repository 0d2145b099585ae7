"""What every stored format shares: plain JSON that names its format and version."""

import json
import re
from itertools import accumulate
from typing import Any

from nbcore.errors import InputError

_DEEPEST = 20


def dump(kind: str, version: int, body: dict[str, Any]) -> bytes:
    text = json.dumps({"format": f"nbcore-{kind}", "version": version, **body}, ensure_ascii=False, allow_nan=False)
    # A lone surrogate has no UTF-8 form, and comes out as its JSON escape.
    return text.encode("utf-8", "backslashreplace") + b"\n"


def kind_of(content: bytes) -> str | None:
    """Which of our formats a file says that it is."""
    named = re.search(rb'^\W*format"\s*:\s*"nbcore-([a-z]+)"', content[:200])
    return named[1].decode() if named else None


def parse(kind: str, version: int, content: bytes) -> dict[str, Any]:
    """The body of a file of this kind, from this version or an earlier one."""
    try:
        # Checked first, because Python in a browser does not survive parsing very deep JSON.
        body = json.loads(content) if _depth(content) <= _DEEPEST else None
    except ValueError:
        body = None
    if body is None and kind_of(content) == kind:
        raise damaged(kind, "it is cut short or garbled")
    if not isinstance(body, dict) or body.get("format") != f"nbcore-{kind}":
        raise InputError(f"This is not a {kind} file. Choose one that was saved as a {kind} by Naive Bayes Lab.")
    if type(body.get("version")) is not int or body["version"] < 1:
        raise damaged(kind, "it has no version")
    if body["version"] > version:
        raise InputError(f"This {kind} file comes from a newer version of Naive Bayes Lab. Update, and open it again.")
    return body


def damaged(kind: str, reason: str) -> InputError:
    return InputError(f"This {kind} file is damaged: {reason}. Save it again, or use another copy.")


def _depth(content: bytes) -> int:
    unescaped = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, bytes(set(range(256)) - set(b'[]{}"'))).replace(b'""', b"")
    brackets = b"".join(marks.split(b'"')[::2])
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)
