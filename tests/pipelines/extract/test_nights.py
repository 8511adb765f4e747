"""What a night reads, redoes and remembers."""

import json
import shutil
from dataclasses import replace

import pytest

from benchmarks.runs import snapshot
from onoma.archives import InputError
from onoma.models import Recognizer, load
from onoma.models.names.aliases import Aliases
from onoma.pipelines.store import Tables
from onoma.tables import data_files as sizes
from onoma.transforms import planning
from tests.archives.builders import zip_of
from tests.pipelines.archive import (
    assert_sound,
    capture,
    changes,
    data_files,
    hidden,
    page,
    prose,
    row,
    run,
    run_killed,
    story,
    texts,
    write_rows,
)

ALIASES = "alias,name,action\nΟΤΕ,Οργανισμός Τηλεπικοινωνιών,\nΒουλή,,block\n"


def test_every_record_is_accounted_for(tmp_path, out):
    members = {"a.html": page(story(1)), "copy.html": page(story(1)), "logo.png": b"\x89PNG"}
    (tmp_path / "a.zip").write_bytes(zip_of(members))
    (tmp_path / "b.jsonl").write_text(json.dumps(row(2)) + "\n{broken\n")

    report = run(out, tmp_path)

    assert report["records"] == {"read": 5, "articles": 3, "rejected": 1, "skipped": 1}
    assert report["articles"]["documents"] == 2 and report["articles"]["duplicates"] == 1
    assert [reject["file"] for reject in snapshot(out)["rejects"]] == [str(tmp_path / "b.jsonl")]
    assert_sound(out)
    # The output lies inside the input here, and is not read back.
    assert run(out, tmp_path)["files"]["listed"] == 2


def test_a_night_reads_and_rewrites_only_what_it_must(tmp_path, out):
    write_rows(tmp_path / "in/a.jsonl", map(row, range(40)))
    run(out, tmp_path / "in")
    before = {table: data_files(out, table) for table in ("documents", "mentions", "entities")}

    report = run(out, tmp_path / "in")
    assert report["records"]["read"] == 0
    assert before == {table: data_files(out, table) for table in before}

    write_rows(tmp_path / "in/b.jsonl", [{"text": "Το πλοίο έφτασε στην Πάτρα."}])
    report = run(out, tmp_path / "in")
    assert report["records"]["read"] == 1 and changes(report) == [1, 0, 0]
    assert before["documents"] < data_files(out, "documents")
    assert before["mentions"] < data_files(out, "mentions")
    assert_sound(out)


def test_a_changed_file_lists_only_its_changed_rows(tmp_path, out):
    file = write_rows(tmp_path / "a.jsonl", [row(1), row(2), row(3)])
    run(out, file)
    write_rows(file, [row(1), row(2, seed=20), row(4)])
    assert changes(run(out, file)) == [1, 1, 1]
    assert texts(out) == sorted(map(story, [1, 20, 4]))


def test_unnamed_inputs_stay_until_pruned(tmp_path, out):
    first, second = (write_rows(tmp_path / f"{n}.jsonl", [row(n)]) for n in (1, 2))
    run(out, first)
    first.unlink()
    run(out, second)
    assert texts(out) == sorted([story(1), story(2)])

    (tmp_path / "unmounted").mkdir()
    with pytest.raises(InputError, match="would empty the tables"):
        run(out, tmp_path / "unmounted", prune=True)
    write_rows(tmp_path / "unmounted/3.jsonl", [row(3)])
    run(out, tmp_path / "unmounted")
    (tmp_path / "unmounted/3.jsonl").unlink()
    with pytest.raises(InputError, match="unmounted is empty"):
        run(out, second, tmp_path / "unmounted", prune=True)
    assert changes(run(out, second, prune=True)) == [0, 0, 2]
    assert texts(out) == [story(2)]


def test_the_newest_capture_is_shown_and_an_older_one_returns(tmp_path, out):
    old, new = tmp_path / "z-old.warc", tmp_path / "a-new.warc"
    first = capture("http://nea.example/a/1", 1, page(story(1), "Ο πρώτος τίτλος"))
    old.write_bytes(first)
    new.write_bytes(capture("https://www.nea.example/a/1?utm_source=x", 2, page(story(2))))
    run(out, new)
    assert changes(run(out, old)) == [0, 0, 0]
    [shown] = snapshot(out)["documents"]
    assert story(2) in shown["text"]

    assert changes(run(out, old, prune=True)) == [0, 1, 0]
    [returned] = snapshot(out)["documents"]
    assert story(1) in returned["text"] and returned["doc_id"] == shown["doc_id"]


def test_different_articles_stay_apart_and_keep_their_ids_when_moved(tmp_path, out):
    archive, home = tmp_path / "archive", "https://nea.example/arthro/1"
    for paper in (1, 2):
        write_rows(archive / f"{paper}/export.jsonl", [{"id": "1", "text": story(paper)}])
        (archive / f"{paper}/index.html").write_bytes(page(story(10 + paper)))
        (archive / f"{paper}/saved.html").write_bytes(
            page(story(paper), f"Το {paper}ο θέμα μας", home)
        )
        (archive / f"{paper}/crawl.warc").write_bytes(
            capture(f"https://nea.example/arthro/{paper}", 1, page(story(paper), canonical=home))
        )
    assert changes(run(out, archive)) == [8, 0, 0]

    moved = shutil.move(archive, tmp_path / "2024-05-06")
    assert changes(run(out, moved, prune=True)) == [0, 8, 0]


def test_unique_ids_make_a_later_export_replace_a_row(tmp_path, out):
    for night in (1, 2):
        write_rows(tmp_path / f"in/{night}.jsonl", [{"id": 7, "text": story(night)}], 1e9 + night)
    assert run(out, tmp_path / "in")["repeated_ids"] == 1
    run(out, tmp_path / "in", unique_ids=True)
    assert texts(out) == [story(2)]


@pytest.fixture
def export(tmp_path):
    def write(name, *texts, modified):
        rows = [{"id": number, "text": text} for number, text in enumerate(texts)]
        return write_rows(tmp_path / name, rows, modified)

    return write


def test_a_rotated_export_keeps_its_old_rows_under_inherited_ids(export, out):
    run(out, export("paper.jsonl", prose(0), modified=1e9), unique_ids=True)
    run(out, export("magazine.jsonl", prose(1), prose(2), modified=2e9))
    report = run(out, export("magazine.jsonl", prose(3), prose(4), modified=3e9))
    assert changes(report) == [2, 0, 0] and report["documents"]["kept"] == 2
    corrected = f"{prose(3)} Διόρθωση."
    assert changes(run(out, export("magazine.jsonl", corrected, prose(4), modified=4e9)))[1] == 1
    assert texts(out) == sorted([corrected, *map(prose, (0, 1, 2, 4))]) and not hidden(out)


def test_an_order_erases_the_article_that_had_the_id_before_tonight(export, out):
    run(out, export("paper-1.jsonl", prose(0), modified=1e9), unique_ids=True)
    run(out, export("magazine.jsonl", prose(1), prose(2), modified=2e9))
    [doc_id] = [d["doc_id"] for d in snapshot(out)["documents"] if d["text"] == prose(2)]
    run(out, export("paper-2.jsonl", prose(0), prose(3), modified=3e9), erase=[doc_id])
    run(out, export("copy.jsonl", prose(1), prose(2), modified=4e9), erase=[doc_id])
    assert texts(out) == sorted(map(prose, (0, 1, 3)))
    assert_sound(out)


@pytest.mark.parametrize("sentences", [6, 7], ids=["files of one size", "of two"])
def test_a_move_does_not_vouch_for_inherited_ids(tmp_path, export, out, sentences):
    stories = {"paper.jsonl": prose(0), "magazine.jsonl": prose(1, sentences)}
    width = 2000 if sentences == 6 else 0
    files = [export(f"a/{name}", text, modified=1e9) for name, text in stories.items()]
    for file in files:
        file.write_bytes(file.read_bytes().ljust(width))
    run(out, files[0], unique_ids=True, prune=True)
    run(out, *files)
    before = {(d["doc_id"], d["text"]) for d in snapshot(out)["documents"]}
    moved = (tmp_path / "a").rename(tmp_path / "b")
    run(out, *(moved / name for name in stories), prune=True)
    assert {(d["doc_id"], d["text"]) for d in snapshot(out)["documents"]} == before
    assert len(before) == 2


def test_a_second_export_does_not_displace_the_rows_of_one_with_unique_ids(tmp_path, export, out):
    run(out, export("paper.jsonl", prose(0), prose(1), modified=2e9), unique_ids=True)
    first = snapshot(out)["documents"]
    report = run(out, export("magazine.jsonl", prose(2), prose(3), modified=1e9))
    assert changes(report) == [2, 0, 0] and report["repeated_ids"] == 2
    assert all(document in snapshot(out)["documents"] for document in first)

    corrected = f"{prose(0)} Διόρθωση."
    fixes = export("fixes.jsonl", corrected, modified=3e9)
    assert changes(run(out, fixes)) == [0, 1, 0]
    assert texts(out) == sorted([corrected, *map(prose, (1, 2, 3))])

    run(out, tmp_path / "magazine.jsonl", fixes, unique_ids=True)
    assert texts(out) == sorted([corrected, prose(1)])


@pytest.mark.parametrize(
    ("name", "is_copy"),
    [("day-1 (copy).jsonl", True), ("old/day-1.jsonl", True), ("day-3.jsonl", False)],
)
def test_a_copy_of_an_old_export_does_not_undo_a_correction(tmp_path, out, name, is_copy):
    old, corrected = row(1, text=prose(1)), row(1, text=f"{prose(1)} Διόρθωση.")
    for night, (file, one) in enumerate(
        {"day-1.jsonl": old, "day-2.jsonl": corrected, name: old}.items()
    ):
        run(out, write_rows(tmp_path / "in" / file, [one], 1e9 + night))
    assert texts(out) == [(corrected if is_copy else old)["text"]]
    run(tmp_path / "fresh", tmp_path / "in")
    assert snapshot(tmp_path / "fresh") == snapshot(out)


def test_a_night_rewrites_no_file_of_an_earlier_year(tmp_path, out, monkeypatch):
    monkeypatch.setattr(sizes, "PERIOD_ROWS", 3)
    rows = [row(n, date=f"{2001 + n % 3}-03-08") for n in range(12)]
    rows[2]["text"] = "Ο κ. Καρβελάκης μίλησε χθες στη Βουλή."
    run(out, write_rows(tmp_path / "in/1.jsonl", rows))
    before = data_files(out, "documents")
    new = row(12, date="2003-04-01", text="Ο υπουργός Λεωνίδας Καρβελάκης μίλησε στη Βουλή.")
    assert changes(run(out, write_rows(tmp_path / "in/2.jsonl", [new]))) == [1, 1, 0]
    assert len(before) == 3 and len(before & data_files(out, "documents")) == 2
    run(tmp_path / "fresh", tmp_path / "in")
    assert snapshot(tmp_path / "fresh") == snapshot(out)


def test_parts_meet_across_files_and_nights(tmp_path, out):
    def tagged(output):
        return [mention | {"doc_id": None} for mention in snapshot(output)["mentions"]]

    paragraphs = [story(1), "Ο κ. Σημίτης διαφώνησε.", story(3)]
    parts = [row(1, page=number, text=text) for number, text in enumerate(paragraphs)]
    run(out, write_rows(tmp_path / "a.jsonl", [parts[2], parts[0]]), part_column="page")
    report = run(out, write_rows(tmp_path / "b.jsonl", [parts[1]]))
    run(tmp_path / "whole", write_rows(tmp_path / "c.jsonl", [row(1, text="\n".join(paragraphs))]))

    assert changes(report) == [0, 1, 0]
    assert texts(out) == ["\n".join(paragraphs)]
    assert tagged(out) == tagged(tmp_path / "whole") != []


def test_a_new_model_tags_the_stored_text(tmp_path, out):
    first, second = (write_rows(tmp_path / f"{n}.jsonl", [row(n)]) for n in (1, 2))
    replace(load("el"), card={"name": "ours"}).save(tmp_path / "ours.onoma")
    ours = str(tmp_path / "ours.onoma")
    digest = load(ours).digest
    run(tmp_path / "fresh", first, second, model=ours)
    run(out, first, second)
    first.unlink()

    report = run(out, second, model=ours)

    assert report["retagged"] and report["records"]["read"] == 0 and changes(report) == [0, 2, 0]
    assert snapshot(out) == snapshot(tmp_path / "fresh")

    # The folder has its own copy, and gives it only the documents in its language.
    (tmp_path / "ours.onoma").unlink()
    english = {
        "text": "The prime minister, Tony Blair, flew to London on Monday for talks on the budget."
    }
    assert not run(out, write_rows(tmp_path / "3.jsonl", [row(3), english]))["retagged"]
    models = {(row["language"], row["model"]) for row in snapshot(out)["documents"]}
    assert models == {("el", digest), ("en", load("en").digest)}
    assert changes(run(out, second, model="auto")) == [0, 3, 0]
    assert not list(out.glob("_onoma/copies/*"))


def test_an_edited_package_tags_and_reads_again(tmp_path, out, monkeypatch):
    first, second = (write_rows(tmp_path / f"{n}.jsonl", [row(n)]) for n in (1, 2))
    run(out, first, second)
    before = snapshot(out)
    monkeypatch.setattr("onoma.models.routing.package_digest", lambda _: "edited")
    report = run(out, first)
    assert report["retagged"] and not report["records"]["read"] and changes(report) == [0, 0, 0]

    monkeypatch.setattr(planning, "package_digest", lambda _: "edited")
    report = run(out, first)
    assert report["records"]["read"] == 2 and changes(report) == [0, 0, 0]
    assert snapshot(out) == before


def test_new_aliases_redo_only_the_names_and_can_be_taken_back(tmp_path, out, monkeypatch):
    file = write_rows(tmp_path / "a.jsonl", [row(1), {"text": "Το πλοίο έφτασε στην Πάτρα."}])
    (tmp_path / "aliases.csv").write_text(ALIASES, "utf-8")
    aliases = Aliases.read(tmp_path / "aliases.csv")
    run(tmp_path / "fresh", file, aliases=aliases)
    run(out, file)
    plain = snapshot(out)
    monkeypatch.delattr(Recognizer, "first_pass")

    assert changes(run(out, file, aliases=aliases)) == [0, 1, 0]
    assert snapshot(out) == snapshot(tmp_path / "fresh")
    names = {entity["name"] for entity in snapshot(out)["entities"]}
    assert "Οργανισμός Τηλεπικοινωνιών" in names and "Βουλή" not in names
    (tmp_path / "aliases.csv").unlink()
    assert not run(out, file)["renamed"]
    run(out, file, aliases="none")
    assert snapshot(out) == plain


def test_new_settings_read_again_only_what_is_named(tmp_path, out):
    files = [write_rows(tmp_path / f"{n}.jsonl", [row(n)]) for n in range(2)]
    files.append(write_rows(tmp_path / "2.jsonl", [row(2, body=story(12))]))
    run(out, *files)
    files[0].unlink()

    report = run(out, files[2], text_column="body")

    assert texts(out) == sorted(map(story, [0, 1, 12]))
    assert report["files"]["outdated"] == report["files"]["documents_of_outdated"] == 2


@pytest.mark.parametrize("second", ["day-1.jsonl", "day-2.jsonl", "another.jsonl"])
def test_read_options_are_remembered(tmp_path, out, second):
    rows = [{"id": 7, "body": story(n), "date": "03/04/2012"} for n in (1, 2)]
    options = {"text_column": "body", "date_order": "mdy", "unique_ids": True}
    run(out, write_rows(tmp_path / "day-1.jsonl", rows[:1], 1e9), **options)
    assert run(out, tmp_path / "day-1.jsonl")["records"]["read"] == 0

    run(out, write_rows(tmp_path / second, rows[1:]))

    [document] = snapshot(out)["documents"]
    assert document["text"] == story(2) and str(document["published"]) == "2012-03-04"


def test_two_commands_with_their_own_options_feed_one_folder(tmp_path, out):
    for night in (1, 2):
        ours = [{"id": night, "body": story(night), "date": "03/04/2012"}]
        theirs = [{"id": night, "text": story(night + 10), "date": "03/04/2013"}]
        options = {"text_column": "body", "unique_ids": True} if night == 1 else {}
        run(out, write_rows(tmp_path / f"ours-{night}.jsonl", ours), **options)
        run(out, write_rows(tmp_path / f"theirs-{night}.jsonl", theirs), date_order="mdy")
    dates = {row["text"]: str(row["published"]) for row in snapshot(out)["documents"]}
    assert dates == {
        **dict.fromkeys(map(story, [1, 2]), "None"),
        **dict.fromkeys(map(story, [11, 12]), "2013-03-04"),
    }


def test_a_wrong_option_loses_no_row(tmp_path, out):
    file = write_rows(tmp_path / "a.jsonl", [row(1), row(2)])
    run(out, file)
    before = snapshot(out)
    report = run(out, file, text_column="bdoy", prune=True)
    assert report["status"] == "too-many-rejects" and report["documents"]["kept"] == 2
    assert texts(out) == sorted(map(story, [1, 2]))
    assert run(out, file, text_column=None)["documents"]["not_in_inputs"] == 0
    assert snapshot(out) == before


def test_a_killed_run_is_resumed_with_its_own_options(tmp_path, out):
    export = write_rows(tmp_path / "a.jsonl", [row(1, body=story(11))])
    options = {"text_column": "body", "aliases": Aliases.parse(ALIASES)}
    assert run_killed(0, out, export, when=lambda _, name: "commits" in name, **options)

    report = run(out, write_rows(tmp_path / "b.jsonl", [row(2)]))

    assert report["resumed_inputs"] == [str(export)]
    assert texts(out) == sorted(map(story, [11, 2]))
    assert "Βουλή" not in {entity["name"] for entity in snapshot(out)["entities"]}


def test_failed_attempts_do_not_fill_the_disk(tmp_path, out):
    file, left = write_rows(tmp_path / "a.jsonl", [row(1)]), []
    for _ in range(2):
        assert run_killed(0, out, file, when=lambda _, name: "commits" in name)
        left.append(len(list(out.glob("_onoma/work/**/*.*"))))
    assert left[0] == left[1] > 0
    assert run(out, file)["resumed_tasks"] == 1
    assert_sound(out)


def test_a_file_that_cannot_be_opened_keeps_its_rows(tmp_path, out):
    target = write_rows(tmp_path / "disk/a.jsonl", [row(1)])
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.jsonl").symlink_to(target)
    run(out, tmp_path / "in")
    target.unlink()
    assert run(out, tmp_path / "in")["rejected"] == {"unreadable": 1}
    assert texts(out) == [story(1)]

    write_rows(target, [row(1, seed=2)])
    assert run(out, tmp_path / "in")["totals"]["rejects"] == 0
    assert texts(out) == [story(2)]


def test_no_output_folder_is_read_as_input(tmp_path):
    write_rows(tmp_path / "in/a.jsonl", [row(1)])
    (tmp_path / "link").symlink_to(tmp_path / "in")
    run(tmp_path / "in/old", tmp_path / "in")
    assert run(tmp_path / "in/new", tmp_path / "link")["files"]["listed"] == 1


def test_a_correction_at_the_end_of_a_file_wins(tmp_path, out):
    rows = [row(1), row(2), row(3), row(4), row(2, seed=20)]
    run(out, write_rows(tmp_path / "a.jsonl", rows))
    assert texts(out) == sorted(map(story, [1, 3, 4, 20]))


def test_small_files_are_merged(tmp_path, out, monkeypatch):
    monkeypatch.setattr(sizes, "_RUNS_TO_MERGE", 3)
    for night in range(7):
        report = run(out, write_rows(tmp_path / f"{night}.jsonl", [row(night)]))
        assert len(data_files(out, "documents")) <= 3
        assert report["documents"]["removed"] == 0
    assert texts(out) == sorted(map(story, range(7)))
    assert_sound(out)


def test_each_document_goes_to_the_model_of_its_language(tmp_path, out):
    german = (
        "Der Bundestag hat am Donnerstag nach einer langen Debatte das neue Gesetz über die "
        "Förderung der Schulen beschlossen, wie die Regierung in Berlin mitteilte."
    )
    report = run(out, write_rows(tmp_path / "a.jsonl", [row(1), {"text": german}]))

    tables = snapshot(out)
    documents = {document["language"]: document for document in tables["documents"]}
    assert documents["de"]["model"] is None and documents["el"]["model"] == load("el").digest
    assert {mention["doc_id"] for mention in tables["mentions"]} == {documents["el"]["doc_id"]}
    assert report["without_model"] == {"de": 1}
    assert run(out, tmp_path / "a.jsonl", language="el")["languages"] == {"el": 2}


def test_an_empty_archive_gives_empty_tables(tmp_path, out):
    (tmp_path / "in").mkdir()
    run(out, tmp_path / "in")
    assert not any(snapshot(out).values())
    assert Tables(out).read("mentions").column_names[:2] == ["doc_id", "start_char"]


def test_a_runs_rejects_stay_its_own(tmp_path, out):
    for name in "ab":
        (tmp_path / f"{name}.jsonl").write_text("{broken\n")
    run(out, tmp_path / "a.jsonl", tmp_path / "b.jsonl")
    (tmp_path / "b.jsonl").write_text("{still broken\n")
    run(out, tmp_path / "b.jsonl")
    tables = Tables(out)
    for number, name in enumerate("ab", 1):
        [file] = tables.files("rejects", number)
        assert next(tables.scan(file))["file"].to_pylist() == [str(tmp_path / f"{name}.jsonl")]
