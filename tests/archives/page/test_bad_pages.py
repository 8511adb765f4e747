import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.archives.limits import RECORD_BYTES
from onoma.archives.page import PageError, Selectors, read_page
from onoma.archives.page.limits import MAX_BLOCKS, MAX_DEPTH, MAX_TAGS

PAGES = {
    file.stem: file.read_bytes() for file in Path(__file__).with_name("fixtures").glob("*.html")
}
STORY = "Ο δήμαρχος εγκαινίασε χθες τη νέα βιβλιοθήκη, που θα λειτουργεί κάθε μέρα ως το βράδυ."


def reason(content, **options):
    with pytest.raises(PageError) as caught:
        read_page(content, **options)
    return caught.value.reason


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: b"", "empty"),
        (lambda: b" \r\n", "empty"),
        (lambda: random.Random(0).randbytes(5000), "binary"),
        (lambda: b"\0" * 5000, "binary"),
        (lambda: b"%PDF-1.4\n1 0 obj", "binary"),
        (lambda: b"<html><body><img src=a><script>b()</script></body></html>", "no_text"),
        (lambda: b"<html><a href=a>Home</a><br><a href=b>News</a></html>", "no_text"),
        (lambda: b"a" * (RECORD_BYTES + 1), "too_large"),
        (lambda: b"<div>" * (MAX_DEPTH + 1) + b"a", "too_deep"),
        (lambda: b"<br>" * (MAX_TAGS + 1), "too_complex"),
        (lambda: b"<pre>" + b"a\n\n" * (MAX_BLOCKS + 1), "too_complex"),
    ],
)
def test_what_is_no_page_has_a_named_reason(make, expected):
    assert reason(make()) == expected


def test_nesting_up_to_the_limit_is_read():
    assert read_page(b"<div>" * MAX_DEPTH + STORY.encode()).body == STORY


@pytest.mark.parametrize(
    "markup",
    [
        "<p>" + "".join(f"<b id={n}>" for n in range(1500)) + "</p>" + "<p>a" * 1500,
        "<div>" * 9000 + "a" + "</b>" * 20_000,
        "<p " + " ".join(f"a{n}" for n in range(2000)) + ">a",
    ],
    ids=["copied formatting", "stray end tags", "attributes"],
)
def test_markup_that_would_stall_the_parser_of_selectors_is_refused(markup):
    assert reason(markup.encode(), selectors=Selectors(body="p")) == "too_complex"
    assert read_page(markup.encode()).text


@pytest.mark.parametrize(
    ("name", "last_words"),
    [
        ("modern", "<figure><img sr"),
        ("modern", "εκατόν πενήντα κλίνες.</p>"),
        ("modern", "παρουσία των δημ"),
        ("side_column", "προς την Kαλαμαριά και"),
        ("side_column", "document.write("),
        ("boxed_capital", "εργάζονται από τα ξημερ"),
        ("wire_pre", "αποφάσισαν οι δήμαρχοι της περιοχής,"),
    ],
)
def test_half_a_page_is_not_passed_off_as_whole(name, last_words):
    start, words, _ = PAGES[name].partition(last_words.encode())
    assert words
    assert reason(start + words) == "cut_off"


def test_a_cut_inside_a_letter_or_after_an_included_page_is_seen():
    content = f"<html><body><html><body>Μενού</body></html><p>{STORY}".encode()
    assert reason(content[:-2]) == "cut_off"


@pytest.mark.parametrize(
    "ending", ["", "\n", "<p>Γ. Παπαδόπουλος", "<hr>© 2000 όλα τα δικαιώματα διατηρούνται", "\x1a"]
)
def test_an_old_page_without_end_tags_is_whole(ending):
    markup = f"<html><title>Νέα</title><body><table><tr><td><font size=2><p>{STORY}{ending}"
    assert read_page(markup.encode()).body.startswith(STORY)


@pytest.mark.parametrize("stray", [1, 3, 20])
def test_containers_left_open_around_a_finished_article_cost_nothing(stray):
    content = re.sub(rb"(<body[^>]*>)", rb"\1" + b"<div>" * stray, PAGES["modern"])
    content = re.sub(rb"</body>|</html>", b"", content)
    assert read_page(content) == read_page(PAGES["modern"])


def test_a_page_cut_in_its_menu_has_no_article():
    markup = "<html><body><div><b>Η Πρωινή</b></div><table><tr><td>Πολιτική</td><td>"
    assert reason(markup.encode()) == "cut_off"


@given(st.sampled_from(sorted(PAGES)), st.randoms(use_true_random=False))
def test_a_damaged_page_gives_an_article_or_a_reason(name, chance):
    content = bytearray(PAGES[name])
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(content))
        junk = chance.choice([b"", b"<", b'"', b"<!--", b"&#", b"</td>", b"\xff", b"\0", b"<pre>"])
        content[at : at + chance.randint(0, 200)] = junk
    try:
        article = read_page(bytes(content))
    except PageError as error:
        assert error.reason in ("cut_off", "no_text")
    else:
        lines = [] if article.is_index and not article.text else article.text.split("\n")
        assert all(line and line == " ".join(line.split()) for line in lines)
