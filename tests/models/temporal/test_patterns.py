import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.common.errors import OnomaError
from onoma.models.languages import Language
from onoma.models.temporal.matcher import Matcher
from onoma.models.temporal.patterns import Patterns
from onoma.models.text.tokenizer import Tokenizer
from tests.models.temporal.marking import labelled, shown

EL = Language("el")
CORPUS = [
    "Έφυγε στις [12.1.67|DATE] με πλοίο.",
    "Ήρθε την [1-11-2005|DATE] με τρένο.",
    "Μίλησε στις [12 Δεκεμβρίου 2005|DATE] ο [Νικολάου|PERSON].",
    "Ψήφισαν στις [25 Μαρτίου 1999|DATE], στις [18:30|TIME].",
    "Άνοιξε τον [Μάιο|DATE] και έκλεισε τον [Ιούλιο|DATE], στις [21:00|TIME].",
    "Το [Πάσχα του 68|DATE] έβρεχε.",
    "Το [1990|DATE] και το [1995|DATE] πήρε 2000 ψήφους.",
]


def induce(corpus=CORPUS, language=EL, plain=False, **options):
    return Patterns.induce(*labelled(corpus, language, plain), language, **options)


def matched(patterns, text, plain=False):
    tokens = Tokenizer(patterns.language, plain=plain)([text])
    return shown(tokens, patterns.match(tokens))


def own(*sources):
    return Patterns(sources, [1] * len(sources), EL)


@pytest.mark.parametrize("plain", [False, True])
def test_words_become_types_and_the_longest_match_wins(plain):
    found = matched(induce(plain=plain), "Στις 17 ΝΟΕΜΒΡΗ 1973 ή τον Γενάρη, 10:15", plain)
    assert found == "Στις [17 ΝΟΕΜΒΡΗ 1973|DATE] ή τον [Γενάρη|DATE], [10:15|TIME]"


def test_digit_lengths_are_merged():
    patterns = induce(["Στις [12/1/67|DATE].", "Στις [1/11/2005|DATE]."])
    assert patterns.sources == ["DATE: #{1,2} <slash> #{1,2} <slash> #{2,4}"]
    assert matched(patterns, "3/4/2012 και 123/4/12") == "[3/4/2012|DATE] και 123/4/12"


def test_the_frequency_threshold():
    text = "Χριστούγεννα του 89"
    assert matched(induce(), text) == text
    assert matched(induce(min_count=1), text) == f"[{text}|DATE]"


def test_confidence_is_precision_and_imprecise_patterns_can_be_dropped():
    patterns = induce(CORPUS * 20)
    [confidence] = patterns.match(Tokenizer(EL)(["1821"])).confidence
    assert confidence == pytest.approx(2 / 3, abs=0.01)
    assert matched(patterns.precise(0.9), "το 1821, τον Μάρτη") == "το 1821, τον [Μάρτη|DATE]"


def test_unlabelled_text_does_not_count_against_a_pattern():
    tokens, gold = labelled(["Το [1990|DATE] και το [1995|DATE]."] * 20 + ["Το 1999."] * 200, EL)
    patterns = Patterns.induce(tokens, gold, EL, known=np.arange(len(tokens)) < tokens.first[20])
    assert patterns.precision[0] > 0.95


def test_patterns_survive_json():
    patterns = induce([*CORPUS, "Το [(1#_) *?|DATE] και το [(2#_) *?|DATE]."])
    again = Patterns.from_json(json.loads(json.dumps(patterns.to_json())), EL)
    assert again.to_json() == patterns.to_json()
    assert matched(again, "ναι (3#_) *?") == "ναι [(3#_) *?|DATE]"


def test_a_language_with_no_pack_and_a_corpus_with_no_dates():
    dutch = induce(["op [3 mei|DATE] en [14 mei|DATE]"], Language("nl"))
    assert matched(dutch, "21 mei, 21 juni") == "[21 mei|DATE], 21 juni"
    none = induce(["Ο [Νικολάου|PERSON] το 1990."])
    assert len(none) == 0
    assert matched(none, "1990") == "1990"
    assert len(induce().match(Tokenizer(EL)([])).start) == 0


def test_users_patterns_are_kept_and_come_first():
    patterns = induce(extra=["// periods", "", "Αναγέννηση | Αναγέννησης", "NONE: Αθήνα #{4}"])
    found = matched(patterns.precise(), "της ΑΝΑΓΕΝΝΗΣΗΣ, Αθήνα 2004, το 2004")
    assert found == "της [ΑΝΑΓΕΝΝΗΣΗΣ|DATE], Αθήνα 2004, το [2004|DATE]"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("#[1-31]<ordinal_ending> <month>", "[1η Μαΐου|DATE], 41η Μαΐου, 1 Μαΐου"),
        ("TIME: # ~: ~#{2}", "[9:30|TIME], 9 : 30, 9:3"),
        ("^<weekday>", "την [Τρίτη|DATE], την τρίτη φορά"),
        ("_<weekday>", "την Τρίτη, την [τρίτη|DATE] φορά"),
        ("<feast> (του #)?", "[Μεγάλη Παρασκευή του 68|DATE], [Πάσχα|DATE] του"),
        ("#{4} after:το|του not-before:ευρώ", "το [1990|DATE], τα 1990, του 1990 ευρώ"),
        ("# before:^*", "[3|DATE] Μαΐου, 3 μήλα, 3"),
        ("28η Οκτωβρίου", "[28η Οκτωβρίου|DATE], 27η Οκτωβρίου"),
    ],
)
def test_the_notation(source, expected):
    assert matched(own(source), re.sub(r"\[|\|[A-Z]+\]", "", expected)) == expected


def test_a_type_of_phrases_alone_leaves_the_other_alternatives():
    matcher = Matcher(["<one> | <two>"], EL, {"one": {"χθες": ""}, "two": {"την άλλη": ""}})
    start, end, _ = matcher.find(Tokenizer(EL)(["χθες ή την άλλη"]))
    assert (start.tolist(), end.tolist()) == ([0, 2], [1, 4])


def test_a_numbers_ending_is_not_the_word_of_the_same_letters():
    assert matched(own("#η Μαΐου"), "η Μαΐου, 3η Μαΐου") == "η Μαΐου, [3η Μαΐου|DATE]"
    assert matched(own("η Μαΐου"), "η Μαΐου, 3η Μαΐου") == "[η Μαΐου|DATE], 3η Μαΐου"


def test_nothing_is_read_across_a_sentence_end():
    for text in ("στις 3\nΜαΐου", "Ήταν 3. Μαΐου"):
        assert matched(own("# .? <month>", "<month> after:*"), text) == text


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("# <moth>", "unknown token type <moth>; this language has .*<month>"),
        ("(# <month>", "not closed"),
        ("# )", "has no"),
        ("? #", "follows nothing"),
        ("#?", "at least one token"),
        ("#{two}", "not a number"),
        ("#[31-1]", "not a number"),
        ("YEAR: #", "unknown label YEAR"),
        ("13/12", "not one token"),
        ("# after:#|το", "mixes kinds"),
        ("(" * 50 + "#" + ")" * 50, "deep"),
        ("# " * 5000, "longer than"),
    ],
)
def test_a_faulty_pattern_is_explained(source, message):
    with pytest.raises(OnomaError, match=message):
        induce(extra=[source])


@given(st.text("#{}[]()|?<>^_~*\\:-,1 α", max_size=12))
def test_any_pattern_compiles_or_is_refused(source):
    try:
        patterns = own(source)
    except OnomaError as error:
        assert "\n" not in str(error)
    else:
        assert len(patterns) == 1


STEPS = st.recursive(
    st.sampled_from("αβγ"),
    lambda inner: (
        st.builds("({} {}?)".format, inner, inner) | st.builds("({} | {})".format, inner, inner)
    ),
    max_leaves=4,
)


@given(st.lists(st.lists(STEPS, min_size=1, max_size=3).map(" ".join), max_size=4), st.text("αβγδ"))
def test_the_kernel_agrees_with_regular_expressions(sources, letters):
    slow, start = [], 0
    while start < len(letters):
        fits = [
            (-end, number)
            for number, source in enumerate(sources)
            for end in range(start + 1, len(letters) + 1)
            if re.fullmatch(source.replace(" ", ""), letters[start:end])
        ]
        if fits:
            slow.append((start, -min(fits)[0], min(fits)[1]))
        start = slow[-1][1] if fits else start + 1
    found = Matcher(sources, EL).find(Tokenizer(EL)([" ".join(letters)]))
    assert list(zip(*found, strict=True)) == slow
