import numpy as np
import pytest

from onoma.models.knowledge import knowledge
from onoma.models.knowledge.namesakes import claims


def marks(*pairs):
    """For each name and Wikidata number, what `claims` says of them."""
    items = np.array([np.flatnonzero(knowledge()["wikidata"] == id)[0] for _, id in pairs])
    found = claims([name for name, _ in pairs], items, "el")
    rows = np.transpose(found)
    return [" ".join(np.compress(row, found._fields)) for row in rows]


@pytest.mark.parametrize(
    ("name", "wikidata", "expected"),
    [
        ("Χαϊδελβέργη", 2966, "usual"),
        ("Χαϊδελβέργης", 2966, ""),
        ("Ντόβερ", 179224, "usual rivalled"),  # Delaware's is as large.
        ("Μόναχο", 1726, "usual ordinary"),
        ("Μπόχουμ", 105861, ""),  # A club's own town is no rival of it.
        ("ΤΣΣΚΑ Μόσχας", 176371, "usual rivalled"),  # Football's, and basketball's.
    ],
)
def test_what_speaks_for_and_against_an_item(name, wikidata, expected):
    assert marks((name, wikidata)) == [expected]


def test_one_name_is_judged_for_each_of_its_items():
    assert marks(("Λιντς", 392310), ("Λιντς", 39121)) == ["rivalled", "rivalled"]
    assert marks(("Μπόχουμ", 2103), ("Μπόχουμ", 105861)) == ["usual", ""]
