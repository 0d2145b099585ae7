"""The roles in a table that has no text: a label, and every other column but ids, counters and dates."""

from dataclasses import replace

from nbcore.reading.guessing.column_roles import Candidate, have_text, numbers_among
from nbcore.reading.guessing.profiles import Profiles, sample_rows
from nbcore.reading.guessing.table_label import likely_labels, name_rank
from nbcore.reading.guessing.verdicts import our_label_column
from nbcore.reading.table import Layout, Table, label_text


def candidates_in(profiles: Profiles, layout: Layout) -> list[Candidate]:
    table = profiles.table
    headings = [""] * table.width if layout.header_row is None else table.row_text(layout.header_row)
    return [
        Candidate(at, heading, profiles.of(at, layout.first_row), table.types.get(at), table.width == 2)
        for at, heading in enumerate(headings)
        if at != table.file_column
    ]


def as_table(profiles: Profiles, layout: Layout, labelled: bool) -> Layout | None:
    """None if the file has text. `layout` has no roles yet, but for a label that is known."""
    table, columns = profiles.table, candidates_in(profiles, layout)
    if table.roles or "string" in table.types.values():
        return None
    prose = (each for each in columns if each.at != layout.label_column and each.is_prose)
    if any(not name_rank(each) or each.is_varied for each in prose):
        return None
    ours = our_label_column(table, layout.names)
    unused = {each.at: "added in labelling" for each in columns if ours is not None and each.at >= ours}
    likely = [each.at for each in likely_labels(columns)] if layout.label_column is None else [layout.label_column]
    label, others = next(iter(likely), table.file_column), likely[1:]
    features = [each for each in columns if each.at != label and each.at not in unused]
    if have_text(features):
        return None
    if label is None or not labelled:
        label, others, features = None, [], [each for each in columns if each.at not in unused]
    else:
        unused.pop(label, None)
        suspects = [each for each in features if name_rank(each) or label == ours]
        unused |= {each.at: "the label again" for each in suspects if _repeats(table, layout, each.at, label)}
    unused |= {each.at: each.why_unused for each in features if each.why_unused}
    if not (used := [each for each in features if each.at not in unused]):
        return None
    numbers = numbers_among(used)
    return replace(
        layout,
        label_column=label,
        other_labels=tuple(at for at in others if at not in unused),
        category_columns=tuple(each.at for each in used if each.at not in numbers),
        number_columns=tuple(sorted(numbers)),
        left_out=dict(sorted(unused.items())),
    )


def labels_beside(profiles: Profiles, layout: Layout) -> list[int]:
    """The likely labels, when the user has chosen the categories and numbers."""
    return [
        each.at
        for each in likely_labels([each for each in candidates_in(profiles, layout) if each.at not in layout.used])
    ]


def _repeats(table: Table, layout: Layout, column: int, label: int) -> bool:
    """Whether a column gives the label away, as a class's number does beside its name."""
    rows = sample_rows(layout.first_row, table.height, table.width)
    cells = [(label_text(table.columns[column][row]), label_text(table.columns[label][row])) for row in rows]
    pairs = set(filter(all, cells))
    return len(rows) > 2 * len(pairs) and 1 < len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})
