"""Which forms of a scope may be the same entity, going by their words alone."""

import numpy as np

from onoma.models.arrays import Array
from onoma.models.linking.blocks import FIRST_WORD, HOME, INNER_WORD
from onoma.models.linking.bodies import short_bodies
from onoma.models.linking.forms import ESTABLISHED, Forms
from onoma.models.linking.groups import best, combine, number, total
from onoma.models.linking.pairs import (
    BYTE,
    MISPRINTED,
    Named,
    Pairs,
    has_people,
    is_case_of,
    is_misprint,
    length,
    meet,
    members,
    middles_agree,
    opens,
)
from onoma.models.linking.parsing import PERSON, SHORTEST_SURNAME
from onoma.models.linking.reasons import Reason
from onoma.models.linking.words import CAPITALS, GREEK, HYPHENED, Words, differences

_SURNAME_LEAD = 5
"""A surname alone is usual, so it needs this much more lead to dwarf a full name."""
_A = ord("a")


def variants(forms: Forms) -> Pairs:
    """Forms that may be other spellings of a form of lower rank."""
    people = [*_person_variants(forms), *_badly_cut(forms)] if has_people(forms) else []
    pairs = Pairs.gather(*people, _misprints(forms))
    form, other = pairs.form, pairs.candidate
    return pairs.select((forms.rank[other] < forms.rank[form]) & (forms.item[form] < 0))


def same_people(forms: Forms, fixed: Array) -> Pairs:
    """The names of one listed person, who would otherwise be rivals for the surname.

    fixed: bool [form], the user's aliases have settled it.
    """
    listed = np.flatnonzero((forms.kind == PERSON) & (forms.item >= 0) & ~fixed)
    person, first = number(combine(forms.scope[listed], forms.item[listed]))
    leader = listed[best(person, len(first), forms.rank[listed])]
    return Pairs.of(listed, leader[person], Reason.SAME_NAME, 1)


def short_forms(forms: Forms) -> Pairs:
    """Surnames, initials and bodies' short names, with the fuller forms that they fit."""
    people = _short_persons(forms) if has_people(forms) else []
    return Pairs.gather(*people, *short_bodies(forms))


def _short_persons(forms: Forms) -> list[Pairs]:
    parsed, words = forms.parsed, forms.parsed.words
    person, size = forms.kind == PERSON, parsed.size[forms.name]
    initialled = (size > 1) & parsed.shortened[parsed.first[forms.name]]
    full = _full_names(forms)

    def surname_fit(short: Named, long: Named) -> Array:
        same = words.sound[short.word] == words.sound[long.word]
        weight = same | is_case_of(words, short.word, long.word)
        own, other = parsed.generation[short.name], parsed.generation[long.name]
        fit: Array = weight * np.where(own == other, 1, 0.3 * (own == 0))
        return fit

    short, long = _surnames(forms)
    # A lone «Νίκος» or "James" is seldom the surname of somebody in another document.
    weight = surname_fit(short, long) * np.where(parsed.listed.given[short.word], 0.02, 1)
    weight *= ~_dwarfs(forms, short.form, long.form, _SURNAME_LEAD)
    # A short word in the other alphabet sounds the same by chance: Star is not «Σταρ».
    weight *= ((words.flags[short.word] ^ words.flags[long.word]) & GREEK == 0) | (
        words.size[short.word] > 4
    )
    found = [Pairs.of(short.form, long.form, Reason.SURNAME, weight)]

    # «Ε. Βενιζέλος» also fits «Βαγγέλης Βενιζέλος», by the formal name.
    first = parsed.first[full.name]
    openings = np.column_stack([words.opening[first], parsed.listed.openings(first)])
    asking = members(forms, person & initialled, HOME)
    asked = combine(words.stem[asking.word], words.opening[parsed.first[asking.name]] & BYTE)
    offering = full.select(np.repeat(np.arange(len(first)), 3))
    letters = openings & BYTE
    letters[:, 1:][letters[:, 1:] == letters[:, :1]] = 0
    offered = combine(words.stem[offering.word], letters.ravel())
    short, long = meet(forms, asking, asked, offering, offered)
    initial, first = parsed.first[short.name], parsed.first[long.name]
    other_forms = parsed.listed.openings(first).T
    by_other = opens(words, initial, other_forms[0]) | opens(words, initial, other_forms[1])
    weight = np.where(opens(words, initial, words.opening[first]), 1, 0.5 * by_other)
    more_words = parsed.size[long.name] - parsed.size[short.name]
    more_letters = words.size[first] - words.size[initial]
    fuller = (
        ~parsed.shortened[first] | (more_letters > 0) | ((more_letters == 0) & (more_words < 0))
    )
    weight *= fuller * middles_agree(forms, short.name, long.name) * surname_fit(short, long)
    found.append(
        Pairs.of(short.form, long.form, Reason.INITIALS, weight * np.where(more_words < 0, 0.3, 1))
    )

    short, long = _tails(forms)
    weight = surname_fit(short, long) * ~_dwarfs(forms, short.form, long.form, 1)
    found.append(Pairs.of(short.form, long.form, Reason.SURNAME, weight))
    return found


def _surnames(forms: Forms) -> tuple[Named, Named]:
    """Lone surnames, and the full names that have their stem."""
    parsed, words = forms.parsed, forms.parsed.words
    bare = members(forms, (forms.kind == PERSON) & (parsed.size[forms.name] == 1), HOME)
    bare = bare.select(words.size[bare.word] >= SHORTEST_SURNAME)
    full = _full_names(forms)
    return meet(forms, bare, words.stem[bare.word], full, words.stem[full.word])


def _full_names(forms: Forms) -> Named:
    parsed, size = forms.parsed, forms.parsed.size[forms.name]
    # «Κλίντον-Γκορ» is two people.
    pair = (size == 2) & (parsed.words.flags[parsed.first[forms.name]] & HYPHENED != 0)
    return members(forms, (forms.kind == PERSON) & (size > 1) & ~pair, HOME, INNER_WORD)


def _tails(forms: Forms) -> tuple[Named, Named]:
    """Names that are the last two words of a longer one: «Rodríguez Zapatero», «Ντε Σότο»."""
    parsed, words = forms.parsed, forms.parsed.words
    person, first = forms.kind == PERSON, parsed.first[forms.name]
    two = person & (parsed.size[forms.name] == 2) & ~parsed.shortened[first]
    short = members(forms, two & (parsed.listed.given[first] == 0), HOME)
    long = members(forms, person & (parsed.last[forms.name] > first + 1), HOME)
    long = long.select(words.sound[long.word - 1] != words.sound[first[long.form]])
    asked = combine(words.sound[first[short.form]], words.sound[short.word])
    offered = combine(words.sound[long.word - 1], words.sound[long.word])
    return meet(forms, short, asked, long, offered)


def _dwarfs(forms: Forms, short: Array, long: Array, times: int) -> Array:
    """Whether the longer name is more likely a badly cut mention: «Αθηνών Χριστόδουλος»."""
    parsed, documents = forms.parsed, forms.documents
    first = parsed.first[forms.name[long]]
    odd = (parsed.listed.given[first] == 0) & ~forms.known[long] & (documents[long] < ESTABLISHED)
    dwarfs: Array = odd & (documents[short] >= times * ESTABLISHED * documents[long])
    return dwarfs


def _badly_cut(forms: Forms) -> list[Pairs]:
    """Rare long names that may be a common shorter one with a stray word."""
    short, long = _tails(forms)
    found = [
        Pairs.of(long.form, short.form, Reason.FULL_NAME, _dwarfs(forms, short.form, long.form, 1))
    ]
    short, long = _surnames(forms)
    dwarfs = _dwarfs(forms, short.form, long.form, _SURNAME_LEAD)
    dwarfs &= forms.parsed.words.sound[short.word] == forms.parsed.words.sound[long.word]
    alone = total(short.form, len(forms), forms.documents[long.form] >= ESTABLISHED) == 0
    return [
        *found,
        Pairs.of(long.form, short.form, Reason.FULL_NAME, 0.05 * (dwarfs & alone[short.form])),
    ]


def _person_variants(forms: Forms) -> list[Pairs]:
    parsed, words = forms.parsed, forms.parsed.words
    spelled_out = (parsed.size > 1) & ~parsed.shortened[parsed.first]
    chosen = (forms.kind == PERSON) & spelled_out[forms.name]
    full = members(forms, chosen, HOME, INNER_WORD)
    full = full.select(np.argsort(forms.rank[full.form], kind="stable"))
    generation, given = parsed.generation[full.name], parsed.listed.given

    # One first name: a middle name or second surname is added, or the surname is misprinted.
    key = combine(parsed.given[full.name], generation)
    a, b = meet(forms, full, key, full, key)
    same = words.sound[a.word] == words.sound[b.word]
    sizes = parsed.size[a.name], parsed.size[b.name]
    ends = a.word == parsed.last[a.name], b.word == parsed.last[b.name]
    longer = np.where(sizes[0] > sizes[1], a.name, b.name)
    # "José Luis García" is not readily "José García".
    compound = (given[parsed.second[longer]] != 0) & (np.minimum(*sizes) == 2)
    compound &= words.flags[a.word] & GREEK == 0
    compound |= words.flags[parsed.first[longer]] & HYPHENED != 0  # Nor «Ζαν-Πολ» «Ζαν».
    added = np.where(compound, 0.05, 1) * (same & (ends[0] | ends[1]))
    close = is_misprint(words, a.word, b.word)
    case = is_case_of(words, a.word, b.word) | is_case_of(words, b.word, a.word)
    agree = middles_agree(forms, a.name, b.name)
    spelled = agree * (ends[0] & ends[1]) * np.where(case, 1, 0.1 * close)
    found = [
        Pairs.of(a.form, b.form, Reason.FULL_NAME, added * agree),
        Pairs.of(a.form, b.form, Reason.SPELLING, spelled),
    ]

    # One surname: the first name is shortened, misprinted or transliterated otherwise.
    full = full.select(full.word == parsed.last[full.name])
    key = combine(words.sound[full.word], parsed.generation[full.name])
    a, b = meet(forms, full, key, full, key)
    one, other = parsed.first[a.name], parsed.first[b.name]
    lengths = np.sort([length(words, one), length(words, other)], axis=0)
    edits = differences(words, one, other)
    close = (lengths[1] >= 4) & (edits <= 1 + (lengths[1] >= 6) + (lengths[0] >= 8))
    alike = (words.skeleton[one] == words.skeleton[other]) & (
        _onset(words, one) == _onset(words, other)
    )
    close |= alike & (edits <= 3) & (lengths[0] >= 4)
    # A listed first name is spelled one way: «Αριστομένης» is no slip for «Αριστοτέλης».
    close &= (edits <= 1) | (given[one] | given[other] == 0) | (words.flags[one] & GREEK == 0)
    cut = opens(words, one, words.opening[other]) | opens(words, other, words.opening[one])
    cut &= (lengths[0] >= 3) & (lengths[1] >= lengths[0] + 2)
    # Mario is not Maria, nor Paul Paula.
    gendered = (words.sound_at(one, 1) == _A) != (words.sound_at(other, 1) == _A)
    # With one first name, the rule above has judged what is added to it.
    distinct = ((given[one] != 0) & (given[other] != 0)) | (
        (edits == 0) & (parsed.size[a.name] != parsed.size[b.name])
    )
    weight = np.where(close, np.where(edits <= 1, 0.6, 0.25), 0.25 * cut)
    weight *= np.where(parsed.size[a.name] == parsed.size[b.name], 1, 0.2)
    weight *= ~(distinct | gendered) & middles_agree(forms, a.name, b.name)
    found.append(Pairs.of(a.form, b.form, Reason.SPELLING, weight))

    # The surname is printed first.
    pair = chosen & (parsed.size[forms.name] == 2)
    turned, straight = members(forms, pair, FIRST_WORD), members(forms, pair, HOME)
    asked = combine(words.sound[turned.word], given[parsed.last[turned.name]])
    offered = combine(words.sound[straight.word], parsed.given[straight.name])
    a, b = meet(forms, turned, asked, straight, offered)
    found += [
        Pairs.of(a.form, b.form, Reason.FULL_NAME, 5),
        Pairs.of(b.form, a.form, Reason.FULL_NAME, 5),
    ]
    return found


def _onset(words: Words, word: Array) -> Array:
    return words.letters.take(words.start[word])


def _misprints(forms: Forms) -> Pairs:
    """Names of one word, and of places and bodies, whose last word has a wrong letter or case."""
    parsed, words = forms.parsed, forms.parsed.words
    size, person = parsed.size[forms.name], forms.kind == PERSON
    named = members(forms, (size <= 2) & ~(person & (size > 1)), HOME)
    named = named.select(words.flags[named.word] & CAPITALS == 0)
    key = np.where(parsed.size[named.name] > 1, words.stem[parsed.first[named.name]], 0)
    unknown = ~forms.known[named.form]
    a, b = meet(forms, named.select(unknown), key[unknown], named, key)
    if not len(a.form):
        return Pairs.none()
    close = is_misprint(words, a.word, b.word, MISPRINTED + person[a.form])
    close &= _onset(words, a.word) == _onset(words, b.word)
    # «Θεσσαλονίκης» and «Βόλου» were left in the genitive.
    case = is_case_of(words, b.word, a.word) | is_case_of(words, a.word, b.word)
    weight = np.where(case & ~person[a.form], 0.1, 0.02 * close)
    return Pairs.of(a.form, b.form, Reason.SPELLING, weight)
