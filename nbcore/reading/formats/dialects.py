"""Working out a delimited file's separator and quoting from its first lines."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import dropwhile

from nbcore.reading.formats.grids import is_grid
from nbcore.reading.formats.label_words import find_label_word, has_labels_before
from nbcore.reading.formats.sample import ROWS, SEPARATORS, Sample, settled
from nbcore.reading.formats.splitting import Dialect
from nbcore.reading.headings import is_plain_heading
from nbcore.reading.opening import Text
from nbcore.reading.options import Answer, Question, ReadOptions, UnclearError
from nbcore.wording import counted

_RARE_SEPARATORS = "@~^#"
_BARE_QUOTE = r'"(?<=[ \w]")[ \w]'
PREAMBLE = re.compile(r"#(\s|$)|//|```|sep=.$|\s*$")

_LIST_OR_TABLE = Question(
    "Every row is a label and the same number of words, with commas between them.",
    Answer("the words are one text", {"label_first": True}, "--label-first"),
    Answer("each is a column of a table", {"separator": ","}, "--separator comma"),
)


def guess_dialect(text: Text, options: ReadOptions) -> tuple[Sample, Question | None]:
    """Separators are tried from the most usual to the least. If none makes a table, each line is a text."""
    lines = text.head.split("\n", 2 * ROWS)
    goes_on = len(lines) > 2 * ROWS or len(text.head) > 90_000
    declared = re.fullmatch(r'"?sep=([^"\'])"?[,;\t]*', lines[0])
    given = declared[1] if declared and options.separator is None else options.separator
    # Above a header that the user has pointed at, nothing counts.
    lines = lines[max(bool(declared), (options.header_row or 1) - 1) : 2 * ROWS] or lines[: 2 * ROWS]
    head = "\n".join(list(dropwhile(PREAMBLE.match, lines)) or lines)
    filled = [line for line in head.split("\n") if line.strip()]
    split = partial(_best_quoting, text, head, goes_on, options.quote)

    if given and given != " ":
        return settled(split(given), options), None
    if not options.as_text and (grid := _as_grid(head, given, split, options)):
        return grid, None
    if given is None:
        samples = [split(each) for each in SEPARATORS if each in head]
        if tables := [sample for sample in samples if sample.is_table(options.labelled)]:
            best = settled(max(tables, key=Sample.score), options)
            was_joined = best.is_spaced and not best.header and best.dialect.width == 2 < len(best.full[0])
            return best, _LIST_OR_TABLE if was_joined and best.evenness == 1 and len(best.full) > 3 else None
    # The other separators are common in texts too, so they count only where they set off a label.
    if given is None and options.labelled:
        for separator in (":", " - "):
            if has_labels_before(separator, text, filled):
                return settled(Sample.of(head, Dialect(separator, ""), False), options), None
        for sample in (split(each) for each in _RARE_SEPARATORS if head.count(each) >= len(filled) > 3):
            if len(sample.full) == len(sample.rows) and (sample.header or sample.has_classes):
                return settled(sample, options), None
    if given == " " or (given is None and options.labelled):
        if columns := _in_columns(head, split(" ") if head.count('"') >= len(filled) else None):
            return settled(columns, options), None
        dialect, question = find_label_word(text, filled, is_certain=bool(given))
        if dialect:
            return Sample(dialect, [line.split(" ", 1) for line in filled], True), question
    return _plain_lines(split(""), text, head, options), None


def _as_grid(head: str, given: str | None, split: Callable[[str], Sample], options: ReadOptions) -> Sample | None:
    """Categories and numbers with a space, or a comma and a space, between them, as the words of a text have."""
    is_certain = bool(options.category_columns or options.number_columns) and not options.text_columns
    if "\t" in head:
        return None
    if given != " " and ", " in head and (listed := split(",")).is_spaced and listed.evenness == 1:
        fits = is_certain or is_grid(listed.full)
        return settled(listed, replace(options, separator=",")) if fits and ";" not in head else None
    if " " not in head:
        return None
    spaced = split(" ") if '"' in head else Sample.of(head, Dialect(" ", "", gap=1), False)
    is_even = spaced.evenness == 1 and spaced.full == spaced.rows and not re.search("[,;|]", head)
    if is_grid(spaced.rows[spaced.has_row_names :]) or (is_certain and is_even):
        return settled(spaced, replace(options, separator=" "))
    first, *others = spaced.rows or [[]]
    if is_grid(others) and len(first) != len(others[0]) and not _in_columns(head, None):
        raise UnclearError(
            f"The first line has {counted(len(first), 'word')}, and the rows have {len(others[0])} values. "
            "Give each column a name of one word, such as Play_Tennis, or take the line out if it is a title."
        )
    return None


def _best_quoting(text: Text, head: str, goes_on: bool, quote: str | None, separator: str) -> Sample:
    lines = head.count("\n") + 1
    spaced = separator in (",", ";", "|") and head.count(f"{separator} ") > 0.7 * head.count(separator)
    dialect = Dialect(separator, "" if separator == " - " else '"' if quote is None else quote, spaced=spaced)
    if separator == "\t" and quote is None and head.count('\t"') + head.count('\n"') < 0.9 * lines:
        # No CSV writer leaves a single quote in mid-text.
        is_plain = re.search(_BARE_QUOTE, head) or (
            b'"' in text.content and re.search(_BARE_QUOTE.encode(), text.content)
        )
        dialect = replace(dialect, wraps=not is_plain)
    best = Sample.of(head, dialect, goes_on)
    if quote is None and separator.strip(" ") and re.search(f"'(?<![^{re.escape(separator)}\n]')", head):
        wrapped = sum(any(len(cell) > 1 and cell[0] == cell[-1] == "'" for cell in row) for row in best.rows)
        single = Sample.of(head, replace(dialect, quote="'", wraps=True), goes_on)
        is_csv = best.is_standard and '"' in head
        if not is_csv and (single.evenness > best.evenness or 2 * wrapped > len(best.rows)):
            return single
    return best


def _in_columns(head: str, quoted: Sample | None) -> Sample | None:
    """A table with spaces between its columns: its texts are quoted, or the columns are set well apart."""
    if quoted and len(quoted.full) > 1 and (quoted.evenness == 1 or quoted.has_row_names):
        has_quoted_texts = 2 * sum(" " in "".join(row) for row in quoted.full) >= len(quoted.full)
        if has_quoted_texts and quoted.has_columns:
            return quoted
    if "  " in head:
        aligned = Sample.of(head, Dialect(" ", "", gap=2), False)
        if len(aligned.full) == len(aligned.rows) > 1 and aligned.has_columns:
            return None if any(row[0].endswith((".", ")")) and len(row[0]) < 6 for row in aligned.full) else aligned
    return None


def _plain_lines(sample: Sample, text: Text, head: str, options: ReadOptions) -> Sample:
    """In a file of plain lines two quotes may pair up by chance, so quotes wrap cells only if it looks like CSV."""
    is_table = text.name.lower().endswith(".csv") or any(is_plain_heading(row[0]) for row in sample.rows[:1])
    needs_quotes = sample.is_standard and len(re.findall(r'(?m)^".*(,|"").*"$', head)) > 1
    if options.quote is not None or is_table or needs_quotes:
        return sample
    return replace(sample, dialect=Dialect("", ""))
