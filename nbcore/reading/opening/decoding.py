"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from nbcore.errors import InputError
from nbcore.wording import quoted

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a byte order mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "ascii": "ASCII",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "mac-roman": "Western European (Mac Roman)",
    "iso8859-2": "Central European (Latin-2)",
    "koi8-r": "Cyrillic (KOI8-R)",
}
"""What a file is guessed to be. The user may name any other that Python knows."""

RARE_ENCODINGS = {"iso8859-1": "Western European (Latin-1)", "cp850": "Western European (DOS)"}
"""Offered to the user, but never guessed."""

_CHUNK = 500_000
_HEAD = 100_000


def guess_encoding(content: bytes) -> str | None:
    """None when the bytes are not text."""
    import chardet

    return chardet.detect(
        content, max_bytes=len(content) or 1, prefer_superset=True, compat_names=False, include_encodings=ENCODINGS
    )["encoding"]


@dataclass(frozen=True, repr=False)
class Text:
    """A text file, decoded a piece at a time so that it is never in memory twice. Every line end becomes \\n."""

    content: bytes
    encoding: str

    @classmethod
    def of(cls, content: bytes, encoding: str) -> "Text":
        try:
            text = cls(content, codecs.lookup(encoding).name)
            if "escape" in text.encoding or text.encoding == "utf-7":
                raise LookupError  # these can make half characters, which nothing can store
            text.stream()
        except (LookupError, ValueError):
            raise InputError(f"This file can't be read as {quoted(encoding)}. Try an encoding such as utf-8.") from None
        # Plain ASCII is reported as its superset Windows-1252, which would pass for a doubtful guess.
        return cls(content, "ascii") if text.encoding == "cp1252" and content.isascii() else text

    def stream(self) -> io.TextIOWrapper:
        stream = io.TextIOWrapper(io.BytesIO(self.content), self.encoding, errors="replace")
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream

    def whole(self) -> str:
        return self.stream().read()

    def head(self) -> str:
        """Enough of the start to guess from: whole lines, and a few of them even when they are long."""
        stream = self.stream()
        head = stream.read(_HEAD) + stream.readline(_HEAD)
        while head.count("\n") < 20 and len(head) < 10 * _HEAD and (line := stream.readline(_HEAD)):
            head += line
        return head

    def batches(self) -> Iterator[tuple[list[str], int]]:
        """Lines without their ends, and the number of bytes read so far."""
        stream = self.stream()
        for chunk in chunks(stream):
            yield chunk.removesuffix("\n").split("\n"), bytes_read(stream)

    def accented_line(self) -> str | None:
        """For a legacy encoding, the text around its first letter beyond ASCII."""
        if self.encoding.startswith(("utf", "ascii")):
            return None
        for lines, _ in self.batches():
            for line in lines:
                if not line.isascii() and (accent := re.search(r"[^\0-\x7f]", line)):
                    return line[max(0, accent.start() - 40) : accent.start() + 60].strip()
        return None

    def unfit_bytes(self) -> int:
        return sum("".join(lines).count("\ufffd") for lines, _ in self.batches())


def chunks(stream: io.TextIOWrapper) -> Iterator[str]:
    """Runs of whole lines. The caller may read further lines from the stream in between."""
    while chunk := stream.read(_CHUNK):
        yield chunk + stream.readline()


def bytes_read(stream: io.TextIOWrapper) -> int:
    return cast(io.BytesIO, stream.buffer).tell()
