import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.archives import (
    Article,
    Columns,
    ReadSettings,
    Record,
    join_parts,
    read_articles,
    to_article,
    to_articles,
)
from tests.archives.builders import jsonl_of, page, story


def stored(text, title=None, **fields):
    return to_article(Record("s", "f", text, title=title, **fields), ReadSettings())


@given(st.text())
def test_a_rows_text_is_stored_unchanged(text):
    assert stored(text).text == text


@pytest.mark.parametrize("text", ["Τίτλος\nΝέα", "Τίτλος \r\n\r\nΝέα ", "Τίτλος"])
def test_a_title_that_opens_the_text_is_not_repeated(text):
    article = stored(text, "Τίτλος")
    assert (article.title, article.text) == ("Τίτλος", text)


def test_records_read_together_give_what_each_gives_alone():
    contents = [page(story(n)) + b" " * (n % 7 * 30_000) for n in range(40)]
    contents[3:6] = b"<html><body><div><p>", "Νέα", b"%PDF-1.4"
    records = [Record(str(n), "f", content) for n, content in enumerate(contents)]
    together = list(to_articles(records, ReadSettings()))
    assert together == [to_article(record, ReadSettings()) for record in records]
    assert together[39].body == story(39) and together[5].reason == "binary"


def test_any_other_title_goes_before_the_text():
    assert stored("Τίτλος και νέα", "Τίτλος").text == "Τίτλος\nΤίτλος και νέα"


def test_columns_outrank_the_html_beside_them():
    article = stored(page(story(1)), "Στήλη", date="2012-03-04", language="es")
    assert (article.title, article.body, article.language) == ("Στήλη", story(1), "es")
    assert article.date_candidates[0] == "2012-03-04"


def test_html_from_a_database_keeps_every_paragraph(tmp_path):
    html = f'<p>Αθήνα</p><p><a href="/x">Κώστας Σημίτης</a></p>{story(1)}<br>Τέλος &amp; αρχή'
    (tmp_path / "a.jsonl").write_bytes(jsonl_of([{"html": html}]))
    ((_, article),) = read_articles([tmp_path])
    assert article.text == f"Αθήνα\nΚώστας Σημίτης\n{story(1)}\nΤέλος & αρχή"


@given(
    st.permutations([(1, "Τ", "α"), (2, "Τ", "β"), (2, "Τ", "β"), (3, None, "γ"), (10, "Υ", "δ")])
)
def test_parts_join_alike_in_any_order(parts):
    joined = join_parts((number, Article(title, body)) for number, title, body in parts)
    assert (joined.title, joined.text) == ("Τ", "Τ\nα\nβ\nγ\nΥ\nδ")


def test_read_articles_joins_parts_across_files(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(jsonl_of([{"id": 1, "n": 10, "text": "τέλος"}]))
    (tmp_path / "b.csv").write_text("id,n,text,date\n1,9,αρχή,2012-03-04\n")
    (tmp_path / "c.html.gz").write_bytes(gzip.compress(page(story(1))))
    settings = ReadSettings(Columns(part="n"))
    (_, html), (first, joined) = read_articles([tmp_path], settings)
    assert html.body == story(1)
    assert (joined.text, joined.date_candidates) == ("αρχή\nτέλος", ("2012-03-04",))
    assert first.source == f"{tmp_path}/b.csv#row=2"


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("story", "<html><body><svg ></svg>"),
        ("story", f"<!-- {'licence ' * 600} --><html>"),
        ("story.php?id=3", "Warning: no such counter\n<html>"),
    ],
    ids=["an icon", "a long comment", "a warning"],
)
def test_a_page_with_an_odd_start_and_no_suffix_is_not_skipped(tmp_path, name, start):
    (tmp_path / name).write_text(f"{start}<p>{story(1)}.</p></html>", "utf-8")
    ((_, article),) = read_articles([tmp_path])
    assert story(1) in article.text


@pytest.mark.parametrize("encoding", ["windows-1253", "iso-8859-7"])
def test_plain_text_in_either_greek_code_page(tmp_path, encoding):
    text = f"{story(1)} Η Άννα πήγε στην Άρτα."
    (tmp_path / "a.txt").write_text(text, encoding)
    ((_, article),) = read_articles([tmp_path])
    assert article.text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1253"])
def test_plain_text_as_windows_saves_it(tmp_path, encoding):
    text = f"{story(1)}\n{story(2)}"
    (tmp_path / "20120304.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    ((_, article),) = read_articles([tmp_path])
    assert article.text == text
    assert article.date_candidates[0] == "20120304.txt"
