"""Documents that put a name in its item's entity, but do not vouch for the ids."""

import pytest

from tests.models.linking.archive import groups
from tests.models.linking.test_doubts import CLUBS
from tests.models.linking.test_joining import wikidata


@pytest.mark.parametrize(
    ("firm", "thin"),
    [
        ("[Τασμανία|L] [Αυστραλία|L]", "[Τασμανία|L]"),
        ("[Πετς|L] [Ουγγαρία|L]", "[Πετς|L] [Ιταλία|L]"),
        ("[Bergen|L] [Νορβηγία|L]", "[Bergen|L]"),
        ("το [Σάλτσμπουργκ|L] [Αυστρία|L]", "η [Σάλτσμπουργκ|L]"),
        ("[Σακραμέντο|L] [Καλιφόρνια|L]", "[Σακραμέντο|L]"),
        ("[Ευάγγελος Γιαννόπουλος|P] [ΠΑΣΟΚ|O]", "[Ευάγγελος Γιαννόπουλος|P]"),
        ("ο ποιητής [Μίλτος Σαχτούρης|P]", "[Μίλτος Σαχτούρης|P]"),
        ("[Nokia|O]", f"[Nokia|O]{CLUBS}"),
        (f"η [Σεβίλη|O]{CLUBS}", "[Σεβίλη|O]"),
        (f"[Μακάμπι Χάιφα|O]{CLUBS}", "[Μακάμπι Χάιφα|O]"),
        ("[Mitsubishi Motors|O]", "[Mitsubishi|O]"),
    ],
)
def test_a_thin_document_joins_the_entity_and_gives_it_no_id(firm, thin):
    assert [bool(id) for id in wikidata(firm, thin)] == [True, False]
    assert groups(firm, thin) == [0, 0]


@pytest.mark.parametrize(
    "name",
    [
        "[Μάικλ Κόλινς|P]",
        "[Πέτρος Α|P]",
        "[Απόστολος Ανδρέας|P]",
        "[Εθνική Αγγλίας|O]",
        "[Εθνικό Συμβούλιο|O]",
        "[WWF|O]",
        "[ΚΟΠ|O]",
    ],
)
def test_a_name_that_many_bear_gets_no_id(name):
    assert wikidata(name) == [None]


def test_a_doubtful_type_gives_an_id_only_to_what_is_very_well_known():
    names = (
        "[Χαϊδελβέργη|L] [Γερμανία|L]",
        "[Toyota|O]",
        "[Γερμανία|L]",
        "[Λάρισα|L]",
        "[Τζον Λένον|P]",
    )
    assert all(wikidata(*names))
    found = wikidata(*names, doubtful=range(len(names)))
    assert [bool(id) for id in found] == [False, False, True, True, True]


def test_a_city_among_its_districts_is_not_its_province():
    assert groups("[Νέα Υόρκη|L]", "[Νέα Υόρκη|L] [Μανχάταν|L]") == [0, 0]
    assert groups("[Κωνσταντινούπολη|L]", "[Κωνσταντινούπολη|L] [Χαλκηδόνα|L] [Üsküdar|L]") == [
        0,
        0,
    ]
