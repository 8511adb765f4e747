"""METS with ALTO, PAGE XML and hOCR."""

import gzip
import random
from collections import Counter

import fsspec
import pytest

from onoma.archives import ReadSettings, Record, list_files, listing, plan_units
from onoma.archives.formats.scans.text import join_lines
from tests.archives.builders import contents, read, reasons, tar_of, zip_of
from tests.archives.xml_builders import (
    ARTICLES,
    HOCR,
    PAGE_XML,
    PAGES,
    alto,
    area,
    div,
    issue,
    mets,
    mods,
    nitf,
)

FIRST = "Ο Βενιζέλος έφτασε χθες στο Παρίσι και θα συναντήσει τον Πουανκαρέ.\nΚ. Αθάνατος"
TEXTS = [FIRST, "Βρέχει στην Πάτρα."]


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def test_an_article_is_followed_across_pages(tmp_path):
    one, advertisement, two = read(written(tmp_path, issue()))
    assert [one.content, two.content] == TEXTS and advertisement.reason == "advertisement"
    assert (one.title, one.date, one.section) == ("Η ΣΜΥΡΝΗ", "1922-09-03", "Εξωτερικά")
    assert (one.authors, one.pages, one.ocr_confidence) == (("Κ. Αθάνατος",), (1, 2), 0.8)
    assert (two.title, two.section, two.pages) == (None, None, (2,))
    assert one.source == f"{tmp_path}/19220903-mets.xml#article=one"


LOCATORS = '<smLocatorLink xlink:href="#one" xlink:label="a"/>' + "".join(
    f'<smLocatorLink xlink:href="#z{n}" xlink:label="z{n}"/>'
    f'<smArcLink xlink:from="a" xlink:to="z{n}"/>'
    for n in (1, 2)
)


@pytest.mark.parametrize(
    "links",
    [
        f"<smLinkGrp>{LOCATORS}</smLinkGrp>",
        "".join(f'<smLink xlink:from="one" xlink:to="z{n}"/>' for n in (1, 2)),
    ],
)
def test_articles_that_are_linked_to_ranges_of_words(tmp_path, links):
    zones = div("pagearea", area(1, "a.1", "a.2"), ID="z1", LABEL="Headline")
    zones += div("pagearea", area(1, "a.3", "b.2"), ID="z2")
    title = mods("m", "<titleInfo><title>Η Σμύρνη</title></titleInfo>")
    article = div("ARTICLE", ID="one", DMDID="m")
    files = {"1.xml": alto({"a": "Η ΣΜΥΡΝΙΙ Έφτασε", "b": "ο στόλος Άλλη είδηση"})}
    files["issue.xml"] = mets(["1.xml"], article, "03.09.1922", title, {1: zones}, links)
    one, rest = read(written(tmp_path, files))
    assert (one.title, one.content, one.date) == ("Η Σμύρνη", "Έφτασε ο στόλος", "1922-09-03")
    assert (rest.content, rest.date, rest.source[-7:]) == ("Άλλη είδηση", "1922-09-03", "#page=1")


@pytest.mark.parametrize("logical", ["", div("article", ID="one")])
def test_without_articles_a_page_is_a_document(tmp_path, logical):
    link = '<smLink xlink:from="one" xlink:to="page1"/>'
    files = issue() | {"19220903-mets.xml": mets(["text/1.xml", "text/2.xml"], logical, links=link)}
    records = read(written(tmp_path, files))
    assert [(r.pages, r.date) for r in records] == [((1,), "1922-09-03"), ((2,), "1922-09-03")]


def test_an_issue_is_one_input_that_changes_with_any_of_its_files(tmp_path):
    absorbed = set()
    (before,) = list_files([written(tmp_path, issue())], absorbed)
    assert absorbed == {f"{tmp_path}/text/{n}.xml" for n in (1, 2)}
    assert list(list_files([before.url])) == [before]
    written(tmp_path, {"text/2.xml": alto(PAGES[1], confidence=0.95)})
    (after,) = list_files([tmp_path])
    assert after.url == before.url and after.version != before.version


def test_ids_outlast_a_move_and_better_ocr_and_differ_between_issues(tmp_path):
    def ids(folder, files):
        records = [o for o in read(written(tmp_path / folder, files)) if isinstance(o, Record)]
        assert all(record.id_is_unique for record in records)
        return {record.external_id for record in records}

    better = issue() | {"text/2.xml": alto(PAGES[1] | {"c": "Χιονίζει."})}
    assert ids("a", issue()) == ids("b/c", better)
    evening = ids("d", issue(mets_name="19220903-2-mets.xml"))
    assert len(ids("a", issue()) | evening | ids("e", issue(day="1922-09-04"))) == 6


@pytest.mark.parametrize("pack", [None, zip_of, tar_of])
@pytest.mark.parametrize("page", [None, alto(PAGES[0])[:300]], ids=["missing", "cut"])
def test_a_half_copied_issue_is_a_reject_and_gives_no_half_article(tmp_path, pack, page):
    files = {name: data for name, data in (issue() | {"text/1.xml": page}).items() if data}
    outcomes = read(written(tmp_path, {"a": pack(files)} if pack else files))
    assert reasons(outcomes) == ["cut_off", "advertisement", "record"]
    assert "text/1.xml" in outcomes[0].detail and contents(outcomes) == TEXTS[1:]


@pytest.mark.parametrize("pack", [None, zip_of, tar_of])
def test_a_cut_mets_file_is_a_reject_and_its_pages_stay_its_own(tmp_path, pack):
    files = issue()
    files["19220903-mets.xml"] = files["19220903-mets.xml"][:-200]
    assert reasons(read(written(tmp_path, {"a": pack(files)} if pack else files))) == ["cut_off"]


@pytest.mark.parametrize("pack", [zip_of, tar_of])
@pytest.mark.parametrize("seed", [None, 1, 2])
def test_issues_in_a_container_in_any_order(tmp_path, pack, seed):
    files = [item for day in range(1, 7) for item in issue(f"{day}/", f"1922-09-0{day}").items()]
    if seed:
        random.Random(seed).shuffle(files)
    outcomes = read(tmp_path / "a", pack(dict(files)), unit_bytes=1500)
    assert Counter(contents(outcomes)) == dict.fromkeys(TEXTS, 6) and len(outcomes) == 18
    if pack is zip_of and not seed:
        assert len(plan_units(next(list_files([tmp_path])), ReadSettings(unit_bytes=1500))) == 6


@pytest.mark.parametrize("pack", [None, zip_of, tar_of])
@pytest.mark.parametrize(
    ("mets_name", "location", "stored"),
    [
        ("mets/issue.xml", "../alto/{}.xml", "alto/{}.xml"),
        ("9.xml", "{}.xml", "{}.xml"),
        ("issue.xml", "https://library.example/ocr/p%20{}.xml", "p {}.xml"),
        ("issue.xml", "file:///D:\\scans\\ALTO\\{}.xml", "ALTO/{}.xml.gz"),
    ],
)
def test_where_libraries_keep_the_pages(tmp_path, pack, mets_name, location, stored):
    write = gzip.compress if stored.endswith(".gz") else bytes
    files = {stored.format(n): write(alto(blocks)) for n, blocks in enumerate(PAGES, 1)}
    files[mets_name] = mets([location.format(n) for n in (1, 2)], ARTICLES)
    outcomes = read(written(tmp_path, {"a": pack(files)} if pack else files))
    assert contents(outcomes) == TEXTS and len(outcomes) == 3


@pytest.mark.parametrize("pack", [None, tar_of])
def test_of_two_mets_files_for_one_issue_that_with_articles_counts(tmp_path, pack):
    files = {"0-mets.xml": mets(["text/1.xml", "text/2.xml"])} | issue()
    assert contents(read(written(tmp_path, {"a": pack(files)} if pack else files))) == TEXTS


def test_listing_a_store_opens_few_files(monkeypatch):
    wires = {f"wire/{n:03}.xml": nitf(f"story-{n}", "<p>α</p>").encode() for n in range(50)}
    store = fsspec.filesystem("memory")
    store.pipe({f"/scans/{name}": data for name, data in (issue("1922/") | wires).items()})
    opened, open_file = [], listing.open_file
    monkeypatch.setattr(listing, "open_file", lambda f, n: opened.append(f) or open_file(f, n))
    assert len(list(list_files(["memory://scans"]))) == 51 and len(opened) == 3
    assert contents(read("memory://scans/1922")) == TEXTS


ALTO = alto(
    {
        "a": '<String CONTENT="Ο" WC="0.5"/>|<String CONTENT="Βενι" SUBS_TYPE="HypPart1" '
        'SUBS_CONTENT="Βενιζέλος"/><HYP/>\n<String CONTENT="ζέλος" SUBS_TYPE="HypPart2" '
        'SUBS_CONTENT="Βενιζέλος"/>|<String CONTENT="έφ"/><HYP/>\n<String CONTENT="τασε."/>',
        "h": "Η ΣΜΥΡΝΗ",
    },
    0.5,
    '<ReadingOrder><OrderedGroup><ElementRef REF="h"/></OrderedGroup></ReadingOrder>',
)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.xml", ALTO),
        (
            "a.alto",
            ALTO.replace(b'REF="h"', b"")
            .replace(b"ElementRef", b"x")
            .replace(b'k ID="h"', b'k ID="h" IDNEXT="a"'),
        ),
        ("a.xml", PAGE_XML),
        ("a.hocr", HOCR),
        ("a.html", HOCR),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bare_page_in_reading_order(tmp_path, name, data):
    (record,) = read(tmp_path / name, data)
    assert (record.content, record.ocr_confidence) == ("Η ΣΜΥΡΝΗ\nΟ Βενιζέλος έφτασε.", 0.5)
    assert reasons(read(tmp_path / name, data[:-30])) == ["cut_off"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["ΘΕΣΣΑ-", "ΛΟΝΙΚΗ"], "ΘΕΣΣΑΛΟΝΙΚΗ"),
        (["Κλίντον-", "Αραφάτ"], "Κλίντον-Αραφάτ"),
        (["το 1922 -", "και μετά"], "το 1922 - και μετά"),
        (["Η Σ\u00b5ύρνη, 5 \u00b5m"], "Η Σμύρνη, 5 \u00b5m"),
        (
            [
                "Μια γεμάτη γραμμή του κ.",
                "Σημίτη και άλλη μια και",
                "τέλος.",
                "Νέα γεμάτη γραμμή εδώ",
            ],
            "Μια γεμάτη γραμμή του κ. Σημίτη και άλλη μια και τέλος.\nΝέα γεμάτη γραμμή εδώ",
        ),
    ],
)
def test_joining_lines(lines, expected):
    assert join_lines([lines]) == expected


def test_the_sample_issues(data):
    outcomes = read(data / "scans/british-library-1824.tar.gz")
    articles = [o for o in outcomes if isinstance(o, Record) and "#article=" in o.source]
    assert len(articles) == 26 and {record.date for record in articles} == {"1824-02-17"}
    assert (articles[1].title, articles[9].pages) == ("COAL DUTIES.", (2, 3))


def test_sections_with_bodies_and_parts_that_repeat_their_whole(tmp_path):
    part = div("article-part", area(1, "P"), div("article-zone", area(1, "a")))
    article = div("article", part, area(2, "gone"), ID="one", LABEL="Η ΣΜΥΡΝΗ")
    inner = div("HEADING", div("TITLE", area(2, "by"))) + div("BODY", article)
    inner += div("ARTICLE", area(2, "c"), ID="two", LABEL="Untitled Article")
    logical = div("SECTION", inner, LABEL="Εξωτερικά")
    files = issue() | {"19220903-mets.xml": mets(["text/1.xml", "text/2.xml"], logical)}
    reject, one, two, rest = read(written(tmp_path, files))
    assert "'gone'" in reject.detail and rest.source.endswith("#page=2")
    assert (one.title, one.section, one.content.count("Βενιζέλος")) == ("Η ΣΜΥΡΝΗ", "Εξωτερικά", 1)
    assert (two.title, two.section) == (None, "Εξωτερικά")


def test_the_date_is_the_issues_and_not_the_papers_or_the_scans(tmp_path):
    others = '<relatedItem type="host"><originInfo><dateIssued>1896-11-10</dateIssued></originInfo>'
    others += '</relatedItem><originInfo eventType="digitization"><dateIssued>2014-06-13'
    others += "</dateIssued></originInfo><originInfo>"
    files = issue()
    files["19220903-mets.xml"] = files["19220903-mets.xml"].replace(
        b"<originInfo>", others.encode()
    )
    assert read(written(tmp_path, files))[0].date == "1922-09-03"


def test_an_error_page_in_place_of_ocr_is_a_reject(tmp_path):
    files = issue() | {"text/1.xml": b"<Error><Code>AccessDenied</Code></Error>"}
    assert reasons(read(written(tmp_path, files))) == ["corrupt", "advertisement", "record"]


def test_an_issue_that_breaks_the_reader_costs_only_itself(tmp_path):
    deep = mets(["text/1.xml", "text/2.xml"], "<div>" * 1500 + "</div>" * 1500)
    files = issue("1/") | {"1/19220903-mets.xml": deep} | issue("2/")
    outcomes = read(tmp_path / "a.tar", tar_of(files))
    assert reasons(outcomes)[0] == "corrupt" and contents(outcomes) == TEXTS
