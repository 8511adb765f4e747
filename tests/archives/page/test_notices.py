import pytest

from onoma.archives.page import read_page

LEDE = "The harbour board of Wexcombe voted on Tuesday to rebuild the north pier."
OFFER = "Subscribe to continue reading. You can cancel at any time."


def read(title, *paragraphs):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    menu = '<nav><a href="/">Home</a> <a href="/news">News</a></nav>'
    return read_page(f"<html><title>{title}</title>{menu}<h1>{title}</h1>{text}</html>".encode())


@pytest.mark.parametrize(
    "page",
    [
        ("Not Found", "The requested URL /news/4411 was not found on this server."),
        ("Oops!", "The page you are looking for does not exist. Try our home page."),
        ("404",),
        ("Λυπούμαστε", "Η σελίδα που αναζητάτε δεν βρέθηκε. Επιστρέψτε στην αρχική σελίδα."),
        ("Página no encontrada", "Lo sentimos, puedes volver a la portada o usar el buscador."),
        ("Erro", "A página que você procura não existe ou foi removida do nosso site."),
        ("Privacy", "We and our partners use cookies to measure visits.", "You may refuse them."),
        ("Απόρρητο", "Εμείς και οι συνεργάτες μας αποθηκεύουμε πληροφορίες στη συσκευή σας."),
        ("Just a moment...", "Enable JavaScript and cookies to continue"),
        ("Σύνδεση", "Πρέπει να συνδεθείτε για να δείτε αυτό το περιεχόμενο."),
        ("Harbour board votes to rebuild the pier", OFFER),
        ("El puerto tendrá otro muelle", "Suscríbete para seguir leyendo.", "¿Ya eres suscriptor?"),
    ],
)
def test_a_message_to_the_visitor_is_a_notice(page):
    assert read(*page).is_notice


@pytest.mark.parametrize(
    "page",
    [
        ("Σεισμός στην Πάτρα", "Ζημιές δεν αναφέρθηκαν."),
        ("Δεν βρέθηκε ο ορειβάτης", "Οι έρευνες στον Όλυμπο συνεχίζονται σήμερα."),
        ("404 νεκροί στους δρόμους", "Τόσοι σκοτώθηκαν σε έξι μήνες."),
        ("Fine over cookies", "Sites that say “we use cookies” and no more face fines in Spain."),
        ("Page not found", "A fault took the council's web site down for two days, a clerk said."),
        ("Our harbour", "We love our harbour, and you should come and see it while you can."),
        ("Pier to be rebuilt", LEDE, OFFER),
    ],
)
def test_a_brief_is_no_notice(page):
    assert not read(*page).is_notice


def test_an_offer_after_the_lede_is_left_out():
    assert read("Pier to be rebuilt", LEDE, OFFER, "Already a subscriber? Sign in.").body == LEDE
