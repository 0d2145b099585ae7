"""Opening gzip, zip and tar files, without unpacking more than the limit."""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import IO, TYPE_CHECKING

from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading.limits import check_bytes, check_rows
from nbcore.reading.opening.sources import Source
from nbcore.wording import quoted

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

ZIP = (b"PK\3\4", b"PK\5\6")
_GZIP = b"\x1f\x8b"
_MAX_NESTING = 4
_PIECE = 4_000_000
_SYSTEM_FILE = re.compile(r"(^|/)(\.[^/.][^/]*|__MACOSX|Thumbs\.db|desktop\.ini|~\$[^/]*)(/|$)", re.IGNORECASE)
_OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml", "Index/Document.iwa"}


def unpacked(sources: Sequence[Source]) -> Job[list[Source]]:
    """The files themselves: out of their archives, and without those that operating systems leave behind."""
    size = sum(len(source.content) for source in sources)
    check_bytes(size)
    files = []
    pending = [(source, 0) for source in reversed(sources)]
    unreported = 0
    while pending:
        source, nesting = pending.pop()
        if len(sources) > 1 and _SYSTEM_FILE.search(source.name.partition("/")[2] or source.name):
            continue
        if not source.content.startswith((_GZIP, *ZIP)) and not _is_tar(source.content):
            files.append(source)
            continue
        if nesting == _MAX_NESTING:
            raise InputError(f"{quoted(source.name)} is packed in too many layers. Unpack it, and choose its files.")
        members = []
        size -= len(source.content)
        try:
            for name, stream in _members(source, size):
                content = io.BytesIO()
                while piece := stream.read(_PIECE):
                    size += content.write(piece)
                    check_bytes(size)
                    unreported += len(piece) + 10_000
                    if unreported > _PIECE:
                        unreported = 0
                        yield Progress("Unpacking", 0, 1)
                members.append((Source(name, content.getvalue()), nesting + 1))
                check_rows(len(members))
        except _OfficeDocumentError:
            files.append(source)
            size += len(source.content)
        except InputError:
            raise
        except _damage() as error:
            raise damaged(source.name, locked="password" in str(error)) from None
        pending += reversed(members)
    return sorted(files, key=lambda file: file.name)


def damaged(name: str, locked: bool = False) -> InputError:
    if locked:
        return InputError(f"{quoted(name)} is protected by a password. Save a copy without one, and choose that.")
    return InputError(f"{quoted(name)} is damaged or was cut short. Save or download it again.")


def open_zip(content: bytes) -> "ZipFile":
    import zipfile

    return zipfile.ZipFile(io.BytesIO(content))


class _OfficeDocumentError(Exception):
    """A workbook is a zip too, but is read whole."""


def _damage() -> tuple[type[Exception], ...]:
    from tarfile import TarError
    from zipfile import BadZipFile

    return BadZipFile, TarError, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError


def _is_tar(content: bytes) -> bool:
    return content.startswith((b"ustar\0", b"ustar  \0"), 257)


def _members(source: Source, size: int) -> Iterator[tuple[str, IO[bytes] | io.BufferedIOBase]]:
    if source.content.startswith(_GZIP):
        import gzip

        yield re.sub(r"(?i)\.t?gz$", "", source.name), gzip.GzipFile(fileobj=io.BytesIO(source.content))
        return
    folder = re.sub(r"(?i)\.(zip|tar)$", "", source.name)
    if _is_tar(source.content):
        import tarfile

        with tarfile.open(fileobj=io.BytesIO(source.content), mode="r:", errors="replace") as tar:
            for member in tar:
                if member.isfile() and not _SYSTEM_FILE.search(member.name) and (stream := tar.extractfile(member)):
                    yield f"{folder}/{member.name.removeprefix('./')}", stream
        return
    archive = open_zip(source.content)
    check_bytes(size + sum(entry.file_size for entry in archive.infolist()))
    if _OFFICE_PARTS.intersection(archive.namelist()):
        raise _OfficeDocumentError
    for entry in archive.infolist():
        if not (name := _zip_name(entry)).endswith("/") and not _SYSTEM_FILE.search(name):
            yield f"{folder}/{name}", archive.open(entry)


def _zip_name(entry: "ZipInfo") -> str:
    """macOS and Linux write names in UTF-8 without setting the flag that says so."""
    name = entry.filename
    if not entry.flag_bits & 0x800 and "\ufffd" not in (
        utf8 := name.encode("cp437", "replace").decode(errors="replace")
    ):
        name = utf8
    return name.replace("\\", "/")
