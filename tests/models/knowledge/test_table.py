import numpy as np
import pyarrow as pa
import pytest

from onoma.models.knowledge import KINDS, READINGS, Match, facts, knowledge, sound_keys
from onoma.models.knowledge.sounds import consonants


def items(name, language="el", loosest=Match.INFLECTED):
    return knowledge().lookup([name], language, loosest).item.tolist()


def ids(name, language="el", loosest=Match.INFLECTED):
    return set(knowledge()["wikidata"][items(name, language, loosest)])


@pytest.mark.parametrize(
    ("name", "language", "wikidata"),
    [
        ("Ν.Δ.", "el", 223153),
        ("Ευρωπαϊκής Κεντρικής Τράπεζας", "el", 8901),
        ("Ν. Υόρκης", "el", 60),
        ("Παρίσι", "el", 90),
        ("Κάρολος Παπούλιας", "el", 57303),
        ("the Netherlands", "en", 55),
        ("OTAN", "es", 7184),
        ("Moscovo", "pt", 649),
    ],
)
def test_a_name_finds_its_item(name, language, wikidata):
    assert wikidata in ids(name, language)


@pytest.mark.parametrize("noun", ["άνθρωπος", "beer", "Computer", "Τούρκοι", "", "?"])
def test_common_nouns_and_peoples_are_left_out(noun):
    assert not ids(noun)


def test_a_politician_is_found_by_any_form_of_his_first_name_and_has_his_years():
    [item] = items("Κώστας Σημίτης")
    assert items("Κωνσταντίνου Σημίτη") == items("Costas Simitis", "en") == [item]
    known = knowledge()
    assert (known["born"][item], known["gender"][item]) == (1936, "male")
    assert known["first_year"][item] <= 1996 and known["last_year"][item] >= 2004


def test_nearly_every_politician_can_be_found_in_greek_letters():
    known = knowledge()
    politicians = np.flatnonzero(known["kind"] == "politician")
    labels = known.labels(politicians, "el")
    assert sum("α" <= label[-1] <= "ώ" or label[-1] in "άέήί" for label in labels) > 0.8 * len(
        labels
    )


def test_what_a_model_wrote_is_marked():
    names = knowledge().names().to_pydict()
    sources = dict(zip(names["name"], names["source"], strict=True))
    assert (sources["Κομισιόν"], sources["Κώστας Σημίτης"]) == ("model-written",) * 2
    assert sources["Costas Simitis"] == "wikidata"
    assert knowledge().lookup(["ΓΣΕΕ"], "el").model_written.tolist() == [True]
    assert ids("ΓΣΕΕ") == {0}


def test_the_shipped_index_has_the_keys_of_todays_code():
    known = knowledge()
    names = known.names().to_pydict()
    pairs = list(zip(names["name"], names["item"], strict=True))[::50]
    found = known.lookup([name for name, _ in pairs], "", Match.EXACT)
    missed = set(enumerate(item for _, item in pairs)) - set(
        zip(found.name, found.item, strict=True)
    )
    assert not [pairs[number] for number, _ in missed if len(pairs[number][0]) > 5]


def test_no_two_items_share_an_id_and_each_kind_has_its_type():
    known = knowledge()
    for column in ("wikidata", "geonames_id"):
        given = known[column][known[column] > 0]
        assert len(set(given)) == len(given)
    assert all(
        kind in KINDS[type] for type, kind in set(zip(known["type"], known["kind"], strict=True))
    )


def test_facts_are_null_where_there_is_no_item_and_lead_back_to_it():
    [volos] = [item for item in items("Βόλος") if knowledge()["kind"][item] == "town"]
    table = facts(pa.array([None, volos, *items("ΓΣΕΕ")], pa.int32()))
    assert table.schema.types == [pa.string(), pa.int64(), pa.float64(), pa.float64(), pa.string()]
    nothing, town, union = table.to_pylist()
    assert set(nothing.values()) == {None}
    assert (town["wikidata_id"], town["geonames_id"], town["country"]) == ("Q200036", 251833, "GR")
    assert (town["latitude"], town["longitude"]) == pytest.approx((39.36, 22.94), abs=0.02)
    assert (union["wikidata_id"], union["country"]) == (None, "GR")
    back = knowledge().with_ids(table["wikidata_id"], table["geonames_id"])
    assert back.tolist() == [-1, volos, -1]


@pytest.mark.parametrize(
    ("greek", "latin"),
    [
        ("Ζακ Σιράκ", "Jacques Chirac"),
        ("Σλόμπονταν Μιλόσεβιτς", "Slobodan Milošević"),
        ("Γιάννης Χατζηδάκης", "Yannis Chatzidakis"),
        ("Λεβερκούζεν", "Leverkusen"),
        ("Τσέλσι", "Chelsea"),
        ("Χουάν Κάρλος", "Juan Carlos"),
    ],
)
def test_a_greek_spelling_sounds_like_one_reading_of_the_latin(greek, latin):
    assert sound_keys([greek]) in [sound_keys([latin], reading) for reading in READINGS]


def test_english_vowels_are_met_by_consonants_alone():
    greek, latin, other = sound_keys(["Τόνι Μπλερ", "Tony Blair", "Tony Clark"])
    assert consonants(greek) == consonants(latin) != consonants(other)
    assert sound_keys([]) == []


def test_sound_finds_only_when_asked():
    assert not items("Ζακ Μπρέλλ") and items("Ζακ Μπρέλλ", loosest=Match.SOUND) == items(
        "Jacques Brel"
    )


@pytest.mark.parametrize(
    ("name", "wikidata", "country"),
    [("Budapest", 1781, "HU"), ("Boca Juniors", 170703, "AR"), ("Rangers FC", 19597, "GB")],
)
def test_a_namesake_does_not_take_a_well_known_items_place(name, wikidata, country):
    known = knowledge()
    [item] = [item for item in items(name, "en") if known["wikidata"][item] == wikidata]
    assert known["country"][item] == country


def test_a_label_is_in_the_language_or_else_in_english():
    [athens] = np.flatnonzero(knowledge()["wikidata"] == 1524)
    labels = [knowledge().labels([athens], code)[0] for code in ("el", "es", "en", "fr")]
    assert labels == ["Αθήνα", "Atenas", "Athens", "Athens"]
