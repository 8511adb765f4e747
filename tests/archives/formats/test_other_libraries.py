"""METS and ALTO in other libraries' habits."""

import re

import pytest

from tests.archives.builders import contents, read, reasons
from tests.archives.formats.test_scans import TEXTS, written
from tests.archives.xml_builders import alto, area, div, issue, mets

NAME = "19220903-mets.xml"


@pytest.mark.parametrize(
    "names",
    [
        ("Άρθρο", "ΤΙΤΛΟΣ", "Διαφήμιση", "Στήλη", "Υπογραφή"),
        ("Artículo", "Titular", "Anuncio", "Sección", "Autor"),
        ("newsArticle", "lib:Headline", "displayAd", "section", "By-line"),
        ("Artikel", "Überschrift", "Werbung", "Rubrik", "Autor"),
    ],
)
def test_types_in_other_words_with_prefixes_and_backslashes(tmp_path, names):
    files = issue()
    text = files[NAME].decode().replace("file://./text/", ".\\text\\").replace("xlink", "x")
    usual = ("ARTICLE", "TITLE", "ADVERTISEMENT", "SECTION", "AUTHOR")
    for old, new in zip(usual, names, strict=True):
        text = text.replace(f'"{old}"', f'"{new}"')
    text = text.replace("1999/x", "1999/xlink").replace('"HEADING"', '"group"')
    text = re.sub(r"<(/?)(?=\w)", r"<\1METS:", text).replace("xmlns=", "xmlns:METS=")
    one, advertisement, two = read(written(tmp_path, files | {NAME: text.encode()}))
    assert [one.content, two.content] == TEXTS and advertisement.reason == "advertisement"
    assert (one.title, one.date, one.section) == ("Η ΣΜΥΡΝΗ", "1922-09-03", "Εξωτερικά")
    assert one.authors == ("Κ. Αθάνατος",)


HOST = "<relatedItem type='host'><originInfo><dateIssued{}>1896-11-10</dateIssued></originInfo>{}"
HOST += "</relatedItem>"
ISSUED = "<originInfo><dateIssued>{}</dateIssued></originInfo>"


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (ISSUED.format("19220903"), "1922-09-03"),
        (ISSUED.format("[1922-09-03]"), "1922-09-03"),
        (ISSUED.format("09.25.1922"), "1922-09-25"),
        (HOST.format("", "") + ISSUED.format("3 Σεπτεμβρίου 1922"), "3 Σεπτεμβρίου 1922"),
        (HOST.format("", "<part><date>1922-09-03</date></part>"), "1922-09-03"),
        (HOST.format(" point='start'", ""), None),
        (ISSUED.format("1922"), None),
    ],
)
def test_the_date_is_the_issues_and_not_the_newspapers_first(tmp_path, record, expected):
    files = issue()
    files[NAME] = files[NAME].replace(ISSUED.format("1922-09-03").encode(), record.encode())
    assert read(written(tmp_path, files))[0].date == expected


def half(content, part, whole=None):
    named = f' SUBS_CONTENT="{whole}"' if whole else ""
    return f'<String CONTENT="{content}" SUBS_TYPE="HypPart{part}"{named}/>'


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Βενιζέλος", None),
        (None, "Βενιζέλος"),
        (None, None),
        ("Βενιζέλος", "Βενιζέλος,"),
        ("Βενιζέλος,", "Βενιζέλος"),
        ("Βενιζέλος,", "Βενιζέλος,"),
    ],
)
def test_either_half_of_a_word_may_name_the_whole(tmp_path, first, second):
    lines = f"Ο|{half('Βενι', 1, first)}|<HYP CONTENT='-'/>\n{half('ζέλος,', 2, second)}|λέει"
    assert contents(read(tmp_path / "a.xml", alto({"a": lines}))) == ["Ο Βενιζέλος, λέει"]


def test_a_word_that_is_broken_around_a_running_head(tmp_path):
    files = {
        "1.xml": alto({"a": f"Ο|{half('Βενι', 1, 'Βενιζέλος')}"}),
        "2.xml": alto({"head": "ΕΜΠΡΟΣ", "b": f"{half('ζέλος,', 2, 'Βενιζέλος')}|λέει"}),
        NAME: mets(["1.xml", "2.xml"], div("article", area(1, "a"), area(2, "b"))),
    }
    assert contents(read(written(tmp_path, files))) == ["Ο Βενιζέλος, λέει", "ΕΜΠΡΟΣ"]


def test_the_hyphen_of_a_double_name_is_no_break(tmp_path):
    lines = "Ο|Λόυδ|<HYP CONTENT='-'/>\nΤζωρτζ|και|ο|Mc|<HYP CONTENT='-'/>\nKenna"
    assert contents(read(tmp_path / "a.xml", alto({"a": lines}))) == ["Ο Λόυδ-Τζωρτζ και ο McKenna"]


@pytest.mark.parametrize(("end", "expected"), [("sp", ["record"]), ("gone", ["corrupt"])])
def test_an_area_ends_at_a_space_or_its_end_is_missed(tmp_path, end, expected):
    files = {"1.xml": alto({"a": "Βρέχει|στην|Πάτρα.|<SP ID='sp'/>"})}
    files[NAME] = mets(["1.xml"], div("article", area(1, "a.1", end)))
    outcomes = read(written(tmp_path, files))
    assert reasons(outcomes)[:1] == expected
    assert " ".join(contents(outcomes)) == "Βρέχει στην Πάτρα."


@pytest.mark.parametrize("stated", ["0,8", "80", "80.0"])
def test_confidences_in_other_notations(tmp_path, stated):
    (record,) = read(tmp_path / "a.xml", alto({"a": "Βρέχει."}, stated))
    assert record.ocr_confidence == 0.8
