"""Archives as dictionaries. They hold no dates, so the same files always give the same bytes."""

import io
import zipfile
import zlib
from pathlib import Path


def read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: dict[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], compression)
    return buffer.getvalue()


def gzipped(content: bytes) -> bytes:
    # The gzip module's header differs between Python versions.
    return zlib.compress(content, wbits=16 + zlib.MAX_WBITS)


def solid_zip(files: dict[str, bytes]) -> bytes:
    """A zip compressed as a whole: smaller, and the browser inflates it faster than Python would each member.

    Name it `.gzip`: some servers label a `.gz` file so that the browser inflates it unasked.
    """
    return gzipped(zipped(files, zipfile.ZIP_STORED))
