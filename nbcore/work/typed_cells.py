"""A table that is typed or pasted into a box: its cells, and whether its first line is a header."""

import re
from typing import NamedTuple

from nbcore.errors import InputError
from nbcore.reading import Fields, Options
from nbcore.reading.formats.grids import is_grid
from nbcore.reading.table import spelling_key
from nbcore.reading.written_table import roles_of
from nbcore.wording import counted, listed, quoted
from nbcore.work import RowsPart

_LINES_JUDGED = 200
_MOST_WORDS = 3
_FIGURE = re.compile(r"[-+−]?[\d.,]*\d")


class TypedCells(NamedTuple):
    text: str
    separator: str | None
    """That of the first line. None stands for any run of spaces."""

    @classmethod
    def of(cls, text: str) -> "TypedCells":
        first = text.strip().partition("\n")[0]
        return cls(text, next((each for each in "\t;,|" if each in first), None))

    def rows(self, most: int | None = None) -> list[list[str]]:
        lines = [line for line in self.text.split("\n") if line.strip()]
        return [[cell.strip() for cell in line.split(self.separator)] for line in lines[:most]]

    @property
    def is_grid(self) -> bool:
        """Whether its rows are categories and numbers, whatever the first line is. Markdown has bars at the edges."""
        rows = [row[1:-1] if self.separator == "|" and not row[0] else row for row in self.rows(_LINES_JUDGED)]
        return is_grid(rows) or is_grid(rows[1:])

    def as_file(self) -> tuple[str, Options]:
        """The content and the options by which it is read as a table with a header.

        Spaces become tabs, since a file's single spaces are taken to be those between a text's words.
        """
        content = self.text if self.separator else "".join("\t".join(row) + "\n" for row in self.rows())
        return content, {"encoding": "utf-8", "label_first": False, "header": True, "separator": self.separator or "\t"}

    def names_columns_of(self, fields: Fields) -> bool:
        """Whether the first line is a header. Beside a text one name is not enough, as a sentence may hold it."""
        names = {spelling_key(name) for name in (*fields.text_names, *fields.names)}
        named = names.intersection(spelling_key(cell.strip('"')) for row in self.rows(1) for cell in row)
        if fields.text_names:
            return len(named) > 1 and self.separator is not None
        return bool(named) and "=" not in self.text.strip().partition("\n")[0]

    def as_rows(self, fields: Fields) -> RowsPart:
        """Each line is a value for each of the fields, in their order, or else a written row."""
        rows: list[tuple[str | None, str]] = []
        for number, line in enumerate(self.text.split("\n"), 1):
            if not line.strip():
                continue
            cells = line.split(self.separator) if len(fields.columns) > 1 else [line]
            is_written = spelling_key(line.partition("=")[0]) in map(spelling_key, fields.names)
            try:
                if not is_written and len(cells) != len(fields.columns):
                    raise InputError(
                        f"It has {counted(len(cells), 'value')}. Give one each for "
                        f"{listed([*map(quoted, fields.names)])}, or begin with a line of column names."
                    )
                rows.append((None, fields.row(line if is_written else cells)))
            except InputError as error:
                raise InputError(f"Line {number} can't be read. {error}") from None
        return {"rows": rows, "columns": roles_of(fields)}

    def has_header(self, is_table: bool) -> bool:
        """Whether a line of names, which come nowhere else, stands over even rows of single values.

        Labels that are each followed by as many words can look so too. So unless it `is_table` by the user's word,
        most columns must also hold numbers or repeat their values.

        >>> TypedCells.of("Wind Play\\nWeak Yes\\nStrong No\\nWeak Yes").has_header(is_table=False)
        True
        """
        header, *body = [list(map(spelling_key, row)) for row in self.rows(_LINES_JUDGED)] or [[]]
        if len(header) < 2 or not body or any(len(row) != len(header) for row in body):
            return False
        values = {cell for row in body for cell in row}
        are_names = all(name and name not in values and not _FIGURE.fullmatch(name) for name in header)
        if not are_names or any(len(value.split()) > _MOST_WORDS for value in values):
            return False
        regular = [
            len(set(cells)) < len(cells) or all(map(_FIGURE.fullmatch, cells)) for cells in zip(*body, strict=True)
        ]
        has_classes = len({row[0] for row in body}) > 1
        return is_table or (has_classes and 2 * sum(regular) > len(regular))
