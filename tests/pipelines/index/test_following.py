"""Every kind of copy ends up with exactly the tables' documents, whatever happens on the way."""

import contextlib
import json
import random
import shutil
import signal
import subprocess
import sys

import pytest

from onoma.apps.cli import main
from onoma.apps.search.archive import Archive
from onoma.apps.search.query import Query
from onoma.common.errors import OnomaError
from onoma.pipelines.index import following, update_indexes
from onoma.pipelines.index.embedded import EmbeddedIndex
from onoma.pipelines.index.fields import restore
from onoma.pipelines.index.words import tantivy
from onoma.pipelines.store import Tables, UnfinishedCommit
from tests.pipelines.archive import row, write_rows
from tests.pipelines.index.nights import Nights, document


def embedded_documents(tables):
    searcher = EmbeddedIndex.of(tables).searcher()
    hits = searcher.search(tantivy.Query.all_query(), 10_000).hits
    return [restore(searcher.doc(address)) for _, address in hits]


def embedded_texts(tables):
    documents = embedded_documents(tables)
    assert len({found.doc_id for found in documents}) == len(documents)
    return {found.doc_id: found.text for found in documents}


def bulk_texts(folder):
    """What a server would hold after the files were posted in order."""
    held = {}
    for path in sorted(folder.glob("run-*/*.ndjson")):
        lines = map(json.loads, path.read_bytes().splitlines())
        for line in lines:
            if "delete" in line:
                held.pop(line["delete"]["_id"], None)
            else:
                held[line["index"]["_id"]] = next(lines)["text"]
    return held


class Crash(BaseException):
    pass


@contextlib.contextmanager
def crashing_after(batches):
    """Updates die after so many batches, or else just before they would store their mark."""
    read = following.read_documents

    def dying(*arguments):
        for number, batch in enumerate(read(*arguments)):
            if number == batches:
                break
            yield batch
        raise Crash

    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(Crash):
        patch.setattr(following, "read_documents", dying)
        patch.setattr("onoma.pipelines.index.bulk.REQUEST_ACTIONS", 1)
        yield


def random_nights(nights, seed, held, **options):
    chance = random.Random(seed)
    for night in range(8):
        ids = [f"d{number}" for number in chance.sample(range(14), chance.randint(0, 10))]
        cut = chance.randint(0, len(ids))
        texts = [f"Νύχτα {night}\n[P Σημίτης] στην [L Πάτρα]", f"Νύχτα {night}"]
        written = [document(doc_id, chance.choice(texts)) for doc_id in ids[:cut]]
        nights.commit(*written, removed=ids[cut:], erased=chance.random() < 0.15)
        fate = chance.choice(["missed", "crashed", "fed", "fed"]) if night < 7 else "fed"
        if fate == "crashed":
            with crashing_after(chance.randint(0, 3)):
                update_indexes(nights.path, **options)
        elif fate == "fed":
            update_indexes(nights.path, **options)
            assert held() == nights.texts()


@pytest.mark.parametrize("seed", range(10))
def test_the_embedded_index_follows_random_nights(nights, seed):
    random_nights(nights, seed, lambda: embedded_texts(nights.path))


@pytest.mark.parametrize("seed", range(10))
def test_bulk_files_follow_random_nights(nights, tmp_path, seed):
    folder = tmp_path / "bulk"
    random_nights(nights, seed, lambda: bulk_texts(folder), embedded=False, ndjson=str(folder))


@pytest.mark.parametrize("seed", range(6))
def test_opensearch_follows_random_nights(nights, server, seed):
    options = {"embedded": False, "opensearch": server.url, "name": server.name}
    random_nights(nights, seed, server.find, **options)


def test_both_follow_the_real_job_through_changes_pruning_and_an_erasure(tmp_path, server):
    archive, out, order = tmp_path / "archive", tmp_path / "out", tmp_path / "erase.txt"

    def night(*options):
        command = ["extract", str(archive), "--output", str(out), "--workers", "1", "--index"]
        command += ["--opensearch", server.url, "--index-name", server.name]
        assert main([*command, *options]) == 0
        tables = Tables(out)
        texts = {row["doc_id"]: row["text"] for row in tables.read("documents").to_pylist()}
        assert embedded_texts(out) == server.find() == texts
        mentions = tables.read("mentions", ["doc_id", "start_char", "entity_id"]).to_pylist()
        assert {tuple(mention.values()) for mention in mentions} == {
            (found.doc_id, mention.start_char, mention.entity_id)
            for found in embedded_documents(out)
            for mention in found.mentions
        }
        return len(texts)

    write_rows(archive / "a.jsonl", [row(1), row(2), row(3)])
    write_rows(archive / "b.jsonl", [row(4), row(5)])
    assert night() == 5
    write_rows(archive / "a.jsonl", [row(1, seed=100), row(2), row(3), row(6)])
    (archive / "b.jsonl").unlink()
    assert night("--prune") == 4
    order.write_text(row(2)["url"])
    assert night("--exclude", str(order)) == 3


def test_both_follow_a_link_that_a_later_night_changes(tmp_path, server):
    archive, out = tmp_path / "archive", tmp_path / "out"

    def night(name, *texts):
        write_rows(archive / name, [{"text": text, "date": "2004-03-02"} for text in texts])
        command = ["extract", str(archive), "--output", str(out), "--workers", "1", "--index"]
        assert main([*command, "--opensearch", server.url, "--index-name", server.name]) == 0
        mentions = Tables(out).read("mentions").to_pylist()
        for entity_id in {mention["entity_id"] for mention in mentions} - {None}:
            own = {mention["doc_id"] for mention in mentions if mention["entity_id"] == entity_id}
            hits = Archive(out).finder().search(Query(entities=(entity_id,)), None).hits
            assert {hit.document.doc_id for hit in hits} == own
            assert set(server.find({"term": {"entity_ids": entity_id}})) == own
        [short] = [mention for mention in mentions if mention["text"] == "Κ. Καρβελιώτης"]
        return short["entity_id"]

    said = "Ο δήμαρχος {} δήλωσε χθες στην Καλαμάτα ότι {} θα ολοκληρωθεί μέσα στο καλοκαίρι."
    alone = night("a.jsonl", said.format("Κ. Καρβελιώτης", "το λιμάνι"))
    works = ("το γήπεδο", "το νέο σχολείο", "το φράγμα")
    linked = night("b.jsonl", *(said.format("Κώστας Καρβελιώτης", work) for work in works))

    assert linked != alone and not server.find({"term": {"entity_ids": alone}})
    names = {name["name"]: name["name_id"] for name in Tables(out).read("names").to_pylist()}
    assert Archive(out).finder().search(Query(entities=(names["Κ. Καρβελιώτης"],))).total == 4


def test_a_church_stays_out_of_crete_when_a_later_night_finds_the_town(tmp_path):
    def night(name, text):
        export = write_rows(tmp_path / name, [{"id": name, "text": text, "date": "2004-03-02"}])
        assert (
            main(["extract", str(export), "--output", str(out), "--workers", "1", "--index"]) == 0
        )

    def in_crete():
        hits = Archive(out).finder().search(Query(locations=("Κρήτη",)), None).hits
        return {hit.document.external_id for hit in hits}

    out = tmp_path / "out"
    night(
        "church.jsonl", "Οι πιστοί πήγαν χθες το πρωί με τα πόδια στον Άγιο Νικόλαο για τη γιορτή."
    )
    trip = "Οι τουρίστες πήγαν από την Ιεράπετρα στον Άγιο Νικόλαο με το λεωφορείο."
    night("town.jsonl", f"{trip} Το βράδυ γύρισαν στην Ιεράπετρα.")

    named = Tables(out).read("mentions").to_pylist()
    assert [m["type"] for m in named if m["text"] == "Άγιο Νικόλαο"] == ["LOCATION"] * 2
    assert in_crete() == {"town.jsonl"}
    update_indexes(out, rebuild=True)
    assert in_crete() == {"town.jsonl"}


def test_only_what_changed_is_sent(nights):
    nights.commit(*(document(f"d{number}", "ένα") for number in range(9)))
    assert update_indexes(nights.path)[0].written == 9
    nights.commit(document("d3", "δύο"), removed=["d4"]).commit(document("d3", "τρία"))
    [update] = update_indexes(nights.path)
    assert (update.written, update.removed, update.run) == (1, 1, 3)
    assert update_indexes(nights.path)[0].written == 0


def test_an_erasure_leaves_no_trace_in_the_files(nights):
    def traces():
        files = (nights.path / "_index/tantivy").iterdir()
        return sum(b"xyzzy" in path.read_bytes() for path in files)

    update_indexes(nights.commit(document("a", "xyzzy"), document("b", "άλλο")).path)
    assert traces()
    update_indexes(nights.commit(removed=["a"], erased=1).path)
    assert not traces()


def test_a_killed_update_leaves_the_old_index_and_no_lock(nights):
    update_indexes(nights.commit(document("a", "παλιό")).path)
    nights.commit(document("a", "νέο"), document("b", "νέο"))
    script = (
        "import os, sys; from onoma.pipelines.index import embedded, update_indexes\n"
        "encode = embedded.Encoder.encode\n"
        "def dying(self, batch): yield from encode(self, batch); os.kill(os.getpid(), 9)\n"
        "embedded.Encoder.encode = dying; update_indexes(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, nights.path]).returncode == -signal.SIGKILL
    assert embedded_texts(nights.path) == {"a": "παλιό"}
    update_indexes(nights.path)
    assert embedded_texts(nights.path) == nights.texts()


def test_a_run_that_commits_during_an_update_is_caught_up_with(nights, monkeypatch):
    nights.commit(document("a", "ένα"), document("b", "ένα"))
    read = following.read_documents

    def overtaken(tables, *only):
        for batch in read(tables, *only):
            yield batch
            if nights.run == 1:
                nights.commit(document("c", "δύο"), removed=["a"])

    monkeypatch.setattr(following, "read_documents", overtaken)
    assert update_indexes(nights.path)[0].run == 2
    assert embedded_texts(nights.path) == nights.texts()


def test_tables_made_again_or_restored_replace_the_embedded_index(nights, tmp_path):
    index = str(tmp_path / "index")
    update_indexes(nights.commit(document("a", "ένα")).commit().path, index_dir=index)
    shutil.rmtree(nights.path)
    again = Nights(nights.path).commit(document("b", "δύο")).commit()
    assert update_indexes(again.path, index_dir=index)[0].written == 1
    assert EmbeddedIndex(index).count() == 1


def test_an_unfinished_commit_is_refused(nights):
    (nights.commit(document("a", "ένα")).path / "_UNFINISHED").touch()
    with pytest.raises(UnfinishedCommit):
        update_indexes(nights.path)
    assert not (nights.path / "_index").exists()


@pytest.mark.parametrize("option", ["index_dir", "ndjson"])
def test_someone_elses_folder_is_left_alone(nights, tmp_path, option):
    (theirs := tmp_path / "theirs/tantivy").mkdir(parents=True)
    with pytest.raises(OnomaError, match="holds other files"):
        update_indexes(nights.commit().path, rebuild=True, **{option: str(theirs.parent)})
    assert list(theirs.parent.iterdir()) == [theirs]


def test_a_newer_format_is_refused_and_an_older_one_rebuilt(nights):
    update_indexes(nights.commit(document("a", "ένα")).path)
    stored = nights.path / "_index/onoma-index.json"
    mark = json.loads(stored.read_text())
    stored.write_text(json.dumps(mark | {"format": mark["format"] + 1}))
    with pytest.raises(OnomaError, match="upgrade Onoma"):
        update_indexes(nights.path)
    stored.write_text(json.dumps(mark | {"format": 0}))
    assert update_indexes(nights.path)[0].written == 1


def test_a_damaged_index_says_how_to_mend_it(nights):
    update_indexes(nights.commit(document("a", "ένα")).path)
    (nights.path / "_index/tantivy/meta.json").write_text("{")
    with pytest.raises(OnomaError, match="--rebuild"):
        update_indexes(nights.path)
    update_indexes(nights.path, rebuild=True)
    assert embedded_texts(nights.path) == nights.texts()


@pytest.mark.parametrize("remote", [True, False])
def test_remote_or_read_only_tables_are_indexed_in_the_users_cache(tmp_path, monkeypatch, remote):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    nights = Nights(f"memory://{tmp_path.name}" if remote else tmp_path / "out")
    nights.commit(document("a", "ένα"))
    # Root may write anywhere, whatever a folder's mode.
    monkeypatch.setattr("os.access", lambda path, mode: False)
    update_indexes(nights.path)
    assert embedded_texts(nights.path) == nights.texts()
    assert (
        len(list(tmp_path.glob("**/tantivy"))) == len(list(tmp_path.glob("cache/**/tantivy"))) == 1
    )
