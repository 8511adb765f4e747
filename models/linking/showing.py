"""The name that each document would show an entity by. The `entities` table counts these votes."""

import re
from unicodedata import normalize

import numpy as np
import pyarrow as pa

from onoma.models.arrays import Array
from onoma.models.linking.entities import Entities
from onoma.models.linking.items import labels
from onoma.models.linking.names import Names
from onoma.models.linking.options import among
from onoma.models.linking.reasons import Reason
from onoma.models.linking.words import NUMERAL

_GREEK = "Ά"
"""The first Greek letter."""
_LETTER = 3
"""The Greek letters that it takes to spell out a Latin one: «Μπι»."""
_ACCENTS = re.compile("[\u0300-\u036f]")
_FULL = (Reason.FULL_NAME, Reason.SPELLING, Reason.SURNAME)


def shown_names(
    names: Names,
    printed: pa.Array,
    found: Entities,
    item: Array,
    reason: Array,
    countries: dict[int, str],
) -> pa.Array:
    """For each name, the one that it stands for; or itself, if it is as good a full name."""
    form, parsed = names.reading
    form, item = form[found.example], item[found.example]
    shown, body = parsed.texts(form), among("type", ("ORGANIZATION",))[item]
    # An acronym, in any case, or a surname is shown as its item's usual name.
    last = parsed.last[form]
    brief = body & (parsed.words.size[last] <= _LETTER) & (parsed.words.flags[last] & NUMERAL == 0)
    short = parsed.acronym[form] | ((parsed.person[form] | brief) & (parsed.size[form] == 1))
    country = among("kind", ("country",))[item]
    listed = np.flatnonzero(short & (item >= 0))
    own, english = (labels(item[listed], code) for code in (names.language.code, "en"))
    for at, label, in_english in zip(listed.tolist(), own, english, strict=True):
        foreign = names.language.code != "en" and label == in_english and label[:1] < _GREEK
        person = parsed.person[form[at]]
        if foreign and not person and not _shortens(shown[at], label):
            continue  # «OTAN» is not to become an English name.
        if _says_more(label, shown[at], person, body[at], country[at]):
            shown[at] = label
    for at, code in {found.of_name[name]: code for name, code in countries.items()}.items():
        shown[at] += f" ({code})"
    for at, claimed in found.claimed.items():
        shown[at] = claimed
    full = np.flatnonzero(np.isin(reason, _FULL))
    full = full[~np.isin(found.of_name[full], [*found.claimed])]
    vote, texts = found.of_name.copy(), printed.take(full).to_pylist()
    for name, entity, text in zip(full.tolist(), vote[full].tolist(), texts, strict=True):
        # Another spelling with another ending is likely another case.
        if " " in text and (reason[name] != Reason.SPELLING or text[-1] == shown[entity][-1]):
            vote[name] = len(shown)
            shown.append(text)
    return pa.array(shown, pa.string()).take(vote)


def _shortens(short: str, label: str) -> bool:
    """Whether `short` is in the label, whole or as the first letters of its words."""
    short, label = short.upper(), label.upper()
    initials = iter(re.findall(r"\b\w", label))
    return short in label or all(letter in initials for letter in short if letter.isalpha())


def _says_more(label: str, short: str, person: bool, body: bool, country: bool) -> bool:
    """Whether an item's label is the short name in full: not a later name, nor only its sound."""
    if short[:1] < _GREEK <= label[:1]:
        words = label.split()
        return not body or (len(words) > 1 and max(map(len, words)) > _LETTER)
    if label[:1] < _GREEK <= short[:1]:  # The label was not translated.
        return False
    letters, spelled = (normalize("NFD", name.upper()) for name in (short, label))
    if body:
        return {*filter(str.isalpha, letters)} <= {*spelled}
    if person and short[:1] < _GREEK:  # The table labels some by a pen name or in another language.
        return _ACCENTS.sub("", letters) in _ACCENTS.sub("", spelled)
    return not country or letters[0] == spelled[0]
