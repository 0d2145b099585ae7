"""Show the working, the slip finder and typed tables, as a student uses them."""

import pytest
from playwright.sync_api import expect

from tests.browser.waiting import settle

CHINA = """China\tChinese Beijing Chinese
China\tChinese Chinese Shanghai
China\tChinese Macao
Other\tTokyo Japan Chinese
"""


def fraction(scope, above, below):
    """A typeset fraction with exactly this above and below the bar."""
    return scope.locator(f"xpath=.//*[local-name()='mfrac'][*[1]='{above}' and *[2]='{below}']").first


def open_working(page, rows, text):
    page.get_by_label("Training data").set_input_files(
        {"name": "rows.tsv", "mimeType": "text/plain", "buffer": rows.encode()}
    )
    expect(page.get_by_role("heading", name="Try the model")).to_be_visible()
    expect(page.get_by_text("labelled rows")).to_be_visible()
    page.get_by_label("Text to classify").fill(text)
    page.get_by_text("Show the working").click()
    return page.locator(".working")


@pytest.mark.firefox
def test_checking_homework(page):
    working = open_working(page, CHINA, "Chinese Chinese Chinese Tokyo Japan Kyoto")
    for above, below in [("5+1", "8+6"), (81, 268912), (8, 59049), (4782969, 6934265)]:
        expect(fraction(working, above, below)).to_be_visible()
    expect(working).to_contain_text("doesn't know them: “kyoto”")

    working.get_by_role("radio", name="10").check()
    expect(working.locator("tfoot")).to_contain_text("−3.5211")
    expect(working.get_by_role("img", name="Log odds in base 10")).to_contain_text("+0.3470")

    working.get_by_role("button", name="5 + 1 over 8 + 6").click()
    documents = page.get_by_role("dialog")
    expect(documents).to_contain_text("3 documents of China with “chinese”, which occurs 5 times")
    expect(documents.locator("mark")).to_have_text(["Chinese"] * 5)
    documents.get_by_role("button", name="Close").click()

    working.get_by_text("Why is my answer different?").click()
    for answer, finding in [("0.5971", "A smoothed prior"), ("0.69", "That is right"), ("soon", "Type one number")]:
        working.get_by_label("My answer").fill(answer)
        working.get_by_role("button", name="Check").click()
        expect(working).to_contain_text(finding)

    working.get_by_text("Compare with another model").click()
    for above, below in [(81, 15625), (16, 729), (59049, 309049)]:
        expect(fraction(working, above, below)).to_be_visible()
    working.get_by_label("Second model").select_option("binary")
    expect(working).to_contain_text("0.387560")


def test_copying_on_a_phone(visit, axe):
    page = visit(permissions=["clipboard-read", "clipboard-write"], viewport={"width": 360, "height": 740})
    working = open_working(page, CHINA.replace("Other", "<b>__proto__</b>"), "Chinese Chinese Chinese Tokyo Japan")
    expect(fraction(working, 81, 268912)).to_be_visible()
    expect(working.get_by_role("columnheader").first).to_contain_text("<b>__proto__</b>")
    for name, copied in [("LaTeX", r"\frac{81}{268912}"), ("Markdown", "| 81/268912 ≈ 0.000301214 |")]:
        working.get_by_role("button", name=f"Copy as {name}").click()
        settle(page)
        assert copied in page.evaluate("() => navigator.clipboard.readText()")
    working.get_by_text("Why is my answer different?").click()
    working.get_by_text("Compare with another model").click()
    expect(fraction(working, 16, 729)).to_be_visible()
    settle(page)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    axe(page)


def test_a_long_text_folds_and_unfolds(page):
    words = " ".join(f"w{n}" for n in range(40))
    working = open_working(page, f"X\t{words} red\nX\tred pink\nY\t{words} blue\nY\tblue sky\n", f"{words} red")
    expect(working.get_by_role("rowheader", name="the other 29 words")).to_be_visible()
    expect(fraction(working, 3, 4)).to_be_visible()
    working.get_by_role("button", name="More words").click()
    expect(working.get_by_role("table", name="Factors").locator("tbody tr")).to_have_count(42)


def test_typing_the_lecture_table(visit, axe):
    page = visit("#tab=data")
    page.get_by_text("Type a model in as a table").click()
    use = page.get_by_role("button", name="Use this model")
    page.get_by_label("Name of class 1").fill("sports")
    page.get_by_label("Name of class 2").fill("finance")
    for label, values in {"sports": ["0.8", "4/5", "0.05", "0.2"], "finance": ["0.3", "0.1", "0.7", "7.5"]}.items():
        for name, value in zip(["Prior of", "W1 in", "W2 in", "W3 in"], values, strict=True):
            page.get_by_label(f"{name} {label}").fill(value)
    expect(page.get_by_text("“W3” in class “finance” must be a probability")).to_be_visible()
    expect(use).to_be_disabled()
    page.get_by_label("W3 in finance").fill("0.75")
    expect(page.get_by_text("The priors sum to 1.1, not 1.")).to_be_visible()
    expect(page.locator(".table-derived")).to_have_text(["1/5", "0.9", "0.95", "0.3", "0.8", "0.25"])
    axe(page)

    page.get_by_label("Prior of finance").fill("0.2")
    use.click()
    expect(page.locator(".masthead .detail")).to_have_text("Bernoulli")
    page.get_by_text("Show the working").click()
    working = page.locator(".working")
    for text, joint, posteriors in [("W1 W2", "0.0256", (256, 35, 291)), ("w2 w3", "0.0945", (16, 945, 961))]:
        page.get_by_label("Text to classify").fill(text)
        expect(working).to_contain_text(joint)
        for above in posteriors[:2]:
            expect(fraction(working, above, posteriors[2])).to_be_visible()


def test_typed_rows_bring_their_result_into_view_on_a_phone(visit):
    page = visit(viewport={"width": 360, "height": 740})
    page.get_by_role("button", name="Type or paste rows").click()
    page.get_by_role("dialog").get_by_role("textbox").fill(CHINA)
    page.get_by_role("button", name="Use these rows").click()
    expect(page.get_by_text("Learning from what you typed")).to_be_in_viewport()


def test_a_held_out_text_shows_the_working_of_the_model_that_never_saw_it(visit):
    page = visit("#test.kind=leave-one-out")
    open_working(page, "X\tred rose\nX\tred wine\nX\tblue moon\nY\tblue sky\nY\tblue sea\n", "blue")
    page.get_by_role("link", name="See its mistakes").click()
    page.get_by_role("button", name="Most confident mistakes").click()
    mistakes = page.get_by_role("dialog")
    mistakes.get_by_role("button", name="blue moon labelled X").click()
    mistakes.get_by_text("Show the working").click()
    expect(fraction(mistakes, "0+1", "4+6")).to_be_visible()
