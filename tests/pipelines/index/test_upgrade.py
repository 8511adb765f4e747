"""Indexes of release 0.1, and those whose knowledge table has changed, carry on."""

import json
import shutil
from pathlib import Path

import pytest

from onoma.apps.cli import main
from onoma.apps.search.archive import Archive
from onoma.apps.search.query import Query
from onoma.pipelines.index import update_indexes
from onoma.pipelines.store import Tables
from tests.pipelines.archive import row, write_rows
from tests.pipelines.index.nights import Nights, document

RELEASE = Path(__file__).parents[2] / "release_0_1"
BULK = Path(__file__).with_name("bulk_0_1")
"""What release 0.1's `onoma index --ndjson` made of those tables. Never make it again."""


@pytest.fixture
def old_tables(tmp_path):
    return shutil.copytree(RELEASE / "tables", tmp_path / "out")


def found(tables, query):
    return {hit.document.doc_id for hit in Archive(tables).finder().search(query, None).hits}


def test_an_old_folder_is_searchable_before_its_next_night(old_tables):
    tables = Tables(old_tables)
    assert found(old_tables, Query()) == set(tables.read("documents")["doc_id"].to_pylist())
    mentions = tables.read("mentions").to_pylist()
    for entity in tables.read("entities").to_pylist():
        own = {m["doc_id"] for m in mentions if m["entity_id"] == entity["entity_id"]}
        assert found(old_tables, Query(entities=(entity["entity_id"],))) == own
    in_volos = {mention["doc_id"] for mention in mentions if mention["name"] == "Βόλος"}
    assert in_volos and in_volos <= found(old_tables, Query(locations=("Μαγνησία",)))


def test_an_old_id_finds_its_documents_after_the_next_night(old_tables, tmp_path):
    before = Tables(old_tables).read("mentions", ["doc_id", "text", "entity_id"]).drop_null()
    new = write_rows(tmp_path / "new.jsonl", [row(1)])
    words = [new, "--aliases", RELEASE / "aliases.csv", "--output", old_tables]
    assert main(["extract", *map(str, words)]) == 0
    names = set(Tables(old_tables).read("names")["name_id"].to_pylist())
    # Today's model need not find every name that the old one did, and a name's id rests on its
    # type, on which two models may differ where they are in doubt.
    now = Tables(old_tables).read("mentions").to_pylist()
    doubtful = {(m["doc_id"], m["text"]) for m in now if m["confidence"] < 0.7}
    kept = [m for m in before.to_pylist() if m["entity_id"] in names]
    kept = [m for m in kept if (m["doc_id"], m["text"]) not in doubtful]
    assert len(kept) > len(before) / 2
    for mention in kept:
        assert mention["doc_id"] in found(old_tables, Query(entities=(mention["entity_id"],)))


def fill_as_release_0_1_did(server):
    definition = json.loads((BULK / "mapping.json").read_text())
    definition["mappings"]["_meta"] = {"onoma": json.loads((BULK / "onoma-bulk.json").read_text())}
    server.ask("PUT", body=definition)
    post(server, BULK.glob("run-*/*.ndjson"))


def post(server, paths):
    for path in sorted(paths):
        lines = path.read_bytes().replace(b'"_index":"onoma",', b"")
        assert not server.ask("POST", "_bulk?refresh", lines)["errors"]


def sources(server):
    hits = server.ask("POST", "_search", {"size": 100})["hits"]["hits"]
    return {hit["_id"]: hit["_source"] for hit in hits}


@pytest.mark.parametrize("route", ["server", "files"])
def test_an_old_index_on_a_server_ends_as_a_new_one_would(old_tables, server, tmp_path, route):
    fill_as_release_0_1_did(server)
    options = {"opensearch": server.url, "name": server.name}
    if route == "files":
        options = {"ndjson": shutil.copytree(BULK, tmp_path / "bulk")}
    made = server.ask("GET", "_settings")
    assert update_indexes(old_tables, embedded=False, **options)[0].written == 0

    new = write_rows(tmp_path / "new.jsonl", [row(1) | {"author": "Ελένη Βλάχου"}])
    (erased := tmp_path / "erase.txt").write_text(next(iter(server.find())))
    words = ["--aliases", RELEASE / "aliases.csv", "--exclude", erased, "--output", old_tables]
    assert main(["extract", str(new), *map(str, words)]) == 0
    update_indexes(old_tables, embedded=False, **options)
    if route == "files":
        server.ask("PUT", "_mapping", (tmp_path / "bulk/fields.json").read_bytes())
        post(server, tmp_path.glob("bulk/run-000004/*.ndjson"))

    upgraded = sources(server)
    assert len(server.find({"term": {"authors": "Ελένη Βλάχου"}})) == 1
    assert server.ask("GET", "_settings") == made  # It was never deleted.
    update_indexes(
        old_tables, embedded=False, opensearch=server.url, name=server.name, rebuild=True
    )
    assert upgraded == sources(server)


def test_places_follow_the_links_once_the_tables_have_them(nights):
    nights.commit(document("a", "[L Νίκαια]"))
    assert found(nights.path, Query(locations=("Γαλλία",))) == set()
    nights.facts = {"L/Νίκαια": {"wikidata_id": "Q33959"}}
    assert found(nights.commit().path, Query(locations=("Γαλλία",))) == {"a"}


def test_another_knowledge_table_has_everything_sent_again_and_nothing_deleted(tmp_path):
    nights, folder = Nights(tmp_path / "out"), tmp_path / "bulk"
    update_indexes(nights.commit(document("a", "ένα"), document("b", "δύο")).path, ndjson=folder)
    for stored in (folder / "onoma-bulk.json", nights.path / "_index/onoma-index.json"):
        stored.write_text(json.dumps(json.loads(stored.read_text()) | {"knowledge": "older"}))
    (folder / "fields.json").unlink()
    assert [update.written for update in update_indexes(nights.path, ndjson=folder)] == [2, 0]
    _, update = update_indexes(nights.commit(removed=["b"]).path, ndjson=folder)
    assert (update.written, update.removed) == (1, 1)
    assert {path.name for path in folder.glob("[fr]*")} == {
        "fields.json",
        "run-000001",
        "run-000002",
    }
