"""What a token is, in any script. Each rule cuts text that has been folded."""

import re
import unicodedata
from functools import cache
from operator import add

from nbcore.features.unicode import EMOJI, LETTER, MARK, UNSPACED

GAP = "␣"

# Soft hyphens, direction marks, byte order marks and the selectors that choose an emoji's look: none changes a word.
_INVISIBLE = "\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff"
_JOINERS = "\u200c\u200d"
_SPELLINGS = re.compile(f"[ς’‘{_INVISIBLE}]")
_RESPELT = {"ς": "σ", "’": "'", "‘": "'"}


def normalise(text: str) -> str:
    """One spelling for what Unicode can write in several ways.

    >>> normalise("re\\u0301sume\\u0301 don’t") == "résumé don't"
    True
    """
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _SPELLINGS.sub(lambda found: _RESPELT.get(found[0], ""), text))


def words(text: str) -> list[str]:
    """
    >>> words("don't 'panic': a 👍🏽 for 密码")
    ["don't", 'panic', 'a', '👍🏽', 'for', '密', '码', '密码']
    """
    return _cut(text, punctuation=False)


def words_and_punctuation(text: str) -> list[str]:
    """
    >>> words_and_punctuation("isn't it?!")
    ["isn't", 'it', '?', '!']
    """
    return _cut(text, punctuation=True)


def _cut(text: str, punctuation: bool) -> list[str]:
    ascii_only = text.isascii()
    tokens: list[str] = _token_pattern(ascii_only, punctuation).findall(text)
    if ascii_only or not _unspaced_character().search(text):
        return tokens
    return [part for token in tokens for part in _characters_and_pairs(token)]


def _characters_and_pairs(token: str) -> list[str]:
    characters: list[str] = _unspaced_character().findall(token)
    return [*characters, *map(add, characters, characters[1:])] or [token]


@cache
def _token_pattern(ascii_only: bool, punctuation: bool) -> re.Pattern[str]:
    """The full classes take a while to compile and to match, so ASCII text gets just their ASCII part."""
    letter, mark = ("0-9A-Za-z", "") if ascii_only else (LETTER, MARK)
    stem = f"[{letter}][{letter}{mark}]*"
    choices = [f"{stem}(?:(?:'|[{_JOINERS}]+)[{letter}{mark}]+)*"]
    if not ascii_only:
        emoji = f"[{EMOJI}][\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"  # with its skin tone, or a flag's tags
        flag = "[\U0001f1e6-\U0001f1ff]{2}"
        choices += [f"(?:[{UNSPACED}][{mark}]*)+", flag, f"{emoji}(?:\u200d{emoji})*"]
    if punctuation:
        choices.append(f"[^\\s\\x00-\\x1f\\x7f-\\x9f\u200b{_JOINERS}{mark}]")
    return re.compile("|".join(choices))


@cache
def _unspaced_character() -> re.Pattern[str]:
    return re.compile(f"[{UNSPACED}][{MARK}]*")
