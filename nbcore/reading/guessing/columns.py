"""Which column is the text and which the label: as the user says, or guessed from names and contents."""

import re
from collections.abc import Sequence
from itertools import compress, groupby, pairwise
from math import sqrt

from nbcore.errors import InputError
from nbcore.reading.guessing.header_row import find_header
from nbcore.reading.guessing.profiles import Kind, Profile, profile_of, sample_rows
from nbcore.reading.headings import Hint, hint_of, is_heading, words_of
from nbcore.reading.options import Column, ReadOptions, UnclearError
from nbcore.reading.table import Cell, Layout, ListCell, Table, cell_text, label_text, spelling_key
from nbcore.wording import listed, quoted

_TEXT_BY_NAME = {Hint.TEXT: 5, Hint.TITLE: 1.2, None: 1, Hint.DETAIL: 0.5, Hint.BOOKKEEPING: 0.2}
_TEXT_BY_KIND = {Kind.WORDS: 1, Kind.CODE: 0.04, Kind.EMPTY: 0}
_LABEL_BY_NAME = {Hint.LABEL: 30, Hint.GROUPING: 20, None: 10, Hint.DETAIL: 6}
_LABEL_BY_KIND = {Kind.WORDS: 3, Kind.CODE: 2, Kind.WHOLE_NUMBER: 1, Kind.YES_NO: 0}
_IDENTIFYING = re.compile(r"[@{]|(?:\d\D*){5}")
_SPLITS = {"train", "training", "test", "testing", "dev", "val", "valid", "validation"}

_MARKED_CLASS = "Marked class"
_MARKS = {"1": True, "1.0": True, "true": True, "yes": True, "y": True, "x": True, "✓": True, "": None}
_MARKS |= dict.fromkeys(["0", "0.0", "false", "no", "n"], False)
_ONE_HOT_MIN_ROWS = 6


def guess_layout(table: Table, options: ReadOptions) -> Layout:
    header_row, first_row = find_header(table, options.header)
    headings = [""] * table.width if header_row is None else table.row_text(header_row)
    names = tuple(" ".join(heading.split()) or f"Column {at + 1}" for at, heading in enumerate(headings))
    profiles = [profile_of(table, at, first_row) for at in range(table.width)]
    if not any(profile.values for profile in profiles):
        found = "is empty" if header_row is None else "has a header but no rows"
        raise UnclearError(f"This file {found}. Choose one with a text, and its label, in each row.")

    label = None if options.label_column is None or not options.labelled else _find(options.label_column, names)
    texts = tuple(dict.fromkeys(_find(column, names) for column in options.text_columns or ()))
    if label in texts:
        raise InputError(f"{quoted(names[label or 0])} can't be both the text and the label. Choose different columns.")
    if not texts:
        others = [at for at in range(table.width) if at != label and profiles[at].values]
        if not others:
            raise InputError("There is no column left for the text. Choose another label column, or another separator.")
        if table.roles and table.roles[0] != label:
            texts = (table.roles[0],)
        else:
            ranked = sorted(others, key=lambda at: -_text_score(headings[at], profiles[at], at == others[0]))
            swapped = label is None and len(ranked) == 2 and _is_label_beside_codes(ranked, headings, profiles)
            texts = (ranked[swapped],)
    if not options.text_columns and hint_of(headings[texts[0]]) is Hint.LABEL and _is_few_words(profiles[texts[0]]):
        raise UnclearError(
            f"The column {quoted(names[texts[0]])} holds labels, and no column holds texts. "
            "Choose a file that has both, or name the text column."
        )
    if label is not None or not options.labelled:
        return Layout(names, header_row, first_row, texts, label)
    if table.roles and table.roles[1] not in texts:
        return Layout(names, header_row, first_row, texts, table.roles[1])
    likely = _label_columns(table, headings, profiles, texts, first_row)
    return Layout(names, header_row, first_row, texts, likely[0] if likely else None, tuple(likely[1:]))


def _find(column: Column, names: Sequence[str]) -> int:
    if isinstance(column, str):
        for spell in (str, spelling_key):
            if spell(column) in (spelled := list(map(spell, names))):
                return spelled.index(spell(column))
    if str(column).isdecimal() and len(str(column)) < 9 and int(column) < len(names):
        return int(column)
    raise InputError(f"There is no column {quoted(str(column))}. Choose from {listed([*map(quoted, names)])}.")


def _is_few_words(profile: Profile) -> bool:
    return profile.variety < 0.75 and profile.words < 3


def _is_label_beside_codes(pair: list[int], headings: list[str], profiles: list[Profile]) -> bool:
    """Whether a few recurring words stand beside texts that only look like codes: addresses, file names or digits."""
    words, other = (profiles[at] for at in pair)
    if hint_of(headings[pair[0]]) in (Hint.TEXT, Hint.TITLE) or not _is_few_words(words) or other.kind is Kind.DATE:
        return False
    numbers = [int(value) for value in other.values if value.isdecimal() and len(value) < 20]
    are_ids = "id" in words_of(headings[pair[1]]) or (len(numbers) > 2 and all(a < b for a, b in pairwise(numbers)))
    return not are_ids and len(other.counts) > 2 * len(words.counts)


def _is_one_usual_word(heading: str) -> bool:
    return is_heading(heading) and len(words_of(heading)) == 1


def _text_score(heading: str, profile: Profile, first: bool) -> float:
    """Long, varied and well-filled columns win, with help from their names."""
    hint = hint_of(heading)
    if hint is Hint.LABEL and profile.words > 4 and profile.variety > 0.9:
        hint = Hint.TEXT if words_of(heading)[-1] == "text" else None
    score = min(profile.words, 30 + profile.words / 10) * max(profile.variety, 0.15) * sqrt(profile.filled)
    if len(profile.counts) == 1 and len(profile.values) > 5:
        score *= 0.3
    if hint is Hint.TEXT and _is_one_usual_word(heading):
        score *= 1.25  # `text` is the original, and `clean_text` a copy
    if first:
        # Typed-in data has the label first, and often a single letter for it.
        score *= 0.25 if all(len(value) == 1 for value in profile.counts) else 0.83
    kind = Kind.WORDS if hint is Hint.TEXT and profile.kind is Kind.CODE else profile.kind
    return score * _TEXT_BY_NAME.get(hint, 0.1 if profile.variety > 0.75 else 0.02) * _TEXT_BY_KIND.get(kind, 0.001)


def _label_columns(
    table: Table, headings: list[str], profiles: list[Profile], texts: tuple[int, ...], first_row: int
) -> list[int]:
    """The columns that could be the label, likeliest first, without copies of the likeliest."""
    others = [at for at in range(table.width) if at not in texts and (profiles[at].values or headings[at])]
    has_header = any(headings)
    scores = {}
    for at in others:
        # Under a header, a nameless column that is nearly empty holds spilled text or stray notes.
        if has_header and not headings[at] and profiles[at].filled < 0.05 and len(others) > 1:
            continue
        if (score := _label_score(headings[at], profiles[at], only=len(others) == 1)) is not None:
            scores[at] = score + 0.5 * (at == others[-1] if has_header else at in (others[0], others[-1]))
    ranked = sorted(scores, key=lambda at: -scores[at])
    if not ranked:
        return []
    rows = sample_rows(first_row, table.height, table.width)
    varied = [at for at in ranked if len(profiles[at].counts) > 1]
    copies = [at for at in varied if at == ranked[0] or _is_copy(table, rows, ranked[0], at)]
    # Where one column has a class's number and another its name, the name is the better label.
    in_words = [at for at in copies if profiles[at].kind is Kind.WORDS and hint_of(headings[at]) is not Hint.DETAIL]
    best = in_words[0] if in_words and profiles[ranked[0]].kind is Kind.WHOLE_NUMBER else ranked[0]
    return [best, *(at for at in varied if at not in copies)]


def _label_score(heading: str, profile: Profile, only: bool) -> float | None:
    """How likely a column is to be the label; None if it can't be. `only` says that it is the only candidate."""
    hint = hint_of(heading)
    size, classes = len(profile.values), len(profile.counts)
    if hint is Hint.SCALE:
        hint = Hint.GROUPING if classes <= min(11, size / 2) and profile.kind is not Kind.NUMBER else Hint.DETAIL
    if profile.kind is Kind.EMPTY:
        return 15 if hint is Hint.LABEL else None
    if hint is Hint.LABEL:
        # A column named as the label is never ruled out: an error is better than quietly using another column.
        exact = _is_one_usual_word(heading)
        unlikely = 25 * (profile.kind not in _LABEL_BY_KIND and classes > 20) + 12 * (classes == 1 and not exact)
        plainest = words_of(heading) in (["label"], ["labels"], ["class"])
        return 30 + 3 * exact + 3 * plainest + _LABEL_BY_KIND.get(profile.kind, 0) - unlikely + profile.filled
    recurs = profile.variety <= 0.75 or (classes < size and (size <= 12 or (only and profile.kind is Kind.WORDS)))
    if hint is Hint.BOOKKEEPING or profile.kind is Kind.DATE or (classes > 1 and set(profile.counts) <= _SPLITS):
        return None
    if profile.kind is Kind.NUMBER and not (recurs and classes <= 12):
        return None
    if profile.words > 12 or (hint in (Hint.TEXT, Hint.TITLE) and not (recurs and profile.words <= 4)):
        return None
    if not recurs and not _could_be_one_per_class(hint, profile, only and not heading):
        return None
    if profile.kind is Kind.WHOLE_NUMBER and classes > 30 and not only and hint is not Hint.GROUPING:
        return None
    if classes == 1 and size > 1 and not only and hint is not Hint.GROUPING and profile.filled > 0.5:
        return None
    score = _LABEL_BY_NAME.get(hint, 8) + _LABEL_BY_KIND.get(profile.kind, -1) + profile.filled
    return score - 15 * (classes == 1) - 3 * (not recurs) - 2 * (classes > 50)


def _could_be_one_per_class(hint: Hint | None, profile: Profile, only: bool) -> bool:
    values = profile.values
    if profile.kind is Kind.WHOLE_NUMBER:
        numbers = [int(value) for value in values if value.isdecimal()]
        counts_up = len(numbers) > 2 and all(a < b for a, b in pairwise(numbers))
        return len(values) <= 5 and all(number < 10 for number in numbers) and not counts_up
    if profile.kind is Kind.CODE and any(map(_IDENTIFYING.search, values)):
        return False
    if only:
        return profile.words <= 4
    return hint is Hint.GROUPING or (
        hint is None and len(values) <= 5 and profile.words <= 2 and profile.kind is Kind.WORDS
    )


def _is_copy(table: Table, rows: list[int], one: int, other: int) -> bool:
    """Whether two columns sort the rows into the same groups."""
    pairs = {(label_text(table.columns[one][row]), label_text(table.columns[other][row])) for row in rows}
    return len(rows) > len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs}) > 1


def decode_one_hot(table: Table, header: bool | None) -> None:
    """If a table has a column of marks for each class and no label column, add one that names each row's class."""
    if table.width < 3 or table.roles:
        return
    header_row, first_row = find_header(table, header)
    if header_row is None:
        return
    names = table.row_text(header_row)
    group = _one_hot_columns(table, names, sample_rows(first_row, table.height, table.width))
    if not group or any(hint_of(name) is Hint.LABEL for at, name in enumerate(names) if at not in group):
        return
    classes = [names[at] for at in group]
    rows = list(zip(*(_marks(table.columns[at][first_row:]) for at in group), strict=True))
    labels = {marks: ListCell.of(list(compress(classes, marks))) for marks in set(rows)}
    column: list[Cell] = [*[None] * first_row, *map(labels.__getitem__, rows)]
    column[header_row] = _MARKED_CLASS
    table.columns.append(column)
    table.notes.append(
        f"The column {quoted(_MARKED_CLASS)} was added. It says which of {listed([*map(quoted, classes)])} is marked."
    )


def _one_hot_columns(table: Table, names: list[str], rows: list[int]) -> list[int]:
    """The first run of columns that hold only marks, and mostly one mark to a row."""
    samples = [list(map(column.__getitem__, rows)) for column in table.columns]
    only_marks = [
        bool(name) and all(_spelling(cell) in _MARKS for cell in sample)
        for name, sample in zip(names, samples, strict=True)
    ]
    runs = (list(run) for is_run, run in groupby(range(table.width), only_marks.__getitem__) if is_run)
    return next((run for run in runs if _are_exclusive([_marks(samples[at]) for at in run])), [])


def _are_exclusive(columns: list[list[bool | None]]) -> bool:
    """Whether most rows that aren't blank have one mark. With two columns all must, or any two flags might pass."""
    marked = [row.count(True) for row in zip(*columns, strict=True) if set(row) != {None}]
    needed = 1 if len(columns) == 2 else 0.8
    return sum(map(any, columns)) > 1 and marked.count(1) >= max(_ONE_HOT_MIN_ROWS, needed * len(marked))


def _marks(cells: Sequence[Cell]) -> list[bool | None]:
    meanings = {cell: _MARKS.get(_spelling(cell)) for cell in set(cells)}
    return list(map(meanings.__getitem__, cells))


def _spelling(cell: Cell) -> str:
    return cell_text(cell).strip().lower()
