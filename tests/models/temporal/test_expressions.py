"""Sentences through the rules and the calendar, with each mention's value written beside it."""

# ruff: noqa: E501

import random
import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onoma.models import load
from onoma.models.languages import Language
from onoma.models.temporal.anchoring import UNKNOWN, evaluate
from onoma.models.temporal.lexer import lexer
from onoma.models.temporal.occurrences import Anchor
from onoma.models.temporal.reading import read
from onoma.models.temporal.shortcuts import plain_value
from onoma.models.temporal.values import resolve
from onoma.models.temporal.vocabulary import full_vocabulary
from onoma.models.text.tokenizer import fold

THURSDAY = date(2019, 3, 14)
MARK = re.compile(r"\[([^=\]]+)=([^\]]*)\]")


def rows(text):
    return [line.split(" ", 1) for line in text.strip().splitlines()]


def marked(code, text, published=THURSDAY):
    [found] = load(code).tag([text], [published])
    for mention in reversed(found):
        if mention.type in ("DATE", "TIME"):
            text = f"{text[: mention.start]}[{mention.text}={mention.value or ''}]{text[mention.end :]}"
    return text


@pytest.mark.parametrize(
    ("code", "sentence"),
    rows("""
en It ran [from November to February 2016=2015-11/2016-02] and [between 3 and 12 of Sept 2017=2017-09-03/2017-09-12].
en Sales rose in [January=2015-01], [February=2015-02] and [March 2015=2015-03].
en It will run from [October=2019-10] to [March=2020-03].
en It runs [Nov. 3-Dec. 5, 2017=2017-11-03/2017-12-05] and [April 9th through 17th=2019-04-09/2019-04-17].
en Profit fell in [March=2019-03] from [March 2018=2018-03] and rose in [February=2019-02].
en It was issued on [2-Nov-98=1998-11-02], [23/Sep/2020=2020-09-23] and [2020/9/23=2020-09-23].
en They met on [the 5th of last month=2019-02-05] and on [Friday of last week=2019-03-08].
en They will meet on [Monday the 25th=2019-03-25] and on [the first Friday of next month=2019-04-05].
en It fell in [Q4 2016=2016-10/2016-12], [H1 2018=2018-01/2018-06] and [the first nine months of 2016=2016-01/2016-09].
en She was born on [January twenty five nineteen eighty six=1986-01-25] or in [April of 87=1987-04].
en It opened at [1530 GMT=2019-03-11T15:30Z] on [Monday=2019-03-11].
en It will be shut [tomorrow from 11 to 1pm=2019-03-15T11:00/2019-03-15T13:00].
en He came at [a quarter to nine in the evening=T20:45] and stayed [an hour and a half=PT1.5H].
en It will open in [two weeks=2019-03-28]. It was the first time in [two years=P2Y].
en It is set to open on [Monday=2019-03-18], or else [next Friday=2019-03-22].
en On [Friday=2019-03-08], 28-year-old Ann left for [Thanksgiving 2018=2018-11-22].
en He came [Monday two weeks ago=2019-02-25]. She will come on [October 14=2019-10-14] at [8:00am=2019-10-14T08:00], [tomorrow=2019-03-15] too.
en They will talk in [the week of April 10=2019-W15], as in [the last week of 2016=2016-W52].
en It is due [a week from Friday=2019-03-22], [5 days before Christmas=2019-12-20] or [the week after Easter=2019-W17].
en It will shut for [2 weeks starting May 20th=2019-05-20/2019-06-02] and [the rest of this year=2019-03-14/2019-12-31].
en We will meet [from 2pm for 2 hours=T14:00/T16:00], or leave [at 6.45=T06:45]. The euro traded at 1.32.
en It will run [from three thirty to four thirty=T03:30/T04:30] or [Friday at 9 in the evening=2019-03-15T21:00].
en We meet at [8 in the evening=T20:00], which is [17:00=T17:00] GMT+2.
en It will start [at 7 on March 22=2019-03-22T07:00] or [Tuesday next week at 7=2019-03-19T07:00].
en It will run [from Friday to 5 May=2019-03-15/2019-05-05].
es Será a [las 7 del viernes, 22 de marzo=2019-03-22T07:00], no a [inicios de la semana pasada=2019-W10].
es Abrirá [la semana del lunes 18=2019-W12]. Irá a [las 7pm=2019-03-22T19:00] [del viernes 22/3=2019-03-22].
pt Irá [de hoje a 5 de maio=2019-03-14/2019-05-05]. Abre [às 19 horas de sexta, dia 22=2019-03-22T19:00].
en It was filed [Wed Oct 26 15:50:06 2016=2016-10-26T15:50:06], [20161016=2016-10-16] and [Dec31, 1994=1994-12-31].
en It sold well on [Black Friday 2017=2017-11-24] and on [St. Patrick's Day 2018=2018-03-17].
en It will be shut [from next Friday to Oct 1st 2020=2019-03-22/2020-10-01].
en It peaked in [last year=2018]'s [third quarter=2018-07/2018-09] and [the first 2 weeks of 2016=2016-01-04/2016-01-17].
en It took [two-and-a-half years=P2.5Y], and prices rose in [the past year=P1Y].
es Volverá [el 15 a las 8=2019-03-15T08:00], [2 días antes de Navidad=2019-12-23] o quizá [el tercer mes de 2021=2021-03].
es Lo expuso [este miércoles=2019-03-13] durante [hora y media=PT1.5H]. Cerrará desde [el lunes=2019-03-18].
es Abrirá [las dos últimas semanas de mayo=2019-05-18/2019-05-31], de [hoy=2019-03-14] al [viernes=2019-03-15].
pt Abrirá [das 9 às 11 horas=T09:00/T11:00] no [resto da semana=2019-03-14/2019-03-17].
pt Foi resgatado na [última quarta-feira (12)=2019-03-12].
es Irá [del 28 de diciembre al 3 de enero de 2016=2015-12-28/2016-01-03].
es Creció [entre octubre y marzo de 2015=2014-10/2015-03] y [de 1908 a 1928=1908/1928].
es Se votará [el lunes 25=2019-03-25]; se votó [el pasado día 3=2019-03-03] y [el 15 del mes pasado=2019-02-15].
es Fue en [marzo 5 de 2011=2011-03-05], en [enero del 92=1992-01] y [el 1.º de mayo de 2017=2017-05-01].
es Nació [el veintiocho de marzo de mil novecientos noventa y dos=1992-03-28].
es Llegó [ayer al mediodía=2019-03-13T12:00], tras [un cuarto de hora=PT0.25H], y volverá [el próximo fin de semana=2019-03-16/2019-03-17].
es Llegó [ayer=2019-03-13] a [las seis de la mañana=2019-03-13T06:00].
es Son [las diez menos cuarto de la noche=T21:45]. A las 3 víctimas las vio a [las tres=T03:00].
es Subió en [los últimos años=] y en [el cuarto trimestre de 2017=2017-10/2017-12].
es Será en [la primera quincena de julio=2019-07-01/2019-07-15] o [el último día de abril=2019-04-30].
pt Vai [de 3 a 5 de maio de 2015=2015-05-03/2015-05-05], mas só abre [das 9h às 17h=T09:00/T17:00].
pt Falou na [segunda (11)=2019-03-11], na segunda fase, e no [dia 5/3=2019-03-05].
pt O lucro do [3T17=2017-07/2017-09] e de [jan/18=2018-01] caiu no [dia 8=2019-03-08].
pt Abriu [às 8 horas=T08:00], durou [3 horas=PT3H] e fechou às [oito e meia da noite=T20:30].
en It was sold [earlier this month=2019-03-01/2019-03-14] and will shut [later this year=2019-03-14/2019-12-31].
en It will open on [the Friday after Easter=2019-04-26], or [the Monday before Christmas=2019-12-23].
en It opened [a year ago today=2018-03-14] and shut [2 weeks and 2 days ago=2019-02-26].
en He left [at ten to six in the evening=T17:50], for [2 days and 5 hours=P2DT5H].
en It will shut [for 3 days from today=2019-03-14/2019-03-16]. It is scheduled for [3 days from today=2019-03-17].
en It is out in [two weeks=2019-03-28]' time. In [two years=2021], it will be gone.
en It will open on [the last Friday of this month=2019-03-29] or [the 5th next month=2019-04-05].
en It rained in [February=2018-02] and [September=2018-09], as in [the 18th and 19th centuries=1701/1900].
es Subió en [lo que va de año=2019-01-01/2019-03-14] y en [el primer cuatrimestre de 2017=2017-01/2017-04].
es Nació [el 9 del 8 de 1971=1971-08-09]. Llegó a [las 8pm menos cuarto=T19:45]. Lo dijo [el lunes próximo pasado=2019-03-11].
es Abrirá [el lunes después de Navidad=2019-12-30] o [en dos días a partir de hoy=2019-03-16].
pt Caiu no [1º trimestre/2017=2017-01/2017-03] e no [segundo bimestre de 2018=2018-03/2018-04].
pt Saiu [às 15 para as 8=T07:45], voltou ao [meio-dia e quinze=T12:15] e jantou [às 7 e meia à noite=T19:30].
en It burned on [the night of March 5 at 11:30=2019-03-05T23:30], and was shut [Tuesday=2019-03-05] through [Thursday last week=2019-03-07].
es Ardió [la noche del viernes a las 11:30=2019-03-08T23:30].
pt Ardeu na [noite de ontem às 11:30=2019-03-13T23:30].
pt Mora na rua 25 de Março desde [dez de outubro de dois mil e oito=2008-10-10].
"""),
)
def test_expressions_are_read_whole(code, sentence):
    assert marked(code, MARK.sub(r"\1", sentence)) == sentence


@pytest.mark.parametrize(
    ("code", "sentence"),
    rows("""
en It meets every [Monday=] and [Thursday=], and each year on [1 May=].
en It takes 9-[12 months=], four to [eight weeks=] or [5 business days=].
en Flu spreads in [winter=]. It will peak in [the summer=2019-06/2019-08].
en It fell on [Independence Day 2018=] and on [Labor Day weekend=].
en They work [five days=P5D] [a week=P1W]. She won on [Monday=2019-03-11] 6-3. This may change.
en It opened on [the Sunday after=] the vote. [Five minutes=] later it shut.
en Come back in [six months=]. It is the worst in [six years=P6Y].
en It was [May 3 or 4, 2017=].
pt Estreou o filme de [sexta-feira 13=].
el Θα ανοίξει τη [Δευτέρα=] μετά το Πάσχα.
en It meets [every other Tuesday=].
en Much changed after the September 11 attacks.
es Pasó [el año anterior=] a la asamblea. Cierra los [lunes=], como pasa hoy día.
pt [Hoje em dia=] leva [5 dias úteis=].
el Η λαϊκή γίνεται κάθε [Τρίτη=] και [Πέμπτη=].
el Θα γίνει τη μεθεπόμενη [Δευτέρα=].
el Το [πρώτο εξάμηνο=] της θητείας του έπεσε.
el Πήρε μέτρα για την Τρίτη Ηλικία.
el Θα καταδικαστεί σε [δύο χρόνια=P2Y] φυλάκιση.
"""),
)
def test_what_names_no_one_time_has_no_value(code, sentence):
    assert marked(code, MARK.sub(r"\1", sentence)) == sentence


@pytest.mark.parametrize(
    ("sentence", "values"),
    [
        ("Έμεινε από τον Νοέμβριο μέχρι τον Φεβρουάριο του 2011.", ["2010-11", "2011-02"]),
        ("Θα γίνει τη Δευτέρα στις 22 Απριλίου.", ["2019-04-22"]),
        ("Η Βουλή ψήφισε την Τρίτη της περασμένης εβδομάδας.", ["2019-03-05"]),
        ("Τη Μ. Παρασκευή θα κλείσουν, όπως και την Καθαρά Δευτέρα.", ["2019-04-26", "2019-03-11"]),
        ("Το πρώτο εννεάμηνο του 2011 έπεσαν οι πωλήσεις.", ["2011-01/2011-09"]),
        ("Πριν από δύο χρόνια είπε ότι θα τελειώσει σε τρεις μήνες.", ["2017", "2019-06"]),
        ("Άρχισε χθες στις 7 το απόγευμα.", ["2019-03-13T19:00"]),
        ("Ήρθε στις οκτώ και μισή το βράδυ.", ["T20:30"]),
        ("Έγινε στις 12.30 τη νύχτα. Δέχεται 9-12 π.μ.", ["T00:30", "T09:00/T12:00"]),
        ("Είπε ότι την άνοιξη θα αρχίσει.", ["2019-03/2019-05"]),
        ("Ισχύει η συμφωνία της 9ης του Δεκέμβρη 2011.", ["2011-12-09"]),
        ("Θα ανοίξει τη Μεγάλη Εβδομάδα.", ["2019-W17"]),
        ("Το 1974 έφυγε. Δύο χρόνια αργότερα γύρισε.", ["1974", "1976"]),
        ("Έφυγε (πριν από δύο χρόνια) και είπε: «Πριν τρεις μήνες γύρισα».", ["2017", "2018-12"]),
        ("Ψηφίστηκε στις 10.4.85.", ["1985-04-10"]),
        ("Θα γίνει την πρώτη Κυριακή του Μαΐου.", ["2019-05-05"]),
    ],
)
def test_greek_mentions_are_read_with_their_neighbours(sentence, values):
    assert set(values) <= {value for _, value in MARK.findall(marked("el", sentence))}


@pytest.mark.parametrize(
    ("code", "story"),
    rows("""
en On [15 July 1974=1974-07-15] the coup began. It failed on [20 July=1974-07-20], and [the next day=1974-07-21] he fled. On [the 23rd=1974-07-23] he fell.
en The siege began on [20 December 1941=1941-12-20]. The town fell in [February=1942-02].
en He was born on [3 May 1940=1940-05-03]. He died on [12 March=2019-03-12].
en The firm, founded in [1974=1974], announced cuts in [November=2018-11].
en It was shut [yesterday=2019-03-13], as in [July 2016=2016-07]. In [August=2018-08] it was sold.
en The law of [3 May 1974=1974-05-03] stands. It will be reviewed on [10 June=2019-06-10].
en He married in [1950=1950] and left in [May=1950-05] of [that year=1950]. He died [the following year=1951].
en He was arrested, and freed [the next day=].
en In [1962=1962] pay fell. Strikes in [1962=1962] grew, and [1962=1962] saw riots. In [1962=1962] all knew [1962=1962] was like [1957=1957]. The firm gave in on [10 March=1962-03-10].
en In [2008=2008] he left. [Five years=2013] later it closed.
en He left on [Monday=2019-03-11]. [Five years=P5Y] later is too late.
es Se firmó [el 3 de octubre de 2017=2017-10-03]. Lo negó [ayer=2019-03-13]. [El 3 de octubre=2017-10-03] llovió.
es La guerra empezó [el 17 de julio de 1936=1936-07-17]. [El 20 de julio=1936-07-20] cayó el cuartel.
pt O golpe foi em [25 de abril de 1974=1974-04-25]. Em [1 de maio=1974-05-01] houve festa.
"""),
)
def test_the_story_gives_the_year_only_where_it_is_plainly_about_another(code, story):
    assert marked(code, MARK.sub(r"\1", story)) == story


def test_the_story_needs_no_publication_date():
    story = "On [15 July 1974=1974-07-15] it began. It failed on [20 July=1974-07-20]."
    assert marked("en", MARK.sub(r"\1", story), None) == story


def test_a_stated_day_beats_a_weekday_that_does_not_fit():
    assert resolve("el lunes 26 de marzo", "DATE", THURSDAY, Language("es"))[0] == "2019-03-26"
    assert resolve("el lunes 19", "DATE", THURSDAY, Language("es"))[0] == "2019-03-19"


def amount(unit):
    return rf"(?:\d+(?:\.\d+(?={unit}$))?{unit})?"


DURATION = re.compile(
    rf"P(?=.)(?:\d+(?:\.\d+)?W|{''.join(map(amount, 'YMD'))}(?:T(?=.){''.join(map(amount, 'HMS'))})?)"
)
TIME = r"T(?:(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d)?|24:00(?::00)?)Z?"
POINT = re.compile(rf"-?\d{{4}}(?:-W\d\d|-(?:0[1-9]|1[0-2])(?:-\d\d(?:{TIME})?)?)?|{TIME}")
FIGURES = ["0", "1", "3", "12", "24", "31", "68", "490", "2012", "9999", "0040", "1,5", "1.5"]
FIGURES += ["0,00001", "0.00001", "12/5", "9:30", "23:59:59", "5ο", "5th", "9" * 20, "²", "-", "/"]


def is_iso(value):
    ends = value.split("/")
    return bool(DURATION.fullmatch(value)) or (len(ends) <= 2 and all(map(POINT.fullmatch, ends)))


def test_the_check_of_iso_8601_refuses_what_it_should():
    assert not any(map(is_iso, ["P1.5Y2M", "PT1e-05S", "P", "P1W2D", "T25:00", "2012-13", "None"]))
    assert all(map(is_iso, ["P1Y2.5M", "PT1H30M", "-0489", "2012-W10", "T10:00/T12:00"]))


@pytest.mark.parametrize("code", ["el", "es", "pt", "en"])
@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True), st.dates())
def test_every_value_is_iso_8601(code, draw, published):
    language = Language(code)
    types = {name: list(words) for name, words in full_vocabulary(language).items()}
    common = [types[name] for name in ("unit", "clock_unit", "month", "and", "until", "era")]
    groups = [*types.values(), *common * 5, *[FIGURES] * 40]
    for _ in range(150):
        words = [draw.choice(draw.choice(groups)) for _ in range(draw.randint(1, 5))]
        kind = draw.choice(["DATE", "TIME"])
        value, start, end = resolve(" ".join(words), kind, published, language)
        assert value is None or is_iso(value), words
        assert (start is None and end is None) or (value and start <= end), words


@pytest.mark.parametrize("code", ["el", "es", "pt", "en"])
def test_a_shortcut_gives_what_reading_gives(code):
    language, draw = Language(code), random.Random(0)
    words, types = lexer(language), full_vocabulary(language)
    months, units = [*types["month"], *types["short_month"]], [*types["unit"], *types["clock_unit"]]
    days = [
        "0",
        "1",
        "05",
        "29",
        "31",
        "40",
        "1500",
        *(f"3{end}" for end in types["ordinal_ending"]),
    ]
    years = ["1000", "1900", "1974", "2012"]
    forms = [[years], [days, months, years], [months, list(types["article"]), years]]
    forms += [[days, units], [list(types["number"]), units]]
    texts = [" ".join(map(draw.choice, form)) for form in forms * 400]
    texts += [f"{first}{dash}{last}" for first in years for last in years for dash in ("-", " - ")]
    texts += [f"{first}-{last} {unit}" for first in days for last in days for unit in units]
    plain = {text: value for text in fold(texts, language) if (value := plain_value(text, words))}
    assert len(plain) > 500
    for text, value in plain.items():
        reading = read(text, False, words)
        assert (evaluate(reading, Anchor(None, 0, language)) if reading else UNKNOWN) == value, text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1.5 years and 2 months", None),
        ("0.00001 seconds", "PT0.00001S"),
        ("2 weeks 1 day", "P15D"),
    ],
)
def test_durations_that_iso_8601_is_strict_about(text, value):
    assert resolve(text, "DATE", None, Language("en"))[0] == value
