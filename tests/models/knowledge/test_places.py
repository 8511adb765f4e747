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
        ("el", "Μυτιλήνη", "Lesbos GR-K"),
        ("el", "Πάρος", "GR.ESYE42.49 GR-L"),
        ("el", "Λίνδος, Ρόδος", "Rhodes GR.ESYE42.47"),
        ("el", "Καβάλα", "GR.ESYE11.14 Greek-Macedonia GR-A"),
        ("el", "Κοζάνη", "Greek-Macedonia GR-C"),
        ("el", "Ξάνθη", "Western-Thrace"),
        ("el", "Καλάβρυτα", "GR-G"),
        ("el", "Ενσχέντε, Ολλανδία", "NL"),
        ("el", "Ν. Σμύρνης", "GR-I"),
        ("el", "Σερβία, Κοζάνη", "RS"),
        ("el", "Συρίας", "SY Middle-East"),
        ("el", "Σύρου", "GR"),
        ("el", "Τρίπολη, Λιβύη", "LY"),
        ("el", "Τρίπολη, Αρκαδία", "GR"),
        ("es", "Córdoba, Argentina", "AR 419"),
        ("es", "Córdoba, Sevilla", "ES"),
        ("es", "Londres", "GB"),
        ("pt", "Moscovo", "RU"),
        ("en", "Paris", "FR"),
        ("el", "Ουάσιγκτον, Αγγλία", "US"),
        ("en", "Venice, Italy", "IT"),
        ("en", "USSR", "151"),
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
    [
        ("en", "Cambridge"),
        ("en", "North"),
        ("el", "Άκτιο"),
        ("el", "Τούρκοι"),
        ("el", "Γερμανοί"),
        ("el", "Βαρυμπόπη"),
        ("el", ""),
        ("el", "οδός Πατρών"),
    ],
)
def test_a_doubtful_name_is_left_unresolved(language, name):
    assert around([name], language) == set()


@pytest.mark.parametrize(
    "names", ["Γάλλος", "Γάλλος, Ρέθυμνο", "Άγιος Νικόλαος", "Άγιος Δημήτριος", "Παναγία, Χανιά"]
)
def test_a_people_or_a_church_is_not_the_village_of_that_name(names):
    assert "GR-M" not in around(names.split(", "), "el")


def test_a_saints_town_counts_beside_its_neighbours():
    assert "GR-M" in around(["Άγιος Νικόλαος", "Λασίθι"], "el")


def test_documents_do_not_sway_each_other():
    stories = [
        ["Paris", "Texas"],
        ["Paris", "Lyon", "Nowhere"],
        ["Georgia", "Atlanta"],
        ["Georgia"],
    ]
    alone = [resolve_places([0] * len(names), names, "en").tolist() for names in stories]
    rows = [(7 * number, name) for number, names in enumerate(stories) for name in names][::-1]
    together = resolve_places(*zip(*rows, strict=True), "en").tolist()[::-1]
    assert together == [place for places in alone for place in places]
    assert resolve_places([], [], "en").tolist() == []


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Τροία", "site"),
        ("Ερυθρά Θάλασσα", "water"),
        ("Χαβάη", "province"),
        ("Κολοράντο", "province"),
    ],
)
def test_a_name_goes_to_the_place_that_the_others_are_named_after(name, kind):
    assert knowledge()["kind"][resolve_places([0], [name], "el")].tolist() == [kind]
