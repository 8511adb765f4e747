"""A block's result depends on its own rows alone, which is what lets nights equal a fresh run."""

import datetime
import random
import tracemalloc
from itertools import combinations

import numpy as np
import pyarrow as pa
import pytest

from onoma.models import linking
from onoma.models.languages import Language
from onoma.models.linking.blocks import CONTEXT, TELLING
from onoma.models.linking.scoring import compare
from onoma.models.linking.words import differences, read_words
from tests.models.linking.archive import documents, link_table, tagged

FIRST = [
    "",
    "",
    "Κ. ",
    "Γ. ",
    "Κώστας ",
    "Κωνσταντίνος ",
    "Γιώργος ",
    "Γιώργος Α. ",
    "Γκέρχαρντ ",
    "Γκέρχαρτ ",
]
LAST = ["Βαρδάκης", "Βαρδακάρης", "Βαρδεκάρης", "Σημίτης", "Σβέντερ", "Ξάνθη", "Ρούσσης-Βαρδάκης"]
OTHERS = [
    *("[ΟΛΖ|O]", "[Οργανισμός Λιμένων Ζαγοράς|O] (ΟΛΖ)", "[Ομάδα Λυκείων Ζίτσας|O]", "[Ομάδα|O]"),
    *("η [ΕΟΚ|O]", "η [Ευρωπαϊκή Οικονομική Κοινότητα|O]", "[Ξάνθη|L]", "[Ξάνθη|O]", "[Ξάνθη|M]"),
    *("[Σβέντερ|L]", "[Αθήνα|L]", "[Νίκαια|L]", "[Γαλλία|L]", "[ΟΛΖ|M]"),
]


def texts(chance, size, most=5):
    def name():
        cue = chance.choice(["", "ο ", "η ", "ο υπουργός "])
        person = f"{cue}[{chance.choice(FIRST)}{chance.choice(LAST)}|P]"
        return chance.choice([person, chance.choice(OTHERS)])

    return ["\n".join(name() for _ in range(chance.randrange(most))) for _ in range(size)]


def archive(chance, size=150):
    days = [None, *(datetime.date(2000 + year, 1, day) for year in range(4) for day in (1, 2))]
    marked = texts(chance, size)
    dates, doubtful = chance.choices(days, k=size), set(chance.sample(range(size), size // 3))
    return documents(marked, dates=dates, doubtful=doubtful)


@pytest.mark.parametrize("seed", range(6))
def test_links_do_not_depend_on_order_numbers_or_company(seed):
    chance = random.Random(seed)
    table = archive(chance)
    expected = link_table(table)
    assert len({link["reason"] for links in expected for link in links}) >= 7

    order = chance.sample(range(len(table)), len(table))
    numbers = pa.array(chance.sample(range(-(2**60), 2**60), len(table)))
    table = table.take(order).set_column(0, "document", numbers)
    rows = pa.concat_tables(linking.to_blocks(table[at : at + 40]) for at in range(0, 150, 40))
    rows = rows.take(chance.sample(range(len(rows)), len(rows)))
    shard = rows["block"].to_numpy() % 3
    parts = [linking.link_blocks(rows.filter(shard == number)) for number in (2, 0, 1)]
    halves = [linking.choose(half, pa.concat_tables(parts)) for half in (table[:70], table[70:])]
    assert pa.chunked_array(halves).to_pylist() == [expected[at] for at in order]


@pytest.mark.parametrize("seed", range(3))
def test_a_period_needs_only_its_evidence(seed):
    table = archive(random.Random(seed))
    expected, periods = link_table(table), linking.periods(table["published"])
    for period in np.unique(periods):
        rows = linking.to_blocks(table.filter(np.isin(periods, linking.evidence([period]))))
        links = linking.choose(table.filter(periods == period), linking.link_blocks(rows, [period]))
        assert links.to_pylist() == [expected[at] for at in np.flatnonzero(periods == period)]


def test_which_use_keeps_the_plain_id_does_not_depend_on_order():
    marked = [f"[{first} Βαρδάκης|P]" for first in ("Νίκος", "Ηλίας", "Θωμάς")]
    marked += ["[Βαρδάκης|P]", "[Βαρδάκης|P]", "ο [Βαρδάκης|P]", "η [Βαρδάκης|P]"]
    assert link_table(documents(marked)) == link_table(documents(marked[::-1]))[::-1]


def test_a_document_alone_links_the_same_in_any_batch():
    marked = texts(random.Random(0), 60, most=12)
    assert tagged(*marked) == [tagged(text)[0] for text in marked]


def test_a_very_common_surname_is_not_quadratic():
    def peak(people):
        chance = random.Random(people)
        first = ["Κ" + "".join(chance.choices("αεοβγδκλμνπρτ", k=7)) for _ in range(people)]
        names = [f"[{one} Παπαδόπουλος|P]" for one in first] + [
            f"[{one[:3]}. Παπαδόπουλος|P]" for one in first
        ]
        rows = linking.to_blocks(documents(names + ["[Παπαδόπουλος|P]"] * people))
        tracemalloc.start()
        linking.link_blocks(rows)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(50)
    assert peak(2000) < 12 * peak(250)


def test_likeness_equals_a_plain_count():
    chance = np.random.default_rng(0)
    tokens = [0, 0, 1, 2, 3, *range(TELLING, TELLING + 20)]
    context = np.array([chance.permutation(tokens)[:CONTEXT] for _ in range(40)], np.uint16)
    profile, asker, candidate = chance.integers(-1, 5, 40), np.arange(40), chance.integers(0, 6, 40)
    documents, features = compare(context, asker, profile, asker, candidate)
    for row in asker:
        others = [set(context[at]) for at in asker if at != row and profile[at] == candidate[row]]
        own, size = set(context[row]) - {0}, len(others)
        shares = {name: sum(name in other for other in others) / (size + 5) for name in own}
        lift = sum(np.log1p(share * (100 if n >= TELLING else 10)) for n, share in shares.items())
        both = [sum(name >= TELLING for name in a & b) for a, b in combinations(others, 2)]
        usual = (np.mean(both or 0) * len(own)) ** 0.5 * size / (size + 2)
        found = [documents[row], *(column[row] for column in features.values())]
        assert found == pytest.approx([size, lift**0.5, len(own) ** 0.5, usual])


def test_differences_equal_a_plain_count():
    def plain(a, b):
        while a and b and a[0] == b[0]:
            a, b = a[1:], b[1:]
        while a and b and a[-1] == b[-1]:
            a, b = a[:-1], b[:-1]
        return 1 if len(a) == 2 and a == b[::-1] else max(len(a), len(b))

    chance = random.Random(0)
    some = ["".join(chance.choices("abc", k=chance.randint(1, 5))) for _ in range(600)]
    words = read_words(some, np.ones(600, bool), Language("en"))
    found = differences(words, np.arange(300), np.arange(300, 600))
    assert found.tolist() == list(map(plain, some[:300], some[300:]))
