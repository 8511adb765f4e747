from datetime import date

import pytest

from onoma.models import load, sections

PROSE = "Ο κ. Σημίτης μίλησε χθες στη Βουλή για όλα όσα τον απασχολούν εδώ και καιρό.\n"
TABLE = "Αθήνα 12 345 6789 10 11 3/4/2012 78 90 12 34 56\n"


@pytest.fixture
def small_sections(monkeypatch):
    monkeypatch.setattr(sections, "SECTION", 200)
    monkeypatch.setattr(sections, "LONGEST_PROSE", 2000)


def test_only_tables_and_the_longest_prose_are_cut(small_sections):
    def cuts(text):
        return sections.cuts(load("el").tokenize([text]).tokens)

    assert not cuts(PROSE * 50) and not cuts(TABLE * 5)
    assert cuts(PROSE * 200) and cuts(TABLE * 50)
    assert cuts("12 " * 500) == [200, 400]


def test_sections_give_the_whole_documents_mentions(request):
    texts = [PROSE, TABLE * 50, "", PROSE * 200, "12 " * 500, PROSE]

    def tag():
        found = load("el").tag(texts, [date(2012, 3, 14)] * len(texts))
        return [[mention._replace(confidence=0) for mention in row] for row in found]

    whole = tag()
    request.getfixturevalue("small_sections")
    assert tag() == whole
    assert len(whole[3]) == 600
