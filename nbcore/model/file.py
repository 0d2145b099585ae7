"""The model file: settings and counts as plain JSON. The same model always gives the same bytes."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from nbcore import stored
from nbcore.errors import InputError
from nbcore.model.calibration import Calibration
from nbcore.model.counts import Counts
from nbcore.model.tables import Tables
from nbcore.numbers import number_text
from nbcore.settings import Settings

VERSION = 1
# Any count below this is exact in every JSON reader, JavaScript's included.
_LARGEST = 2**53


def write(settings: Settings, source: Counts | Tables, calibration: Calibration | None) -> bytes:
    body = {"settings": settings.to_json(), "calibration": calibration and asdict(calibration)}
    if isinstance(source, Tables):
        body["tables"] = {
            "kind": source.kind,
            "classes": {label: number_text(value) for label, value in source.classes.items()},
            "words": {label: {w: number_text(v) for w, v in row.items()} for label, row in source.words.items()},
        }
    else:
        body["documents"] = _sorted(source.documents)
        for tally in settings.tallies:
            body[tally] = {label: _sorted(source.tables[tally][label]) for label in sorted(source.documents)}
    return stored.dump("model", VERSION, body)


def read(content: bytes) -> tuple[Settings, Counts | Tables, Calibration | None]:
    body = stored.parse("model", VERSION, content)
    try:
        settings = Settings.of(**body["settings"])
        source = _tables(body, settings) if "tables" in body else _counts(body, settings)
        return settings, source, None if body["calibration"] is None else Calibration(**body["calibration"])
    except InputError as error:
        raise stored.damaged("model", error) from None
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError):
        raise stored.damaged("model", "a part is missing or has the wrong form") from None


def _tables(body: Mapping[str, Any], settings: Settings) -> Tables:
    tables = Tables.of(**body["tables"])
    if tables.fitted(settings) != settings:
        raise InputError("its settings don't suit its table")
    tables.estimates(settings)
    return tables


def _counts(body: Mapping[str, Any], settings: Settings) -> Counts:
    documents = body["documents"]
    _check(documents, _LARGEST)
    for tally in settings.tallies:
        if body[tally].keys() != documents.keys():
            raise InputError("its tables name different classes")
        for label, cell in body[tally].items():
            _check(cell, documents[label] if tally == "presence" else _LARGEST)
    return Counts(documents, {tally: body[tally] for tally in settings.tallies})


def _check(counts: Mapping[str, Any], most: int) -> None:
    values = counts.values()
    if values and not (set(map(type, values)) == {int} and min(values) >= 1 and max(values) <= most):
        raise InputError("it holds a count that is impossible")


def _sorted(counts: Mapping[str, int]) -> dict[str, int]:
    keys = sorted(counts)
    return dict(zip(keys, map(counts.__getitem__, keys), strict=True))
