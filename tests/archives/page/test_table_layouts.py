"""Greek pages of 2000 whose labels, banners and datelines are in no list of the reader's."""

import re
from datetime import date

import pytest

from onoma.archives.page import PageError, read_page
from onoma.models.temporal.published import publication_date

TEXT = [
    "Σε τεντωμένο σχοινί βρίσκονται από χθες οι σχέσεις της κυβέρνησης με τα συνδικάτα, μετά την "
    "απόφαση του υπουργού Εργασίας να καταθέσει το νομοσχέδιο για τις εργασιακές σχέσεις.",
    "Ο πρόεδρος της ΓΣΕΕ δήλωσε ότι «οι εργαζόμενοι θα απαντήσουν», ενώ η ΑΔΕΔΥ συνεδριάζει σήμερα "
    "για να αποφασίσει τη συμμετοχή της στην απεργία της Τρίτης.",
    "Στο Μέγαρο Μαξίμου εκτιμούν ότι οι αντιδράσεις θα κοπάσουν. Ο πρωθυπουργός αναχωρεί αύριο για "
    "τη Νίκαια, όπου θα συναντηθεί με τον Γάλλο πρόεδρο.",
]
BODY = "<P>".join(TEXT)
HEADLINE = "Οργή για το εργασιακό"


def read(cell, label="ON-LINE ΥΠΗΡΕΣΙΕΣ", menu_first=True):
    menu = (
        "<TD WIDTH=130><FONT SIZE=1><B>Τρίτη 10 Οκτωβρίου 2000</B></FONT><BR>"
        "<A HREF=a><IMG SRC=1.gif></A><BR><A HREF=b><IMG SRC=2.gif></A><BR>"
        f"<FONT SIZE=2 COLOR=red><B>{label}</B></FONT><BR><A HREF=c><IMG SRC=3.gif></A></TD>"
    )
    main = f"<TD VALIGN=TOP><FONT FACE=Arial SIZE=2>{cell}</FONT></TD>"
    markup = (
        "<HTML><HEAD><TITLE>Φάρος On-Line - ΠΟΛΙΤΙΚΗ</TITLE></HEAD><BODY><TABLE><TR><TD COLSPAN=2>"
        f"<IMG SRC=logo.gif></TD></TR><TR>{menu + main if menu_first else main + menu}</TR></TABLE>"
        "<HR><FONT SIZE=1>Επικοινωνήστε με τον <A HREF=m>«Φάρο on-line»</A><BR>"
        "Copyright © 2000 Φάρος Α.Ε.</FONT></BODY></HTML>"
    )
    return read_page(markup.encode("cp1253"))


@pytest.mark.parametrize("menu_first", [True, False])
@pytest.mark.parametrize("label", ["ON-LINE ΥΠΗΡΕΣΙΕΣ", "ΤΑ ΕΝΘΕΤΑ ΤΗΣ ΚΥΡΙΑΚΗΣ", "Άλλες σελίδες"])
@pytest.mark.parametrize("count", [1, 3])
def test_a_label_in_a_side_column_is_neither_headline_nor_text(label, menu_first, count):
    article = read("<P>".join(TEXT[:count]), label, menu_first)
    assert (article.title, article.body.split("\n")) == (None, TEXT[:count])


def test_a_headline_in_a_cell_of_its_own_is_no_side_column():
    cell = f"<TABLE><TR><TD><H2>{HEADLINE}</H2></TD><TD>{BODY}</TD></TR></TABLE>"
    assert read(cell).title == HEADLINE


@pytest.mark.parametrize(
    ("line", "authors"),
    [
        ("ΒΡΥΞΕΛΛΕΣ, Του ανταποκριτή μας", ()),
        ("ΒΕΛΙΓΡΑΔΙ (Του απεσταλμένου μας)", ()),
        ("ΘΕΣΣΑΛΟΝΙΚΗ, από το γραφείο μας", ()),
        ("ΛΟΝΔΙΝΟ, ανταπόκριση", ()),
        ("ΑΜΠΙΤΖΑΝ, 9 (ΑΠΕ)", ()),
        ("ΑΓΚΥΡΑ - ΑΘΗΝΑ", ()),
        ("ΙΕΡΟΥΣΑΛΗΜ - ΓΑΖΑ - ΤΕΛ ΑΒΙΒ", ()),
        ("ΑΓΙΟΣ ΝΙΚΟΛΑΟΣ", ()),
        ("Αποστολή στο Βελιγράδι: ΝΙΚΟΣ ΡΗΓΑΣ", ("ΝΙΚΟΣ ΡΗΓΑΣ",)),
        ("ΚΕΙΜΕΝΟ - ΦΩΤΟΓΡΑΦΙΕΣ: ΝΙΚΟΣ ΡΗΓΑΣ", ("ΝΙΚΟΣ ΡΗΓΑΣ",)),
        ("Του βουλευτή ΝΙΚΟΥ ΡΗΓΑ", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("Του ΖΑΝ ΡΗΓΑ, διευθυντή της «Μοντ»", ("Του ΖΑΝ ΡΗΓΑ",)),
        ("Της ΑΝΝΑΣ ΔΕΔΕ - ΡΗΓΟΠΟΥΛΟΥ", ("Της ΑΝΝΑΣ ΔΕΔΕ-ΡΗΓΟΠΟΥΛΟΥ",)),
        # With Latin capitals where they look like the Greek:
        ("PEΠΟPTAZ: NIKΟΣ PHΓAΣ", ("NIKΟΣ PHΓAΣ",)),
        ("Aπό τον NIKΟ PHΓA", ("τον NIKΟ PHΓA",)),
        ("TOY NIKOY PHΓA", ("Του NIKOY PHΓA",)),
        ("Tης ANNAΣ ΔEΔE - Tου Δ. PHΓA", ("Των ANNAΣ ΔEΔE", "Των Δ. PHΓA")),
        ("Κύριε διευθυντά,", ()),
        ("Ρεπορτάζ ΝΙΚΟΣ ΡΗΓΑΣ", ("ΝΙΚΟΣ ΡΗΓΑΣ",)),
        ("Με τον ΝΙΚΟ ΡΗΓΑ", ("τον ΝΙΚΟ ΡΗΓΑ",)),
        ("ΕΠΙΜΕΛΕΙΑ ΣΕΛΙΔΑΣ: Β. Κ. ΔΕΔΕΣ", ("Β. Κ. ΔΕΔΕΣ",)),
        ("Ρεπορτάζ: Γ. ΔΕΔΕΣ Φωτ.: Σ. ΡΗΓΑΣ", ("Γ. ΔΕΔΕΣ",)),
        ("Του ΝΙΚΟΥ ΡΗΓΑ<BR>Καθηγητή του Πανεπιστημίου Αθηνών", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("Των ΑΝΝΑΣ ΔΕΔΕ,<BR>ΝΙΚΟΥ ΡΗΓΑ", ("Των ΑΝΝΑΣ ΔΕΔΕ", "Των ΝΙΚΟΥ ΡΗΓΑ")),
        ("ΡΩΜΗ, Του ανταποκριτή μας<BR>ΝΙΚΟΥ ΡΗΓΑ", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("Του απεσταλμένου μας ΣΤΑΘΗ Ν. ΡΗΓΑ", ("Του ΣΤΑΘΗ Ν. ΡΗΓΑ",)),
        ("Του συνεργάτη μας στη Νέα Υόρκη ΝΙΚΟΥ ΡΗΓΑ", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("Του ανταποκριτή του «Φ» ΝΙΚΟΥ ΡΗΓΑ", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("Του ΝΙΚΟΥ ΡΗΓΑ - ΛΟΣ ΑΝΤΖΕΛΕΣ", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("ΣΙΔΝΕΪ (Αποστολή: ΝΙΚΟΣ ΡΗΓΑΣ)", ("ΝΙΚΟΣ ΡΗΓΑΣ",)),
        ("Θεσσαλονίκη Του ΝΙΚΟΥ ΡΗΓΑ", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("ΕΠΙΜΕΛΕΙΑ ΑΝΝΑ ΔΕΔΕ", ("ΑΝΝΑ ΔΕΔΕ",)),
        ("Υπεύθυνη σελίδας: ΑΝΝΑ ΔΕΔΕ", ("ΑΝΝΑ ΔΕΔΕ",)),
        ("Τη συνέντευξη πήρε η ΑΝΝΑ ΔΕΔΕ", ("ΑΝΝΑ ΔΕΔΕ",)),
        ("Μιλάει στην ΑΝΝΑ ΔΕΔΕ", ("την ΑΝΝΑ ΔΕΔΕ",)),
        # Mistyped, broken in two, or from two cities:
        ("ΠΑΤΡΑΤουΝΙΚΟΥ ΡΗΓΑ", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("Toύ: ΝΙΚΟΥ ΡΗΓΑ", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("Του ΝΙΚΟΥ<BR>ΡΗΓΑ", ("Του ΝΙΚΟΥ ΡΗΓΑ",)),
        ("Των ΑΝΝΑΣ ΔΕΔΕ<BR>ΝΙΚΟΥ ΡΗΓΑ", ("Των ΑΝΝΑΣ ΔΕΔΕ", "Των ΝΙΚΟΥ ΡΗΓΑ")),
        ("Της ΑΝΝΑΣ ΔΕΔΕ<BR>και του ΝΙΚΟΥ ΡΗΓΑ", ("Των ΑΝΝΑΣ ΔΕΔΕ", "Των ΝΙΚΟΥ ΡΗΓΑ")),
        ("ΡΩΜΗ, Της ΑΝΝΑΣ ΔΕΔΕ, ΒΟΝΝΗ, Του Ν. ΡΗΓΑ", ("Των ΑΝΝΑΣ ΔΕΔΕ", "Των Ν. ΡΗΓΑ")),
        ("ΡΩΜΗ: Της ΑΝΝΑΣ ΔΕΔΕ<BR>ΒΟΝΝΗ: Του Ν. ΡΗΓΑ", ("Της ΑΝΝΑΣ ΔΕΔΕ", "Του Ν. ΡΗΓΑ")),
        # Of no author:
        ("Του πολιτικού μας συντάκτη", ()),
        ("Του ανταποκριτή μας στη Ρώμη", ()),
        ("ΣΑΡΜ ΕΛ ΣΕΪΧ - ΙΕΡΟΥΣΑΛΗΜ", ()),
        ("Σκίτσο: ΝΙΚΟΣ ΡΗΓΑΣ", ()),
        ("LOS ANGELES TIMES - THE WASHINGTON POST", ()),
        ("Συνέχεια από τη σελίδα 3", ()),
    ],
)
def test_a_dateline_byline_or_salutation_is_no_headline(line, authors):
    article = read(f"<B>{line}</B><P>{BODY}")
    assert (article.title, article.authors) == (None, authors)
    assert article.body.split("\n")[-3:] == TEXT


@pytest.mark.parametrize(
    ("line", "is_headline"),
    [
        ("ΣΤΟ ΦΤΕΡΟ", False),
        ("Η ΑΠΟΨΗ ΜΑΣ", False),
        ("ΣΕΛΙΔΑ 12", False),
        ("ΑΠΕΡΓΙΑ ΤΗΝ ΤΡΙΤΗ", True),
        ("«ΟΧΙ» ΚΑΙ ΠΑΛΙ", True),
        ("Με τον Κώστα Σημίτη", True),
        ("Στο φτερό", False),
        ("Ψίθυροι και κραυγές", False),
        ("Απεργία διαρκείας", True),
        ("Του έκοψαν τη σύνταξη", True),
        ("Της πήραν το ταμείο", True),
        ("Των φρονίμων τα παιδιά", True),
        ("Του Σημίτη η σειρά", True),
        ("ΤΟΥ ΓΙΩΡΓΟΥ ΤΟ ΧΑΤΙΡΙ", True),
    ],
)
def test_a_banner_differs_from_a_short_headline(line, is_headline):
    article = read(f"<CENTER><FONT SIZE=4><B>{line}</B></FONT></CENTER>{BODY}")
    assert article.title == (line if is_headline else None)


@pytest.mark.parametrize(
    ("opening", "close"),
    [
        ("", "Με τιμή<BR>Ζήσης Δέδες"),
        ("", "Ευχαριστώ για τη φιλοξενία<P><B>Ζήσης Δέδες</B><BR>Γεωπόνος<BR>Νέα Σμύρνη"),
        ("", "<P ALIGN=right><I>Με εκτίμηση, Ζήσης Δέδες</I>"),
        ("Κύριε διευθυντά,<P>", "Ζήσης Δέδες, γεωπόνος<BR>Νέα Σμύρνη"),
        ("Κύριε διευθυντά,<P>", "Νέα Σμύρνη, 3/10/2000<BR>Ζήσης Δέδες"),
    ],
)
def test_a_signed_letter_has_its_author(opening, close):
    article = read(f"{opening}{BODY}<P>{close}")
    assert (article.title, article.authors) == (None, ("Ζήσης Δέδες",))
    hidden = [article.text[start:end] for start, end in article.credits]
    assert hidden == ["Ζήσης Δέδες"] * ("Δέδες" in article.text)


@pytest.mark.parametrize(
    ("close", "authors"),
    [
        ("<B>ΑΝΝΑ ΔΕΔΕ<BR>ΝΙΚΟΣ ΡΗΓΑΣ</B>", ("ΑΝΝΑ ΔΕΔΕ", "ΝΙΚΟΣ ΡΗΓΑΣ")),
        ("<A HREF=mailto:a@b.example><B>ΑΝΝΑ ΔΕΔΕ</B></A>", ("ΑΝΝΑ ΔΕΔΕ",)),
        ("<B>ΑΝΝΑ ΔΕΔΕ</B><P>Υ.Γ. Η απεργία θα κρατήσει μία ημέρα.", ("ΑΝΝΑ ΔΕΔΕ",)),
        (f"<A HREF=mailto:a@b.example?subject={'Θέμα' * 20}>ΑΝΝΑ ΔΕΔΕ</A>", ("ΑΝΝΑ ΔΕΔΕ",)),
        ("<B>ΑΝΝΑ ΔΕΔΕ.</B>", ("ΑΝΝΑ ΔΕΔΕ",)),
        ("<B>ΑΝΝΑ ΔΕΔΕ (ΛΑΡΙΣΑ)</B>", ("ΑΝΝΑ ΔΕΔΕ",)),
        ("<B>Άννα Δέδε</B><BR>Δικηγόρος<BR>Χαλάνδρι", ("Άννα Δέδε",)),
        ("Αθήνα, 3 Οκτωβρίου 2000<BR>ΑΝΝΑ ΔΕΔΕ<BR>Συνταξιούχος", ("ΑΝΝΑ ΔΕΔΕ",)),
        (f"{TEXT[1][:-1]}<P><B>ΑΝΝΑ ΔΕΔΕ</B>", ("ΑΝΝΑ ΔΕΔΕ",)),
        ("<B>Α. Δ. - Νικ. Ρηγ.</B>", ()),
    ],
    ids=range(10),
)
def test_a_signature_gives_authors_and_no_mentions(close, authors):
    article = read(f"{BODY}<P>{close}")
    assert article.authors == authors
    hidden = " ".join(article.text[start:end] for start, end in article.credits)
    assert all((word in hidden) == (word in article.text) for word in ("ΔΕΔΕ", "Δέδε", "Ρηγ."))


def test_a_list_of_names_is_no_signature():
    article = read(f"{BODY}<P>Νίκος Ρήγας<BR>Άννα Δέδε<BR>Γιώργος Μάνος")
    assert (article.authors, article.credits) == ((), ())


@pytest.mark.parametrize(
    "cell",
    [
        f"<B>3 Οκτωβρίου 1950</B><P>{BODY}",
        f"<B>ΚΛΗΡΩΣΗ 7/10/2000</B><P>{BODY}",
        f"{TEXT[0]}<P><B>12 Μαΐου 1999</B><P>{TEXT[1]}<P>{TEXT[2]}",
    ],
    ids=["anniversary", "draw", "chronicle"],
)
def test_the_date_of_an_event_does_not_beat_that_of_the_issue(cell):
    assert publication_date(read(cell).date_candidates, None) == date(2000, 10, 10)


def test_the_caption_of_an_inset_picture_is_no_headline():
    inset = "<TABLE ALIGN=left><TR><TD><IMG SRC=a.jpg><BR><B>Ο Νίκος Ρήγας</B></TD></TR></TABLE>"
    assert read(inset + BODY).title is None


@pytest.mark.parametrize(
    "cell",
    [
        f"<B>Πάγωσαν οι συνομιλίες για το εργασιακό.</B><P>{TEXT[1]}<P>{TEXT[2]}",
        f"Νέα ένταση χθες.<P><B>Οι αντιδράσεις</B><P>{TEXT[1]}<P>{TEXT[2]}",
        "06.00 Πρωινή ενημέρωση<BR>09.00 Παιδικά<BR>12.00 Ειδήσεις<BR>14.00 Ταινία<BR>"
        "18.00 Ντοκιμαντέρ<BR>21.00 Ειδήσεις",
        "<BR>".join(f"{n}. {team} {30 - n}" for n, team in enumerate(["Άρης", "ΑΕΚ"] * 5, start=1)),
        f"<B>- Κύριε υπουργέ, θα αποσύρετε το νομοσχέδιο;</B><P>{BODY}",
        f"<B>«Δεν κάνουμε πίσω».</B><P>{BODY}",
        f"<B>Από τον πρόεδρο της ΓΣΕΕ λάβαμε την ακόλουθη επιστολή:</B><P>{BODY}",
        f"<B>ΔΙΑΙΤΗΤΗΣ:</B> Ρήγας (Θεσσαλονίκης)<P>{BODY}",
        f"<B>ΟΥΑΣΙΓΚΤΟΝ, ΛΟΝΔΙΝΟ</B><P>{BODY}",
    ],
    ids=range(9),
)
def test_short_lines_that_open_the_text_are_kept(cell):
    article = read(cell)
    lines = re.split("<P>|<BR>", re.sub("</?B>", "", cell))
    assert (article.title, article.body.split("\n")) == (None, lines)


def test_the_headline_under_a_banner_is_found():
    head = f"<FONT SIZE=5><B>ΣΤΟ ΦΤΕΡΟ</B></FONT><P><FONT SIZE=4><B>{HEADLINE}</B></FONT><P>"
    assert read(head + BODY).title == HEADLINE


@pytest.mark.parametrize(
    ("cell", "credit"),
    [
        (f"ΡΩΜΗ, Του ανταποκριτή μας ΝΙΚΟΥ ΡΗΓΑ {BODY}", "Του ανταποκριτή μας ΝΙΚΟΥ ΡΗΓΑ"),
        (f"{BODY}<P>(Le Monde, «Γκάρντιαν»)", "(Le Monde, «Γκάρντιαν»)"),
        (f"{BODY}<P>(Αθην. Πρακτ.)", "(Αθην. Πρακτ.)"),
        (f"{BODY}<P>* Ο ΝΙΚΟΣ ΡΗΓΑΣ είναι καθηγητής στο Πάντειο.", "ΝΙΚΟΣ ΡΗΓΑΣ"),
    ],
    ids=["run-in", "papers", "agency", "note"],
)
def test_credits(cell, credit):
    article = read(cell)
    assert [article.text[start:end] for start, end in article.credits] == [credit]


@pytest.mark.parametrize(
    ("ending", "is_index"),
    [
        ("<A HREF=t{}.htm>Συνέχεια</A>", True),
        ("<A HREF=t{}.htm><IMG SRC=more.gif></A>", True),
        ("<A HREF=#top{}><IMG SRC=up.gif></A>", False),
        ("<A HREF=photo{}.jpg><IMG SRC=small.gif></A>", False),
        ("", False),
    ],
)
def test_teasers_that_end_in_links_make_a_front_page_and_briefs_do_not(ending, is_index):
    items = (f"<B>{HEADLINE} {n}</B><BR>{TEXT[n % 3]} {ending.format(n)}<P>" for n in range(6))
    assert read("".join(items)).is_index == is_index


@pytest.mark.parametrize(
    "text",
    [
        "Λυπούμαστε, το άρθρο δεν υπάρχει στο αρχείο μας. Επιστρέψτε στην πρώτη σελίδα.",
        "Η πρόσβαση στο αρχείο επιτρέπεται μόνο στους συνδρομητές. Παρακαλούμε δώστε τον κωδικό.",
        "<H1>The page cannot be found</H1>The page you are looking for might have been removed."
        "<P>Click the Back button to try another link.",
    ],
    ids=["missing", "wall", "server"],
)
def test_a_notice_in_the_template(text):
    assert read(text).is_notice


def test_a_template_with_only_a_picture_has_no_text():
    with pytest.raises(PageError, match="no text"):
        read("<IMG SRC=cartoon.jpg>")
