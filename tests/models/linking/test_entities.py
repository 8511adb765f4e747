"""A lesser item that is named in passing joins its entity, but gives it no ids."""

import pytest

from tests.models.linking.archive import groups
from tests.models.linking.test_doubts import CLUBS
from tests.models.linking.test_joining import wikidata


@pytest.mark.parametrize(
    ("firm", "passing"),
    [
        ("[Γύθειο|L] [Σπάρτη|L]", "[Γύθειο|L] [Γαλλία|L]"),
        ("[Γύθειο|L] και [Γύθειο|L]", "[Γύθειο|L]"),
        ("[Γύθειο|L] [Σπάρτη|L]", f"[Γύθειο|L] [Σπάρτη|L]{CLUBS}"),
        ("[Πέραμα|L] [Πειραιάς|L] [Αττική|L]", "[Πέραμα|L] [Πειραιάς|L]"),
        ("[Χαϊδελβέργη|L] [Γερμανία|L]", "[Χαϊδελβέργη|L]"),
        ("[Ντόβερ|L] [Αγγλία|L] [Ντόβερ|L]", "[Ντόβερ|L] [Βρετανία|L]"),
        ("[Ορλί|L] [Παρίσι|L] [Ορλί|L]", "[Ορλί|L] [Παρίσι|L]"),
        ("το [Ντόρτμουντ|L] [Γερμανία|L]", f"το [Ντόρτμουντ|L] [Γερμανία|L]{CLUBS}"),
        ("[Μονακό|L]", f"[Μονακό|L]{CLUBS}"),
        ("[Πρωσία|L] και [Πρωσία|L]", "[Πρωσία|L]"),
        ("ο [Ένγκελς|P]", f"ο [Ένγκελς|P]{CLUBS}"),
        ("ο [Ντένις Φαρίνα|P]", "[Ντένις Φαρίνα|P]"),
        (f"η [Μπόχουμ|O]{CLUBS} [Γερμανία|L]", f"[Μπόχουμ|O]{CLUBS} [Γερμανία|L]"),
        ("[Εθνική Τράπεζα|O] [Αθήνα|L]", "[Εθνική Τράπεζα|O] [Βέλγιο|L]"),
        ("[The Times|O]", "[Times|O]"),
        ("[Φουκουσίμα|L] [Ιαπωνία|L] [Φουκουσίμα|L]", "[Φουκουσίμα|L] [Ιαπωνία|L]"),
        ("[Sanyo|O]", "το [Τζάνειο|O]"),
    ],
)
def test_a_lesser_item_needs_more_than_a_passing_mention(firm, passing):
    assert [bool(id) for id in wikidata(firm, passing)] == [True, False]
    assert groups(firm, passing) == [0, 0]


def test_what_is_well_known_needs_no_more():
    assert all(wikidata("[Λάρισα|L]", "[Μιλάνο|L]", "[Κρήτη|L]", "[Τζον Λένον|P]", "[Toyota|O]"))


@pytest.mark.parametrize("letters", ["ΑΝ.ΕΛΛ.", "ΣΤΑΣΥ"])
def test_greek_initials_are_not_the_foreign_name_that_they_sound_like(letters):
    assert wikidata(f"[{letters}|O] και [{letters}|O]") == [None]


def test_a_suburb_does_not_take_the_mentions_of_a_city_abroad():
    texts = "[Νίκαια|L] [Πειραιάς|L]", "[Νίκαια|L] [Γαλλία|L]", "[Νίκαια|L] [Ελλάδα|L]"
    assert groups(*texts) == [0, 1, 2]
    assert wikidata("[Νίκαια|L] [Γαλλία|L] [Νίκαια|L]") == ["Q33959"]


def test_a_town_among_clubs_is_its_team_unless_it_has_many():
    assert groups("[Καλαμάτα|L]", f"[Καλαμάτα|L]{CLUBS}") == [0, 1]
    assert groups("[Αθήνα|L]", f"[Αθήνα|L]{CLUBS}") == [0, 0]


def test_a_school_needs_more_than_common_words():
    assert wikidata("[University College|O] και [University College|O]") == [None]
