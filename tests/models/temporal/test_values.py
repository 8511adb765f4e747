from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.models.languages import Language
from onoma.models.spans import Spans
from onoma.models.temporal import known
from onoma.models.temporal.values import resolve, resolve_spans
from onoma.models.temporal.vocabulary import vocabulary

EL = Language("el")
WEDNESDAY = date(2012, 3, 14)


def table(text):
    return [[cell.strip() for cell in line.split("=")] for line in text.strip().splitlines()]


ABSOLUTE = table("""
el = 3 Μαΐου 2015 = 2015-05-03
el = 3 ΜΑΪΟΥ 2015 = 2015-05-03
el = 3 MAIOY 2015 = 2015-05-03
el = Κυριακή, 3 Μαίου του 2015 = 2015-05-03
el = 28ης Ὀκτωβρίου 1940 = 1940-10-28
el = 8 Γενάρη 2012 = 2012-01-08
el = 1η του Μάη 1936 = 1936-05-01
el = πρώτη Μαΐου 2015 = 2015-05-01
el = εικοστή πέμπτη Μαρτίου 1821 = 1821-03-25
el = 5 Ιουλ. 2016 = 2016-07-05
el = 03/04/2012 = 2012-04-03
el = 9.9.1999 = 1999-09-09
el = 13/12/98 = 1998-12-13
el = 2012-04-03 = 2012-04-03
el = 17 Νοέμβρη '73 = 1973-11-17
el = Φεβρουάριο του 2008 = 2008-02
el = τέλη Ιουλίου 2008 = 2008-07
el = 11/2008 = 2008-11
el = Μάη του 68 = 1968-05
el = Μάη του ’68 = 1968-05
el = 1974 = 1974
el = 330 μ.Χ. = 0330
el = 1940-44 = 1940/1944
el = 1999-00 = 1999/2000
el = 2011/2012 = 2011/2012
el = 10-12 Ιουνίου 2012 = 2012-06-10/2012-06-12
el = 10 και 11 Ιουνίου 2012 = 2012-06-10/2012-06-11
el = 10-12/6/2012 = 2012-06-10/2012-06-12
el = 28 Δεκεμβρίου έως τις 3 Ιανουαρίου 2012 = 2011-12-28/2012-01-03
el = 3 Μαΐου 2015 έως 10 Ιουνίου = 2015-05-03/2015-06-10
el = περίοδο Ιανουαρίου-Μαρτίου 2012 = 2012-01/2012-03
el = καλοκαίρι του 2004 = 2004-06/2004-08
el = χειμώνα 1941-42 = 1941-12/1942-02
el = β' τρίμηνο του 2010 = 2010-04/2010-06
el = τελευταίο τρίμηνο του 2010 = 2010-10/2010-12
el = τρίτη εβδομάδα του Μαΐου 2010 = 2010-W20
el = δεκαετία του 1980 = 1980/1989
el = αρχές της δεκαετίας του '60 = 1960/1969
el = δεκαετία του εξήντα = 1960/1969
el = 19ου αιώνα = 1801/1900
el = εικοστού πρώτου αιώνα = 2001/2100
el = 5ο αιώνα π.Χ. = -0499/-0400
el = 490 π.Χ. = -0489
el = 431-404 π.Χ. = -0430/-0403
el = Πάσχα του 1968 = 1968-04-21
el = Μεγάλη Παρασκευή του 2012 = 2012-04-13
el = Καθαρά Δευτέρα 2016 = 2016-03-14
el = Χριστούγεννα του '89 = 1989-12-25
el = δύο χρόνια = P2Y
el = τριάντα δύο ετών = P32Y
el = 2,5 μήνες = P2.5M
el = 10.000 χρόνια = P10000Y
el = 2 εκατ. χρόνια = P2000000Y
el = 12 έτη και 6 μήνες = P12Y6M
el = πενταετία = P5Y
el = 48ωρη = PT48H
el = δύο δεκαετίες = P20Y
es = el 4 de octubre de 2005 = 2005-10-04
es = 1º de mayo de 2005 = 2005-05-01
es = treinta y uno de mayo de 2005 = 2005-05-31
es = del 3 al 5 de mayo de 2005 = 2005-05-03/2005-05-05
es = entre el 2009 y el 2011 = 2009/2011
es = los años 80 = 1980/1989
es = el siglo XIX = 1801/1900
es = Viernes Santo de 2012 = 2012-04-06
es = los últimos nueve días = P9D
pt = terça-feira, 3 de Março de 2015 = 2015-03-03
pt = década de 70 = 1970/1979
pt = verão de 1998 = 1998
en = October 04, 2005 = 2005-10-04
en = 4th of July 1976 = 1976-07-04
en = May 3-5, 2015 = 2015-05-03/2015-05-05
en = 7/8/07 = 2007-07-08
en = the 1980s = 1980/1989
en = mid-2011 = 2011
en = the first quarter of 2009 = 2009-01/2009-03
en = twenty-five years = P25Y
en = one second = PT1S
""")
RELATIVE = table("""
el = χθες = 2012-03-13
el = ΠΡΟΧΤΕΣ = 2012-03-12
el = αυριανή = 2012-03-15
el = χθες το βράδυ = 2012-03-13
el = σήμερα Τετάρτη = 2012-03-14
el = την περασμένη Τρίτη = 2012-03-13
el = περασμένη Τετάρτη = 2012-03-07
el = ερχόμενη Δευτέρα = 2012-03-19
el = Τρίτη της επόμενης εβδομάδας = 2012-03-20
el = 25 Μαρτίου = 2012-03-25
el = 28 Δεκεμβρίου = 2011-12-28
el = Δευτέρα 14 Νοεμβρίου = 2011-11-14
el = 20/3 = 2012-03-20
el = 15 του μήνα = 2012-03-15
el = τέλος του μήνα = 2012-03
el = περασμένο Μάιο = 2011-05
el = Μάιο του περασμένου έτους = 2011-05
el = πέρυσι το καλοκαίρι = 2011-06/2011-08
el = φέτος = 2012
el = περασμένη εβδομάδα = 2012-W10
el = προηγούμενο τρίμηνο = 2011-10/2011-12
el = πριν από δύο χρόνια = 2010
el = Πάσχα = 2012-04-15
el = δεκαετία του '20 = 1920/1929
es = el año que viene = 2013
es = el pasado lunes = 2012-03-12
es = mañana por la mañana = 2012-03-15
es = esta mañana = 2012-03-14
es = hace dos meses = 2012-01
pt = semana passada = 2012-W10
pt = ontem à noite = 2012-03-13
en = last September = 2011-09
en = the third quarter of last year = 2011-07/2011-09
en = two days ago = 2012-03-12
""")
TIMES = table("""
el = 18.30 = T18:30
el = 9.30μ.μ = T21:30
el = 9 μ.μ. = T21:00
el = 12 π.μ. = T00:00
el = τρεις η ώρα το πρωί = T03:00
el = 2 το μεσημέρι = T14:00
el = 2 τη νύχτα = T02:00
el = 10.00-12.00 = T10:00/T12:00
el = 5 με 7 το απόγευμα = T17:00/T19:00
el = 9 χθες βράδυ = 2012-03-13T21:00
el = μισή ώρα = PT0.5H
el = Τρίτη 13 Μαρτίου 2012, ώρα 10:30 = 2012-03-13T10:30
el = 20 λεπτά = PT20M
es = las 16:08 UTC = T16:08Z
es = las nueve de la noche = T21:00
pt = 14h30 = T14:30
pt = 14h = T14:00
en = 6:40 p.m. = T18:40
en = five o'clock = T05:00
""")


@pytest.mark.parametrize(("code", "text", "value"), ABSOLUTE)
def test_absolute_dates_need_no_publication_date(code, text, value):
    assert resolve(text, "DATE", None, Language(code))[0] == value
    assert resolve(text, "DATE", WEDNESDAY, Language(code))[0] == value


@pytest.mark.parametrize(("code", "text", "value"), RELATIVE)
def test_relative_dates_need_one(code, text, value):
    assert resolve(text, "DATE", WEDNESDAY, Language(code))[0] == value
    assert resolve(text, "DATE", None, Language(code)) == (None, None, None)


@pytest.mark.parametrize(("code", "text", "value"), TIMES)
def test_times(code, text, value):
    assert resolve(text, "TIME", WEDNESDAY, Language(code))[0] == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        "31 Φεβρουαρίου 2012",
        "Τρίτη",
        "Τρίτη 14 Νοεμβρίου",
        "10 και 17 Ιουνίου 2012",
        "20-10 Ιουνίου 2012",
        "2012-1990",
        "10-15 ετών",
        "999",
        "90’",
        "25:70",
        "Μεσαίωνα",
        "επόμενη μέρα",
        "τελευταία χρόνια",
        "πέμπτο τρίμηνο του 2010",
        "1 " * 5000,
    ],
)
def test_what_is_unsure_has_no_value(text):
    assert resolve(text, "DATE", WEDNESDAY, EL) == (None, None, None)


def test_the_days_are_inclusive():
    assert resolve("Φεβρουάριο του 2008", "DATE", None, EL)[1:] == (
        date(2008, 2, 1),
        date(2008, 2, 29),
    )
    assert resolve("δεκαετία του 1980", "DATE", None, EL)[1:] == (
        date(1980, 1, 1),
        date(1989, 12, 31),
    )
    assert resolve("χθες", "DATE", date(2004, 3, 1), EL)[1:] == (date(2004, 2, 29),) * 2
    assert resolve("δύο χρόνια", "DATE", WEDNESDAY, EL)[1:] == (None, None)


def test_a_short_year_is_placed_by_the_publication_date():
    assert resolve("13/12/28", "DATE", date(1930, 1, 1), EL)[0] == "1928-12-13"
    assert resolve("13/12/28", "DATE", date(2026, 1, 1), EL)[0] == "2028-12-13"


def marked(sentences, types=("DATE",)):
    """The texts, and a span for what each has in square brackets."""
    texts = [sentence.replace("[", "").replace("]", "") for sentence in sentences]
    start = np.array([sentence.index("[") for sentence in sentences])
    end = np.array([sentence.index("]") - 1 for sentence in sentences])
    zeros = np.zeros(len(texts), np.int16)
    return texts, Spans(types, np.arange(len(texts)), start, end, zeros, zeros, zeros)


@pytest.mark.parametrize(
    ("code", "sentence", "value"),
    table("""
el = Ο υπουργός μίλησε τη [Δευτέρα]. = 2012-03-12
el = Ο υπουργός είπε ότι θα μιλήσει τη [Δευτέρα]. = 2012-03-19
el = Τη [Δευτέρα] θα μιλήσει ο κ. Νικολάου. = 2012-03-19
el = Ο υπουργός είπε ότι φεύγει τη [Δευτέρα]. =
el = Όλα τελείωσαν. Συνεδριάζει τη [Δευτέρα] η επιτροπή. =
el = Θα μείνει κλειστό, όπως και χθες [Τρίτη]. = 2012-03-13
el = Έγινε τη [Δευτέρα], 28 Οκτωβρίου 1940. =
el = Οι εκλογές θα γίνουν τον [Οκτώβριο]. = 2012-10
el = Οι εκλογές έγιναν στις [20 Ιουνίου]. = 2011-06-20
el = Ανακοίνωσε εκλογές στις [20 Απριλίου]. = 2012-04-20
el = Ισχύει από τον περασμένο [Απρίλιο]. = 2011-04
el = Γεννήθηκε το 1950, και τον [Μάιο] του ίδιου έτους έφυγαν. =
en = Shares fell on [Friday]. = 2012-03-09
en = She said the court will rule on [Friday]. = 2012-03-16
es = La empresa lo anunció [el viernes]. = 2012-03-09
pt = O ministro falará na [sexta-feira]. = 2012-03-16
el = Από πέρυσι τον [Φεβρουάριο] οι τιμές ανεβαίνουν. = 2011-02
el = Θα γίνει του χρόνου τον [Απρίλη]. = 2013-04
el = Το περσινό [Πάσχα] έβρεχε. = 2011-04-24
el = Το [πρώτο τρίμηνο] του 2009 έπεσαν οι πωλήσεις. = 2009-01/2009-03
el = Η πείνα θέρισε τον [χειμώνα] του 1941-42. =
el = Θα φανεί τα [επόμενα χρόνια]. =
el = Θα φανεί την [επόμενη χρονιά]. = 2013
el = Έγινε τα [περασμένα Χριστούγεννα]. = 2011-12-25
el = Θα κρατήσει [6-12 μηνών]. =
el = Έμειναν απλήρωτοι [τρεις περίπου μήνες]. = P3M
el = Θα γίνει [20-22 του μήνα]. = 2012-03-20/2012-03-22
el = Χτίστηκε τον [4ο π.Χ. αιώνα]. = -0399/-0300
en = It will open in the [coming weeks]. =
es = Se sabrá en [las próximas semanas]. =
es = Llamó ese [13 de enero]. =
pt = Morreu no [sábado (3)]. = 2012-03-03
"""),
)
def test_the_sentence_says_which_one_is_meant(code, sentence, value):
    [found] = resolve_spans(*marked([sentence]), Language(code), [WEDNESDAY])
    assert found[0] == (value or None)


def test_each_document_has_its_own_date_and_names_have_no_value():
    days = [WEDNESDAY, None, date(2000, 1, 1)]
    found = resolve_spans(*marked(["[χθες]"] * 3), EL, days)
    assert [value for value, _, _ in found] == ["2012-03-13", None, "1999-12-31"]
    assert resolve_spans(*marked(["[2004]"], ("MISC",)), EL) == [(None, None, None)]


def test_a_language_with_no_pack_still_reads_digits():
    assert resolve("3/4/2012", "DATE", None, Language("nl"))[0] == "2012-04-03"
    assert resolve("3 april 2012", "DATE", None, Language("nl"))[0] is None


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(known, "CACHE_SIZE", 10)
    years = [str(year) for year in range(1700, 1800)]
    found = resolve_spans(*marked([f"[{year}]" for year in years]), EL)
    assert [value for value, _, _ in found] == years
    assert len(known.memory(EL).known) <= 10


@given(st.dates(date(1800, 1, 1), date(2100, 1, 1)), st.data())
def test_every_spelling_of_a_month_gives_the_day(day, data):
    types = vocabulary(EL)
    names = [w for w, n in (types["month"] | types["short_month"]).items() if int(n) == day.month]
    text = f"{day.day} {data.draw(st.sampled_from(names))} {day.year}"
    for form in (text, text.upper()):
        assert resolve(form, "DATE", None, EL) == (day.isoformat(), day, day)
    assert resolve("αύριο", "DATE", day, EL)[1] == day + timedelta(1)


@pytest.mark.parametrize("code", ["el", "es", "pt", "en"])
def test_any_row_of_date_words_gives_an_ordered_value_or_none(code):
    language, random = Language(code), np.random.default_rng(0)
    digits = ["0", "3", "31", "68", "2012", "9999", "1,5", "12/5", "9:30", "5ο", "9" * 40, "²", "٣"]
    groups = [list(words) for words in vocabulary(language).values()] + [digits] * 8
    for _ in range(3000):
        chosen = [groups[at] for at in random.integers(len(groups), size=random.integers(1, 6))]
        text = " ".join(group[random.integers(len(group))] for group in chosen)
        published = [WEDNESDAY, date.min, date.max][random.integers(3)]
        value, start, end = resolve(text, ["DATE", "TIME"][random.integers(2)], published, language)
        assert (start is None and end is None) or (value and start <= end), text
