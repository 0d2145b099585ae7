"""How much can be read. docs/formats.md states the same figures."""

from nbcore.errors import InputError

MAX_BYTES = 250_000_000
MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
MAX_CLASSES = 1_000
MAX_JSON_DEPTH = 100


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"This data is over the limit of {MAX_BYTES / 1e6:g} MB, unpacked. Split it, or use a sample.")


def check_rows(rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"This data is over the limit of {MAX_ROWS:,} rows. Split it, or use a sample.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"This data is over the limit of {MAX_CELLS:,} cells. Delete the columns that you don't need.")
