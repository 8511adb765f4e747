import tomllib
from pathlib import Path

import pytest

from onoma.archives.page import read_page
from onoma.common.encoding import decode
from onoma.models.languages import Language
from onoma.models.temporal.published import publication_date

FIXTURES = Path(__file__).with_name("fixtures")
EXPECTED = tomllib.loads((FIXTURES / "expected.toml").read_text("utf-8"))
SAMPLE_ARCHIVE = Path(__file__).parents[3] / "examples" / "archive"
STORY = "Ο δήμαρχος εγκαινίασε χθες τη νέα βιβλιοθήκη, που θα λειτουργεί κάθε μέρα ως το βράδυ."


def page(head="", body=f"<p>{STORY}</p>"):
    return f"<html><head>{head}</head><body>{body}</body></html>"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", EXPECTED)
def test_a_page_gives_its_headline_paragraphs_and_date(name, newline):
    expected = EXPECTED[name]
    markup = (FIXTURES / f"{name}.html").read_text("utf-8").replace("\n", newline)
    article = read_page(markup.encode(expected["encoding"]))
    assert article.title == expected["title"]
    assert article.body.split("\n") == expected["body"]
    assert publication_date(article.date_candidates, Language("el")) == expected["published"]


@pytest.mark.parametrize("file", sorted(SAMPLE_ARCHIVE.rglob("*.html")), ids=lambda file: file.name)
def test_the_sample_archive_is_read_without_its_furniture(file):
    article = read_page(file.read_bytes())
    assert article.title
    assert all(line.endswith(".") for line in article.body.split("\n"))
    assert not any(word in article.text for word in ("Αργοναύτης", "Καβάλα", "Παρατηρητής"))
    assert publication_date(article.date_candidates, Language("el")).year == int(file.parent.name)


@pytest.mark.parametrize("served", [None, "ISO-8859-1", "utf-8", "nonsense"])
@pytest.mark.parametrize("declared", ["", "windows-1252", "iso-8859-7", "windows-1253", "utf-16"])
@pytest.mark.parametrize("encoding", ["windows-1253", "utf-8", "utf-8-sig", "utf-16"])
def test_a_wrong_or_missing_charset_does_not_change_the_text(encoding, declared, served):
    text = f"{STORY} “Επιτέλους…”, είπε."
    markup = page(f'<meta charset="{declared}">', f"<p>{text}")
    assert read_page(markup.encode(encoding), charset=served).body == text


@pytest.mark.parametrize("declared", ["windows-1253", "iso-8859-7"])
@pytest.mark.parametrize("encoding", ["windows-1253", "iso-8859-7"])
def test_the_two_greek_code_pages_are_told_apart(encoding, declared):
    text = f"{STORY} Η Άννα θα ’ρθει από την Άρτα γι’ αυτό."
    markup = page(f'<meta charset="{declared}">', f"<p>{text}")
    assert read_page(markup.encode(encoding)).body == text


@pytest.mark.parametrize("stray", [b"\xaa", b"\xd2", b"\xff", b"\x81 \x9d"])
@pytest.mark.parametrize("label", ["", "windows-1253", "x-cp1253", "greek", "ELOT_928", "iso88597"])
def test_a_byte_that_the_code_page_lacks_costs_only_itself(label, stray):
    start = page(f"<meta charset={label}>", f"<p>{STORY}<p>{STORY[::-1].title()} | {STORY}")
    article = read_page(start.encode("cp1253").replace(b"|", stray))
    assert article.body.startswith(STORY) and article.body.endswith(STORY)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1253", "ΣΤΟ ΚΕΝΤΡΟ ΤΗΣ ΠΟΛΗΣ ΣΗΜΕΡΑ ΤΟ ΜΕΣΗΜΕΡΙ ΟΙ ΕΚΠΑΙΔΕΥΤΙΚΟΙ"),
        ("cp1253", "Το κείμενο του νόμου"),
        ("koi8-r", "правительство обсудило вчера новый бюджет"),
        ("gbk", "政府昨天讨论了新的预算，财政部长表示，预算将在年底以前获得通过。" * 9),
        ("cp1252", "A população não está contente com a situação"),
        ("cp1252", "La Coruña ganó también el año pasado"),
        ("cp1252", "Os irmãos da manhã"),
        ("cp1252", "‘‘We will win,’’ Tony Blair said in London."),
        ("cp1252", "The Fête opened in València."),
        ("cp737", "Ο πρωθυπουργός μίλησε χθες στη Βουλή"),
        ("cp866", "Правительство обсудило вчера новый бюджет"),
        ("cp1250", "Rada omówiła wczoraj nowy budżet, który będzie przyjęty"),
        ("cp1250", "Vláda včera projednala nový rozpočet, řekl předseda"),
    ],
)
def test_the_encoding_of_a_short_text_is_detected(encoding, text):
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize(
    "declaration",
    ['<?xml version="1.0"\n encoding = "koi8-r"?>', '<meta charset=" koi8-r">'],
)
def test_a_declaration_may_have_spaces_in_it(declaration):
    assert decode(f"{declaration}да".encode("koi8-r"))[1] == "koi8-r"


@pytest.mark.parametrize("served", [None, "ISO-8859-1"])
@pytest.mark.parametrize(
    ("encoding", "label"), [("cp1251", ""), ("cp1251", "x-cp1251"), ("koi8-r", "koi8")]
)
def test_a_russian_page_does_not_become_greek(encoding, label, served):
    text = (
        "Правительство обсудило вчера новый бюджет, который, как заявил министр финансов, "
        "будет принят до конца года."
    )
    markup = page(f"<meta charset={label}>", f"<p>{text}")
    assert read_page(markup.encode(encoding), charset=served).body == text


def test_a_western_page_stays_western():
    text = "El alcalde inauguró ayer en Logroño la “nueva” biblioteca, junto a São João."
    assert read_page(page("<meta charset=iso-8859-1>", f"<p>{text}").encode("cp1252")).body == text


def test_a_drawn_out_vowel_does_not_make_a_page_greek():
    text = "Ééééééééééé gol, gritou o locutor quando a bola entrou na rede."
    assert read_page(page(body=f"<p>{text}").encode()).body == text


def test_a_stray_byte_in_utf8_costs_only_itself():
    content = page().encode().replace(b"</body>", b"<!-- \xce --></body>")
    assert read_page(content).body == STORY


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("<title>ΤΑ ΝΕΑ</title>", None),
        ("<title>Μακεδονικό Πρακτορείο Ειδήσεων</title>", None),
        ("<title>Η Πρωινή της Δυτικής Ελλάδας | Νέα βιβλιοθήκη</title>", None),
        ('<meta property="og:title" content="Εγκαίνια &amp; γιορτή">', "Εγκαίνια & γιορτή"),
    ],
)
def test_a_page_that_prints_no_headline_has_none_unless_one_is_stated(head, title):
    article = read_page(page(head).encode())
    assert (article.title, article.body) == (title, STORY)


@pytest.mark.parametrize(
    ("head", "url"),
    [
        ("", "http://a.example/x?utm=1"),
        ('<link href="/y?a=1&amp;copy=2" rel="Canonical">', "http://a.example/y?a=1&copy=2"),
        ('<meta property="og:url" content="https://b.example/z">', "https://b.example/z"),
        ('<link rel="canonical" href="http://a.example/">', "http://a.example/x?utm=1"),
        ('<link rel="canonical" href="javascript:alert(1)">', "http://a.example/x?utm=1"),
        (
            '<link rel="canonical" href="https://w.example/web/20190401120000/https://b.example/z">',
            "https://b.example/z",
        ),
        (
            '<link rel="canonical" href="/web/20190401120000/http://b.example/z">',
            "http://b.example/z",
        ),
        ('<link rel="canonical" href="http://[">', "http://a.example/x?utm=1"),
    ],
)
def test_the_canonical_url(head, url):
    assert read_page(page(head).encode(), url="http://a.example/x?utm=1").url == url


def test_the_declared_language():
    assert read_page((FIXTURES / "modern.html").read_bytes()).language == "el"
    assert read_page(page().encode()).language is None


def test_a_fragment_is_all_article():
    article = read_page("<h1>Τίτλος</h1><p>Ένα</p><ul><li>δύο</ul>".encode())
    assert (article.title, article.body) == ("Τίτλος", "Ένα\nδύο")
