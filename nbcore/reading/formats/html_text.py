"""The words that an HTML message shows."""

from html.parser import HTMLParser

_UNSEEN = {"script", "style", "title"}
_WITHIN_A_LINE = {"a", "b", "i", "u", "s", "em", "strong", "span", "font", "small", "big", "sub", "sup", "code", "wbr"}


def shown_text(html: str) -> str:
    r"""
    >>> shown_text("<style>p {}</style><p>Fish &amp; <b>ch</b>ips</p>to   go")
    'Fish & chips\nto go'
    """
    parser = _TextParser()
    parser.feed(html.replace("<![", "<!"))  # before Python 3.13 the parser fails on Word's <![...]> sections
    parser.close()
    return "\n".join(filter(None, (" ".join("".join(line).split()) for line in parser.lines)))


class _TextParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[str]] = [[]]
        self.hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self.hidden = tag in _UNSEEN

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        if tag not in _WITHIN_A_LINE:
            self.lines.append([])

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.lines[-1].append(data)
