"""Decides, within blocks, which fuller or better spelled name each name stands for."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa

from onoma.models.arrays import Array
from onoma.models.knowledge import knowledge
from onoma.models.languages import Language
from onoma.models.linking.acronyms import expansions
from onoma.models.linking.blocks import HOME, by_language, contexts
from onoma.models.linking.candidates import Pairs, short_forms, variants
from onoma.models.linking.forms import Forms, Rows, group_forms
from onoma.models.linking.groups import best, combine, encode, number, total
from onoma.models.linking.items import recognize
from onoma.models.linking.overrides import overrides
from onoma.models.linking.parsing import OTHER, PERSON, PLACE, kinds, letters_of, parse_column
from onoma.models.linking.periods import LOOK_BACK, UNDATED, days, years
from onoma.models.linking.reasons import Reason
from onoma.models.linking.retyping import SURE, retype
from onoma.models.linking.scoring import leaders, score
from onoma.models.names.keys import hash_names
from onoma.models.text.hashing import KeyIndex

if TYPE_CHECKING:
    from onoma.models.names.aliases import Aliases

PROPOSALS = pa.schema(
    [
        ("document", pa.int64()),
        ("position", pa.int32()),
        ("name", pa.string()),  # The name, and the type, that it stands for.
        ("type", pa.string()),
        ("reason", pa.int8()),
    ]
)
CLEAR = 0.7
"""The probability from which a candidate clearly leads."""
ROUNDS = 3
"""Each round adds the documents that the last one settled to their candidates' profiles."""
NONE = {
    Reason.SURNAME: 0.25,
    Reason.INITIALS: 0.05,
    Reason.ACRONYM: 0.05,
    Reason.SHORT_NAME: 0.5,
    Reason.TYPE: 2.0,
}
"""The score of "none of them", in documents, by the kind of short form."""
_NO_VARIANT = 0.2
_FAME = 3.0
"""The documents beyond which candidates gain nothing more against "none of them"."""
_CROWD, _STRAY = 2, 0.5
"""The people who share a surname, and the log odds of likeness under which a mention of it that
none of them wins is taken for somebody else."""
_LISTED = 3
"""The documents that the knowledge table's meaning of an acronym counts as."""


class _Outcome(NamedTuple):
    """For each row, the form that it stands for, and why."""

    form: Array
    reason: Array


def link_blocks(
    rows: pa.Table, periods: Iterable[int] | None = None, aliases: "Aliases | None" = None
) -> pa.Table:
    """PROPOSALS for the documents of `periods`, or of all, from all the rows of some blocks."""
    wanted = None if periods is None else np.fromiter(periods, np.int32)
    found = [_link(part, wanted, language, aliases) for language, _, part in by_language(rows)]
    return pa.concat_tables([PROPOSALS.empty_table(), *found])


def _scopes(table: pa.Table, wanted: Array | None, name: Array) -> tuple[Array, Array, Array]:
    """Rows, their scopes, and whether they are decided there. Scopes of one name are left out."""
    block, period = table["block"].to_numpy(), years(days(table["published"]))
    deciding = np.ones(len(table), bool) if wanted is None else np.isin(period, wanted)
    index = KeyIndex(combine(block[deciding], period[deciding]))
    parts = []
    for later in range(LOOK_BACK + 1):
        scope = combine(block, period + later)
        source = np.flatnonzero((index.find(scope) >= 0) & ((period != UNDATED) | (later == 0)))
        parts.append((source, scope[source], np.full(len(source), later == 0)))
    source, scope, own = map(np.concatenate, zip(*parts, strict=True))
    group, first = number(scope)
    mixed = np.zeros(len(first), bool)
    mixed[group[name[source] != name[source[first]][group]]] = True
    return source[mixed[group]], scope[mixed[group]], own[mixed[group]]


def _link(
    table: pa.Table, wanted: Array | None, language: Language, aliases: "Aliases | None"
) -> pa.Table:
    type, types = encode(table["type"])
    type_kind, type_hash = kinds(types), hash_names(types)
    string, strings = encode(table["name"])
    named = np.zeros(len(table), bool)
    if user := overrides(aliases, language):
        named, apart = user.actions(strings, string, types, type, days(table["published"]))
        table, type, string, named = (
            table.filter(~apart),
            type[~apart],
            string[~apart],
            named[~apart],
        )
    source, scope, deciding = _scopes(table, wanted, string * len(types) + type)
    if not len(source):
        return PROPOSALS.empty_table()
    type = type[source]
    # A name whose type may change is read both as a person's and as another's.
    person, doubtful = (
        type_kind[type] == PERSON,
        (table["confidence"].to_numpy() < SURE)[source] & ~named[source],
    )
    both = np.concatenate([person, person ^ doubtful])
    readings, parsed = parse_column(np.tile(string[source], 2), strings, both, language)
    name, other_reading = readings.reshape(2, -1)
    acronym, acronyms = encode(table["acronym"])
    letters = letters_of(acronyms, language)
    columns = (
        table[column].to_numpy()[source] for column in ("confidence", "gender", "role", "by")
    )
    document, day = table["document"].to_numpy()[source], days(table["published"])[source]
    given = Rows(
        source, scope, deciding, document, day, name, type, *columns, letters[acronym[source]]
    )

    leading = np.where(doubtful, retype(given, parsed, type_hash, type_kind), type)
    reread = np.where(person == (type_kind[leading] == PERSON), name, other_reading)
    used = np.zeros((len(parsed.text), len(types)), bool)
    used[name, type] = used[reread, leading] = True
    known = recognize(parsed, used, types, language)
    # A club that the knowledge table has is not taken for its town.
    keeps = known.listed[name, type] & (type_kind[type] == OTHER) & (type_kind[leading] == PLACE)
    name, type = np.where(keeps, name, reread), np.where(keeps, type, leading)
    # A first name shows gender better than an article, which may be another word's.
    by_name = np.where(parsed.person & (parsed.size > 1), parsed.listed.gender[parsed.first], 0)[
        name
    ]
    rows = replace(given, type=type, name=name, gender=np.where(by_name, by_name, given.gender))
    # A name of the user's stands as firm as one that has an item, which its number imitates.
    own = name[named[source]], type[named[source]]
    number_of = len(knowledge()) + (parsed.key[own[0]] >> np.uint64(34)).astype(np.int32)
    known.item[own], known.listed[own] = (
        np.where(known.item[own] < 0, number_of, known.item[own]),
        True,
    )
    forms = group_forms(rows, parsed, known, types)
    form, reason = _decide(rows, contexts(table), forms, language)

    # What follows from the name alone is proposed in its home block only.
    alone = reason == Reason.SAME_NAME
    target = np.where(alone & known.listed[name, type], rows.name, forms.name[form])
    reason = np.where(alone & (rows.type != given.type), Reason.TYPE, reason)
    changed = (target != given.name) | (reason >= Reason.TYPE)
    at = np.flatnonzero(deciding & changed & (~alone | (rows.by & HOME != 0)))
    columns = [
        document[at],
        table["position"].take(source[at]),
        pa.array(parsed.text, pa.string()).take(target[at]),
        pa.array(types, pa.string()).take(forms.type[form[at]]),
        reason[at].astype(np.int8),
    ]
    return pa.table(columns, schema=PROPOSALS)


def _decide(rows: Rows, context: Array, forms: Forms, language: Language) -> _Outcome:
    """Merge whole forms, and then settle short forms document by document."""
    same, meanings = expansions(rows, context, forms, language)
    root, why = _merge(forms, Pairs.gather(same, _true_variants(rows, context, forms)))
    form = root[forms.of_row]

    pairs = short_forms(forms)
    # A variant is as full as what it was merged with, so its own candidates no longer count.
    pairs = pairs.select(root[pairs.form] == pairs.form)
    pairs = Pairs.gather(pairs._replace(candidate=root[pairs.candidate]))
    # «Κ. Σημίτης» is no rival of «Κώστας Σημίτης».
    doubtful = np.zeros(len(forms), bool)
    doubtful[pairs.form[(pairs.reason < Reason.SHORT_NAME) & (pairs.weight >= 0.25)]] = True
    doubtful[meanings.form] = True
    pairs = pairs.select(~doubtful[pairs.candidate] & ~np.isin(pairs.form, meanings.form))
    meanings = meanings._replace(candidate=root[meanings.candidate]).distinct()
    pairs = Pairs(*map(np.concatenate, zip(pairs, meanings, strict=True)))
    pairs = pairs.select(np.lexsort((pairs.candidate, pairs.form)))
    return _settle(rows, context, forms, pairs, _Outcome(form, why[forms.of_row]))


def _true_variants(rows: Rows, context: Array, forms: Forms) -> Pairs:
    """The variants whose documents, taken together, are like those of the other form."""
    if not len((pairs := variants(forms)).form):
        return pairs
    scores = score(rows, context, forms.of_row, forms.of_row, pairs, len(forms))
    odds = pairs.weight[scores.pair] * np.exp(scores.context + scores.cues)
    percent = np.rint(100 * odds / (odds + _NO_VARIANT))
    mean = total(scores.pair, len(pairs.form), percent) / forms.documents[pairs.form]
    return pairs._replace(weight=mean / 100).select(mean >= 50)


def _merge(forms: Forms, pairs: Pairs) -> tuple[Array, Array]:
    """For each form, the one that gives it its id, and why."""
    parsed, count = forms.parsed, len(forms)
    chosen = best(pairs.form, count, -pairs.weight, forms.rank[pairs.candidate])
    pairs = pairs.select(chosen[chosen >= 0])
    # "George W. Bush" and "George H. W. Bush" cannot both be "George Bush".
    second = parsed.second[forms.name[pairs.form]]
    letter = parsed.words.opening[second] & np.uint64(255)
    leading = best(pairs.candidate, count, second < 0, forms.rank[pairs.form])[pairs.candidate]
    pairs = pairs.select(
        (second < 0) | (letter == letter[leading]) | (pairs.reason != Reason.FULL_NAME)
    )
    root, why = np.arange(count), np.full(count, Reason.SAME_NAME)
    root[pairs.form], why[pairs.form] = pairs.candidate, pairs.reason
    while not np.array_equal(root[root], root):  # Ranks fall along the way, so it ends.
        root = root[root]
    return root, why


def _settle(rows: Rows, context: Array, forms: Forms, pairs: Pairs, start: _Outcome) -> _Outcome:
    """Give each row of a short form to the candidate that clearly leads in its document."""
    if not len(pairs.form):
        return start
    form, count = start.form, len(forms)
    none = np.array([NONE.get(reason, 0.0) for reason in Reason])
    rivals = total(pairs.form, count)[pairs.form]
    # An acronym with one meaning has it on any subject.
    several = forms.known[pairs.form] & (forms.item[pairs.form] < 0)
    floor = np.where((pairs.reason == Reason.ACRONYM) & (rivals == 1) & ~several, 0, -np.inf)
    # The pairs of one form share one "none"; a kind with a higher one weighs less instead.
    weight = pairs.weight / np.where(several, _LISTED, none[pairs.reason])
    listed = _LISTED * (pairs.form == pairs.candidate)
    unsettled = np.isin(form, pairs.form[pairs.form == pairs.candidate]) & (form == forms.of_row)
    guess = np.where(unsettled, count, form)
    for _ in range(ROUNDS):
        scores = score(rows, context, form, guess, pairs, count + 1)
        pair = scores.pair
        odds = weight[pair] * (scores.documents + listed[pair])
        # Fame settles it between candidates, but does not make a stranger one of them.
        fame = np.bincount(scores.owner, pairs.weight[pair] * scores.documents, len(scores.row))
        odds /= np.maximum(fame / _FAME, 1)[scores.owner]
        odds *= np.exp(np.maximum(scores.context, floor[pair]) + scores.cues)
        entry, probability = leaders(scores, odds)
        clear, row, pair = probability >= CLEAR, scores.row, pair[entry]
        guess[row] = np.where(
            clear, pairs.candidate[pair], np.where(unsettled[row], count, form[row])
        )
    reason = start.reason.copy()
    doubt = np.where(pairs.reason[pair] >= Reason.SHORT_NAME, reason[row], Reason.AMBIGUOUS)
    reason[row] = np.where(clear, pairs.reason[pair], doubt)

    # Of a surname that several people have, a stray mention is not even the other unsettled ones.
    people = total(pairs.form, count, np.isin(pairs.reason, (Reason.SURNAME, Reason.INITIALS)))
    shared = (reason == Reason.AMBIGUOUS) & (people[form] >= _CROWD)
    form_of, common = np.where(shared, form, count), np.unique(form[shared])
    scores = score(
        rows, context, form_of, form_of, Pairs.of(common, common, Reason.UNKNOWN, 1), count + 1
    )
    reason[scores.row[scores.context < _STRAY]] = Reason.UNKNOWN
    return _Outcome(np.where(guess == count, form, guess), reason)
