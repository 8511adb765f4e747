import pytest
from hypothesis import given
from hypothesis import strategies as st

from onoma.models.bylines import author_names
from onoma.models.languages import Language


@pytest.mark.parametrize(
    ("code", "printed", "name"),
    [
        ("el", "Του ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ", "Στάθης Καρβελιώτης"),
        ("el", "ΤΟΥ Γ. ΒΟΤΣΗ", "Γ. Βότσης"),
        ("el", "Του ΒΑΣ.ΤΖΕΒΕΛΕΚΟΥ", "Βασ. Τζεβελέκος"),
        ("el", "Της Μ.ΠΑΠΑΔΟΠΟΥΛΟΥ", "Μ. Παπαδοπούλου"),
        ("el", "ΒΑΣ. ΠΑΠΑΔΑΚΗΣ", "Βασ. Παπαδάκης"),
        ("el", "Tου Νίκου Γεωργίου", "Νίκος Γεωργίου"),
        ("el", "τον Κώστα Παπαδάκη", "Κώστας Παπαδάκης"),
        ("el", "Των ΝΙΚΟΥ ΠΑΠΑΔΑΚΗ", "Νίκος Παπαδάκης"),
        ("el", "Των ΕΛΕΝΗΣ ΠΑΠΑΔΑΚΗ", "Ελένη Παπαδάκη"),
        ("el", "Της ΜΑΡΙΑΣ ΠΑΠΑΔΟΠΟΥΛΟΥ", "Μαρία Παπαδοπούλου"),
        ("el", "Της Ε. ΠΑΠΑΔΑΚΗ", "Ε. Παπαδάκη"),
        ("el", "Ε. ΠΑΠΑΔΑΚΗ", "Ε. Παπαδάκη"),
        ("el", "Η. ΠΑΠΑΔΑΚΗΣ", "Η. Παπαδάκης"),
        ("el", "ΣΤΑΘΗ ΚΑΡΒΕΛΙΩΤΗ", "Στάθης Καρβελιώτης"),
        ("el", "Στάθης Καρβελιώτης", "Στάθης Καρβελιώτης"),
        ("el", "Νίκη Καρβελιώτη", "Νίκη Καρβελιώτη"),
        ("el", "Του ROBERT FISK", "Robert Fisk"),
        ("el", "Του ΚΩΣΤΑ ΖΒΟΥΡΛΙΓΚΑ", "Κώστας Ζβουρλίγκας"),
        ("el", "ΑΠΕ-ΜΠΕ", "ΑΠΕ-ΜΠΕ"),
        ("el", "Αθηναϊκό Πρακτορείο", "Αθηναϊκό Πρακτορείο"),
        ("el", "Συντακτική Ομάδα", "Συντακτική Ομάδα"),
        ("el", "REUTERS", "Reuters"),
        ("en", "AFP", "AFP"),
        ("en", "BBC NEWS", "BBC News"),
        ("en", "AFP Staff", "AFP Staff"),
        ("en", "MARY O'BRIEN-LEE", "Mary O'Brien-Lee"),
        ("en", "Ian McEwan", "Ian McEwan"),
        ("en", "JOHN SMITH III", "John Smith III"),
        ("es", "MARÍA DE LA PEÑA", "María de la Peña"),
        ("pt", "JOÃO DOS SANTOS", "João dos Santos"),
        ("de", "JÖRG  MÜLLER", "Jörg Müller"),
        ("fr", "Jean DUPONT", "Jean Dupont"),
        ("ru", "ИВАН ПЕТРОВ", "Иван Петров"),
        ("ja", "山田 太郎", "山田 太郎"),
    ],
)
def test_author_names(code, printed, name):
    assert author_names([printed], Language(code)) == [name]


@given(st.lists(st.text(max_size=12) | st.text("ΤουτηςΑΒΓ AB.-\n", max_size=12), max_size=3))
def test_any_by_lines_give_a_line_each(printed):
    names = author_names(printed, Language("el"))
    assert len(names) == len(printed)
    assert not any("\n" in name for name in names)
