"""Spanish, Portuguese and English names that look like another entity's."""

import pytest

from onoma.models.knowledge import knowledge
from onoma.models.names.aliases import Aliases
from tests.models.linking.archive import groups, link, tagged
from tests.models.linking.test_joining import wikidata

PORT = " [Mina Bardales|P] [Club Náutico Almirón|O] [Estanislao Carnés|P]"
CHOIR = " [Rena Delgadillo|P] [Orfeón Zagora|O] [Fotis Lagunas|P]"
CLUBS = " [Real Madrid|O] [Boca Juniors|O] [Juventus|O]"


@pytest.mark.parametrize(
    ("language", "names"),
    [("es", "Al Gore|Albert Gore|Gore"), ("en", "Bill Clinton|William Clinton|Clinton")],
)
def test_two_names_of_one_listed_person_are_no_rivals_for_his_surname(language, names):
    usual, formal, surname = (f"[{name}|P]{PORT}" for name in names.split("|"))
    assert groups(*[usual, formal] * 3, surname, language=language) == [0] * 7


@pytest.mark.parametrize("language", ["es", "pt"])
def test_a_continent_is_not_the_country_that_english_calls_so(language):
    assert wikidata("[América|L] [Washington|L] [Texas|L]", language=language) != ["Q30"]


@pytest.mark.parametrize("language", ["es", "pt"])
@pytest.mark.parametrize("name", ["Rafael", "Leonardo", "David", "Ronaldo"])
def test_a_first_name_or_a_shared_one_is_not_its_most_famous_bearers(language, name):
    assert link(f"[{name}|P]", language=language)[0]["entity_name"] == name


@pytest.mark.parametrize("word", ["Beethoven", "Napoleón"])
def test_a_word_that_one_famous_person_goes_by_is_his(word):
    assert link(f"[{word}|P]", language="es")[0]["reason"] == "knowledge"


@pytest.mark.parametrize("longer", ["Zorelsa Chile", "Zorelsa España", "Zorelsa F1-2000"])
def test_a_firm_is_not_its_subsidiary_or_its_product(longer):
    text = f"[Zorelsa|O] y [{longer}|O]"
    assert groups(text, text, f"[{longer}|O]", language="es") == [0, 0, 2]
    assert len({*tagged(text, language="es")[0]}) == 2


def test_a_listed_name_that_ends_in_a_country_is_no_subsidiary():
    assert len({*tagged("[Air|O] y [Air France|O]", language="es")[0]}) == 1


def test_a_firm_still_goes_by_its_first_word():
    text = "[Zorelsa|O] y [Zorelsa Seguros|O]"
    assert groups(text, "[Zorelsa Seguros|O]", language="es") == [0, 0]


def test_an_acronym_in_brackets_may_be_that_of_the_last_words():
    whole = "la [Oficina de Quejas Vecinales de la Organización Zonal Quesera|O] ([OZQ|O])"
    assert groups(whole, "la [OZQ|O]", language="es") == [0, 1]


def test_letters_spelled_out_once_do_not_take_many_unlike_documents():
    spelled = f"el [Partido Zonal Cristiano|O] ([PZC|O]){PORT} [Lena Rigas|P]"
    chance, unlike = f"el [PZC|O] [Lena Rigas|P]{CHOIR}", f"el [PZC|O]{CHOIR}"
    assert 0 not in groups(spelled, chance, *[unlike] * 12, language="es")[1:]
    assert groups(spelled, *[f"el [PZC|O]{PORT}"] * 12, language="es") == [0] * 13


@pytest.mark.parametrize(
    ("language", "name"),
    [
        ("es", "Comité Ejecutivo"),
        ("es", "Ayuntamiento"),
        ("pt", "Câmara Municipal"),
        ("pt", "Junta de Freguesia"),
        ("en", "City Council"),
    ],
)
def test_a_body_that_every_party_or_town_has_is_told_by_its_neighbours(language, name):
    texts = *[f"[{name}|O]{PORT}"] * 3, *[f"[{name}|O]{CHOIR}"] * 3
    assert groups(*texts, language=language) == [0, 0, 0, 3, 3, 3]


@pytest.mark.parametrize(
    ("language", "text", "name"),
    [
        ("es", "el [Ejecutivo|O] francés", "Ejecutivo (FR)"),
        ("es", "la [Armada|O] rusa", "Armada (RU)"),
        ("pt", "as [Forças Armadas|O] angolanas", "Forças Armadas (AO)"),
        ("en", "the Italian [Coast Guard|O]", "Coast Guard (IT)"),
    ],
)
def test_every_country_has_a_cabinet_and_a_navy(language, text, name):
    assert link(text, language=language)[0]["entity_name"] == name


@pytest.mark.parametrize(
    ("language", "text", "kind"),
    [
        ("pt", "em [São Paulo|L]", "town"),
        ("pt", "o governador de [São Paulo|L]", "province"),
        ("pt", "uma cidade do [México|L]", "country"),
        ("es", "el estado de [Nueva York|L]", "province"),
        ("es", "el alcalde de [Nueva York|L] visita [Manhattan|L]", "town"),
        ("es", "la calle [Zaragoza|L]", None),
        ("es", "una calle de [Zaragoza|L]", "town"),
        ("en", "the governor of [New York|L]", "province"),
    ],
)
def test_a_cue_chooses_the_item(language, text, kind):
    item = link(text, language=language)[0]["item"]
    assert (item and knowledge()["kind"][item]) == kind


@pytest.mark.parametrize(
    ("language", "text", "kind"),
    [
        ("es", "vive en [Nueva York|L], en [Brooklyn|L]", "town"),
        ("pt", "em [São Paulo|L], no [Itaim Bibi|L]", "town"),
        ("en", "[Washington|L], [D.C.|L] and [Seattle|L]", "town"),
        ("es", "en [Buenos Aires|L], en [Quilmes|L]", "province"),
        ("en", "[New York|L] and its capital, [Albany|L]", "province"),
        ("es", "en [Panamá|L] y [San Miguelito|L]", "country"),
    ],
)
def test_a_suburb_speaks_for_its_city_and_not_for_the_state(language, text, kind):
    assert knowledge()["kind"][link(text, language=language)[0]["item"]] == kind


@pytest.mark.parametrize(("language", "name"), [("es", "Casa Blanca"), ("pt", "Casa Branca")])
def test_the_white_house_is_no_small_town(language, name):
    assert wikidata(f"[{name}|L] [Washington|L]", language=language) == ["Q35525"]


def test_a_spanish_town_with_an_article_is_its_club_among_others():
    town, club = "en [Sevilla|L]", f"el entrenador del [Sevilla|L]{CLUBS}"
    assert groups(town, "el [Sevilla|O] gana", club, language="es") == [0, 1, 1]
    derby = "el [Sevilla|L] visita al [Málaga|L]"
    assert groups(town, derby, language="es") == [0, 1]
    assert len({ids[0] for ids in tagged(town, derby, language="es")}) == 2


@pytest.mark.parametrize("name", ["París", "Sevilla", "Cusco"])
def test_an_article_makes_no_club_where_nothing_is_on_sport(name):
    texts = f"en [{name}|L]", f"el [{name}|L] de antaño", f"el [{name}|O]{CLUBS}"
    assert groups(*texts, language="es") == [0, 0, 2]


@pytest.mark.parametrize("name", ["Bronx", "Perú", "Reino Unido", "Mediterráneo"])
def test_other_places_take_an_article_too(name):
    texts = f"en [{name}|L]", f"el [{name}|L]{CLUBS}", *[f"[{name}|O]{CLUBS}"] * 3
    assert groups(*texts, language="es")[:2] == [0, 0]


def test_a_place_is_the_same_whatever_else_its_batch_names():
    text = "[Distrito Federal|L] e [Xochimilco|L]"
    assert tagged(text, language="pt")[0] == tagged(text, "o [México|L]", language="pt")[0]


def test_the_users_aliases_may_part_the_names_of_one_listed_person():
    aliases = Aliases.parse("name,id\nAl Gore,son\nAlbert Gore,father\n")
    texts = *[f"[Al Gore|P]{PORT}", f"[Albert Gore|P]{CHOIR}"] * 3, f"[Gore|P]{PORT}"
    assert link(*texts, language="es", aliases=aliases)[-1]["entity_id"] == "son"


def test_an_acronym_may_leave_out_its_country():
    whole = "the [Southern Zennor Small Quarry Administration|O] ([SQA|O])"
    assert groups(whole, "the [SQA|O]", language="en") == [0, 0]


@pytest.mark.parametrize(
    ("language", "text", "vouched"),
    [
        ("pt", "no [Canindé|L], no [Brasil|L]", False),
        ("pt", "em [Canindé|L], no [Ceará|L]", True),
        ("pt", "em [Cascais|L]", True),
        ("es", "el barrio del [Carmel|L]", False),
        ("es", "en [Carmel|L], [Indiana|L]", True),
    ],
)
def test_a_small_town_overseas_needs_a_place_of_its_state(language, text, vouched):
    assert (link(text, language=language)[0]["item"] is not None) == vouched
