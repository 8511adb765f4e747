"""Invented newspaper sites in the markup of 2000, and stories to set in them.

They were written apart from `recipes/pages/invented`, which the classifier learns from.
"""

from typing import NamedTuple


class Story(NamedTuple):
    headline: str
    paragraphs: list[str]


STORIES = {
    "brief": Story(
        "Διακοπή νερού", ["Χωρίς νερό θα μείνει αύριο η Τούμπα, λόγω εργασιών στο δίκτυο."]
    ),
    "one paragraph": Story(
        "Συνελήφθη για διαρρήξεις στην Επανομή",
        [
            "ΔΕΚΑ διαρρήξεις σε εξοχικά ομολόγησε ένας 24χρονος, που συνελήφθη προχθές στην "
            "Επανομή. Στο σπίτι του βρέθηκαν τηλεοράσεις, κοσμήματα και 340.000 δρχ. Η αστυνομία "
            "αναζητεί έναν συνεργό του, ενώ ο ίδιος οδηγείται σήμερα στον εισαγγελέα."
        ],
    ),
    "report": Story(
        '"Όχι" των αγροτών στις νέες τιμές',
        [
            "ΣΕ ΚΙΝΗΤΟΠΟΙΗΣΕΙΣ προχωρούν οι ροδακινοπαραγωγοί της Ημαθίας, που ζητούν να "
            "πληρωθούν ως το τέλος του μήνα για τη σοδειά που παρέδωσαν στα κονσερβοποιεία.",
            '"Δεν πάει άλλο", είπε ο πρόεδρος του συλλόγου Λάζαρος Τσιφλίδης.',
            "Ο νομάρχης υποσχέθηκε ότι θα μεταφέρει τα αιτήματα στο υπουργείο Γεωργίας, όπου "
            "είχε πάει και στις 12 Ιουλίου 1999, και κάλεσε τους αγρότες να μην κλείσουν την "
            "εθνική οδό. Οι βιομήχανοι απαντούν ότι οι εξαγωγές έπεσαν φέτος κατά 18%.",
            "Νέα σύσκεψη θα γίνει την Πέμπτη στη Νάουσα.",
        ],
    ),
    "match": Story(
        "ΑΝΕΤΑ Ο ΑΠΟΛΛΩΝ",
        [
            "Με δύο γκολ στο δεύτερο ημίχρονο ο Απόλλων νίκησε χθες τον Εθνικό και ανέβηκε στην "
            "τρίτη θέση της βαθμολογίας, μπροστά σε χίλιους φιλάθλους του.",
            "Διαιτητής: Καραλής (Λάρισας)",
            "ΑΠΟΛΛΩΝ: Δήμου, Σαρρής, Πέτκος, Λιάκος (60' Ζήσης), Μάνος, Τάτσης, Βέργος, Ρίζος.",
            "ΕΘΝΙΚΟΣ: Φώτου, Γκίκας, Νάνος, Κούτρας, Σίμος, Χρήστου (75' Λέκκας), Μπίλης, Ντίνος.",
        ],
    ),
}
_SECTIONS = ["Πρώτη σελίδα", "Πολιτική", "Οικονομία", "Βόρεια Ελλάδα", "Αθλητικά", "Αγγελίες"]
_OTHERS = ["Στη Βουλή το νομοσχέδιο για τα δάση", "Νέα πτώση στη Σοφοκλέους", "Έρχεται κακοκαιρία"]


class Site(NamedTuple):
    page: str
    paragraph: str
    link: str = '<A HREF="x.htm">{}</A><BR>'
    path: str = "a.htm"

    def set(self, story):
        return self.page.format(
            headline=story.headline,
            body="\n".join(map(self.paragraph.format, story.paragraphs)),
            menu="\n".join(map(self.link.format, _SECTIONS)),
            others="\n".join(map(self.link.format, _OTHERS)),
        )


# Every page is of Monday 9 October 2000.
SITES = {
    "frontpage": Site(
        """<html><head><meta name="GENERATOR" content="Microsoft FrontPage 3.0">
        <title>New Page 1</title></head><body bgcolor="#FFFFFF">
        <div align="center"><center><table border="0" width="620"><tr>
        <td width="120" valign="top"><p align="center"><font face="Arial" size="1"><strong>Δευτέρα
        <br>9 Οκτωβρίου 2000</strong></font></p>{menu}</td>
        <td valign="top"><p align="center"><font face="Arial" color="#800000"><big><strong>
        {headline}</strong></big></font></p>{body}<p>&nbsp;</p>
        <p align="right"><a href="index.htm"><small>Επιστροφή</small></a></td></tr></table>
        </center></div><p align="center"><small><small>Σχεδίαση και φιλοξενία: Δικτυακή Βορείου
        Ελλάδος Α.Ε.</small></small></p></body></html>""",
        '<p align="justify"><font face="Arial"><small>{}</small></font></p>',
        '<p><a href="x.htm"><font face="Arial" size="1">{}</font></a></p>',
    ),
    "upper case, nothing closed": Site(
        """<HTML><HEAD><TITLE>Ο ΤΑΧΥΔΡΟΜΟΣ ΤΟΥ ΒΟΡΡΑ - Η ηλεκτρονική έκδοση</TITLE><BODY>
        <TABLE WIDTH=600><TR><TD COLSPAN=2><IMG SRC=logo.gif><TR><TD VALIGN=TOP><FONT SIZE=-1>{menu}
        <TD><FONT SIZE=+2><B>{headline}</B></FONT>{body}
        <TR><TD COLSPAN=2><HR><FONT SIZE=-2>Απαγορεύεται η αναδημοσίευση χωρίς την άδεια του εκδότη.
        </TABLE>""",
        '<P><FONT FACE="Arial Greek" SIZE=2>{}',
        path="www/2000/10/09/A12.HTM",
    ),
    "kicker and by-line": Site(
        """<html><head><title>ΠΡΩΙΝΗ</title></head><body><table><tr><td>{menu}</td><td>
        <font size=2 color=red><b>ΤΙ ΛΕΝΕ ΟΙ ΑΡΜΟΔΙΟΙ</b></font><br>
        <font size=+2><b>{headline}</b></font><br><br>
        <font size=2><i>Του ΣΤΑΘΗ ΜΑΥΡΟΥΔΗ</i></font><br><br><font size=2>{body}</font>
        <p align=right><font size=1>Η ΠΡΩΙΝΗ , 09-10-2000 , Σελ.: N14<br>Κωδικός άρθρου: A16866N141
        </font></td><td><font size=1><b>ΣΤΗΝ ΙΔΙΑ ΣΕΛΙΔΑ</b><br>{others}</font></td></tr></table>
        </body></html>""",
        "{}<br><br>",
        path="print_article.asp",
    ),
    "one font for all": Site(
        """<HTML><HEAD><TITLE>Untitled Document</TITLE></HEAD><BODY><FONT FACE="Arial" SIZE=2>
        <B>{headline}</B><BR>{body}</FONT><CENTER>{menu}</CENTER></BODY></HTML>""",
        "&nbsp;&nbsp;&nbsp;{}<BR>",
        '[<A HREF="x.htm">{}</A>]',
        "arxeio/001009/pol3.htm",
    ),
    "word": Site(
        """<HTML><HEAD><META NAME="Generator" CONTENT="Microsoft Word 97"><TITLE>pol04</TITLE>
        <META NAME="Template" CONTENT="C:\\OFFICE\\html.dot"></HEAD><BODY>
        <B><FONT FACE="Arial" SIZE=4><P ALIGN="CENTER">{headline}</P>
        </B></FONT><FONT FACE="Arial" SIZE=2>{body}</FONT></BODY></HTML>""",
        '<P ALIGN="JUSTIFY">{}</P>',
        path="2000/Οκτώβριος/09/pol04.htm",
    ),
    "a row each": Site(
        """<html><head><title>Ημερήσιος Κήρυκας On Line</title></head><body>
        <table width=100%><tr><td><font size=6><b>Ημερήσιος Κήρυκας</b></font></td>
        <td><font size=1>Έτος 54ο - Αρ. φύλλου 16.204 - Δευτέρα 9 Οκτωβρίου 2000</font></td></tr>
        </table><table><tr>{menu}</tr></table><table width=500>
        <tr><td bgcolor=navy><font color=white size=4><b>ΕΠΙΚΑΙΡΟΤΗΤΑ</b></font></td></tr>
        <tr><td><font size=3><b>{headline}</b></font></td></tr>{body}</table><hr>
        <font size=1>Για σχόλια και παρατηρήσεις γράψτε στον <a href=mailto:a>webmaster</a>.<br>
        Η σελίδα φαίνεται καλύτερα με ανάλυση 800x600.</font></body></html>""",
        "<tr><td><font size=2>{}</font></td></tr>",
        "<td><a href=x>{}</a></td>",
        "news.shtml",
    ),
    "menu without links": Site(
        """<html><head><title>ΕΛΕΥΘΕΡΟ ΒΗΜΑ 9/10/2000</title></head><body><table><tr>
        <td valign=top><table>{menu}</table><font size=1>Καθημερινή εφημερίδα της Κεντρικής
        Μακεδονίας. Ιδρυτής: Ιωάννης Βελλής.</font></td>
        <td><h3>{headline}</h3>{body}<a href="#top">Αρχή σελίδας</a></td></tr></table></html>""",
        "{}<p>",
        '<tr><td onclick="go()"><font size=2><b>{}</b></font></td></tr>',
    ),
    "style sheet": Site(
        """<html><head><title>Εσπερινή</title><link rel=stylesheet href=a.css></head><body>
        <div id=Layer1><span class=s1>09.10.2000</span></div><div id=Layer2>{menu}</div>
        <div id=Layer3><span class=s2>{headline}</span><br><br><span class=s3>{body}</span></div>
        <div id=Layer4><span class=s1>Διαβάστε ακόμη:</span><br>{others}</div></body></html>""",
        "{}<br>",
    ),
    "anchors and contents": Site(
        """<html><head><title>ΘΕΣΣΑΛΙΚΑ ΝΕΑ: Ρεπορτάζ</title></head><body><table><tr><td>
        <font size=2>ΔΕΥΤΕΡΑ 9 OKTΩBPIOY 2000</font><p>{menu}<td>
        <a name="1"><font size=4 color=navy><b>{headline}</b></font><p>{body}
        <hr><font size=2>{others}</font></table></body></html>""",
        "<font size=2>{}</font><p>",
    ),
    "all bold": Site(
        """<html><head><title>Αρχείο</title></head><body><center><table><tr><td>{menu}</td><td>
        <center><font size=5>{headline}</font></center><blockquote><b>{body}</b></blockquote>
        </td></tr></table><font size=2>Copyright 1998-2000 Εκδοτική Αιγαίου. All rights reserved.
        </font></center></body></html>""",
        "<p>{}</p>",
        path="fylla/09102000/3.html",
    ),
    "linked headline": Site(
        """<html><head><title>ΦΩΝΗ ΤΗΣ ΘΡΑΚΗΣ</title></head><body><table><tr><td>{menu}
        <marquee>Καλώς ήλθατε στις σελίδες της μεγαλύτερης εφημερίδας της Θράκης!</marquee></td><td>
        <font size=1>Δευτέρα, 9 Οκτ. 2000</font><br>
        <a href="a.htm"><font size=4><b>{headline}</b></font></a><br>{body}</td></tr></table>
        </body></html>""",
        "<div align=justify><font size=2>{}</font></div>",
    ),
    "teasers beside": Site(
        """<html><head><title>Τα Νέα του Κάμπου</title></head><body><table><tr><td>{menu}</td>
        <td><font size=+1><b>{headline}</b></font>{body}</td><td bgcolor=silver><font size=1>
        <b>Ο ΚΑΙΡΟΣ</b><br>Νεφώσεις με τοπικές βροχές στη Θεσσαλία. Οι άνεμοι θα πνέουν ασθενείς.<p>
        <b>ΓΙΟΡΤΑΖΟΥΝ</b><br>Ιάκωβος, Ανδρόνικος<p>{others}</font></td></tr></table>
        </body></html>""",
        "<p><font size=2>{}</font>",
        path="2000/10/9/story",
    ),
}
