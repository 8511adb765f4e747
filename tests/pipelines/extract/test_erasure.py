from dataclasses import replace

import pytest

from benchmarks.runs import snapshot
from onoma import archives
from onoma.transforms import planning
from tests.pipelines.archive import (
    capture,
    changes,
    everything,
    page,
    prose,
    row,
    run,
    story,
    texts,
    write_rows,
)

URL = "https://nea.example/kryfo/9"
SECRET = "Ο Ευστάθιος Κρυφόπουλος καταδικάστηκε χθες στην Πάτρα για την υπόθεση των δανείων."


def id_of(out, words):
    [found] = [row["doc_id"] for row in snapshot(out)["documents"] if words in row["text"]]
    return found


def test_an_erased_article_leaves_no_trace_and_stays_out(tmp_path, out):
    crawl = tmp_path / "in/a.warc"
    write_rows(tmp_path / "in/a.jsonl", [row(1), row(2)])
    crawl.write_bytes(b"".join(capture(URL, day, page(f"{SECRET} {day}")) for day in (1, 2)))
    run(out, tmp_path / "in")

    orders = ["http://www.nea.example/kryfo/9/", "2"]
    assert changes(run(out, tmp_path / "in", erase=orders)) == [0, 0, 2]
    crawl.write_bytes(capture(URL, 3, page(prose(1))))
    assert run(out, tmp_path / "in")["articles"]["excluded"] == 1

    assert texts(out) == [story(1)]
    assert "Κρυφόπουλος" not in everything(out) and "kryfo" not in everything(out)


def test_erasing_a_page_takes_its_other_versions_and_its_file_name(tmp_path, out):
    def save(name, title, text):
        (tmp_path / "in" / name).write_bytes(page(text, title, URL))

    (tmp_path / "in").mkdir()
    save("kryfopoulos-1.html", "Ο πρώτος τίτλος εδώ", f"{SECRET} {prose(1)}")
    save("kryfopoulos-2.html", "Ο δεύτερος τίτλος εδώ", f"{SECRET} {prose(1)}")
    save("other.html", "Ο πρώτος τίτλος εδώ", prose(2))
    run(out, tmp_path / "in")
    other = id_of(out, prose(2))

    assert changes(run(out, tmp_path / "in", erase=[id_of(out, SECRET)])) == [0, 0, 1]
    save("kryfopoulos-3.html", "Ο τρίτος τίτλος εδώ", f"{SECRET} {prose(1)} Νέα πρόταση.")
    assert changes(run(out, tmp_path / "in")) == [0, 0, 0]

    assert [row["doc_id"] for row in snapshot(out)["documents"]] == [other]
    assert "Κρυφόπουλος" not in everything(out) and "kryfopoulos" not in everything(out)


@pytest.mark.parametrize("again", [[], ["2"]], ids=["once", "left in the command"])
def test_a_plain_id_bars_no_later_exports_row(tmp_path, out, again):
    first = write_rows(tmp_path / "in/a.jsonl", [{"id": n, "text": prose(n)} for n in (1, 2)])
    run(out, tmp_path / "in", erase=["2"])
    write_rows(tmp_path / "in/b.jsonl", [{"id": 2, "text": prose(12)}])
    write_rows(first, [{"id": n, "text": f"{prose(n)} Διορθώθηκε."} for n in (1, 2)])

    report = run(out, tmp_path / "in", erase=again)

    assert texts(out) == sorted([f"{prose(1)} Διορθώθηκε.", prose(12)])
    assert report["spent_exclusions"] == [1] * len(again) and not report["unmatched_exclusions"]


def test_a_unique_id_is_barred_for_good(tmp_path, out):
    for night, orders in enumerate([["2"], []]):
        rows = [{"id": n, "text": prose((n, night))} for n in (1, 2)]
        run(out, write_rows(tmp_path / f"{night}.jsonl", rows), unique_ids=True, erase=orders)
    assert texts(out) == [prose((1, 1))]


def test_a_better_reader_doubles_nothing_and_erasures_hold(tmp_path, out, monkeypatch):
    (tmp_path / "in").mkdir()
    for number in range(4):
        (tmp_path / f"in/{number}.html").write_bytes(page(prose(number)))
    run(out, tmp_path / "in")
    ids = [id_of(out, prose(number)) for number in range(4)]
    run(out, tmp_path / "in", erase=ids[:1])

    def untitled(*given, read=archives.to_articles):
        return (replace(article, title=None) for article in read(*given))

    monkeypatch.setattr(archives, "to_articles", untitled)
    monkeypatch.setattr(planning, "package_digest", lambda _: "better")
    assert run(out, tmp_path / "in", erase=ids[1:2])["records"]["read"] == 4
    assert texts(out) == sorted([prose(2), prose(3)])

    run(out, tmp_path / "in", erase=ids[2:3])
    assert texts(out) == [prose(3)]


def test_an_erased_article_is_known_in_its_file_by_its_text(tmp_path, out):
    def save(word, day):
        (tmp_path / "in/a.html").write_bytes(page(f"{SECRET} {word}"))
        write_rows(tmp_path / "in/b.jsonl", [{"id": "A-1", "date": day, "text": prose(1)}, row(2)])

    (tmp_path / "in").mkdir()
    save("Πρώτη λέξη.", "2004-03-08")
    run(out, tmp_path / "in")
    run(out, tmp_path / "in", erase=[id_of(out, SECRET), "A-1"])
    save("Άλλη λέξη.", "2004-03-09")
    run(out, tmp_path / "in")
    assert texts(out) == [story(2)]


def test_an_id_erases_no_other_article_at_its_address(tmp_path, out):
    def crawl(day):
        content = page(prose(day), "Το κύριο άρθρο μας", date=f"2004-03-0{day}")
        (tmp_path / f"{day}.warc").write_bytes(capture("http://nea.example/today", day, content))
        return tmp_path / f"{day}.warc"

    run(out, crawl(2))
    orders = [id_of(out, prose(2))]
    run(out, tmp_path / "2.warc", erase=orders)
    run(out, crawl(1), crawl(2), erase=orders)
    assert [text.partition("\n")[2] for text in texts(out)] == [prose(1)]


def test_erasure_takes_the_pages_reject_too(tmp_path, out):
    (tmp_path / "in").mkdir()
    for content in (page(SECRET, canonical=URL), page("", "")):
        (tmp_path / "in/kryfopoulos.html").write_bytes(content)
        report = run(out, tmp_path / "in")
    assert report["totals"]["rejects"] == 1
    run(out, tmp_path / "in", erase=[URL])
    assert "kryfopoulos" not in everything(out)
