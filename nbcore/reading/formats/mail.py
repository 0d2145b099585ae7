"""Mail: a message in a file of its own, or many in an mbox. A document is a message's subject and body."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple, cast

from nbcore.progress import Job, Progress
from nbcore.reading.opening import Source, Text, guess_encoding
from nbcore.reading.options import ReadOptions
from nbcore.reading.table import ListCell, Table

if TYPE_CHECKING:
    from email.message import Message

_BOM = b"\xef\xbb\xbf"
_FROM_LINE = rb"From \S*+(?: (?=.*\d:\d\d).*)? *\r?\n(?=[\w-]+:)"
_HEADERS = rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?"
_TRANSPORT = rb"received|return-path|delivered-to|message-id|mime-version|content-type|content-transfer-encoding"
_MBOX = re.compile(rb"\s*%b%b(?i:from|subject|date|%b):" % (_FROM_LINE, _HEADERS, _TRANSPORT))
_SENT = re.compile(rb"(?i)(?=%b(?:from|subject):)%b(?:%b):" % (_HEADERS, _HEADERS, _TRANSPORT))
_NEXT_MESSAGE = re.compile(rb"\n" + _FROM_LINE)
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")
_CONTAINER = re.compile(rb"(?i)\ncontent-type:\s*(?:multipart|message)/")
_MOST_CONTAINERS = 100
_GMAIL_STATE = re.compile(r"Inbox|Sent|Archived|Opened|Unread|Important|Starred|Category .*|IMAP_.*|")


class Mail(NamedTuple):
    text: str
    labels: list[str]
    """Those that its owner gave it in Gmail."""


def is_mailbox(source: Source) -> bool:
    """Whether a file is mail beyond doubt: an mbox, or named as a message."""
    return source.name.lower().endswith((".eml", ".mbox")) or bool(_MBOX.match(_start(source)))


def is_mail(source: Source) -> bool:
    """People type "From:" and "Subject:" too, so it takes a header that only a mail program writes."""
    return is_mailbox(source) or bool(_SENT.match(_start(source)))


def _start(source: Source) -> bytes:
    return source.content[:50_000].removeprefix(_BOM)


def read_mail(source: Source, options: ReadOptions) -> Job[Table]:
    mails = yield from mails_in(source, options.encoding)
    table = Table(format="mail", unit="message", has_header=True, roles=(0, None), lines=range(len(mails) + 1))
    table.extend([["Text"], *([mail.text] for mail in mails)])
    if any(mail.labels for mail in mails):
        table.columns.append(["Gmail label", *(ListCell.of(mail.labels) for mail in mails)])
        table.roles = (0, 1)
    return table


def mails_in(source: Source, encoding: str | None) -> Job[list[Mail]]:
    """A given `encoding` overrides those that the messages declare."""
    if encoding:
        Text.of(source, encoding)  # refuses an unknown one
    content = source.content.removeprefix(_BOM).lstrip()
    content = content if b"\n" in content else content.replace(b"\r", b"\n")  # as old Macs end lines
    if not content.startswith(b"From "):
        return [_mail(content, encoding)] if content else []
    mails = []
    starts = chain([0], (found.start() + 1 for found in _NEXT_MESSAGE.finditer(content)), [len(content)])
    for start, end in pairwise(starts):
        mails.append(_mail(_ESCAPED_FROM.sub(rb"\n\1", content[start:end]), encoding))
        if len(mails) % 100 == 0:
            yield Progress("Reading", end, len(content))
    return mails


def _mail(content: bytes, encoding: str | None) -> Mail:
    from email.errors import MessageError
    from email.parser import BytesParser

    # The parser recurses into parts, and in the browser running out of stack ends the interpreter.
    too_deep = len(_CONTAINER.findall(content)) > _MOST_CONTAINERS
    try:
        # The parser's older policy is several times faster than `policy.default`, which parses every header.
        message = BytesParser().parsebytes(content, headersonly=too_deep)
        parts = [_header(message, "Subject", encoding), *_bodies(message, encoding)]
        labels = [label.strip(' "') for label in _header(message, "X-Gmail-Labels", encoding).split(",")]
    except (MessageError, ValueError, TypeError, LookupError, RecursionError):
        parts, labels = [_decoded(content, encoding)], []
    own = [label for label in labels if not _GMAIL_STATE.fullmatch(label)]
    text = "\n".join(filter(None, map(str.strip, parts))).replace("\r\n", "\n")
    return Mail(text, own or [label for label in labels if label == "Inbox"])


def _header(message: "Message", name: str, encoding: str | None) -> str:
    from email.header import decode_header

    value = message.get(name, "")
    pieces = decode_header(" ".join(value[:5000].split()) if isinstance(value, str) else value)
    words = (piece if isinstance(piece, str) else _decoded(piece, encoding or charset) for piece, charset in pieces)
    return " ".join("".join(words).split())


def _bodies(part: "Message", encoding: str | None) -> Iterator[str]:
    """The texts that a mail program would show. Of alternatives, the plain one is taken."""
    if part.get_content_disposition() == "attachment":
        return
    if part.is_multipart():
        inner = [each for each in cast("list[Message]", part.get_payload()) if not each.get_filename()]
        if part.get_content_subtype() == "alternative":
            plain_first = sorted(inner, key=lambda each: each.get_content_type() != "text/plain")
            yield next(filter(str.strip, ("\n".join(_bodies(each, encoding)) for each in plain_first)), "")
        else:
            for each in inner:
                yield from _bodies(each, encoding)
    elif part.get_content_type().startswith(("text/plain", "text/html", "multipart/")):
        text = _decoded(cast(bytes, part.get_payload(decode=True)), encoding or part.get_content_charset())
        if part.get_content_subtype() == "html":
            from nbcore.reading.formats.html_text import shown_text

            text = shown_text(text)
        yield text


def _decoded(content: bytes, charset: str | None) -> str:
    """Mail often declares a charset that doesn't exist, or one that its bytes don't fit."""
    try:
        text = content.decode(charset or "utf-8")
        text.encode()  # UTF-7 can yield lone surrogates
    except (LookupError, ValueError):
        return content.decode(guess_encoding(content) or "utf-8", "replace")
    return text
