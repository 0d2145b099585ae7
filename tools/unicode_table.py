"""Writes nbcore/features/unicode.py. Run it with Python 3.11, whose Unicode 14 is the version that is frozen."""

import sys
import unicodedata
from pathlib import Path

TARGET = Path(__file__).parent.parent / "nbcore" / "features" / "unicode.py"

# Blocks of the scripts that are written without spaces: Thai and Lao, Myanmar, Khmer, the Tai scripts, Balinese,
# Javanese, Yi, and Chinese and Japanese with their supplements.
UNSPACED_BLOCKS = (
    "0e00-0eff 1000-109f 1780-17ff 1950-19df 1a20-1aaf 1b00-1b7f 3005-3007 3040-312f 31a0-31ff 3400-a48f "
    "a980-a9ff aa60-aadf f900-faff ff66-ff9f 1aff0-1b16f 20000-3ffff"
)
# Whole blocks, so that emoji from later versions count too.
EMOJI_BLOCKS = (
    "a9 ae 203c 2049 2122 2194-2199 21a9-21aa 231a-231b 2328 23cf 23e9-23fa 24c2 25aa-25ab 25b6 25c0 25fb-25fe "
    "2600-2767 2794-27bf 2934-2935 2b05-2b07 2b1b-2b1c 2b50 2b55 3030 303d 3297 3299 1f000-1faff"
)
SPECIAL = {" ": "20", "'": "27", "j": "200c", "z": "200d", "f": "1f1e6-1f1ff", "s": "1f3fb-1f3ff", "t": "e0020-e007f"}


def code_points(blocks: str) -> set[int]:
    ends = ([int(end, 16) for end in block.split("-")] for block in blocks.split())
    return {point for block in ends for point in range(block[0], block[-1] + 1)}


def kinds() -> list[str]:
    """Each code point's kind; nbcore/features/rules.py explains the letters."""
    unspaced, emoji = code_points(UNSPACED_BLOCKS), code_points(EMOJI_BLOCKS)
    special = {point: kind for kind, blocks in SPECIAL.items() for point in code_points(blocks)}

    def kind(point: int) -> str:
        category = unicodedata.category(chr(point))
        if point in emoji:
            return "e"
        # What is still unassigned will mostly become letters.
        if category[0] in "LN" or (category == "Cn" and point < 0x40000):
            return "u" if point in unspaced and category != "Nd" else "a"
        return "m" if category[0] == "M" else "p" if category[0] in "PS" else "-"

    return [special.get(point) or kind(point) for point in range(sys.maxunicode + 1)]


def source() -> str:
    every = kinds()
    starts = [point for point, kind in enumerate(every) if not point or kind != every[point - 1]]
    return (
        '"""The kind of every character in Unicode 14, frozen so that every Python cuts a text alike.\n\n'
        'Written by tools/unicode_table.py. A run of one kind begins at each character of STARTS.\n"""\n\n'
        + constant("STARTS", [f"\\u{point:04x}" if point < 0x10000 else f"\\U{point:08x}" for point in starts])
        + constant("KINDS", [every[point] for point in starts])
    )


def constant(name: str, pieces: list[str]) -> str:
    lines = [""]
    for piece in pieces:
        if len(lines[-1] + piece) > 114:
            lines.append("")
        lines[-1] += piece
    return f"{name} = (\n" + "".join(f'    "{line}"\n' for line in lines) + ")\n"


if __name__ == "__main__":
    if unicodedata.unidata_version != "14.0.0":
        sys.exit("This needs Python 3.11.")
    TARGET.write_text(source(), encoding="utf-8")
