"""Decides, within blocks, which fuller or better spelled name each name stands for."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.blocks import BY_WORD, HOME, SHARED, contexts
from onoma.models.linking.forms import Forms, Rows, group_forms
from onoma.models.linking.genders import leanings, of_another_gender
from onoma.models.linking.groups import combine, encode, number, total
from onoma.models.linking.names import by_language
from onoma.models.linking.overrides import overrides
from onoma.models.linking.parsing import PERSON, PLACE, kinds, letters_of, parse_column
from onoma.models.linking.periods import LOOK_BACK, UNDATED, days, years
from onoma.models.linking.reasons import Reason
from onoma.models.linking.retyping import SURE, retype
from onoma.models.linking.senses import VAGUE, senses
from onoma.models.linking.settling import settle
from onoma.models.linking.similar import likely_items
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
        ("sense", pa.uint64()),  # Not 0 for another entity of the same name.
        ("item", pa.int32()),  # The item that similar documents mean by it, or -1.
    ]
)
"""What a block says of one name of a document. A name that it leaves alone has no row."""
_NAMED_AFTER = 1
"""The one `sense` of all that is named after a place."""


def link_blocks(
    rows: pa.Table, periods: Iterable[int] | None = None, aliases: "Aliases | None" = None
) -> pa.Table:
    """PROPOSALS for the documents of `periods`, or of all, from all the rows of some blocks."""
    wanted = None if periods is None else np.fromiter(periods, np.int32)
    found = [_link(part, wanted, language, aliases) for language, _, part in by_language(rows)]
    return pa.concat_tables([PROPOSALS.empty_table(), *found])


def _scopes(
    table: pa.Table, chosen: Array, period: Array, wanted: Array | None, meaning: Array, lean: Array
) -> tuple[Array, Array, Array]:
    """The chosen rows, once for each scope; the scopes; and whether the row is decided there.

    Scopes of one meaning and gender, or with no acronym for their initials, are left out.
    period, meaning: [row]. lean: [row], the `leanings` of places.
    """
    block, period, meaning = table["block"].to_numpy()[chosen], period[chosen], meaning[chosen]
    deciding = np.ones(len(chosen), bool) if wanted is None else np.isin(period, wanted)
    index = KeyIndex(combine(block[deciding], period[deciding]))
    parts = []
    for later in range(LOOK_BACK + 1):
        scope = combine(block, period + later)
        source = np.flatnonzero((index.find(scope) >= 0) & ((period != UNDATED) | (later == 0)))
        parts.append((source, scope[source], np.full(len(source), later == 0)))
    source, scope, own = map(np.concatenate, zip(*parts, strict=True))
    group, first = number(scope)
    mixed = np.zeros(len(first), bool)
    mixed[group[meaning[source] != meaning[source[first]][group]]] = True
    source = chosen[source]
    feminine, other = (total(group, len(first), lean[source] == side) > 0 for side in (1, -1))
    mixed |= feminine & other
    kept = (mixed & (total(group, len(first), table["by"].to_numpy()[source] & BY_WORD) > 0))[group]
    return source[kept], scope[kept], own[kept]


def _link(
    table: pa.Table, wanted: Array | None, language: Language, aliases: "Aliases | None"
) -> pa.Table:
    type, types = encode(table["type"])
    string, strings = encode(table["name"])
    day = days(table["published"])
    named, apart = np.zeros((2, len(table)), bool)
    if user := overrides(aliases, language):
        named, apart = user.actions(strings, string, types, type, day)
    shared = np.arange(1, len(table) + 1) * (table["by"].to_numpy() & SHARED != 0)
    meaning = combine(string * len(types) + type, table["item"].to_numpy(), shared)
    lean = leanings(table["gender"].to_numpy()) * (kinds(types) == PLACE)[type]
    chosen = np.flatnonzero(~apart)
    source, scope, deciding = _scopes(table, chosen, years(day), wanted, meaning, lean)
    if not len(source):
        return PROPOSALS.empty_table()

    def column(name: str) -> Array:
        values: Array = table[name].to_numpy()[source]
        return values

    type, named, context = type[source], named[source], contexts(table)
    # A name whose type may change is read both as a person's and as another's.
    person, doubtful = kinds(types)[type] == PERSON, (column("confidence") < SURE) & ~named
    both = np.concatenate([person, person ^ doubtful])
    readings, parsed = parse_column(np.tile(string[source], 2), strings, both, language)
    name, other_reading = readings.reshape(2, -1)
    acronym, acronyms = encode(table["acronym"])
    cues = column("confidence"), column("gender"), column("role"), column("by")
    letters = letters_of(acronyms, language)[acronym[source]]
    where = source, scope, column("document"), day[source], name, type
    unknown = np.full(len(source), -1), np.zeros(len(source), bool)
    rows = retype(
        Rows(*where, *cues, letters, *unknown, named),
        context,
        parsed,
        other_reading,
        types,
        language,
    )
    # A first name shows gender better than an article, which may be another word's.
    gender = np.where(parsed.person & (parsed.size > 1), parsed.listed.gender(parsed.first), 0)
    rows = replace(rows, gender=np.where(gender[rows.name], gender[rows.name], rows.gender))
    forms = group_forms(rows, parsed, types)
    form, reason, sense = settle(rows, context, forms, language)
    alone, kept = _part_by_gender(rows, forms, form, reason, sense)
    target = np.where(kept, rows.name, forms.name[form])
    reason[alone & (rows.type != type)] = Reason.TYPE
    item = np.where((rows.type == type) & ~named, column("item"), -1)
    item = _take_likely_items(rows, context, forms, form, item, reason, sense)
    # What follows from the name alone is proposed in its home block only.
    changed = (target != name) | (reason >= Reason.TYPE)
    at = np.flatnonzero(deciding & changed & (~alone | (rows.by & HOME != 0)))
    columns = [
        rows.document[at],
        table["position"].take(source[at]),
        pa.array(parsed.texts(target[at]), pa.string()),
        pa.array(types, pa.string()).take(forms.type[form[at]]),
        reason[at].astype(np.int8),
        sense[at],
        item[at],
    ]
    return pa.table(columns, schema=PROPOSALS)


def _part_by_gender(
    rows: Rows, forms: Forms, form: Array, reason: Array, sense: Array
) -> tuple[Array, Array]:
    """Give what is named after a place its own `reason` and `sense`, and undo false misprints.

    Returns two bool [row]: its link follows from its name alone; it keeps its own spelling.
    """
    misspelled, namesake = of_another_gender(rows, forms, form)
    reason[misspelled] = Reason.SAME_NAME
    namesake &= sense == 0
    reason[namesake], sense[namesake] = Reason.UNKNOWN, _NAMED_AFTER
    alone = reason == Reason.SAME_NAME
    return alone, (alone & (rows.listed | misspelled)) | namesake


def _take_likely_items(
    rows: Rows, context: Array, forms: Forms, form: Array, item: Array, reason: Array, sense: Array
) -> Array:
    """[row]: the item that similar documents give a name that has no `item` of its own, or -1.

    The uses that are left torn between several get a `reason` and `sense` by their neighbours.
    """
    asking = (item < 0) & rows.listed & ~rows.fixed & (sense == 0) & (reason <= Reason.TYPE)
    item, torn = likely_items(rows, context, forms, form, item, asking)
    prior, many = np.full(len(item), VAGUE), np.zeros(len(item), bool)
    grouped = senses(rows, context, np.where(torn, form, -1), prior, many)
    sense[grouped != 0], reason[grouped != 0] = grouped[grouped != 0], Reason.UNKNOWN
    reason[(item >= 0) & (reason == Reason.SAME_NAME)] = Reason.SIMILAR
    return item
