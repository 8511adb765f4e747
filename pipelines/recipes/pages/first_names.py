"""Writes the first names by which a signature is told from any other short line."""

import gzip
import json
from importlib import import_module
from pathlib import Path

from onoma.archives.credits.names import FIRST_NAMES, fold

_CREDITS = "# From alexstyl/Greek-namedays (public domain) and the Faker package (MIT)."
_LOCALES = ("el_GR", "en_US", "en_GB", "es_ES", "es_MX", "pt_BR", "pt_PT")
# Familiar forms, which sign more articles than the names in the calendar do.
_FAMILIAR = (
    "Γιώργος Γιάννης Άρης Θανάσης Βαγγέλης Μανώλης Μανόλης Λευτέρης Τάσος Πάνος Μίμης Στέλιος "
    "Αντώνης Δημήτρης Βασίλης Μιχάλης Γρηγόρης Θοδωρής Θόδωρος Σπύρος Στράτος Χάρης Φώτης Λάκης "
    "Σωτήρης Αλέκος Κωστής Νότης Τέλης Βίκυ Βίκη Έφη Εύη Νατάσα Νάντια Τίνα Κάτια Άντα Όλγα "
    "Ντόρα Ντάνη Ντέπυ Πόπη Ρένα Λένα Λιάνα Μαίρη Μάρω Γιώτα Βούλα Γωγώ Τόνια Μπέττυ Ματίνα "
    "Alex Andy Ben Bill Bob Chris Dan Dave Ed Greg Jim Joe Kate Liz Matt Mike Nick Sam Steve Tom"
)


def write_first_names(data: Path) -> None:
    """Gather the names, given the folder of public corpora."""
    names = _FAMILIAR.split()
    for path in sorted((data / "el" / "namedays").glob("*.json.gz")):
        (days,) = json.loads(gzip.decompress(path.read_bytes())).values()
        names += [name for day in days for name in day.get("names") or day.get("variations", ())]
    for locale in _LOCALES:
        names += import_module(f"faker.providers.person.{locale}").Provider.first_names
    folded = sorted({fold(name) for name in names if name.isalpha() and len(name) > 1})
    FIRST_NAMES.write_text("\n".join([_CREDITS, *folded, ""]), "utf-8")
