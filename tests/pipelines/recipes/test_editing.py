import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.models.examples import Entity, Example
from onoma.pipelines.recipes import el, es, pt
from onoma.pipelines.recipes.editing import (
    pairs_apart,
    places_as_places,
    substitute,
    swapped,
    without,
)

LABELS = {"P": "PERSON", "O": "ORGANIZATION", "L": "LOCATION", "M": "MISC", "D": "DATE"}


def example(marked):
    """From text with names marked as [L Lisboa]."""
    text, entities = "", []
    for plain, label, name in re.findall(r"([^[]*)(?:\[(\w) (.*?)\])?", marked):
        text += plain + name
        if label:
            entities.append(Entity(len(text) - len(name), len(text), LABELS[label]))
    return Example(text, tuple(entities))


@pytest.mark.parametrize(
    ("split", "printed"),
    [
        ("[O PT] em o governo", "[O PT] no governo"),
        ("Em a sede de o [O Banco de o Brasil].", "Na sede do [O Banco do Brasil]."),
        ("[P LINS DE A SILVA] foi a a [L Lua]", "[P LINS DA SILVA] foi à [L Lua]"),
        ("A as vezes passa por o [L Porto]", "Às vezes passa pelo [L Porto]"),
        ("editor de [O O Globo]", "editor de [O O Globo]"),
        ("editor de [O o Público]", "editor do [O Público]"),
        ("por isso, de um lado, pode ocorrer", "por isso, de um lado, pode ocorrer"),
        ("[P Lula] tornou se líder e quer vê lo", "[P Lula] tornou-se líder e quer vê-lo"),
    ],
)
def test_portuguese_is_spelled_as_printed(split, printed):
    assert pt.contracted(example(split)) == example(printed)


def test_signs_inside_spanish_names_lose_their_spaces():
    mended = es.printed(example("El [O Ministerio de Agricultura , Pesca] y [P Ana]."))
    wanted = example("El [O Ministerio de Agricultura, Pesca] y [P Ana].")
    assert (mended.text, mended.entities, mended.words) == (wanted.text, wanted.entities, ())


@given(st.lists(st.sampled_from(["x", "y", "[P Ana]", "[L Rio x Sul]"])), st.text("ab", min_size=1))
def test_labels_follow_any_substitution(words, new):
    marked = " ".join(words)
    changed = substitute(example(marked), re.compile("x"), lambda _: new)
    assert changed == example(marked.replace("x", new))


def test_a_country_that_acts_is_still_a_place_but_a_club_is_not():
    known = example("En [L España], [L España], [L Valencia] y [L Valencia].")
    before = example("[O España] y la [O ONU] firman.\nEl [O Valencia] gana.")
    after = example("[L España] y la [O ONU] firman.\nEl [O Valencia] gana.")
    assert places_as_places([known, before], ["el"]) == [known, after]


def test_a_listed_country_is_a_place_however_the_corpus_mostly_labels_it():
    before = example("[O Rusia] y el [O Reino Unido] firman con la [O ONU].")
    after = example("[L Rusia] y el [L Reino Unido] firman con la [O ONU].")
    assert places_as_places([before], ["el"], {"Rusia", "Reino Unido"}) == [after]


def test_a_pair_is_split_and_a_double_name_is_not():
    alone = [example("[L Ρωσίας], [L ΗΠΑ], [L Ναγκόρνο]")] * 2
    [found, *_] = pairs_apart([example("[L Ρωσίας-ΗΠΑ] στο [L Ναγκόρνο-Καραμπάχ]"), *alone])
    assert found == example("[L Ρωσίας]-[L ΗΠΑ] στο [L Ναγκόρνο-Καραμπάχ]")


def test_a_range_of_dates_is_no_pair():
    examples = [example("[D 2010-2012]"), *[example("[D 2010], [D 2012]")] * 2]
    assert pairs_apart(examples) == examples


def test_swapping_names_moves_what_is_unknown_and_remembers_the_original():
    original = without(example("[P Ana] met Avon in [L Kent]"), [(8, 12)])
    copy = swapped(original, lambda name: {"PERSON": "Isabella", "LOCATION": "Ely"}[name.type])
    assert copy.entities == example("[P Isabella] met Avon in [L Ely]").entities
    assert [copy.text[start:end] for start, end in copy.known] == ["Isabella met ", " in Ely"]
    assert copy.original == original.text


def test_a_people_is_not_relabelled_as_its_country_nor_the_country_as_it():
    given = example("[L Τουρκία], [M Τούρκοι], [M Τούρκος], [L Τούρκων]")
    found = el._consistent(given, {"τουρκοι", "τουρκοσ", "τουρκων"})
    assert found == example("[L Τουρκία], [M Τούρκοι], [M Τούρκος], [M Τούρκων]")


def test_a_spanish_office_is_no_name():
    given = "[P Presidente], [P Rey Juan], ministro de [O Defensa], [O Estado], [O Defensa]"
    mended = "Presidente, Rey [P Juan], ministro de Defensa, Estado, [O Defensa]"
    assert es.without_offices(example(given)) == example(mended)
