import itertools
import pickle
import unicodedata
from pathlib import Path

import pytest

from onoma.common.errors import OnomaError
from onoma.models.names.aliases import Aliases
from tests.models.names.marking import ids, names, tag

EXAMPLE = Path(__file__).parents[3] / "examples" / "aliases.csv"


def aliases(*rows):
    return Aliases.parse("\n".join(["alias,name,type,id,action,only_type", *rows]))


def summary(marked, *rows):
    return [(m.text, m.type, m.name) for m in tag(marked, aliases=aliases(*rows))[0]]


def test_merges_in_any_case_form():
    merged = aliases("Κωνσταντίνος Σημίτης,Κώστας Σημίτης")
    forms = ["του [Κωνσταντίνου Σημίτη|P]", "ο [Κώστας Σημίτης|P]"]
    assert ids(*forms, aliases=merged) == ids(forms[1]) * 2
    assert (
        names("Ο [Κωνσταντίνος Σημίτης|P]. Ο [Σημίτης|P]", aliases=merged) == ["Κώστας Σημίτης"] * 2
    )


def test_an_id_given_once_holds_for_all_the_rows_of_a_name():
    rows = aliases("Κομισιόν,Ευρωπαϊκή Επιτροπή,,Q8880", "Commission,Ευρωπαϊκή Επιτροπή")
    forms = ["η [Κομισιόν|O]", "η [Commission|O]", "της [Ευρωπαϊκής Επιτροπής|O]"]
    assert ids(*forms, aliases=rows) == ["Q8880"] * 3


def test_matches_a_form_that_the_lexicon_does_not_know():
    assert names("του [Ξυζαρά|P]", aliases=aliases("Ξυζαράς,Νίκος Ξυζαράς")) == ["Νίκος Ξυζαράς"]


def test_a_mans_alias_leaves_a_woman_alone_and_hers_him():
    assert names("της κ. [Παπαδάκη|P]", aliases=aliases("Παπαδάκης,Χ")) == ["Παπαδάκη"]
    assert names("του κ. [Παπαδάκη|P]", aliases=aliases("Παπαδάκη,Χ")) == ["Παπαδάκης"]


def test_the_document_outranks_the_alias_of_a_surname():
    rows = aliases("Παπανδρέου,Γιώργος Παπανδρέου")
    assert (
        names("Ο [Ανδρέας Παπανδρέου|P]. Ο [Παπανδρέου|P]", aliases=rows)[1] == "Ανδρέας Παπανδρέου"
    )
    assert names("Ο [Παπανδρέου|P]", aliases=rows) == ["Γιώργος Παπανδρέου"]


def test_an_acronyms_alias_holds_for_the_name_that_introduced_it():
    found = tag("Η [Ευρωπαϊκή Ένωση|O] ([ΕΕ|O])", aliases=aliases("ΕΕ,,,Q458"))[0]
    assert [mention.entity_id for mention in found] == ["Q458", "Q458"]


def test_retypes_only_the_type_asked():
    row = "Μαξίμου,Μέγαρο Μαξίμου,org,,,LOCATION"
    assert summary("στο [Μαξίμου|L] η κ. [Μαξίμου|P]", row) == [
        ("Μαξίμου", "ORGANIZATION", "Μέγαρο Μαξίμου"),
        ("Μαξίμου", "PERSON", "Μαξίμου"),
    ]


def test_retypes_a_date_and_to_a_new_type():
    (mention,) = tag("η [17 Νοέμβρη|D]", aliases=aliases("17 Νοέμβρη,,GROUP"))[0]
    assert (mention.type, mention.name, mention.value) == ("GROUP", "17 Νοέμβρη", None)


def test_dates_keep_no_name():
    assert summary("την [Κυριακή|D] και [χθες|D]", "Κυριακή,Κυριακή Χ") == [
        ("Κυριακή", "DATE", None),
        ("χθες", "DATE", None),
    ]


def test_blocks():
    found = summary(
        "[Newsroom|O] της [Αθήνας|L] η [Αθηνά|P]", "NEWSROOM,,,,block", "Αθήνα,,LOC,,block"
    )
    assert found == [("Αθηνά", "PERSON", "Αθηνά")]


@pytest.mark.parametrize(
    ("marked", "printed"),
    [
        ("Ήρθε ο Νίκος Ξυζαράς.", "Νίκος Ξυζαράς"),
        ("Το σπίτι του Νίκου Ξυζαρά, είπε", "Νίκου Ξυζαρά"),
        ("ΜΕ ΤΟΝ ΝΙΚΟ ΞΥΖΑΡΑ", "ΝΙΚΟ ΞΥΖΑΡΑ"),
        ("Ήρθε ο [Νίκος|L] [Ξυζαράς|O].", "Νίκος Ξυζαράς"),
        ("Ήρθε ο [Νίκος Ξυζαράς|O].", "Νίκος Ξυζαράς"),
    ],
)
def test_finds(marked, printed):
    assert summary(marked, "Νίκος Ξυζαράς,,PERSON,,find") == [(printed, "PERSON", "Νίκος Ξυζαράς")]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Μένει η ελπίδα.", "Ελπίδα,,PERSON,,find"),
        ("Αν έρθει.", "ΑΝ,,ORG,,find"),
        ("Είδα τον Νίκο. Ξυζαράς δεν υπάρχει.", "Νίκος Ξυζαράς,,PERSON,,find"),
        ("Νίκος\nΞυζαράς", "Νίκος Ξυζαράς,,PERSON,,find"),
        ("Ήρθε η κ. Παπαδάκη.", "Παπαδάκης,,PERSON,,find"),
        ("Ήρθε η Τασία.", "Τάσος,,PERSON,,find"),
    ],
)
def test_does_not_find(text, row):
    assert summary(text, row) == []


def test_a_longer_name_is_not_cut():
    found = summary("η [Τράπεζα της Κρήτης|O] στην Κρήτη", "Κρήτη,,LOCATION,,find")
    assert [text for text, *_ in found] == ["Τράπεζα της Κρήτης", "Κρήτη"]


def test_found_names_have_their_place_and_sentence():
    texts = ["Η [Αθήνα|L].\nΟ Ο.Τ.Ε. ήρθε.\nΗ [Πάτρα|L].", "Ήρθαν. Ο ΟΤΕ"]
    found = tag(*texts, aliases=aliases("ΟΤΕ,,ORG,,find"))
    assert [[(m.text, m.start, m.sentence) for m in mentions] for mentions in found] == [
        [("Αθήνα", 2, 0), ("Ο.Τ.Ε.", 11, 1), ("Πάτρα", 26, 2)],
        [("ΟΤΕ", 9, 1)],
    ]


def test_a_long_list():
    words = ["".join(word) for word in itertools.product("βγδζκλμπρφ", repeat=4)]
    rows = aliases(*(f"Νίκος Ξα{word}άς,,PERSON,id-{word},find" for word in words))
    assert ids("με τον Νίκο Ξαπρβγά", aliases=rows) == ["id-πρβγ"]


def test_survives_pickling_and_no_rows():
    rows = Aliases.read(EXAMPLE)
    assert names("ο [ΟΤΕ|O]", aliases=rows) == names(
        "ο [ΟΤΕ|O]", aliases=pickle.loads(pickle.dumps(rows))
    )
    assert names("της [Πάτρας|L]", aliases=aliases()) == ["Πάτρα"]
    assert tag("", aliases=rows) == [[]]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: text.encode("cp1253"),
        lambda text: text.encode("utf-32"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: ("Our names,,\n\n" + text.replace("\n", "\n,,,\n")).encode(),
        lambda text: text.replace("alias,name,type", " Alias , NAME,Type").encode(),
    ],
)
def test_a_file_saved_another_way_says_the_same(tmp_path, save):
    (tmp_path / "saved.csv").write_bytes(save(EXAMPLE.read_text("utf-8")))
    assert Aliases.read(tmp_path / "saved.csv") == Aliases.read(EXAMPLE)


@pytest.mark.parametrize(
    ("encoding", "row"),
    [("cp1253", "Άκης,Άκης Τσοχατζόπουλος"), ("cp1252", "Muñoz,João Muñoz Gonçalves")],
)
def test_one_row_in_a_spreadsheets_code_page_is_read(tmp_path, encoding, row):
    (tmp_path / "saved.csv").write_bytes(aliases(row).text.encode(encoding))
    assert Aliases.read(tmp_path / "saved.csv") == aliases(row)


def test_a_file_that_passes_for_another_script_is_refused(tmp_path):
    (tmp_path / "saved.csv").write_bytes("alias,name\nΒασιλικό Ναυτικό,Ν.Δ.\n".encode("cp1253"))
    with pytest.raises(OnomaError, match="save it as UTF-8"):
        Aliases.read(tmp_path / "saved.csv")


def test_the_digest_follows_the_meaning():
    assert aliases("Α,Β", "Γ,Δ").digest == aliases("Γ,Δ", "Α,Β").digest != aliases("Α,Β").digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ΟΤΕ,Οργανισμός", "no header"),
        ("alias,name,tpye\n", "is it 'type'"),
        ("alias,name\nΟΤΕ,Α\nΟ.Τ.Ε.,Β", "lines 2 and 3"),
        ("alias,name\nΑ,Β,Γ", "line 2: more cells"),
        ('alias,name\n"Α,Β\nΓ,Δ', "double quotes"),
        ("alias,action\nΑ,drop", "unknown action 'drop'"),
        ("alias,type\nΑ,persons", "is it PERSON"),
        ("alias,action\nΑ,find", "needs a type"),
        ("alias,name\n????,Β", "letters were lost"),
        ("alias,name\nΑ,Β\nΒ,Γ\nΓ,Α", "circle"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(OnomaError, match=message):
        Aliases.parse(text)


def test_a_name_that_is_itself_an_alias_is_followed():
    rows = aliases("Κομισιόν,Επιτροπή", "Επιτροπή,Ευρωπαϊκή Επιτροπή,,Q8880")
    assert ids("η [Κομισιόν|O]", "η [Επιτροπή|O]", aliases=rows) == ["Q8880"] * 2


def test_a_missing_file(tmp_path):
    with pytest.raises(OnomaError, match="cannot read the aliases file"):
        Aliases.read(tmp_path / "none.csv")
