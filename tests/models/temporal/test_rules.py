from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.models import load
from onoma.models.languages import Language
from onoma.models.temporal.rules import add_rule_dates
from onoma.models.temporal.values import resolve_spans
from onoma.models.temporal.vocabulary import vocabulary
from tests.models.temporal.marking import MARK, labelled, shown

EL = Language("el")


def ruled(marked, language=EL, learned=True):
    tokens, spans = labelled([marked], language)
    return shown(tokens, add_rule_dates(tokens, spans, language, learned))


@pytest.mark.parametrize(
    ("engine", "expected"),
    [
        ("Φεύγει αύριο.", "Φεύγει [αύριο|DATE]."),
        ("Το [Πάσχα|MISC] του [1968|DATE] έβρεχε.", "Το [Πάσχα του 1968|DATE] έβρεχε."),
        ("ΦΕΥΓΕΙ [ΑΥΡΙΟ|MISC]", "ΦΕΥΓΕΙ [ΑΥΡΙΟ|DATE]"),
        ("στις [3 Μαΐου|DATE] 2015", "στις [3 Μαΐου 2015|DATE]"),
        ("τη [Δευτέρα 4 Μαΐου|DATE] 2015", "τη [Δευτέρα 4 Μαΐου 2015|DATE]"),
        ("στις 8 [Γενάρη|PERSON] 2012", "στις [8 Γενάρη 2012|DATE]"),
        ("[ΑΘΗΝΑ 3|LOCATION] ΜΑΪΟΥ 2015", "[ΑΘΗΝΑ|LOCATION] [3 ΜΑΪΟΥ 2015|DATE]"),
        ("[ΕΚΛΟΓΕΣ ΣΤΙΣ 3 ΜΑΪΟΥ 2015|MISC]", "ΕΚΛΟΓΕΣ ΣΤΙΣ [3 ΜΑΪΟΥ 2015|DATE]"),
        ("στις [03/04/2012|TIME]", "στις [03/04/2012|DATE]"),
        ("την περασμένη Τρίτη", "την περασμένη [Τρίτη|DATE]"),
        ("Απολύθηκαν [2000|DATE] ναυτικοί.", "Απολύθηκαν 2000 ναυτικοί."),
        ("ΑΠΟΛΥΟΝΤΑΙ [2000|DATE] ΥΠΑΛΛΗΛΟΙ", "ΑΠΟΛΥΟΝΤΑΙ 2000 ΥΠΑΛΛΗΛΟΙ"),
        ("στην οδό [28ης Οκτωβρίου|DATE]", "στην οδό 28ης Οκτωβρίου"),
        ("στις [4.00|TIME] το απόγευμα", "στις [4.00 το απόγευμα|TIME]"),
        ("στην Αγία [Παρασκευή|DATE]", "στην Αγία Παρασκευή"),
    ],
)
def test_rules_mend_what_the_engine_found(engine, expected):
    assert ruled(engine) == expected


@pytest.mark.parametrize(
    "engine",
    [
        "η [Κύπρος Σήμερα|MISC] γράφει",
        "η εφημερίδα [Σήμερα|ORGANIZATION] γράφει",
        "η εκπομπή «Αύριο»",
        "το χθες και το αύριο",
        "στην [Αγία Παρασκευή|LOCATION]",
        "η [πλατεία 25ης Μαρτίου 1821|LOCATION]",
        "το [Πάσχα|MISC] έβρεχε",
        "ήρθε [χθες βράδυ|TIME]",
        "Το [2000|DATE] εργαζόμενοι απήργησαν.",
        "πριν από [2000 χρόνια|DATE]",
    ],
)
def test_rules_leave_these_alone(engine):
    assert ruled(engine) == engine


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("el", "Την [Τρίτη 3 Μαΐου|DATE], στις [9 μ.μ.|TIME], για τρίτη φορά από το [1990|DATE]."),
        ("el", "Το [β' τρίμηνο|DATE], στις [5/3|DATE], το σημερινό κόμμα πήρε τα 2/3 των εδρών."),
        (
            "el",
            "Η [χθεσινή|DATE] [48ωρη|DATE] απεργία θυμίζει το [1946-1949|DATE] και το ['74|DATE].",
        ),
        ("en", "On [Jan. 5, 2016|DATE] at [6:40 p.m.|TIME] he said 2000 people may march."),
        ("en", "Theresa May resigned in [May|DATE], [three years|DATE] after [2016|DATE]."),
        ("es", "[El lunes|DATE] por fin, en Santo Domingo, 2000 personas vieron a Julio."),
        ("es", "Llegará [mañana|DATE] a [las 18:30|TIME], no en la mañana."),
        ("es", "Fue [el 1° de marzo|DATE]."),
        ("pt", "Morreu no [sábado (23)|DATE], em casa."),
        ("pt", "Na [sexta-feira|DATE], às [14h30|TIME], no Rio de Janeiro, como em [1998|DATE]."),
    ],
)
def test_rules_alone_find_dates_for_an_engine_that_learned_none(code, expected):
    assert ruled(MARK.sub(r"\1", expected), Language(code), learned=False) == expected


def test_types_are_added_only_where_there_are_rules():
    for code, types in (("es", ("PERSON", "DATE", "TIME")), ("nl", ("PERSON",))):
        tokens, spans = labelled(["[Ana|PERSON] 3/4/2012"], Language(code))
        assert add_rule_dates(tokens, spans, Language(code), False).types == types


WORDS = ["χθες", "3", "Μαΐου", "2015", "του", "Πάσχα", "3 Μαΐου 2015", "άτομα"]
LABELS = ["", "DATE", "TIME", "MISC", "PERSON", "LOCATION"]


@given(st.lists(st.tuples(st.lists(st.sampled_from(WORDS), min_size=1), st.sampled_from(LABELS))))
def test_spans_stay_in_order_and_apart(pieces):
    marked = (
        f"[{' '.join(words)}|{label}]" if label else " ".join(words) for words, label in pieces
    )
    tokens, spans = labelled([" ".join(marked)], EL)
    found = add_rule_dates(tokens, spans, EL, True)
    assert (found.start < found.end).all() and (found.end[:-1] <= found.start[1:]).all()
    assert (found.start.dtype, found.type.dtype) == (np.int32, np.int16)


def test_the_shipped_model_misses_no_full_date():
    types = vocabulary(EL)
    months = {f"{name}.": number for name, number in types["short_month"].items()}
    months |= {name: number for name, number in types["month"].items() if name[-1] in "υη"}
    texts = [f"Η προθεσμία έληξε στις 23 {name} 1998 χωρίς παράταση." for name in months]
    texts += [text.upper() for text in texts]
    found = resolve_spans(texts, load("el").find(texts), EL)
    days = [start for _, start, _ in found if start]
    assert days == [date(1998, int(number), 23) for number in months.values()] * 2
