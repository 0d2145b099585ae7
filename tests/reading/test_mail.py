import contextlib
import random
from email.header import Header
from email.message import EmailMessage

import pytest

from nbcore.errors import InputError

FROM_LINE = b"From ann@example.org Mon Jan  1 10:00:00 2024\n"
GERMAN = "Die Größe ist für mich zu groß"


def message(subject="Help", body="my card fails", **content):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ann@example.org", subject
    mail.set_content(body, **content)
    return mail


def mbox(*bodies, headers=b""):
    return b"".join(FROM_LINE + headers + bytes(message(body=body)) + b"\n" for body in bodies)


def raw(headers, body):
    return b"From: ann@example.org\nMessage-ID: <1@example.org>\n" + headers + b"\n\n" + body


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(
    ("charset", "text"), [("utf-8", GERMAN), ("latin-1", GERMAN), ("iso-2022-jp", "迷惑メールです")]
)
def test_subject_and_body_are_decoded(pairs, transfer, charset, text):
    subject = f"Re: {text} {text} {text}"
    content = bytes(message("?", text, charset=charset, cte=transfer))
    content = content.replace(b"Subject: ?", b"Subject: " + Header(subject, charset).encode().encode())
    for each in (content, content.replace(b"\n", b"\r\n")):
        assert pairs(each) == [(None, f"{subject}\n{text}")]


@pytest.mark.parametrize("charset", [b"x-unknown", b"us-ascii", b"hex", b'""'])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_wrong_charset_is_guessed(read, charset, encoding):
    text = GERMAN.encode(encoding)
    content = raw(b"Subject: " + text + b"\nContent-Type: text/plain; charset=" + charset, text)
    assert read(content).texts == [f"{GERMAN}\n{GERMAN}"]


def test_plain_is_preferred_and_attachments_are_left_out(read):
    mail = message()
    mail.add_alternative("<p>my <b>rich</b> card</p>", subtype="html")
    mail.add_attachment("a log", filename="log.txt")
    mail.add_attachment("a list", filename="list.txt", disposition="inline")
    mail.add_attachment(b"\x89PNG", "image", "png")
    assert read(bytes(mail)).texts == ["Help\nmy card fails"]


def test_html_becomes_its_text(read):
    html = "<head><style>p {}</style></head><![if !x]><p>Win&nbsp;a <b>pr</b>ize<br>now<script>go()</script><![z]>"
    mail = message(body=" ")
    mail.add_alternative(html, subtype="html")
    for each in (mail, message(body=html, subtype="html")):
        assert read(bytes(each)).texts == ["Help\nWin a prize\nnow"]


def test_an_mbox_has_a_document_for_each_message(pairs):
    content = mbox("one\n>From here\n>>From there", "two\n\nFrom my desk\nNote: none")
    assert pairs(content) == [
        (None, "Help\none\nFrom here\n>From there"),
        (None, "Help\ntwo\n\nFrom my desk\nNote: none"),
    ]


def test_gmail_labels_are_the_classes(read):
    labels = [b"Inbox,Opened,Category Updates,Bills", b"Spam,Unread", b"Important,Inbox", b"Archived"]
    content = b"".join(mbox("hello", headers=b"X-Gmail-Labels: %b\n" % each) for each in labels)
    assert read(content).labels == ["Bills", "Spam", "Inbox", None]


@pytest.mark.parametrize("path", ["{}.mbox", "{}", "{}/2024.mbox", "{}.mbox/mbox"])
def test_an_mbox_for_each_class(pairs, path):
    files = {path.format("ham"): mbox("a", "b"), path.format("spam"): mbox("c", "d"), "notes.txt": "About"}
    assert pairs(files) == [("ham", "Help\na"), ("ham", "Help\nb"), ("spam", "Help\nc"), ("spam", "Help\nd")]


@pytest.mark.parametrize("path", ["{}/{}.eml", "{}/0000{}.7c53", "{0}/{2}/{1}:2,S", "Maildir/.{0}/{2}/{1}"])
def test_a_file_for_each_message(read, path):
    files = {
        path.format(label, n, ["cur", "new"][n]): FROM_LINE * n + bytes(message(body=f"{label} {n}", cte="base64"))
        for label in ("ham", "spam")
        for n in range(2)
    }
    dataset = read(files | {path.partition("{")[0].rstrip(".") + "ham/cmds": "mv 1 2"})
    assert dataset.labels == ["ham", "ham", "spam", "spam"]
    assert dataset.texts == ["Help\nham 0", "Help\nham 1", "Help\nspam 0", "Help\nspam 1"]
    assert "“cmds”" in dataset.readings[0].notes[0]


@pytest.mark.parametrize("names", [["cur/1", "cur/2", "new/3", "new/4"], ["hello.eml", "offer.eml"]], ids=str)
def test_messages_in_one_folder_have_no_labels(read, names):
    assert read(dict.fromkeys(names, bytes(message()))).labels == [None] * len(names)


def test_mail_among_plain_texts(read):
    files = {"ham/1": "a", "ham/2": "b", "ham/3": "c", "spam/all": mbox("d", "e")}
    assert read(files).texts == ["a", "b", "c", "Help\nd", "Help\ne"]


def test_texts_that_start_like_mail_stay_whole(read):
    post = "From: ann@example.org\nSubject: Orbits\nOrganization: NASA\n\nHow high?"
    files = {f"{label}/{n}": post for label in ("space", "cars") for n in range(2)}
    files["space/2"] = f"Message-ID: <1@example.org>\n{post}"
    assert read(files).texts == [files[name] for name in sorted(files)]


def test_options_are_obeyed(read):
    content = mbox("a", "b")
    lines = [line for line in content.decode().split("\n") if line]
    assert read(content, separator="", header=False).texts == lines
    assert read(content, documents="lines", header=False).texts == lines
    assert read({"ham": content, "spam": content}, documents="lines").texts == lines * 2
    assert read({"ham": content, "spam": content}, documents="files").texts == ["Help\na\nHelp\nb"] * 2
    assert read(raw(b"Subject: a", "да".encode("cp866")), encoding="cp866").texts == ["a\nда"]


def test_malformed_messages_never_crash(read):
    nested = b"".join(b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(3000))
    assert read(b"Subject: deep\n" + nested).texts[0].startswith("deep")
    assert read(raw(b"Subject: =?utf-8?b?a?=", b"hello")).texts[0].endswith("hello")
    for kind in (b"multipart/mixed", b"text/plain charset=us-ascii", b"text/html; name=a.html"):
        assert read(raw(b"Content-Type: " + kind, b"hello")).texts == ["hello"]
    mail = message(GERMAN, GERMAN, cte="base64")
    mail.add_alternative("<p>a &#99; b</p>", subtype="html", charset="utf-7")
    mail.add_attachment("log", filename=GERMAN)
    mail.set_boundary("part")
    rng = random.Random(0)
    for _ in range(500):
        content = bytearray(bytes(mail))
        for _ in range(4):
            at = rng.randrange(len(content))
            content[at : at + rng.randrange(5)] = rng.choice([b"", b"\n", b"\xff", b"*0*", b"=", b"'", b"\0", b";"])
        with contextlib.suppress(InputError):
            "".join(read(bytes(content), "a.eml").texts).encode()
