"""The feed against a real server."""

import json

import pytest

from onoma.apps.cli import main
from onoma.common.errors import OnomaError
from onoma.pipelines.index import update_indexes
from tests.pipelines.archive import row, story, write_rows
from tests.pipelines.index.nights import Nights, document

ARTICLES = [
    document(
        "el",
        "Οι κυβερνήσεις\nΟ [P Σημίτης|Κώστας Σημίτης] στα [L Χανιά], για τον "
        "[D Ιούλιο του 1974|1974-07-01/1974-07-31] και το [D 480|0480-01-01/0480-12-31].",
        authors=["Ελένη Βλάχου"],
        section="Πολιτική",
        pages=[3, 4],
        ocr_confidence=0.9,
    ),
    document("es", "Las elecciones en [L Sevilla].", "2011-05-22", "es"),
    document("pt", "Os jornais de [L Lisboa].", None, "pt"),
    document("en", f"Countries and [M {'x' * 40_000}].", None, "en"),
    document("nl", "De verkiezingen.", None, "nl"),
]


def feed(nights, server, **options):
    options |= {"embedded": False, "opensearch": server.url, "name": server.name}
    return update_indexes(nights.path, **options)[0]


def assert_searchable(server):
    for query, expected in [
        ({"match": {"text": "ΚΥΒΕΡΝΗΣΗΣ"}}, {"el"}),
        ({"match": {"title": "κυβέρνηση"}}, {"el"}),
        ({"match": {"text_es": "elección"}}, {"es"}),
        ({"match": {"text_pt": "jornal"}}, {"pt"}),
        ({"match": {"text_en": "country"}}, {"en"}),
        ({"match": {"text": "verkiezingen"}}, {"nl"}),
        ({"term": {"people": "Κώστας Σημίτης"}}, {"el"}),
        ({"match": {"people.words": "σημιτη"}}, {"el"}),
        ({"term": {"entity_ids": "P/Κώστας Σημίτης"}}, {"el"}),
        ({"term": {"authors": "Ελένη Βλάχου"}}, {"el"}),
        ({"match": {"authors.words": "βλαχου"}}, {"el"}),
        ({"term": {"section": "Πολιτική"}}, {"el"}),
        ({"term": {"pages": 4}}, {"el"}),
        ({"range": {"ocr_confidence": {"gte": 0.8}}}, {"el"}),
        ({"term": {"places": "GR-M"}}, {"el"}),
        ({"term": {"dates": "1974-07-20"}}, {"el"}),
        ({"term": {"dates": "1974-08-01"}}, set()),
        ({"range": {"published": {"gte": "2005-01-01"}}}, {"es"}),
        ({"term": {"places": "GR"}}, {"el"}),
        ({"term": {"places": "150"}}, {"el", "es", "pt"}),
        ({"geo_distance": {"distance": "50km", "coordinates": "35.5,24.1"}}, {"el"}),
    ]:
        assert set(server.find(query)) == expected, query


def test_words_names_dates_and_places_can_be_searched(nights, server):
    feed(nights.commit(*ARTICLES), server)
    assert_searchable(server)


def test_the_bulk_files_load_into_a_server(nights, server, tmp_path):
    folder = tmp_path / "bulk"
    options = {"embedded": False, "ndjson": str(folder), "name": server.name}
    update_indexes(nights.commit(*ARTICLES, document("gone", "verkiezingen")).path, **options)
    update_indexes(nights.commit(removed=["gone"]).path, **options)
    server.ask("PUT", body=json.loads((folder / "mapping.json").read_text()))
    for path in sorted(folder.glob("run-*/*.ndjson")):
        assert not server.ask("POST", "_bulk?refresh", path.read_bytes())["errors"]
    assert_searchable(server)


def test_a_request_over_the_servers_limit_is_split_and_a_document_over_it_named(nights, server):
    feed(nights.commit(*(document(f"d{n}", "λέξη " * 8_000) for n in range(12))), server)
    assert server.find() == nights.texts()
    nights.commit(document("huge", "λέξη " * 40_000), document("small", "λέξη"))
    with pytest.raises(OnomaError, match="huge: larger than"):
        feed(nights, server)
    assert set(server.find()) == set(nights.texts()) - {"huge"}


def test_an_index_that_onoma_did_not_make_is_never_touched(nights, server):
    server.ask("PUT", "_doc/theirs?refresh", {"text": "theirs"})
    with pytest.raises(OnomaError, match="did not make it"):
        feed(nights.commit(document("a", "ένα")), server, rebuild=True)
    assert server.find() == {"theirs": "theirs"}


def test_another_archives_index_is_replaced_only_when_asked(nights, server, tmp_path):
    feed(nights.commit(document("a", "ένα")), server)
    other = Nights(tmp_path / "other").commit(document("b", "δύο"))
    with pytest.raises(OnomaError, match="other tables"):
        feed(other, server)
    assert server.find() == nights.texts()
    feed(other, server, rebuild=True)
    assert server.find() == other.texts()


def test_documents_lost_on_the_server_are_noticed(nights, server):
    feed(nights.commit(document("a", "ένα"), document("b", "δύο")), server)
    server.ask("DELETE", "_doc/a?refresh")
    with pytest.raises(OnomaError, match="holds 1 documents and the tables 2"):
        feed(nights, server)


def test_extract_feeds_the_server_and_erases_from_it(server, tmp_path):
    export = write_rows(tmp_path / "a.jsonl", [row(1), row(2)])
    words = ["extract", str(export), "--output", str(tmp_path / "out")]
    words += ["--opensearch", server.url, "--index-name", server.name]
    assert main(words) == 0
    assert sorted(server.find().values()) == sorted([story(1), story(2)])

    (tmp_path / "erase.txt").write_text("https://nea.example/2")
    assert main([*words, "--exclude", str(tmp_path / "erase.txt")]) == 0
    assert list(server.find().values()) == [story(1)]
