import pytest

from onoma.apps.explorer.views import explorer
from onoma.apps.search.archive import Archive
from onoma.apps.web import running
from tests.pipelines.index.nights import Nights, document

MARKUP = '<img src=x onerror="document.title=1">'
ARTICLES = [
    document(
        "port",
        "Λιμάνι στον [L Βόλο|Βόλος]\n"
        "Ο πρωθυπουργός [P Κώστας Σημίτης] ήρθε [D χθες|2004-03-01].\n"
        "Ο κ. [P Σημίτης|Κώστας Σημίτης] είδε τη [O ΓΣΕΕ] στα λιμάνια.",
        "2004-03-02",
        url="https://nea.example/port",
        authors=["Άννα Βήτα"],
        section="Πολιτική",
    ),
    document(
        "strike",
        # This ΓΣEE ends in Latin letters.
        "Απεργία; Ναι, αύριο\nΤο λιμάνι, η [O ΓΣEE|ΓΣΕΕ] και τα λόγια του πρωθυπουργού "
        "[P Σημίτη|Σημίτης|Κώστας Σημίτης] για την [D επέτειο|1974-07-24].",
        authors=["Άννα Βήτα", "Νίκος Γάμμας"],
        section="ΠΟΛΙΤΙΚΗ",
    ),
    document("undated", "Ο πρώην υπουργός Γεωργίας κ. [P Κώστας Σημίτης] στο λιμάνι.", None),
    document(
        "brother",
        "Ο αδελφός\nΟ [P Σπύρος Σημίτης] και ο [P Κ. Σημίτης], [D τότε|1981-10-18].",
        "2004-05-10",
        section="Κόσμος",
    ),
    document(
        "marked up",
        f"=1+1 {MARKUP}\nΚείμενο {MARKUP} [P {MARKUP}] [O @ΑΕ]",
        url="javascript:document.title=1",
        source=MARKUP,
        authors=[MARKUP],
        section=MARKUP,
    ),
    *(
        document(
            f"rain{n}", f"Καιρός {n}\nΒροχές στη [L Λάρισα].", f"2004-{4 + n % 5:02}-{n + 1:02}"
        )
        for n in range(20)
    ),
    document("early", "Παλιά\nΧιόνια στη [L Λάρισα].", "1970-01-01"),
    document("late", "Νέα\nΖέστη στη [L Λάρισα].", "2024-06-01"),
    document(
        "league", "Ομάδες\n" + ", ".join(f"[O Ομάδα {n:02}]" for n in range(60)), "2004-04-02"
    ),
]
FACTS = {"P/Κώστας Σημίτης": {"wikidata_id": "Q1"}, "L/Βόλος": {"geonames_id": 251833}}


@pytest.fixture(scope="package")
def app(tmp_path_factory):
    nights = Nights(tmp_path_factory.mktemp("out"), FACTS).commit(*ARTICLES)
    return explorer(Archive(nights.path))


@pytest.fixture(scope="package")
def url(app):
    with running(app) as address:
        yield address
