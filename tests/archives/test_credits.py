import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.archives import Article, ReadSettings, Record, join_parts, to_article
from onoma.archives.credits import with_credits

STORY = (
    "Την ανακαίνιση της δημοτικής βιβλιοθήκης αποφάσισε χθες το δημοτικό συμβούλιο, ύστερα από "
    "πολύωρη συνεδρίαση στην οποία ακούστηκαν πολλές διαφορετικές απόψεις για το κόστος του έργου."
)


def credited(article):
    return [article.text[start:end] for start, end in article.credits]


@pytest.mark.parametrize(
    ("line", "authors"),
    [
        ("Του ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ", ["Του ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ"]),
        ("Tου ΖΗΦ ΚΑΡΒΕΛΙΩΤΗ*", ["Του ΖΗΦ ΚΑΡΒΕΛΙΩΤΗ"]),
        ("ΤΗΣ ΜΑΡΙΑΣ ΔΕΔΕ", ["Της ΜΑΡΙΑΣ ΔΕΔΕ"]),
        ("Της Μ. Δέδε, δικηγόρου", ["Της Μ. Δέδε"]),
        ("του Γιώργου Λάμπρου", ["Του Γιώργου Λάμπρου"]),
        ("Των Α. ΒΗΤΑ, ΓΙΩΡΓΟΥ ΔΕΛΤΑ - Ε.ΖΗΤΑ", ["Των Α. ΒΗΤΑ", "Των ΓΙΩΡΓΟΥ ΔΕΛΤΑ", "Των Ε.ΖΗΤΑ"]),
        ("Του ανταποκριτή μας ΚΩΣΤΑ ΜΑΡΚΟΥ", ["Του ΚΩΣΤΑ ΜΑΡΚΟΥ"]),
        ("Της απεσταλμένης μας στο Παρίσι ΑΝΝΑΣ ΡΗΓΑ", ["Της ΑΝΝΑΣ ΡΗΓΑ"]),
        ("Του\nΝΙΚΟΥ ΡΗΓΑ", ["Του ΝΙΚΟΥ ΡΗΓΑ"]),
        ("Από τον Νίκο Ρήγα", ["τον Νίκο Ρήγα"]),
        ("Συνέντευξη στην ΑΝΝΑ ΡΗΓΑ", ["την ΑΝΝΑ ΡΗΓΑ"]),
        ("Γράφει ο Νίκος Ρήγας", ["Νίκος Ρήγας"]),
        ("ΡΕΠΟΡΤΑΖ: ΝΙΚΟΣ ΡΗΓΑΣ, ΑΝΝΑ ΔΕΔΕ", ["ΝΙΚΟΣ ΡΗΓΑΣ", "ΑΝΝΑ ΔΕΔΕ"]),
        ("By Oswin Prentiss and Marjorie Tindall", ["Oswin Prentiss", "Marjorie Tindall"]),
        ("By Oswin Prentiss, Harbour Correspondent", ["Oswin Prentiss"]),
        ("Por Begoña de la Torre", ["Begoña de la Torre"]),
    ],
)
def test_a_byline_is_a_credit_and_names_the_authors(line, authors):
    article = with_credits(Article("Τίτλος", f"{line}\r\n{STORY}"))
    assert (list(article.authors), credited(article)) == (authors, [line])


def test_a_dateline_before_a_byline_is_no_credit():
    article = with_credits(Article(None, f"ΒΡΥΞΕΛΛΕΣ Του ΚΩΣΤΑ ΜΑΡΚΟΥ\n{STORY}"))
    assert credited(article) == ["Του ΚΩΣΤΑ ΜΑΡΚΟΥ"]


@pytest.mark.parametrize(
    ("ending", "authors"),
    [
        ("\nΦΩΤΕΙΝΗ ΛΑΜΠΡΟΥ", ["ΦΩΤΕΙΝΗ ΛΑΜΠΡΟΥ"]),
        ("\nΧΡ. ΖΗΤΑΣ\n", ["ΧΡ. ΖΗΤΑΣ"]),
        ("\nMAPIA ΛAMΠPΟY", ["MAPIA ΛAMΠPΟY"]),  # Latin letters where they look alike
        ("\nΖΗΦΩ ΔΕΔΟΠΟΥΛΟΥ", ["ΖΗΦΩ ΔΕΔΟΠΟΥΛΟΥ"]),
        ("\nΑΛ. ΔΕΔΟ.", []),
        ("\nΓ.Δ.", []),
        (" Γ.Δ.", []),
        (" ΝΙΚΟΣ ΡΗΓΑΣ", ["ΝΙΚΟΣ ΡΗΓΑΣ"]),
        (" (Ασ. Πρες, Γαλλικό, Ρόιτερ)", []),
        ("\n(Α.Π.Ε.)", []),
        ("\nΑΠΕ-ΜΠΕ", []),
        (" Πηγή: Το Βήμα", []),
        ("\n(Reporting by Oswin Prentiss in Leeds; Editing by Marjorie Tindall)", []),
        ("\nCon información de EFE", []),
        ("\nOswin Prentiss contributed to this report.", []),
    ],
)
def test_signatures_and_agencies_close_a_story(ending, authors):
    article = with_credits(Article(None, STORY + ending))
    assert (list(article.authors), credited(article)) == (authors, [ending.strip()])


@pytest.mark.parametrize(
    "text",
    [
        f"Της Αγίας Βαρβάρας\n{STORY}",
        f"Η ΕΠΙΣΚΕΨΗ ΤΟΥ ΚΩΣΤΑ ΣΗΜΙΤΗ\n{STORY}",
        f"Παρέμβαση του Κώστα Σημίτη\n{STORY}",
        f"Προβάδισμα του ΠΑΣΟΚ ΑΘΗΝΑΣ\n{STORY}",
        f"Άρχισε χθες στο Παρίσι η επίσκεψη\nτου Κώστα Σημίτη\n{STORY}",
        f"Του Κώστα Σημίτη\nδεν του άρεσε η πρόταση.\n{STORY}",
        f"By Monday Morning, the fire had spread to Leeds.\n{STORY}",
        f"By The Numbers\n{STORY}",
        f"{STORY}\nΝΕΑ ΥΟΡΚΗ",
        f"ΤΟΥ ΓΙΩΡΓΟΥ ΤΟ ΧΑΤΙΡΙ\n{STORY}",
        f"{STORY}\nΦιλικά Άρης - Ηρακλής 1-0 και Βέροια - Δόξα 2-2",
        f"{STORY} Υπογράφουν οι:\nΝίκος Ρήγας\nΆννα Δέδε",
        f"{STORY} Το μετέδωσε το Αθηναϊκό Πρακτορείο (ΑΠΕ).",
        f"{STORY} (Βλέπε και σελίδα 12)",
        f"{STORY}\nΜε πληροφορίες από την αστυνομία οι κάτοικοι βρήκαν τον δράστη το ίδιο βράδυ.",
        "Κώστας Σημίτης",
        "Reuters",
    ],
)
def test_other_lines_are_no_credits(text):
    assert with_credits(Article(None, text)) == Article(None, text)


def test_credits_amid_a_column_of_stories():
    stories = [f"Του Ν. ΡΗΓΑ {STORY} (ΑΠΕ)", f"Της ΑΝΝΑΣ ΔΕΔΕ\n{STORY}", STORY]
    article = with_credits(Article(None, "\n".join([*stories, "ΝΙΚΟΣ ΖΗΤΑΣ", "δικηγόρος, Βόλος"])))
    assert credited(article) == ["Του Ν. ΡΗΓΑ", "(ΑΠΕ)", "Της ΑΝΝΑΣ ΔΕΔΕ", "ΝΙΚΟΣ ΖΗΤΑΣ"]
    assert article.authors == ("Του Ν. ΡΗΓΑ", "Της ΑΝΝΑΣ ΔΕΔΕ")


def test_a_rows_columns_outrank_its_text():
    record = Record("s", "f", f"Του ΝΙΚΟΥ ΡΗΓΑ\n{STORY}", authors=("Α. Δέδε",), section="Πόλη")
    article = to_article(record, ReadSettings())
    assert (article.authors, article.section) == (("Α. Δέδε",), "Πόλη")
    assert credited(article) == ["Του ΝΙΚΟΥ ΡΗΓΑ"]


def test_joined_parts_keep_their_credits_and_columns():
    first = Article("Τ", f"Του ΝΙΚΟΥ ΡΗΓΑ\n{STORY}", pages=(3,), ocr_confidence=0.5)
    last = Article("Υ", f"{STORY} (ΑΠΕ)", section="Πόλη", pages=(1, 3), ocr_confidence=0.5)
    parts = [first, Article("Τ", ""), Article("Τ", f"{STORY}\nΓ.Δ."), last]
    joined = join_parts(enumerate(map(with_credits, parts)))
    assert credited(joined) == ["Του ΝΙΚΟΥ ΡΗΓΑ", "Γ.Δ.", "(ΑΠΕ)"]
    assert (joined.authors, joined.section) == (("Του ΝΙΚΟΥ ΡΗΓΑ",), "Πόλη")
    assert (joined.pages, joined.ocr_confidence) == ((1, 3), 0.5)


PIECES = ["\n", " ", "Του ", "ΝΙΚΟΥ ΡΗΓΑ", "By ", "(", ")", "ΑΠΕ", ".", "*", "@", "Πηγή:", STORY]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_credits_lie_in_the_text_in_order(text):
    article = with_credits(Article("Τ", text))
    edges = [2, *(edge for credit in article.credits for edge in credit), max(2, len(article.text))]
    assert edges == sorted(edges)
