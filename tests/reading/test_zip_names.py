import io
import struct
import zipfile
import zlib

import pytest

from nbcore.errors import InputError


def legacy_zip(names, extras=None):
    """A zip whose names are these bytes, with no flag for UTF-8."""
    out, holders = io.BytesIO(), [f"~{at}".ljust(len(name), "~") for at, name in enumerate(names)]
    with zipfile.ZipFile(out, "w") as archive:
        for at, holder in enumerate(holders):
            entry = zipfile.ZipInfo(holder)
            entry.extra = extras[at] if extras else b""
            archive.writestr(entry, f"text number {at}")
    content = out.getvalue()
    for holder, name in zip(holders, names, strict=True):
        content = content.replace(holder.encode(), name)
    return content


def unicode_path(name, original):
    field = struct.pack("<BI", 1, zlib.crc32(original)) + name.encode()
    return struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field


@pytest.mark.parametrize("separator", ["/", "\\"])
@pytest.mark.parametrize(
    ("encoding", "classes"),
    [
        ("cp932", ["ソフト", "表示"]),
        ("cp932", ["迷惑メール", "通常"]),
        ("gbk", ["正面", "负面"]),
        ("gbk", ["体育", "财经", "娱乐"]),
        ("cp866", ["спам", "дело", "отзыв"]),
        ("cp949", ["긍정", "부정"]),
        ("cp850", ["Rückfrage", "Störung"]),
        ("cp850", ["réclamation", "sécurité"]),
        ("cp850", ["envío", "reclamación"]),
        ("cp437", ["café", "other"]),
        ("utf-8", ["é", "да"]),
    ],
    ids=ascii,
)
def test_names_in_an_unstated_encoding(read, encoding, classes, separator):
    names = [f"{label}{separator}{n}.txt".encode(encoding) for label in classes for n in range(3)]
    assert read(legacy_zip(names), "mail.zip").labels == sorted(classes * 3)


def test_the_unicode_path_field_gives_the_name(read):
    names = [f"{label}/{n}.txt" for label in ("дело", "спам") for n in range(2)]
    lossy = [name.encode("ascii", "replace") for name in names]
    assert read(legacy_zip(lossy, list(map(unicode_path, names, lossy)))).labels == ["дело", "дело", "спам", "спам"]


def test_a_unicode_path_from_before_a_renaming_is_ignored(read):
    extras = [unicode_path("old/1.txt", b"old/1.txt")] * 2
    assert read(legacy_zip([b"a/1.txt", b"b/1.txt"], extras)).labels == ["a", "b"]


def test_files_of_one_name_are_all_read(pairs):
    content = legacy_zip([b"a/??.txt", b"a/??.txt", b"b/??.txt"])
    assert pairs(content) == [("a", "text number 0"), ("a", "text number 1"), ("b", "text number 2")]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_member(read, method):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        archive.writestr("a.csv", "".join(f"X,text {n}\n" for n in range(500)))
    content = out.getvalue()
    with pytest.raises(InputError, match="is damaged"):
        read(content[:50] + b"\xff" * 40 + content[90:])


def test_an_unknown_way_of_packing(read, zipped):
    content = bytearray(zipped({"a.csv": "X,a"}))
    content[content.index(b"PK\1\2") + 10] = 98
    with pytest.raises(InputError, match="packed in an unknown way"):
        read(bytes(content))
