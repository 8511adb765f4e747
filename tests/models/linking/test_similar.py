"""What similar documents settle for a name that its own leaves in doubt."""

from tests.models.linking.archive import groups, link
from tests.models.linking.test_doubts import CLUBS
from tests.models.linking.test_telling_apart import CHOIR, PORT

NICE = [f"στη [Νίκαια|L] [Γαλλία|L] [Λιόν|L]{PORT}"] * 3
NIKAIA = [f"στη [Νίκαια|L] [Πειραιάς|L] [Κορυδαλλός|L]{CHOIR}"] * 3


def test_a_doubtful_place_is_the_one_that_similar_documents_mean():
    doubtful = [f"στη [Νίκαια|L]{others}" for others in (PORT, CHOIR, " [Άλφα Βήτα|O]")]
    assert groups(*NICE, *NIKAIA, *doubtful) == [0, 0, 0, 3, 3, 3, 0, 3, 8]
    found = link(*NICE, *doubtful)[3]
    assert (found["reason"], found["item"]) == ("similar", None)  # It does not vouch for the ids.


def test_similar_documents_do_not_make_a_street_or_another_word_the_place():
    assert groups(*NICE, f"οδός [Νίκαιας|L]{PORT}")[-1] == 3
    assert groups(*[f"[Αθήνα|L]{PORT}"] * 3, f"[Αθηνά|L]{PORT}")[-1] == 3


def test_a_place_of_another_gender_is_no_misprint():
    assert groups(*["στη [Μήλο|L]", "η [Μήλος|L]"] * 2, "ο [Μύλος|L]") == [0, 0, 0, 0, 4]
    assert groups(*["η [Βιέννη|L]"] * 3, "η [Βιένη|L]") == [0, 0, 0, 0]


def test_a_town_among_clubs_is_the_club_that_other_sports_pages_name():
    club, town = [f"η [Κοζάνη|O]{CLUBS}{PORT}"] * 3, ["η [Κοζάνη|L] [Φλώρινα|L]"]
    asked = [f"η [Κοζάνη|L]{CLUBS}{PORT}"] * 2 + [f"στην [Κοζάνη|L]{CLUBS}{PORT}"]
    assert groups(*club, *town, *asked) == [0, 0, 0, 3, 0, 0, 3]
    assert link(*club, *town, *asked)[4]["type"] == "ORGANIZATION"
    assert link(*town, *asked)[1]["type"] == "LOCATION"


def test_a_ground_stays_a_place():
    body, ground = [f"η [Τούμπα|O]{CLUBS}"] * 3, [f"στην [Τούμπα|L]{CLUBS}"] * 4
    assert link(*body, *ground, f"η [Τούμπα|L]{CLUBS}")[-1]["type"] == "LOCATION"
