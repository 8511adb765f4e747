"""Names that look like a commoner entity's, and the name and ids that the tables show."""

import datetime
import random

import pyarrow as pa
import pytest

from onoma.tables.tallies import entities_and_names
from tests.models.linking.archive import documents, groups, link, link_table
from tests.models.linking.test_doubts import CLUBS
from tests.models.linking.test_joining import wikidata

PORT = " [Μίνα Βαρδάκη|P] [Λιμενική Λέσχη Αλμυρού|O] [Στάθης Καρνέζης|P]"
CHOIR = " [Ρένα Δελλή|P] [Ωδείο Ζαγοράς|O] [Φώτης Λαγουδάκης|P]"


def entity(*marked):
    """The row of `entities` for the first names of these documents, which are one entity."""
    table, day = documents(marked), datetime.date(2000, 6, 1)
    counts = {"mentions": 1, "documents": 1, "first_seen": day, "last_seen": day}
    rows = [
        {**names[0], **links[0], "text": names[0]["name"], **counts}
        for names, links in zip(table["names"].to_pylist(), link_table(table), strict=True)
    ]
    total = pa.Table.from_pylist(rows)
    total = total.set_column(total.column_names.index("item"), "item", total["item"].cast("int32"))
    [found] = entities_and_names(total)[0].to_pylist()
    return found


def test_a_rare_expansion_does_not_take_an_acronym_from_the_tables_meaning():
    rival = f"[Ομάδα Αθλητικής Εκπαίδευσης Δρομέων|O] ([ΟΑΕΔ|O]){PORT}"
    # Each document shares names with the next, so that a wrong guess could spread.
    chain = [f"[ΟΑΕΔ|O]{PORT}{CHOIR}"] * 3 + [f"[ΟΑΕΔ|O]{CHOIR}"] * 20
    assert link(rival, *chain)[-1]["entity_name"] == "Οργανισμός Απασχόλησης Εργατικού Δυναμικού"


def test_a_word_beside_a_longer_name_does_not_go_to_a_commoner_body():
    usual = [f"[Αδελφότητα Αλμυριωτών|O]{PORT}"] * 8
    assert groups(*usual, f"[Αδελφότητα|O]{PORT}")[-1] == 0
    beside = f"[Αδελφότητα|O] [Αδελφότητα Παλαιών Ναυτικών Ζαγοράς|O]{PORT}"
    assert groups(*usual, beside)[-1] != 0


def test_a_surname_among_clubs_is_not_a_famous_one_from_other_pages():
    usual = [f"[Στάθης Βαρδάκης|P]{PORT}{CHOIR}"] * 30 + ["[Στάθης Βαρδάκης|P] [Βόλος|L]"] * 9
    assert groups(*usual, "[Βαρδάκης|P] [Βόλος|L] [Αλφα|O] [Βήτα|O] [Γάμα|O]")[-1] == 0
    assert groups(*usual, f"[Βαρδάκης|P] [Βόλος|L]{CLUBS}")[-1] != 0
    assert groups(*(text + CLUBS for text in [*usual, "[Βαρδάκης|P] [Βόλος|L]"]))[-1] == 0


def test_a_party_goes_by_its_last_word_only_where_it_is_named():
    party = [f"[Νέα Δημοκρατία|O]{PORT}"] * 5
    assert groups(*party, f"[Δημοκρατία|O]{PORT}")[-1] != 0
    assert groups(*party, f"[Δημοκρατία|O] [Νέα Δημοκρατία|O]{PORT}")[-1] == 0


def test_a_legal_form_alone_is_not_one_body_across_documents():
    towns = "Αλμυρός", "Ζαγορά", "Πορταριά"
    firms = [f"[ΑΒΕΕ|O] [{town}|L]{PORT}" for town in towns]
    assert groups(*firms, f"[Α.Β.Ε.Ε.|O]{PORT}") == [0, 1, 2, 3]


def test_a_body_with_its_first_word_cut_off_is_that_body():
    found = groups(
        *[f"[Μορφωτική Εστία|O]{PORT}"] * 3, f"[Μορφ. Εστία|O]{PORT}", f"[Φοιτ. Εστία|O]{PORT}"
    )
    assert found == [0, 0, 0, 0, 4]


@pytest.mark.parametrize(("place", "word"), [("Σόφια", "Σοφία"), ("Σερβία", "Σέρβια")])
def test_a_moved_accent_that_makes_another_word_keeps_it_apart(place, word):
    assert groups(*[f"[{place}|L]"] * 3, f"[{word}|L]") == [0, 0, 0, 3]


@pytest.mark.parametrize(
    "names", [("[Βουδαπέστη|L]", "[Βουδάπεστη|L]"), ("[Ίβο Μπρανίτσα|P]", "[Ίβο Μπράνιτσα|P]")]
)
def test_any_other_moved_accent_is_a_misprint(names):
    assert groups(*names) == [0, 0]


def test_an_acronym_of_a_place_may_open_in_lower_case():
    assert groups("[ΠΓΔΜ|L]", "[πΓΔΜ|L]") == [0, 0]


def test_a_former_countrys_name_is_not_its_capitals():
    assert groups("[Κωνσταντινούπολη|L]", "[Βυζάντιο|L]") == [0, 1]
    assert groups("[Κωνσταντινούπολη|L]", "[Βυζάντιο|L] [Τουρκία|L] [Κωνσταντινούπολη|L]") == [0, 1]


def test_a_region_whose_name_is_used_for_a_country_gets_no_id():
    assert wikidata("[Αμερική|L]", "[Ασία|L]") == [None, "Q48"]


def test_a_football_clubs_id_does_not_come_from_another_sport():
    club = f"η [Σέλτικ|O]{CLUBS}"
    assert [bool(id) for id in wikidata(club, f"{club} [Ευρωλίγκα|O]")] == [True, False]
    assert groups("[ΠΑΟΚ|O]", "[ΠΑΕ ΠΑΟΚ|O]", "[ΚΑΕ ΠΑΟΚ|O]") == [0, 0, 2]


def test_a_country_is_not_the_club_that_is_named_for_it():
    assert wikidata(f"η [Αυστρία|O] και η [Αυστρία|O] στη [Βιέννη|L]{CLUBS}") == [None]


def test_a_cypriot_clubs_one_word_needs_other_clubs():
    assert [bool(id) for id in wikidata(f"η [Ανόρθωση|O]{CLUBS}", "η [Ανόρθωση|O]")] == [1, 0]


def test_a_firm_does_not_get_its_products_id():
    assert (
        link("η [Coca-Cola|O]")[0]["entity_id"] == link("[The Coca-Cola Company|O]")[0]["entity_id"]
    )


def test_one_document_of_many_does_not_vouch_for_the_ids():
    firm, thin = "[Τασμανία|L] [Αυστραλία|L]", "[Τασμανία|L]"
    assert entity(firm, *[thin] * 8)["item"] is not None
    assert entity(firm, *[thin] * 20)["item"] is None
    assert entity(firm, firm, *[thin] * 20)["item"] is not None


@pytest.mark.parametrize(
    ("counts", "shown"),
    [
        ({"Μίνα Βαρδάκη-Δελλή": 3, "Μίνα Βαρδάκη": 12, "Βαρδάκη": 30}, "Μίνα Βαρδάκη"),
        ({"Μπεντίτο Ζε Καρλίνιο": 3, "Ζε Καρλίνιο": 90}, "Ζε Καρλίνιο"),
        ({"Μάουρο Ντε Καρλίνι": 3, "Ντε Καρλίνι": 9}, "Μάουρο Ντε Καρλίνι"),
        ({"Στάθης Καρνέζης": 3, "Καρνέζης": 90, "Σ. Καρνέζης": 9}, "Στάθης Καρνέζης"),
    ],
)
def test_an_entity_is_shown_by_its_usual_full_name(counts, shown):
    marked = [f"[{name}|P]{CHOIR}" for name, count in counts.items() for _ in range(count)]
    assert entity(*marked)["name"] == shown


@pytest.mark.parametrize("name", ["[BBC|O]", "[NASA|O]", "[ΠΓΔΜ|L]"])
def test_an_acronym_is_not_shown_as_its_sound_or_a_later_name(name):
    assert entity(name)["name"] == name[1:-3]


def test_the_table_does_not_settle_an_acronym_that_the_archive_leaves_in_doubt():
    olympic = [f"[Διεθνής Ολυμπιακή Επιτροπή|O] ([ΔΟΕ|O]){PORT}"] * 20
    [alone] = link("[ΔΟΕ|O] [Αθήνα|L]")
    assert alone["entity_name"] == "Διδασκαλική Ομοσπονδία Ελλάδας"
    found = link(*olympic, "[ΔΟΕ|O] [Αθήνα|L]")[-1]
    assert (found["entity_name"], found["reason"]) == ("ΔΟΕ", "unknown")


@pytest.mark.parametrize("name", ["Εκτελεστική Επιτροπή", "Διοικητικό Συμβούλιο", "Λιμεναρχείο"])
def test_a_body_that_every_union_or_town_has_is_told_by_its_neighbours(name):
    assert groups(*[f"[{name}|O]{PORT}"] * 3, *[f"[{name}|O]{CHOIR}"] * 3) == [0, 0, 0, 3, 3, 3]


@pytest.mark.parametrize("name", ["Κεντρική Επιτροπή", "Δημοκρατικό Κόμμα", "Ανώτατο Δικαστήριο"])
def test_one_guest_of_two_such_bodies_does_not_make_them_one(name):
    guests = [""] * 4 + [" [Λέων Ρήγας|P]"]
    marked = [f"[{name}|O]{usual}{guest}" for usual in (PORT, CHOIR) for guest in guests]
    assert groups(*marked) == [0] * 5 + [5] * 5


def test_a_description_is_no_likelier_to_be_one_body_for_being_common():
    names = [
        f"{one}{other}άκης" for one in "ΒΓΔΖΘΚΛΜΝΠ" for other in ("αρδ", "ερμ", "ουλτ", "ιστρ")
    ]
    bodies = [f"[Σύνδεσμος {name[:-2]}ιωτών|O]" for name in names]
    pairs = [f"[Σύνδεσμος|O] [Μηνάς {name}|P] [Ρένα {name[:-4]}ίδου|P] [Αθήνα|L]" for name in names]
    assert len({*groups(*bodies, *pairs, *pairs, *pairs)[len(bodies) :]}) == len(names)


@pytest.mark.parametrize(("language", "name"), [("en", "Government"), ("es", "Gobierno")])
def test_the_papers_own_government_is_not_parted_by_who_stands_beside_it(language, name):
    people = [f"{one}{other}ten" for one in "BDFGKLMNPR" for other in ("ard", "erm", "ult", "ist")]
    bodies = [f"[{person} {name}|O]" for person in people]
    chance = random.Random(0)
    stories = ["[{}|O] [{}|P] [{}|P]".format(name, *chance.sample(people, 2)) for _ in range(300)]
    stories = [
        f"{story} [Madrid|L]" if language == "es" else f"{story} [London|L]" for story in stories
    ]
    assert len({*groups(*bodies, *stories, language=language)[len(bodies) :]}) == 1


@pytest.mark.parametrize("dash", ["-", " - ", " – "])
def test_two_surnames_with_a_dash_are_nobodys_full_name(dash):
    assert groups(*[f"[Βότσης{dash}Ζέρβας|P]{PORT}"] * 2, f"[Ζέρβας|P]{PORT}")[-1] == 2


def test_a_greek_towns_name_is_a_foreign_citys_only_beside_its_country():
    assert wikidata("στη [Νεάπολη|L]") == [None]
    assert wikidata("στη [Νεάπολη|L] της [Ιταλίας|L]") == wikidata("στη [Νάπολη|L]") == ["Q2634"]


def test_one_wrong_guess_on_a_sports_page_does_not_draw_the_rest():
    team = " [Δρακόπουλος|P] [Μανιάτης|P] [Ζέρβας|P] [Κοντός|P]" + CLUBS
    minister = [f"[Στάθης Καρνέζης|P]{CHOIR}"] * 20
    found = groups(*minister, f"[Καρνέζης|P]{CHOIR}{team}", *[f"[Καρνέζης|P]{team}"] * 4)
    assert found[20] == 0 and 0 not in found[-4:] and len({*found[-4:]}) == 1


def test_a_partys_own_committee_is_one_body():
    days = [datetime.date(2000, 6, day) for day in range(1, 6)]
    marked = [
        f"το [Εκτελεστικό Γραφείο|O] του [ΠΑΣΟΚ|O] και ο [{name}|P]"
        for name in (
            "Στάθης Καρνέζης",
            "Φώτης Λαγουδάκης",
            "Μηνάς Δελλής",
            "Άρης Βότσης",
            "Λέων Ρήγας",
        )
    ]
    assert groups(*marked, dates=days) == [0] * 5


def test_a_writers_initials_are_not_the_only_body_that_has_them():
    party = [f"[Δημοκρατική Αφύπνιση|O] ([Δ.Α.|O]){PORT}"] * 5
    assert groups(*party, f"[Δ.Α.|O]{PORT}", "[Δ.Α.|O] [Ρένα Δελλή|P]")[-2:] == [0, 6]


def test_two_forms_of_a_first_name_are_one_person_unless_his_surname_and_neighbours_say_no():
    pair = f"[Νίκος Ζαρβάκης|P]{PORT}", f"[Νικόλαος Ζαρβάκης|P]{CHOIR}"
    other = "[Στάθης Ζαρβάκης|P]"
    assert groups(*pair) == [0, 0]
    assert groups(*pair, other) == [0, 1, 2]
    assert groups(pair[0], f"[Νικόλαος Ζαρβάκης|P]{PORT}", other) == [0, 0, 2]
    assert groups(pair[0], f"[Νίκος Ζαρβάκης|P]{CHOIR}", other) == [0, 0, 2]
    assert groups("[Νίκος Ζαρβάκης|P]", "[Νικόλαος Ζαρβάκης|P]", other) == [0, 0, 2]


def test_one_name_shared_with_the_famous_shows_little_if_his_surname_is_anothers_too():
    def company(first, count):
        return "".join(f" [Όμιλος Ζ{number}|O]" for number in range(first, first + count))

    famous = [f"[Στάθης Βαρδάκης|P]{company(day % 20, 1)}" for day in range(80)]
    others = [f"[Μηνάς Βαρδάκης|P]{CHOIR}"] * 30
    chance = f"[Βαρδάκης|P]{company(0, 1)}{company(100, 15)}"
    assert groups(*famous, chance)[-1] == 0
    assert groups(*famous, *others, chance)[-1] not in (0, 80)
    assert groups(*famous, *others, f"[Βαρδάκης|P]{company(0, 6)}{company(100, 10)}")[-1] == 0
