"""Writes nbcore/features/unicode.py. Run it with Python 3.11, whose Unicode 14 is the version that is frozen."""

import itertools
import sys
import textwrap
import unicodedata
from collections.abc import Iterator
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


def code_points(blocks: str) -> set[int]:
    ends = ([int(end, 16) for end in block.split("-")] for block in blocks.split())
    return {point for block in ends for point in range(block[0], block[-1] + 1)}


def classes() -> dict[str, set[int]]:
    emoji, unspaced = code_points(EMOJI_BLOCKS), code_points(UNSPACED_BLOCKS)
    category = {point: unicodedata.category(chr(point)) for point in range(0x40000)}
    # What is still unassigned will mostly become letters.
    letters = {point for point, name in category.items() if name[0] in "LN" or name == "Cn"} - emoji
    unspaced = {point for point in letters & unspaced if category[point] != "Nd"}
    marks = {point for point, name in category.items() if name[0] == "M"}
    return {"LETTER": letters - unspaced, "UNSPACED": unspaced, "MARK": marks, "EMOJI": emoji}


def ranges(points: set[int]) -> Iterator[str]:
    for _, run in itertools.groupby(enumerate(sorted(points)), key=lambda pair: pair[1] - pair[0]):
        members = [point for _, point in run]
        ends = sorted({members[0], members[-1]})
        yield "-".join(f"\\u{end:04x}" if end < 0x10000 else f"\\U{end:08x}" for end in ends)


def source() -> str:
    parts = [
        '"""Character classes of Unicode 14, frozen so that every Python cuts a text alike.\n\n'
        'Written by tools/unicode_table.py. LETTER includes digits, and leaves out UNSPACED.\n"""\n'
    ]
    for name, points in classes().items():
        lines = textwrap.wrap(" ".join(ranges(points)), 116, break_on_hyphens=False, break_long_words=False)
        body = "".join(f'    "{line.replace(" ", "")}"\n' for line in lines)
        parts.append(f"{name} = (\n{body})\n")
    return "\n".join(parts)


if __name__ == "__main__":
    if unicodedata.unidata_version != "14.0.0":
        sys.exit("This needs Python 3.11.")
    TARGET.write_text(source(), encoding="utf-8")
