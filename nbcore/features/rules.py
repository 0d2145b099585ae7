"""What a token is, in any script. Each rule cuts text that has been folded."""

import re
from bisect import bisect_right
from operator import add

from nbcore.features.unicode import KINDS, STARTS
from nbcore.memo import Memo
from nbcore.unicode_text import DOTTED_I, normal_form

GAP = "␣"

# Soft hyphens, direction marks, byte order marks and the selectors that choose an emoji's look: none changes a word.
_INVISIBLE = "\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff"
_SPELLINGS = re.compile(f"[ς’‘{_INVISIBLE}]")
_RESPELT = {"ς": "σ", "’": "'", "‘": "'"}

# The rules are written over a text's shape, which has a letter for the kind of each character:
#   a  letter or digit     u  letter of a script without spaces     m  combining mark     '  apostrophe
#   j  non-joiner          z  joiner                                e  emoji              s  skin tone
#   f  half of a flag      t  tag of a regional flag                p  punctuation or symbol      -  anything else
_UNSPACED = re.compile("um*")
# Words with only a space between them are matched as one run, and split in C.
_WORDS = re.compile("a[am]*+(?:(?:'|[jz]+| (?=a))[am]++)*+|u[um]*|ff|[efs][st]*(?:z[efs][st]*)*")
_WORDS_AND_PUNCTUATION = re.compile(f"{_WORDS.pattern}|[p']")
_KIND_OF = Memo[int, str](lambda point: KINDS[bisect_right(STARTS, chr(point)) - 1])


def shape(text: str) -> str:
    """
    >>> shape("Isn't 密码?")
    "aaa'a uup"
    """
    return text.translate(_KIND_OF)


def normalise(text: str) -> str:
    """One spelling for what Unicode can write in several ways.

    >>> normalise("re\\u0301sume\\u0301 don’t") == "résumé don't"
    True
    """
    if text.isascii():
        return text
    return normal_form("NFC", _SPELLINGS.sub(_respelt, text))


def lower(text: str, keep_dot: bool = False) -> str:
    """Normalised and in lower case. The Turkish İ becomes a plain i, or with `keep_dot` an i and a combining dot.

    >>> lower("İPTAL")
    'iptal'
    """
    if text.isascii():
        return text.lower()
    text = normal_form("NFC", _SPELLINGS.sub(_respelt, text.lower()))
    # Without the dot, the i may compose with a mark that follows it.
    return text if keep_dot or DOTTED_I not in text else normal_form("NFC", text.replace(DOTTED_I, "i"))


def _respelt(found: re.Match[str]) -> str:
    return _RESPELT.get(found[0], "")


def words(text: str) -> list[str]:
    """
    >>> words("don't 'panic': a 👍🏽 for 密码")
    ["don't", 'panic', 'a', '👍🏽', 'for', '密', '码', '密码']
    """
    return _cut(text, _WORDS)


def words_and_punctuation(text: str) -> list[str]:
    """
    >>> words_and_punctuation("isn't it?!")
    ["isn't", 'it', '?', '!']
    """
    return _cut(text, _WORDS_AND_PUNCTUATION)


def _cut(text: str, grammar: re.Pattern[str]) -> list[str]:
    kinds = shape(text)
    if "u" not in kinds and grammar.fullmatch(kinds):
        return text.split()
    tokens: list[str] = []
    for start, stop in map(re.Match.span, grammar.finditer(kinds)):
        if kinds[start] == "u":
            characters = [text[a:b] for a, b in map(re.Match.span, _UNSPACED.finditer(kinds, start, stop))]
            tokens += [*characters, *map(add, characters, characters[1:])]
        else:
            tokens += text[start:stop].split()
    return tokens
