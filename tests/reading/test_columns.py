import csv
import io
import random

import pytest

import nbcore
from nbcore.errors import InputError
from nbcore.progress import finish
from nbcore.reading import Columns, Source, account_of, read_for_labelling, reader_of
from nbcore.reading.second_file import options_to_follow

VOCABULARY = "my the app will not open since update please refund invoice late wrong help login page".split()  # noqa: SIM905
TEAMS = ["Billing", "Technical support", "Sales"]
MAKERS = {
    "row": lambda n, rng: n,
    "code": lambda n, rng: f"INC-{10_000 + n}",
    "uuid": lambda n, rng: f"{rng.getrandbits(128):032x}",
    "date": lambda n, rng: f"2024-0{rng.randint(1, 3)}-0{rng.randint(1, 4)}",
    "email": lambda n, rng: f"user{rng.randint(1, 9999)}@example.com",
    "url": lambda n, rng: f"https://example.com/some/very/long/path/to/a/ticket/{n}?with=parameters&and=more",
    "person": lambda n, rng: f"{rng.choice(VOCABULARY).title()} {rng.choice(VOCABULARY).title()}",
    "short": lambda n, rng: " ".join(rng.choices(VOCABULARY, k=4)),
    "long": lambda n, rng: " ".join(rng.choices(VOCABULARY, k=rng.randint(8, 20))),
    "longer": lambda n, rng: " ".join(rng.choices(VOCABULARY, k=rng.randint(20, 40))),
    "team": lambda n, rng: TEAMS[n % 3],
    "team number": lambda n, rng: n % 3,
    "rare team": lambda n, rng: TEAMS[n % 3] if n % 11 == 10 else "",
    "level": lambda n, rng: rng.choice(["Low", "High", "Urgent"]),
    "flag": lambda n, rng: rng.choice(["true", "false"]),
    "stars": lambda n, rng: rng.randint(1, 5),
    "amount": lambda n, rng: round(rng.random() * 100, 2),
    "split": lambda n, rng: rng.choice(["train", "test"]),
    "same": lambda n, rng: "en",
    "month": lambda n, rng: f"{rng.randint(1, 28)}/{rng.choice(['ene', 'dic'])}/26 10:10 AM",
    "counted": lambda n, rng: int(rng.paretovariate(0.4)),
    "rare longer": lambda n, rng: " ".join(rng.choices(VOCABULARY, k=40)) if n % 4 == 0 else "",
    "usual longer": lambda n, rng: " ".join(rng.choices(VOCABULARY, k=40)) if n % 4 else "",
    "blank": lambda n, rng: "",
}


def table(columns, rows=200, header=True):
    """`columns` is "Name=maker, Name=maker"."""
    names, makers = zip(*(column.split("=") for column in columns.split(", ")), strict=True)
    rng, out = random.Random(1), io.StringIO()
    csv.writer(out).writerows([names] * header + [[MAKERS[each](n, rng) for each in makers] for n in range(rows)])
    return out.getvalue()


@pytest.mark.parametrize("rows", [24, 3000])
@pytest.mark.parametrize(
    ("columns", "text", "label"),
    [
        ("Ticket ID=code, Created=date, Priority=level, Subject=short, Description=long, Category=team", 4, 5),
        ("Status=level, Queue=team, Requester=email, Body=long, Agent reply=longer", 3, 1),
        ("Issue key=code, Issue Type=team, Summary=short, Reporter=person, Priority=level", 2, 1),
        ("Class Index=team number, Title=short, Description=long", 2, 0),
        ("text=long, label=team number, label_text=team", 0, 2),
        ("ItemID=row, Sentiment=team number, SentimentText=long", 2, 1),
        ("tweet_id=uuid, airline_sentiment=team, airline_sentiment_confidence=amount, airline=level, text=long", 4, 1),
        ("category_id=stars, created=date, content=long, label=team", 2, 3),
        ("predicted_label=level, true_label=team, text=long", 2, 1),
        ("Priority=level, Message=long, Category=rare team", 1, 2),
        ("aaa=row, bbb=url, ccc=short, ddd=date, eee=team, fff=amount", 2, 4),
        ("aaa=flag, bbb=team, ccc=long, ddd=same", 2, 1),
        ("Name=person, Nationality=team", 0, 1),
        ("url=url, type=team", 0, 1),
        ("review=long, rating=stars, date=date", 0, 1),
        ("id=row, text=long, label=blank", 1, 2),
        ("id=row, text=long", 1, None),
        ("id=uuid, created=date, text=long, part=split, amount=amount", 2, None),
        ("Subject=short, Body=long, From=email", 1, None),
        ("Helpful=team number, Score=stars, Summary=short, Text=long", 3, 1),
        ("forum=team, body=long, score=row", 1, 0),
        ("userName=person, content=long, score=stars, replyContent=longer", 1, 2),
        ("Issue Type=team, Description=long, Status Category=level", 1, 0),
        ("page_str=long, page_html=long, kind=team", 0, 2),
        ("Message=long, Category=team, Subcategory=level", 0, 1),
        ("text=long, clean_text=long, label=team", 0, 2),
        ("Ticketnummer=row, Kundennachricht=long, Fehlerkategorie=rare team, Stufe=level", 1, 2),
        ("问题描述=long, 问题类别=rare team, 渠道=level", 0, 1),
        ("Category=date, Text=long, Desk=team", 1, 2),
        ("Label=row, Text=long, Desk=team", 1, 2),
        ("Class=code, Text=long, Desk=team", 1, 2),
        ("Label=same, Text=long, Desk=team", 1, 2),
        ("Category=month, Text=long", 1, None),
        ("Type=same, Text=long", 1, None),
        ("Text=long, Shares=counted", 0, None),
        ("Summary=short, Issue Type=team, Labels=rare team, Description=rare longer", 0, 1),
        ("Текст обращения=long, Тональность=team, Статус=level", 0, 1),
    ],
)
def test_columns_are_guessed_from_names_and_contents(read, columns, text, label, rows):
    dataset = read(table(columns, rows))
    assert (dataset.layout.text_columns, dataset.layout.label_column, len(dataset.texts)) == ((text,), label, rows)


@pytest.mark.parametrize(
    ("columns", "text", "label"),
    [
        ("=row, =team, =long", 2, 1),
        ("=uuid, =long, =date, =team number", 1, 3),
        ("=team number, =short, =long", 2, 0),
        ("=long, =rare team", 0, 1),
        ("=rare team, =long", 1, 0),
        ("=row, =long", 1, None),
        ("=code, =long", 1, None),
        ("=date, =long", 1, None),
    ],
)
def test_columns_without_names_are_guessed_from_contents(read, columns, text, label):
    dataset = read(table(columns, header=False))
    assert (dataset.layout.text_columns, dataset.layout.label_column, len(dataset.texts)) == ((text,), label, 200)


@pytest.mark.parametrize("header", [["text\tlabel"], []])
def test_a_label_column_that_was_only_begun_is_found(read, header):
    rows = [f"some words number {n}\t{'ab'[n % 2]}" if n < 6 else f"some words number {n}" for n in range(5000)]
    dataset = read("\n".join(header + rows))
    assert (dataset.labels.count(None), len(dataset.labels)) == (4994, 5000)


def test_a_text_that_ends_like_a_column_name_is_no_header(read):
    assert len(read("不错的内容,好\n送餐太慢了,差\n味道很好,好\n不会再买,差\n").texts) == 4


@pytest.mark.parametrize(
    "below", ["Date,How was it?,Tell us why\nQID0,QID1,QID2\n", ",Response,Open-Ended Response\n"], ids=["two", "one"]
)
def test_a_surveys_further_header_rows_are_not_documents(read, below):
    dataset = read("Started,Q1,Q2\n" + below + table("=date, =level, =long", header=False))
    assert (len(dataset.texts), set(dataset.labels)) == (200, {"Low", "High", "Urgent"})
    assert dataset.readings[0].skipped == {"part of the header, or a repeat of it": [1, 2][: below.count("\n")]}


@pytest.mark.parametrize("first", ["unknown,Low,help me", "2024-01-01,Rare,help me", ",,help me"])
def test_an_odd_first_row_is_still_a_document(read, first):
    assert len(read(f"Started,Q1,Q2\n{first}\n" + table("=date, =level, =long", header=False)).texts) == 201


def test_a_description_with_gaps_is_joined_to_the_summary(read):
    dataset = read(table("Summary=short, Type=team, Description=usual longer"))
    assert (dataset.text_names, all(dataset.texts)) == (("Summary", "Description"), True)


def test_other_possible_labels_are_named(read):
    [note] = read(table("Priority=level, Message=long, Team=team")).readings[0].notes
    assert note == "“Team” was taken as the label. You could choose “Priority” instead."


def test_spellings_merge_under_the_commonest_and_can_be_kept_apart(read):
    content = "bug\ta\nbug \tb\nBug\tc\nidea\td\n"
    assert read(content).labels == ["bug", "bug", "bug", "idea"]
    merged = account_of(read(content))["files"][0]["merged"]
    assert merged == [{"spelling": "bug ", "label": "bug"}, {"spelling": "Bug", "label": "bug"}]
    assert read(content, merge_spellings=False).labels == ["bug", "bug ", "Bug", "idea"]


def test_whole_numbers_lose_their_point_but_versions_and_codes_do_not(read):
    assert read("text,label\na b,1.0\nc d,\ne f,0.0\ng h,1\n").labels == ["1", None, "0", "1"]
    assert read("text,label\na b,1.0\nc d,1.10\ne f,1.1\n").labels == ["1.0", "1.10", "1.1"]
    assert read("text,label\na b,007\nc d,7\n").labels == ["007", "7"]


def test_a_wrong_column_is_refused_with_the_choices(read):
    with pytest.raises(InputError, match="no column “body”. Choose from “label” and “text”"):  # noqa: RUF043
        read("label,text\nX,a\n", text_columns=("body",))
    with pytest.raises(InputError, match="both the text and the label"):
        read("label,text\nX,a\n", text_columns=(1,), label_column="text")


@pytest.mark.parametrize(
    ("content", "text", "label"),
    [
        (table("Area=level, Subject=short, Body=long, Category=team"), ("Subject",), "Area"),
        (table("category=team, subject=short, body=long"), ("subject",), "category"),
        (table("text=long, label=team"), ("text",), "label"),
        ("Area,Subject\nLow,help me\n", ("Subject",), "Area"),
    ],
    ids=range(4),
)
def test_a_second_file_follows_the_training_columns(read, content, text, label):
    training = read(table("Subject=short, Body=long, Area=level"), text_columns=("Subject",))
    followed = read(content, **options_to_follow(training.columns, read(content), {}))
    assert (followed.text_names, followed.label_name) == (text, label)


def test_following_never_overrules_the_user(read):
    content = table("Subject=short, Body=long, Area=level, Category=team")
    training = read(content, text_columns=("Subject",), label_column="Area")
    for given, expected in [
        ({"label_column": "Category"}, (("Subject",), "Category")),
        ({"label_column": "Subject"}, (("Body",), "Subject")),
        ({"text_columns": ("Area",)}, (("Area",), "Category")),
    ]:
        followed = read(content, **given, **options_to_follow(training.columns, read(content, **given), given))
        assert (followed.text_names, followed.label_name) == expected


@pytest.mark.parametrize("text", ["http://site{}.com/?id=1", "scan_{}.pdf", "{:b}"])
@pytest.mark.parametrize("header", ["", "kind\turl\n"])
def test_texts_that_look_like_codes_are_still_the_texts(tmp_path, text, header):
    rows = [(("safe", "phishing")[number % 2], text.format(number * 7919 % 1009)) for number in range(1, 60)]
    (path := tmp_path / "rows.tsv").write_text(header + "".join(f"{label}\t{text}\n" for label, text in rows))
    data = nbcore.read(path)
    assert list(zip(data.labels, data.texts, strict=True)) == rows


def test_a_file_to_label_takes_the_training_text_columns_and_only_labels_that_fit():
    read = reader_of([Source("next.csv", table("Body=long, Subject=short, Category=team").encode())])
    classes = set(finish(read({})).labels)
    fitting = finish(read_for_labelling(read, {}, classes, Columns(("Subject", "Body"))))
    assert (fitting.text_names, fitting.label_name) == (("Subject", "Body"), "Category")
    other = finish(read_for_labelling(read, {}, {"spam", "ham"}, Columns(("Subject", "Missing"))))
    assert (other.text_names, other.label_name) == (("Subject",), None)


def test_a_class_too_rare_for_the_sample_keeps_its_column_the_label(read):
    for rare in range(0, 3000, 430):
        rows = "".join(f"words {n},{'ab'[n % 2]},{'fraud' if n == rare else 'ok'}\n" for n in range(3000))
        assert read("text,channel,label\n" + rows).label_name == "label"


def test_a_label_column_that_is_passed_over_is_named(read):
    assert "You could choose “label”" in read(table("text=long, desk=team, label=same")).notes[0]
    assert "No column was taken" in read(table("text=long, label=date")).notes[0]


def test_an_empty_text_column_in_a_second_file_is_pointed_out(tmp_path):
    for name, body in (("jan", "long"), ("feb", "blank")):
        (tmp_path / name).write_text(table(f"Subject=short, Body={body}, Team=team"))
    training = nbcore.read(tmp_path / "jan", text_columns=["Subject", "Body"])
    assert "has nothing under “Body”" in nbcore.read(tmp_path / "feb", like=training).lacking[0]
