"""What similar documents settle for a name that its own leaves in doubt."""

import datetime

from onoma.models.names.aliases import Aliases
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
    assert groups(*club, *town, *asked, sure=0.92) == [0, 0, 0, 3, 0, 0, 3]
    assert link(*club, *town, *asked, sure=0.92)[4]["type"] == "ORGANIZATION"
    assert link(*town, *asked, sure=0.92)[1]["type"] == "LOCATION"


def test_a_ground_stays_a_place():
    body, ground = [f"η [Τούμπα|O]{CLUBS}"] * 3, [f"στην [Τούμπα|L]{CLUBS}"] * 4
    assert link(*body, *ground, f"η [Τούμπα|L]{CLUBS}", sure=0.92)[-1]["type"] == "LOCATION"


def test_a_town_stays_one_when_it_is_sure_or_a_journey_ends_there():
    club, town = [f"η [Κοζάνη|O]{CLUBS}"] * 3, [f"η [Κοζάνη|L]{CLUBS}"] * 2
    assert link(*club, *town)[-1]["type"] == "LOCATION"
    found = link(*club, *town, f"προς την [Κοζάνη|L]{CLUBS}", sure=0.92)
    assert [one["type"] for one in found[-2:]] == ["ORGANIZATION", "LOCATION"]


def test_the_users_town_keeps_its_misprint_among_clubs():
    aliases = Aliases.parse("name,id,only_type\nΚοζάνη,town,LOCATION\n")
    marked = [f"η [Κοζάνη|O]{CLUBS}"] * 3 + [f"η [{n}|L]{CLUBS}" for n in ("Κοζάνη", "Κωζάνη")]
    assert link(*marked, aliases=aliases, sure=0.92)[-1]["entity_id"] == "town"


def test_what_the_user_has_overruled_is_no_evidence():
    aliases = Aliases.parse("name,id,from,to\nΝίκαια,mine,2000-01-01,2000-03-31\n")
    dates = [datetime.date(2000, month, 1) for month in (3, 3, 3, 6)]
    assert link(*NICE, f"στη [Νίκαια|L]{PORT}", aliases=aliases, dates=dates)[-1]["reason"] == "own"


def test_the_uses_that_are_left_between_two_places_are_not_one_entity():
    sure = "[Νίκαια|L] [Γαλλία|L] [Παρίσι|L]", "[Νίκαια|L] [Πειραιάς|L] [Αττική|L]"
    left = (f"[Νίκαια|L] [{name}|P] [{name}ς|O]" for name in ("Ζαρβόκη", "Μπρενταλή", "Ζαρβόκη"))
    assert groups(*sure, *left) == [0, 1, 2, 3, 2]
