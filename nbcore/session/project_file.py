"""The project file: a zip of the project, as JSON, and of the user's files as they came."""

import io
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from nbcore import stored
from nbcore.errors import InputError
from nbcore.progress import Job, Progress
from nbcore.reading import MAX_BYTES
from nbcore.session.project import VERSION, checked, file_ids

MANIFEST = "nbcore-project.json"
MAX_MANIFEST_BYTES = 50_000_000
_PIECE = 500_000


def write(project: Mapping[str, Any], contents: Mapping[str, bytes]) -> Job[bytes]:
    """`contents` holds each file under the id that the project has for it."""
    members = {MANIFEST: stored.dump("project", VERSION, checked(project))}
    members |= {f"files/{file_id}": contents[file_id] for file_id in file_ids(project)}
    _check_sizes({name: len(content) for name, content in members.items()})
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            with archive.open(name, "w") as member:
                for start in range(0, len(content), _PIECE):
                    member.write(content[start : start + _PIECE])
                    yield Progress("Packing the project", start, len(content))
    return packed.getvalue()


def read(content: bytes) -> Job[dict[str, Any]]:
    return checked(stored.parse("project", VERSION, (yield from _member(content, MANIFEST))))


def read_file(content: bytes, file_id: str) -> Job[bytes]:
    return _member(content, f"files/{file_id}")


def _member(content: bytes, name: str) -> Job[bytes]:
    with _archive(content) as archive, archive.open(_entry(archive, name)) as member:
        unpacked = io.BytesIO()
        # In pieces, which stop at the stated size however much is really there.
        while piece := member.read(_PIECE):
            unpacked.write(piece)
            yield Progress("Opening the project", unpacked.tell(), archive.getinfo(name).file_size)
    return unpacked.getvalue()


def _entry(archive: ZipFile, name: str) -> ZipInfo:
    _check_sizes({entry.filename: entry.file_size for entry in archive.infolist()})
    entry = archive.getinfo(name)
    # The other methods unpack with no bound on their output.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise stored.damaged("project", "it was packed again by another program")
    return entry


@contextmanager
def _archive(content: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            yield archive
    except InputError:
        raise
    except KeyError:
        raise stored.damaged("project", "one of its files is missing") from None
    except (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError):
        raise stored.damaged("project", "it is cut short or garbled") from None


def _check_sizes(sizes: Mapping[str, int]) -> None:
    if sum(sizes.values()) > MAX_BYTES or sizes.get(MANIFEST, 0) > MAX_MANIFEST_BYTES:
        raise InputError(
            f"This project is over the limit of {MAX_BYTES / 1e6:g} MB unpacked, or {MAX_MANIFEST_BYTES / 1e6:g} MB "
            "of edits. Keep the model and the labelled rows as separate files."
        )
