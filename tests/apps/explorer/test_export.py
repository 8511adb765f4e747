import csv
import io
import urllib.request

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.apps.explorer.export import csv_lines
from tests.apps.explorer.browsing import one, spreadsheet
from tests.apps.explorer.conftest import ARTICLES, MARKUP


def download(browser, text):
    address = one(browser, "main").find_element("link text", text).get_attribute("href")
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as file:
        return file.read()


@pytest.mark.parametrize(
    ("link", "separator", "point"), [("Download CSV", ";", ","), ("with commas", ",", ".")]
)
def test_results_open_in_columns_under_greek_or_english_settings(
    browser, url, link, separator, point
):
    browser.get(f"{url}/?q=απεργία")
    [row] = spreadsheet(download(browser, link), separator)
    assert (row["title"], row["published"]) == ("Απεργία; Ναι, αύριο", "2004-08-13")
    assert (row["authors"], row["section"]) == ("Άννα Βήτα | Νίκος Γάμμας", "ΠΟΛΙΤΙΚΗ")
    assert row["people"] == "Κώστας Σημίτης"  # The article itself gives only the surname.
    whole, decimals = row["score"].split(point)
    assert int(whole) > 0 and decimals.isdigit()


def test_the_names_of_a_period_are_downloaded_whole(browser, url):
    browser.get(f"{url}/names?from=2004-03&to=2004-04")
    rows = spreadsheet(download(browser, "Download CSV"))
    assert len(rows) == 64
    assert [(row["name"], row["documents"]) for row in rows[:2]] == [
        ("Λάρισα", "4"),
        ("Βόλος", "1"),
    ]
    assert {row["name"]: row["wikidata_id"] for row in rows}["Κώστας Σημίτης"] == "Q1"


def test_the_csv_holds_every_result_and_no_formula(app):
    rows = {row["doc_id"]: row for row in spreadsheet(app.test_client().get("/results.csv").data)}
    assert len(rows) == len(ARTICLES)
    assert rows["port"]["people"] == "Κώστας Σημίτης"
    assert rows["marked up"]["title"] == f"'=1+1 {MARKUP}"
    assert rows["marked up"]["organizations"] == "'@ΑΕ"


@given(st.text('=+-@;,"\t\r\n a'), st.sampled_from(",;"), st.sampled_from(",;\t"))
def test_no_cell_starts_a_formula_whatever_the_settings(cell, written, read):
    lines = io.StringIO("".join(csv_lines([["id", cell, "end"]], written)), newline="")
    for cells in csv.reader(lines, delimiter=read):
        assert not any(text.lstrip().startswith(tuple("=+-@")) for text in cells)
