import textwrap
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.models import load, markup
from onoma.models.languages import Language
from onoma.models.text.tokenizer import Tokenizer
from onoma.models.text.wrapping import unwrap

EL, EN = Language("el"), Language("en")
STORIES = {
    "el": [
        "Νέα σύμβαση για το λιμάνι",
        "Η αντιδήμαρχος Ελένη Παπαδάκη ταξίδεψε την περασμένη Τρίτη στην Αλεξανδρούπολη, όπου"
        " συνάντησε τον κ. Γιώργο Νικολαΐδη και στελέχη της Εθνικής Τράπεζας.",
        "Η σύμβαση, που είχε εγκριθεί στις 14 Μαρτίου 2017 από την Ευρωπαϊκή Επιτροπή, αφορά και"
        " τα κράτη-μέλη, είπε η κ. Παπαδάκη στη Θεσσαλονίκη.",
    ],
    "en": [
        "Harbour deal signed",
        "Marjorie Tindall, who chairs the board of a Dublin-based firm, flew to New York on"
        " 14 March 2017 to meet Mr. Oswin Prentiss of the World Bank.",
        "The talks, which the European Commission had asked for, will go on in Buenos Aires next"
        " week, Ms. Tindall told reporters in London.",
    ],
}


def meanings(code, text):
    [found] = load(code).tag([text], [date(2019, 3, 14)])
    assert all(text[mention.start : mention.end] == mention.text for mention in found)
    return [(m.type, m.name, m.value, m.sentence) for m in found]


@pytest.mark.parametrize("code", STORIES)
@pytest.mark.parametrize(
    ("line_end", "gap"), [("\n", "\n"), ("\r\n", "\r\n\r\n"), (" \n  ", "\n\n  ")]
)
def test_every_width_gives_the_unwrapped_mentions(code, line_end, gap):
    expected = meanings(code, "\n".join(STORIES[code]))
    for width in range(44, 84, 3):
        text = gap.join(line_end.join(textwrap.wrap(part, width)) for part in STORIES[code])
        assert meanings(code, text) == expected, width


@pytest.mark.parametrize(
    ("code", "printed", "meant"),
    [
        ("el", "Θεσσα-\nλονίκη", "Θεσσαλονίκη"),
        ("el", "Θεσσα\xad\r\nλονίκη", "Θεσσαλονίκη"),
        ("el", "ΘΕΣΣΑ-\nΛΟΝΙΚΗ", "ΘΕΣΣΑΛΟΝΙΚΗ"),
        ("el", "κράτη-\nμέλη", "κράτη-μέλη"),
        ("el", "Ζαν-\nΚλοντ", "Ζαν-Κλοντ"),
        ("en", "Birming-\nham", "Birmingham"),
        ("en", "Dublin-\nbased", "Dublin-based"),
        ("en", "US-\nChina", "US-China"),
        ("en", "1939-\n45", "1939-45"),
        ("en", "Paris -\nand", "Paris - and"),
        ("en", "Hay-\non and Hay-on", "Hay-on and Hay-on"),
        ("pt", "sexta-\nfeira", "sexta-feira"),
    ],
)
def test_a_hyphen_at_a_lines_end(code, printed, meant):
    lead = "aa bb cc dd ee ff gg hh ii jj kk ll mm nn"
    [text] = unwrap([f"{lead} oo pp\n{lead} {printed} zz."], Language(code)).texts
    assert text == f"{lead} oo pp {lead} {meant} zz."


def test_text_in_capitals_is_unwrapped_too():
    text = "Η ΑΝΤΙΔΗΜΑΡΧΟΣ ΤΑΞΙΔΕΨΕ ΤΗΝ ΠΕΡΑΣΜΕΝΗ ΕΒΔΟΜΑΔΑ ΣΤΗ ΘΕΣΣΑ-\nΛΟΝΙΚΗ ΓΙΑ ΤΗ ΣΥΜΒΑΣΗ."
    assert unwrap([text], EL).texts == [text.replace("-\n", "")]


def test_a_divided_word_is_one_mention_and_one_row():
    text = "Η αντιδήμαρχος ταξίδεψε με το τρένο στη Θεσσα-\nλονίκη για να υπογράψει."
    model = load("el")
    [[mention]] = found = model.tag([text])
    assert (mention.text, mention.name) == ("Θεσσα-\nλονίκη", "Θεσσαλονίκη")
    [columns] = markup.conll(model.tokenize([text]).tokens, found)
    assert "\nΘεσσαλονίκη\tB-LOCATION\n" in columns


@pytest.mark.parametrize(
    "lines",
    [
        *STORIES.values(),
        ["Ρόζενμποργκ - Λεβερκούζεν 21.45", "Γκαλατασαράι - Ρέιντζερς 21.45", "Τέλος."],
        [f"{n}. Manchester United and Sheffield Wednesday at Old Trafford 2-{n}" for n in range(4)],
        ["Harbour board votes to rebuild the old quay at Wexcombe", "Marjorie Tindall agreed."],
        ["The board met in Wexcombe on Tuesday and voted to wait."] * 3,
        ["Storm closes the schools of three counties near London"] * 3,
        ["The board decided on Tuesday to do these things:", "a) mend the quay at Wexcombe"],
        ["• mend the quay and the harbour wall at Wexcombe, and", "• sell the ferry to Oswin."],
    ],
)
def test_paragraphs_headlines_lists_and_tables_stay(lines):
    texts = ["\n".join(lines)]
    assert unwrap(texts, EN).texts is texts


def test_a_stated_headline_and_a_table_stay_in_a_wrapped_text():
    headline = "Harbour board votes to rebuild the quay at Wexcombe for"
    table = ["Plymouth Argyle        Bristol Rovers       Home Park   Won"] * 3
    text = "\n".join([headline, *textwrap.wrap(STORIES["en"][1], 60), *table])
    assert unwrap([text], EN, [True]).texts == ["\n".join([headline, STORIES["en"][1], *table])]


PIECES = ["το λιμάνι της πόλης ", "Αθή-\nνα", "\n", "\r\n", "  ", ".", "-", "\xad\n", "Ο ", "😀"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), max_size=3))
def test_tokens_keep_their_letters_and_documents_stay_apart(texts):
    flowing = unwrap(texts, EL)
    tokens = Tokenizer(EL)(flowing.texts)
    printed = flowing.printed_tokens(tokens)

    def letters(words):
        return ["".join(filter(str.isalpha, word)) for word in words]

    assert letters(printed.strings()) == letters(tokens.strings())
    assert list(flowing.texts) == [unwrap([text], EL).texts[0] for text in texts]
