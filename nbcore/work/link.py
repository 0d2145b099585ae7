"""What a link asks for. Anyone can type a link, so each value is checked, and a bad one costs only itself."""

from collections.abc import Callable, Mapping
from typing import Any, TypedDict, Unpack, get_args

from nbcore.errors import InputError
from nbcore.model import TypedTable
from nbcore.numbers import parse_number
from nbcore.progress import Job
from nbcore.reading import clean_label
from nbcore.settings import OPTIONS, Settings, SettingValues
from nbcore.teaching.presets import PRESETS
from nbcore.work import MethodChoice, RowsPart, Slot, TypedTables, as_method
from nbcore.work.rows import own_rows
from nbcore.work.workspace import Workspace

# Characters of typed data. Mail programs and course pages start to cut links that are much longer.
MOST_SHARED = 4000
_METHODS = get_args(MethodChoice.__annotations__["kind"])

Pairs = list[tuple[str, str]]


class SharedTables(TypedDict):
    tables: TypedTables


class Link(TypedDict):
    preset: str | None
    settings: SettingValues
    method: MethodChoice
    shared: RowsPart | SharedTables | None
    test: RowsPart | None
    refused: list[str]


def read(work: Workspace, pairs: Pairs, hideable: list[str]) -> Link:
    """`work` has the settings of the link's example. They hold unless the link names a preset or settings."""
    refused: list[str] = []
    named, given = dict(pairs), _prefixed(pairs, "set.")
    preset = next((each for each in PRESETS if each.id == named.get("preset")), None)
    if "preset" in named and not preset:
        refused.append(f"There is no preset called “{named['preset']:.40}”.")
    unknown = set(named.get("hide", "").split(",")) - {"", *hideable, *OPTIONS}
    refused += [f"There is no control called “{name:.40}” to hide." for name in sorted(unknown)]
    usual = preset.settings if preset else work.settings
    accepted = _accepted(given, Settings.of, refused)
    method = {name: _number(value) for name, value in _prefixed(pairs, "test.").items()}
    return {
        "preset": preset.id if preset else None,
        "settings": (Settings.of(**accepted) if accepted else usual).changes(),
        "method": _method(**_accepted(method, _method, refused)),
        "shared": _shared(pairs, refused),
        "test": _rows(pairs, "test_row"),
        "refused": refused,
    }


def share(work: Workspace) -> Job[Pairs]:
    """The typed table or rows, and any test rows, as a link carries them. Rows are as they stand after any edits."""
    pairs: Pairs = []
    if (opened := work.opened) and "tables" in opened:
        tables = opened["tables"]
        pairs += [("table", tables["kind"])]
        pairs += [("class", _joined(*row)) for row in tables["classes"]]
        pairs += [("word", _joined(word, *values)) for word, values in tables["words"]]
    else:
        pairs += yield from _row_pairs(work, "training", "row")
    pairs += yield from _row_pairs(work, "test", "test_row")
    if sum(len(value) for _, value in pairs) > MOST_SHARED:
        raise InputError(
            f"This is too much for a link, which holds {MOST_SHARED:,} characters. Save a project instead."
        )
    return pairs


def _row_pairs(work: Workspace, slot: Slot, name: str) -> Job[Pairs]:
    if not work.data(slot):
        return []
    dataset = yield from own_rows(work, slot)
    return [(name, f"{label or ''}\t{text}") for label, text in zip(dataset.labels, dataset.texts, strict=True)]


def _prefixed(pairs: Pairs, prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in pairs if name.startswith(prefix)}


def _accepted(values: Mapping[str, Any], check: Callable[..., object], refused: list[str]) -> dict[str, Any]:
    """All the values if they are valid together, and otherwise each that is valid beside those before it."""
    if not _refusal(check, values):
        return dict(values)
    accepted: dict[str, Any] = {}
    for name, value in values.items():
        if reason := _refusal(check, {**accepted, name: value}):
            refused.append(reason)
        else:
            accepted[name] = value
    return accepted


def _refusal(check: Callable[..., object], values: Mapping[str, Any]) -> str | None:
    try:
        check(**values)
    except InputError as error:
        return str(error)
    return None


def _number(text: str) -> int | float | str:
    number = parse_number(text.removeprefix("-"))
    if number is None or number > 2**53:
        return text
    number = -number if text.startswith("-") else number
    return int(number) if number.denominator == 1 else float(number)


def _method(**values: Unpack[MethodChoice]) -> MethodChoice:
    if values.get("kind", "test") not in _METHODS:
        raise InputError(f"The way of testing must be one of {', '.join(_METHODS)}.")
    if unknown := values.keys() - MethodChoice.__annotations__.keys():
        raise InputError(f"Testing has no option called “{min(unknown):.40}”.")
    as_method(values)
    return values


def _shared(pairs: Pairs, refused: list[str]) -> RowsPart | SharedTables | None:
    if "table" in dict(pairs):
        words = [(word, values.split("\t")) for word, values in _split(pairs, "word")]
        tables: Any = {"kind": dict(pairs)["table"], "classes": _split(pairs, "class"), "words": words}
        if reason := _refusal(TypedTable.from_rows, tables):
            refused.append(f"Its table is damaged. {reason}")
            return None
        return SharedTables(tables=tables)
    return _rows(pairs, "row")


def _rows(pairs: Pairs, key: str) -> RowsPart | None:
    rows = [(clean_label(label) or None, text) for label, text in _split(pairs, key)]
    return RowsPart(rows=rows) if rows else None


def _split(pairs: Pairs, key: str) -> Pairs:
    return [value.partition("\t")[::2] for name, value in pairs if name == key]


def _joined(*cells: str) -> str:
    return "\t".join(cell.replace("\t", " ") for cell in cells)
