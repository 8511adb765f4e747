import pytest

from onoma.models.knowledge import knowledge
from onoma.models.knowledge.places import NOWHERE, resolve_places


def around(names, language):
    """The codes of the first name's place, and of all that hold it."""
    known = knowledge()
    place = resolve_places([0] * len(names), names, language)[0]
    return set() if place == NOWHERE else set(known["code"][list(known.around(place))])


@pytest.mark.parametrize(
    ("language", "names", "holders"),
    [
        ("el", "Χανίων", "GR-M GR Balkans 150"),
        ("el", "ΘΕΣΣΑΛΟΝΙΚΗΣ", "GR"),
        ("el", "Νέας Υόρκης", "US"),
        ("el", "Η.Π.Α.", "US 019"),
        ("el", "Κωνσταντινούπολη", "TR"),
        ("el", "Λέσβου", "GR-K"),
        ("el", "Συρίας", "SY Middle-East"),
        ("el", "Σύρου", "GR"),
        ("el", "Τρίπολη, Λιβύη", "LY"),
        ("el", "Τρίπολη, Αρκαδία", "GR"),
        ("es", "Córdoba, Argentina", "AR 419"),
        ("es", "Córdoba, Sevilla", "ES"),
        ("es", "Londres", "GB"),
        ("pt", "Moscovo", "RU"),
        ("en", "Paris", "FR"),
        ("en", "Paris, Texas", "US-TX"),
        ("en", "London, Canada", "GB"),
        ("en", "Georgia", "GE"),
        ("en", "Georgia, Atlanta", "US"),
        ("en", "the Netherlands", "NL"),
        ("en", "South Sudan", "SS"),
        ("en", "Fairfax County", "US-VA"),
        ("el", "Γιουγκοσλαβίας", "Balkans"),
    ],
)
def test_a_name_is_resolved_among_its_neighbours(language, names, holders):
    assert around(names.split(", "), language) >= set(holders.split())


@pytest.mark.parametrize(
    ("language", "name"),
    [("en", "Cambridge"), ("en", "North"), ("el", ""), ("el", "οδός Πατρών")],
)
def test_a_doubtful_name_is_left_unresolved(language, name):
    assert around([name], language) == set()


def test_a_common_word_is_not_the_village_of_that_name():
    assert "GR-M" not in around(["Γάλλος"], "el")
