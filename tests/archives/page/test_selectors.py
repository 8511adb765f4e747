from pathlib import Path

import pytest

from onoma.archives.errors import InputError
from onoma.archives.page import Selectors, read_page

EXAMPLES = Path(__file__).parents[3] / "examples"
MODERN = (Path(__file__).with_name("fixtures") / "modern.html").read_bytes()


def test_selectors_overrule_detection():
    selectors = Selectors(body=".related p, .comment p", title="h3", date=".comment span")
    article = read_page(MODERN, selectors=selectors)
    assert article.title == "Σχετικά"
    assert [line[:9] for line in article.body.split("\n")] == ["Οι κάτοικ", "Μακάρι να"]
    assert article.date_candidates[0] == "06/12/2022"


def test_a_selector_that_matches_nothing_leaves_detection_to_work():
    assert read_page(MODERN, selectors=Selectors(".a", ".b", ".c", ".d")) == read_page(MODERN)


@pytest.mark.parametrize("body", [None, "article p"])
def test_a_title_selector_that_matches_nothing_means_no_headline(body):
    assert read_page(MODERN, selectors=Selectors(body=body, title=".b")).title is None


def test_selectors_for_authors_and_section():
    extra = b"<i class=w>By Ann Lee and Tom Fox</i><i class=w>Efe</i><meta name=s content=Health>"
    selectors = Selectors(authors=".w", section="[name=s]")
    article = read_page(MODERN.replace(b"</body>", extra + b"</body>"), selectors=selectors)
    assert (article.authors, article.section) == (("Ann Lee", "Tom Fox", "Efe"), "Health")


def test_nested_matches_give_their_text_once():
    content = b"<table><td>One<table><td>Two</table></table>"
    assert read_page(content, selectors=Selectors(body="td")).body == "One\nTwo"


@pytest.mark.parametrize("body", [None, "article"])
def test_removed_elements_are_gone(body):
    article = read_page(MODERN, selectors=Selectors(body=body, remove="article li"))
    assert "ελικοδρόμιο" in article.body
    assert "κλινικές" not in article.body
    assert article.title not in article.body


def test_a_date_is_taken_from_an_attribute_first():
    candidates = read_page(MODERN, selectors=Selectors(date="time")).date_candidates
    assert candidates[:2] == ("2022-12-03T08:00:00+02:00", "πριν από έναν μήνα")


def test_the_example_agrees_with_detection():
    selectors = Selectors.read(EXAMPLES / "selectors.toml")
    assert selectors.remove == "aside, #comments"
    for file in (EXAMPLES / "archive").rglob("*.html"):
        content = file.read_bytes()
        assert read_page(content, selectors=selectors) == read_page(content)


def test_a_file_saved_on_windows(tmp_path):
    file = tmp_path / "site [1].toml"
    file.write_bytes('Body = "div.άρθρο"\r\n'.encode("utf-8-sig"))
    assert Selectors.read(file) == Selectors(body="div.άρθρο")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "cannot read"),
        ("body: p", "is not TOML"),
        ("", "body, title, date, remove"),
        ('text = "p"', "body, title, date, remove"),
        ('body = "p["', "is not a CSS selector"),
        ("body = 3", "is not a CSS selector"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, message):
    file = tmp_path / "site.toml"
    if text is not None:
        file.write_text(text)
    with pytest.raises(InputError, match=message) as caught:
        Selectors.read(file)
    assert "site.toml" in str(caught.value)
