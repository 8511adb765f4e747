"""Search and browsing over linked tables."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.apps.cli import main
from onoma.apps.search.archive import Archive
from onoma.apps.search.query import Period, Query
from onoma.common.errors import OnomaError
from tests.pipelines.index.nights import Nights, document

ARTICLES = [
    document("full", "Ο [P Κώστας Σημίτης] και η [O Ν.Δ.|ΝΔ|Νέα Δημοκρατία].", "1999-05-01"),
    document("initial", "Ο [P Κ. Σημίτης|Κ. Σημίτης|Κώστας Σημίτης] στην [L Πάρο|Πάρος]."),
    document("bare", "Ο [P Σημίτης|Σημίτης|Κώστας Σημίτης], ο [P Σημίτης|Σημίτης|Κώστας Σημίτης]."),
    document("brother", "Ο [P Σημίτης|Σημίτης|Σπύρος Σημίτης] στη [L Νίκαια|Νίκαια|Nice].", None),
    document("premier", "Ο [P Εκσυγχρονιστής|Εκσυγχρονιστής|Κώστας Σημίτης] στη [L Νίκαια]."),
    document("unsure", "Η [O ΝΔ|ΝΔ|Νέα Δημοκρατία] στα [L Χανιά]."),
    document("south", "Στη [L νότια Κρήτη] η [O Γαλλία]."),
]
FACTS = {
    "L/Nice": {"wikidata_id": "Q33959", "country": "FR"},
    "L/Νίκαια": {"geonames_id": 256575, "country": "GR"},
    "L/Πάρος": {"country": "GR"},
    "O/Νέα Δημοκρατία": {"wikidata_id": "Q223153", "country": "GR"},
}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return Nights(tmp_path_factory.mktemp("linked") / "out", FACTS).commit(*ARTICLES).path


@pytest.fixture(scope="module")
def finder(tables):
    return Archive(tables).finder()


@pytest.mark.parametrize(
    ("part", "values", "expected"),
    [
        ("people", "Κώστα Σημίτη", "full initial bare premier"),
        ("people", "Εκσυγχρονιστής", "full initial bare premier"),
        ("people", "Σπύρος Σημίτης", "brother"),
        ("organizations", "Νέας Δημοκρατίας", "full unsure"),
        ("organizations", "New Democracy", "full unsure"),
        ("entities", "P/Κ. Σημίτης", "full initial bare premier"),
        ("entities", "P/Σημίτης", "full initial bare premier brother"),
        ("entities", "P/Κώστας Σημίτης, O/ΝΔ", "full"),
        ("locations", "Γαλλία", "brother south"),
        ("locations", "Αττική", "premier"),
        ("locations", "Κυκλάδες", "initial"),
        # Linking gave «Χανιά» no place here, and the index does not overrule it.
        ("locations", "Κρήτη", "south"),
        ("locations", "Χανιά", "unsure"),
    ],
)
def test_what_is_found(finder, part, values, expected):
    hits = finder.search(Query(**{part: tuple(values.split(", "))}), None).hits
    assert sorted(hit.document.doc_id for hit in hits) == sorted(expected.split())


def test_a_names_id_leads_to_its_entity(finder, tables, capsys):
    assert finder.named("P/Σημίτης")[1:4] == ("PERSON", "Κώστας Σημίτης", 4)
    assert finder.named("P/Κανείς") is finder.entities.row("P/Κανείς") is None
    assert main(["search", str(tables), "--entity", "O/ΝΔ"]) == 0
    assert "O/ΝΔ is a name of the entity O/Νέα Δημοκρατία" in capsys.readouterr().err


def test_an_entity_has_its_facts_its_names_and_its_namesakes(finder):
    assert finder.entities.row("O/Νέα Δημοκρατία")["wikidata_id"] == "Q223153"
    names = finder.entities.names("P/Κώστας Σημίτης")
    assert names[0] == {"name_id": "P/Σημίτης", "name": "Σημίτης", "mentions": 2, "reason": "test"}
    assert len(names) == 4
    assert [named.name for named in finder.entities.namesakes("P/Κώστας Σημίτης")] == [
        "Σπύρος Σημίτης"
    ]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"type": "PERSON"}, "Κώστας Σημίτης 4, Σπύρος Σημίτης 1"),
        ({"typed": "ΣΗΜ σπ"}, "Σπύρος Σημίτης 1"),
        ({"typed": "εκσυγ"}, "Κώστας Σημίτης 4"),
        ({"typed": "ιτης"}, ""),
        ({"typed": "νικ", "order": "name"}, "Nice 1, Νίκαια 1"),
        ({"published": Period.between("1999", "1999")}, "Κώστας Σημίτης 1, Νέα Δημοκρατία 1"),
        ({"type": "PERSON", "published": Period.between("2000", None)}, "Κώστας Σημίτης 3"),
        ({"type": "TEAM"}, ""),
    ],
)
def test_what_is_listed(finder, asked, expected):
    total, entities = finder.entities.browse(**asked)
    listed = [f"{named.name} {named.documents}" for named in entities]
    assert (", ".join(listed), total) == (expected, len(listed))


@given(st.text(max_size=12))
def test_any_text_may_be_typed(finder, typed):
    total, entities = finder.entities.browse(typed=typed, limit=None)
    assert total == len(list(entities))


def test_a_wrong_order_and_an_endless_name_are_refused(finder):
    with pytest.raises(OnomaError, match="count, name"):
        finder.entities.browse(order="size")
    with pytest.raises(OnomaError, match="at most"):
        finder.entities.browse(typed="α" * 1001)


def test_pages_of_a_period_add_up_to_its_documents_counts(tmp_path):
    chance, nights = random.Random(0), Nights(tmp_path, {})
    for night in range(3):
        texts = (" ".join(f"[P Ν{chance.randrange(25)}]" for _ in range(4)) for _ in range(20))
        days = (f"2001-0{chance.randint(1, 3)}-{chance.choice(['01', '28'])}" for _ in range(20))
        written = [
            document(f"d{chance.randrange(40)}", *pair) for pair in zip(texts, days, strict=True)
        ]
        nights.commit(*written, removed=[f"d{night}"])
        entities = Archive(tmp_path).finder().entities
    expected = Counter(
        entity
        for row, mentions in nights.documents.values()
        if row["published"].month == 2
        for entity in {mention["entity_id"] for mention in mentions}
    )
    february = Period.between("2001-02-01", "2001-02-28")
    pages = (entities.browse(published=february, limit=7, offset=at) for at in range(0, 35, 7))
    listed = [(named.entity_id, named.documents) for page in pages for named in page.entities]
    assert listed == sorted(expected.items(), key=lambda pair: (-pair[1], pair[0]))
