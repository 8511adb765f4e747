import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.apps.cli import main
from onoma.apps.search.archive import Archive
from onoma.apps.search.query import MATCHES, Period, Query
from onoma.apps.search.snippets import LENGTH, excerpts
from onoma.common.errors import OnomaError
from tests.pipelines.index.nights import Nights, document

ARTICLES = [
    document(
        "full",
        "Η κυβέρνηση [P Σημίτη|Κώστας Σημίτης]\nΟ [P Κώστας Σημίτης] μίλησε για τον "
        "[O Οργανισμό Τηλεπικοινωνιών|ΟΤΕ] στην [L Αθήνα].",
        "1999-12-31",
        authors=["Στάθης Καρβελιώτης", "Μαρία Δεδέ"],
        section="Πολιτική",
    ),
    document(
        "brother",
        "Ο [P Σπύρος Σημίτης] και οι κυβερνήσεις του [O NATO].",
        "2000-01-01",
        authors=["Νίκος Καρβελιώτης"],
        section="ΠΟΛΙΤΙΚΗ",
    ),
    document(
        "acronym",
        "Ο [O Ο.Τ.Ε.|ΟΤΕ] από τις [D 20/7/1974|1974-07-20].",
        "2000-02-29",
        authors=["Μαρία Δεδέ"],
        section="Οικονομία",
    ),
    document("man", "Ο [P Νίκος Παπαδόπουλος] το [D 1974|1974-01-01/1974-12-31].", None),
    document("woman", "Η [P Ελένη Παπαδοπούλου] στη [L Σύρο|Σύρος]."),
    document("unsure", "Δήλωση [P Τσίπρα] για το [L Κατσικοχώρι]."),
    document("chania", "Σεισμός στα [L Χανιά]\nΖημιές στα [L Χανιά] και στο [L Ρέθυμνο]."),
    document("passing", "Σεισμός στη [L Συρία], λένε [L Παρίσι], [L Ρώμη] και [L Πάτρα]."),
    document("syntax", 'AND OR NOT title:x (a* "b"~2 <c> \x1b[31mCOVID-19'),
    document("match", "Η [O Κροατία] νίκησε τη [O Λίβερπουλ], είπε ο [P Ιορδανία]."),
    document("spanish", "Las elecciones de [L Atenas].", language="es"),
]


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return Nights(tmp_path_factory.mktemp("search") / "out").commit(*ARTICLES).path


@pytest.fixture(scope="module")
def finder(tables):
    return Archive(tables).finder()


@pytest.fixture
def search(tables, capsys):
    def run(*words, location=tables):
        assert main(["search", str(location), "--json", *words]) == 0
        hits = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        scores = [hit["score"] for hit in hits]
        assert scores == sorted(scores, reverse=True)
        assert all(hit["source"] == f"{hit['doc_id']}.html" for hit in hits)
        return [hit["doc_id"] for hit in hits]

    return run


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("ΚΥΒΕΡΝΗΣΕΩΝ", "full brother"),
        ("κυβερνηση αθηνας", "full"),
        ("κυβέρνηση,Αθήνα", "full"),
        ("κυβέρνηση σεισμός", ""),
        ("κυβέρνηση σεισμός --match any", "full brother chania passing"),
        ("κυβερνήσεως Σημίτη --match phrase", "full"),
        ("Σημίτη κυβέρνηση --match phrase", ""),
        ("nato", "brother"),
        ("οτε", "acronym"),
        ("eleccion", "spanish"),
        ("--person Κώστα_Σημίτη", "full"),
        ("--person ΚΩΣΤΑΣ_ΣΗΜΙΤΗΣ", "full"),
        ("--person Κ._Σημίτη", "full"),
        ("--person Σημίτης_Κώστας", "full"),
        ("--person σημιτη", "full brother"),
        ("--person Παπαδόπουλος", "man"),
        ("--person ΠΑΠΑΔΟΠΟΥΛΟΥ", "man woman"),
        ("--person Τσίπρας", "unsure"),
        ("--person Αθήνα", ""),
        ("--person ?!", ""),
        ("--person Σημίτης --person Παπαδόπουλος", ""),
        ("--organization οτε", "full acronym"),
        ("--organization Οργανισμό_Τηλεπικοινωνιών", "full acronym"),
        ("--organization nato", "brother"),
        ("--entity O/ΟΤΕ", "full acronym"),
        ("--entity O/ΔΕΗ", ""),
        ("--author ΣΤΑΘΗΣ_ΚΑΡΒΕΛΙΩΤΗΣ", "full"),
        ("--author Στάθη_Καρβελιώτη", "full"),
        ("--author Καρβελιώτης_Στάθης", "full"),
        ("--author καρβελιωτη", "full brother"),
        ("--author Δεδέ --author Καρβελιώτης", "full"),
        ("--author Σημίτης", ""),
        ("--section πολιτικη", "full brother"),
        ("--section Πολιτική --section Οικονομία", "full brother acronym"),
        ("--section Πολιτική --author Δεδέ", "full"),
        ("--section ?", ""),
        ("--location Κρήτης", "chania"),
        ("--location ΕΛΛΑΔΑ", "full woman chania passing spanish"),
        ("--location Greece σεισμός", "chania passing"),
        ("--location Κρήτη Κρήτη σεισμός", "chania"),
        ("--location Αθηνών", "full spanish"),
        ("--location Κροατίας", "match"),
        ("--location Αγγλία", ""),
        ("--location Ιορδανία", ""),
        ("--location Ιορδανία Ιορδανίας", "match"),
        ("--location Δυτική_Ελλάδα σεισμός Δυτικής Ελλάδας", "passing"),
        ("--location Συρίας", "passing"),
        ("--location Κατσικοχωρίου", "unsure"),
        ("--from 2000 --to 2000", "brother acronym"),
        ("--to 1999-12-31", "full"),
        ("--from 2000-02 --to 2000-02 οτε", "acronym"),
        ("--mentions-from 1974 --mentions-to 1974", "acronym man"),
        ("--mentions-from 1974-07-20 --mentions-to 1974-07-20", "acronym"),
        ("--mentions-to 1974-07-19", ""),
    ],
)
def test_what_is_found(search, command, expected):
    words = [word.replace("_", " ") for word in command.split()]
    assert sorted(search(*words)) == sorted(expected.split())


def test_authors_and_sections_are_counted_whatever_their_case_and_shown(finder, tables, capsys):
    facets = finder.facets(Query())
    assert facets.authors[0] == ("Μαρία Δεδέ", 2) and len(facets.authors) == 3
    assert [(name.lower()[:7], count) for name, count in facets.sections] == [
        ("πολιτικ", 2),
        ("οικονομ", 1),
    ]
    assert finder.facets(Query("NATO")).authors == [("Νίκος Καρβελιώτης", 1)]
    main(["search", str(tables), "--section", "Οικονομία", "--json"])
    hit = json.loads(capsys.readouterr().out)
    assert (hit["authors"], hit["section"], hit["pages"]) == (["Μαρία Δεδέ"], "Οικονομία", None)
    main(["search", str(tables), "--section", "Οικονομία"])
    assert "Μαρία Δεδέ · Οικονομία" in capsys.readouterr().out


def test_an_article_about_a_place_outranks_one_that_names_it_in_passing(search):
    assert search("--location", "Ελλάδα", "σεισμός") == ["chania", "passing"]


def test_dates_order_the_hits_and_undated_ones_come_last(search):
    assert search("--order", "oldest")[:3] == ["full", "brother", "acronym"]
    assert search("--order", "oldest")[-1] == search()[-1] == "man"
    assert search("--limit", "2", "--to", "2000") == ["acronym", "brother"]


@pytest.mark.parametrize("words", ["AND", "NOT OR", "title:x", "(a*", '"b"~2', "-x", "<c>"])
def test_words_are_never_syntax(search, words):
    assert search("--", words) == ["syntax"]


@pytest.mark.parametrize("words", ["*", '"', "κυβερ*", "σεισμός OR κυβέρνηση", "doc_id:full"])
def test_syntax_has_no_power(search, words):
    assert search("--", words) == []


@given(st.text(max_size=30), st.text(max_size=20), st.sampled_from(list(MATCHES)))
def test_any_text_is_a_valid_search(finder, words, name, match):
    parts = ("people", "locations", "entities", "authors", "sections")
    for query in (Query(words, match), *(Query(**{part: (name,)}) for part in parts)):
        total, hits, _ = finder.search(query, None)
        assert total == len(list(hits))


def test_a_passage_shows_where_most_of_the_words_are(tmp_path):
    text = f"Οι σεισμοί\nΈνας σεισμός. {'λόγια ' * 200}Ο σεισμός στα [L Χανιά]. {'λόγια ' * 200}"
    finder = Archive(Nights(tmp_path).commit(document("long", text)).path).finder()
    _, [hit], matching = finder.search(Query("σεισμός", locations=("Κρήτη",)))
    title, passage = excerpts(hit.document, matching)
    assert title == [("Οι ", False), ("σεισμοί", True)]
    assert [piece.text for piece in passage if piece.found] == ["σεισμός", "Χανιά"]
    assert sum(len(piece.text) for piece in passage) <= LENGTH + 4


def test_text_cannot_drive_the_terminal(tables, capsys):
    assert main(["search", str(tables), "AND"]) == 0
    printed = capsys.readouterr().out
    assert ("COVID-19" in printed, "\x1b" in printed) == (True, False)


@pytest.mark.parametrize(
    "text", ["08/13/2004", "13/08/04", "2004-13", "2003-02-29", "χθες", "0000"]
)
def test_a_doubtful_date_is_refused(text):
    with pytest.raises(OnomaError, match="is not a date"):
        Period.between(text, None)


def test_limits_and_a_backwards_period_are_refused():
    with pytest.raises(OnomaError, match="at most"):
        Query("α " * 501)
    with pytest.raises(OnomaError, match="before it starts"):
        Period.between("2004", "2003")


def test_search_builds_the_index_and_keeps_it_current(search, tmp_path):
    nights = Nights(tmp_path).commit()
    assert search("ένα", location=tmp_path) == search(location=tmp_path) == []
    nights.commit(document("a", "ένα [O ΔΕΗ|Χ]"), document("b", "ένα [O Χ]"), document("c", "ένα"))
    assert sorted(search("--organization", "ΔΕΗ", location=tmp_path)) == ["a", "b"]
    nights.commit(document("a", "ένα [O ΔΕΗ]"), removed=["c"])
    assert sorted(search("ένα", location=tmp_path)) == ["a", "b"]
    assert search("--organization", "ΔΕΗ", location=tmp_path) == ["a"]
    assert Archive(tmp_path).finder().variants("O/Χ") == [("Χ", 1)]


def test_during_a_commit_the_last_index_answers_with_a_warning(tmp_path, capsys):
    Nights(tmp_path).commit(document("a", "ένα"))
    (tmp_path / "_UNFINISHED").touch()
    assert main(["search", str(tmp_path), "ένα"]) == 4
    (tmp_path / "_UNFINISHED").unlink()
    assert main(["index", str(tmp_path)]) == 0
    (tmp_path / "_UNFINISHED").touch()
    assert main(["search", str(tmp_path), "ένα"]) == 0
    out, err = capsys.readouterr()
    assert ("a.html" in out, "as of run 1" in err) == (True, True)


def test_an_index_that_cannot_be_written_names_the_way_out(tmp_path, capsys):
    Nights(tmp_path).commit(document("a", "ένα"))
    (tmp_path / "_index").touch()
    assert main(["search", str(tmp_path), "ένα"]) == 2
    assert "--index-dir" in capsys.readouterr().err


def test_a_folder_with_no_tables_is_reported_and_left_alone(tmp_path, capsys):
    assert main(["search", str(tmp_path), "ένα"]) == 2
    assert "no tables" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
