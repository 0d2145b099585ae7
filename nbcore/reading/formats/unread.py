"""Formats that are known but not read. Each is refused by name, with what to do."""

import re

from nbcore.errors import InputError
from nbcore.reading.opening import Source, Text
from nbcore.reading.options import UnclearError
from nbcore.wording import quoted

_EXPORT = "which can't be read here. Export its table as CSV or xlsx."
_COPY = "which can't be read here. Put its texts and their labels in two columns of a CSV or xlsx file."

MARKUP = rb"(?i:(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|svg)[\s>])(?![^\n]*\t\w+\r?\n)"
_SIGNATURES = {
    rb"%PDF-": "is a PDF, which can't be read as a table. Copy its texts into a spreadsheet, and choose that.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0...ftyp(hei|avi|mif)": (
        "is an image, not text. Choose a spreadsheet or a text file."
    ),
    rb"PAR1\x15|ARROW1\0|\xff\xff\xff\xff": f"is a Parquet or Arrow file, {_EXPORT}",
    rb"SQLite format 3\0|....Standard (Jet|ACE) DB": f"is a database, {_EXPORT}",
    rb"\x80[\2-\5]|\([dl]p[01]\n|\x93NUMPY|\x89HDF": f"is a Python pickle, or a NumPy or HDF5 file, {_EXPORT}",
    rb"\$FL[23]@|<stata_dta>|(RDX\d\n)?X\n\0\0\0": f"is an SPSS, Stata or R data file, {_EXPORT}",
    rb"!BDN....SM|\xd0\xcf\x11\xe0.*_\0_\0s\0u\0b\0s\0t\0g\0": (
        "is an Outlook .msg or .pst file, which can't be read here. Save the mail as .eml, mbox or CSV."
    ),
    rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "is packed in an unknown way. Unpack it first.",
    rb"\{\\rtf": "is rich text. Save it as plain text, and choose that.",
    MARKUP: "is a web page or XML, not a table. Export its table as CSV or xlsx.",
}

DIALOGFLOW = r"_usersays_[\w-]+\.json|trainingPhrases/[\w-]+\.json"
_NOTES = r"(?>(?: *(?:#.*)?\n)*)"  # comments and blank lines
_KEY = r"[a-z_][\w-]*:"
_YAML = (
    r"(?!---\n(?s:.*)\n---\n)"  # the front matter of a post
    rf"{_NOTES}(?:%YAML.*\n)?(?:---\n)?(?:{_NOTES}{_KEY} .+\n){{0,5}}{_NOTES}"
    # A list of records, a key that holds keys, or two keys that hold lists.
    rf"(?:- \w+:.*\n  +\w+:\s|{_KEY} *\n{_NOTES}(?: *- | +){_KEY}\s|{_KEY}\n(?: *- .*\n+)+{_KEY}\n *- )"
)
_SQL = (
    r"(?:(?:--|/\*).*\n|\n)*?(?:-- .*(?:SQL|MariaDB).* [Dd]ump|PRAGMA \w+=\w+;\n|BEGIN TRANSACTION;\n"
    r"|(?:CREATE TABLE|DROP TABLE|INSERT INTO) [^\t\n]*(?:[;(]|VALUES)\n)"
)
_CONLLU = rf"{_NOTES}(?:1-\d\t.*\n)?1(?:\t[^\t\n]+){{2}}\t[A-Z_]+\t\S+\t(?:_|\S+=\S+)\t[\d_]+(?:\t\S+){{3}}\n"
_TEXTS = [
    # What it is, how its name ends, and how its text starts. Either shows the format.
    (f"part of a Dialogflow export, {_COPY}", DIALOGFLOW, r'(?s)\[\s*\{.{0,99}"data":.*"userDefined":'),
    (f"a chat model's training data, {_COPY}", None, r'[\[\s]*\{\s*"messages":\s*\[\s*\{\s*"role":'),
    (f"YAML, {_COPY}", r"\.ya?ml", _YAML),
    (f"Rasa's Markdown, {_COPY}", None, r"(?:(?:#|<!--|[-*] ).*\n|\n)*?## ?intent: ?\S+\s+[-*] "),
    (f"a LUIS .lu file, {_COPY}", r"\.lu", r"(?:>.*\n|\n)*?> (?:!# @|# Intent definitions)"),
    (f"TOML, {_COPY}", r"\.toml", rf"(?:{_NOTES}\w+ = .*\n)*{_NOTES}\[\[?[\w.-]+\]\]?\n{_NOTES}\w+ = [\"'\[\d]"),
    (f"an SQL dump, {_EXPORT}", r"\.sql", _SQL),
    (f"CoNLL-U, {_COPY}", r"\.conllu", _CONLLU),
    (
        f"a libsvm file of numbers, {_COPY}",
        None,
        r"(?:[-+\d.,]+(?: (?:\d+|qid):[-+\d.e]+){2,} *(?:#.*)?(?:\n|.?\d*:?\Z))",
    ),
    (f"a Jupyter notebook, {_EXPORT}", r"\.ipynb", r'(?s)\{\s*"(?:cells|nbformat)":.*"cell_type":'),
]


class UnreadFormatError(UnclearError):
    """Text can always be read as lines, so a reading option lifts this refusal."""


def refuse_unread_file(source: Source) -> None:
    for signature, reason in _SIGNATURES.items():
        if re.match(signature, source.content[:100_000], re.DOTALL):
            raise InputError(f"{quoted(source.name)} {reason}")


def refuse_unread_text(text: Text) -> None:
    for reason, ending, start in _TEXTS:
        if (ending and re.search(f"(?i)(?:{ending})$", text.name)) or re.match(start, text.head[:5000]):
            raise UnreadFormatError(f"{quoted(text.name)} is {reason}")
