"""Pages of 2000 that print no headline, but much that could pass for one."""

from datetime import date

import pytest

from onoma.archives.page import read_page
from onoma.models.languages import Language
from onoma.models.temporal.published import publication_date
from tests.archives.page.old_sites import STORIES

PICTURES = "<a href=a.htm><img src=a.gif></a><br>" * 3
SIDE_BARS = {
    "labels over pictures": (
        f"<font size=2><b>Δευτέρα 6/11/2000</b></font><br><br><b><font size=2>ΣΤΗΛΕΣ</font></b><br>"
        f"{PICTURES}<br><b><font size=2>ΟΔΗΓΟΣ ΠΟΛΗΣ</font></b><br><br>{PICTURES}"
    ),
    "large labels over links": (
        "<p>Δευτέρα 6 Νοεμβρίου 2000<h3>Η ΕΦΗΜΕΡΙΔΑ</h3><a href=a>Χθεσινό φύλλο</a><br>"
        "<a href=b>Σκίτσα</a><h3>ΧΡΗΣΙΜΑ</h3><a href=c>Φαρμακεία</a><br><a href=d>Καιρός</a>"
    ),
}
OPENINGS = {
    "": (),
    "<b>Του ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ</b><p>": ("Του ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ",),
    "<font size=4><b>Tης ΑΝΝΑΣ ΔΕΔΕ</b></font><br><br>": ("Της ΑΝΝΑΣ ΔΕΔΕ",),
    "<b>Ρεπορτάζ: ΝΙΚΟΣ ΡΗΓΑΣ, ΑΝΝΑ ΔΕΔΕ</b><p>": ("ΝΙΚΟΣ ΡΗΓΑΣ", "ΑΝΝΑ ΔΕΔΕ"),
    "<b>Του<p>ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ</b><p>": ("Του ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ",),
    "<b>ΒΡΥΞΕΛΛΕΣ</b><p>": (),
    "<b>ΟΥΑΓΚΑΝΤΟΥΓΚΟΥ</b><p>": (),
    "<b>ΠΑΡΙΣΙ<br>Του ανταποκριτή μας ΝΙΚΟΥ ΡΗΓΑ</b><p>": ("Του ΝΙΚΟΥ ΡΗΓΑ",),
    "<b>ΜΕΤΣΟΒΟ Του ΝΙΚΟΥ ΡΗΓΑ</b><p>": ("Του ΝΙΚΟΥ ΡΗΓΑ",),
    "<b>Του ΝΙΚΟΥ ΡΗΓΑ<br>καθηγητή στο Πάντειο Πανεπιστήμιο</b><p>": ("Του ΝΙΚΟΥ ΡΗΓΑ",),
    "<center><font size=5><b>ΟΙΚΟΝΟΜΙΑ</b></font></center>": (),
}


def read(side_bar, opening, paragraphs, ending=""):
    text = "".join(f"<b>{line[0]}</b>{line[1:]}<p>" for line in paragraphs[:1])
    text += "".join(f"{line}<p>" for line in paragraphs[1:])
    markup = (
        "<html><head><title>Φάρος Online - ΣΤΟ ΛΙΜΑΝΙ</title></head><body><table><tr>"
        f"<td valign=top>{side_bar}</td><td valign=top><table><tr><td><img src=b.jpg></td></tr>"
        f"<tr><td>{opening}{text}{ending}</td></tr></table></td></tr></table>"
        "<center><b>Copyright © 2000 Φάρος Α.Ε.</b></center></body></html>"
    )
    return read_page(markup.encode("cp1253"))


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("side_bar", SIDE_BARS)
def test_a_label_byline_dateline_or_banner_is_no_headline(side_bar, opening):
    for story in STORIES.values():
        article = read(SIDE_BARS[side_bar], opening, story.paragraphs)
        assert (article.title, article.authors) == (None, OPENINGS[opening])
        assert article.body.split("\n")[-len(story.paragraphs) :] == story.paragraphs
        assert article.section == "ΣΤΟ ΛΙΜΑΝΙ"
        assert not any(word in article.body for word in ("2000", "ΣΤΗΛΕΣ", "ΟΔΗΓΟΣ", "ΧΡΗΣΙΜΑ"))


@pytest.mark.parametrize("side_bar", SIDE_BARS)
def test_a_printed_headline_is_still_found(side_bar):
    for story in STORIES.values():
        head = f"<font size=4><b>{story.headline}</b></font><p><b>Του ΝΙΚΟΥ ΡΗΓΑ</b><p>"
        assert read(SIDE_BARS[side_bar], head, story.paragraphs).title == story.headline


@pytest.mark.parametrize("look", ["{}", "<b>{}</b>", "<p align=right><i>{}</i>"])
def test_a_signature_names_the_author_and_is_no_mention(look):
    ending = look.format("ΦΩΤΕΙΝΗ ΛΑΜΠΡΟΥ")
    article = read(SIDE_BARS["labels over pictures"], "", STORIES["report"].paragraphs, ending)
    assert (article.title, article.authors) == (None, ("ΦΩΤΕΙΝΗ ΛΑΜΠΡΟΥ",))
    assert "ΛΑΜΠΡΟΥ" not in article.text[: article.credits[0][0] if article.credits else None]


@pytest.mark.parametrize(
    ("opening", "ending"),
    [
        ("", "Βόλος, 23 Σεπτεμβρίου 1996<p>"),
        ("", "Με τιμή<br>23/9/1996<p>"),
        ("", "<font size=1>1. «Το Βήμα», 23.9.1996</font><p>"),
        ("", "<i>* Δημοσιεύθηκε στο «Αντί», 23.9.1996</i><p>"),
        ("Αθήνα, 23 Σεπτεμβρίου 1996<p>", ""),
    ],
)
def test_the_masthead_outranks_the_date_of_a_letter_or_footnote(opening, ending):
    article = read(SIDE_BARS["labels over pictures"], opening, STORIES["report"].paragraphs, ending)
    assert publication_date(article.date_candidates, Language("el")) == date(2000, 11, 6)
