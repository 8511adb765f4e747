"""Works out, for each Greek word, the nominatives that it may be a form of.

No source says which forms belong together. A declension proposes a nominative, and it is
believed if that word exists and is about as common as a nominative would be: «Τσίπρας» is as
common as «Τσίπρα», while nobody writes «Ομπάμας».
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from onoma.models.languages import Language
from onoma.models.names import grammar
from onoma.models.names.grammar import AGREEING, CUED, GENDERS, SURE
from onoma.pipelines.recipes.lexicon.sources import Sources

_PLAIN = str.maketrans("άέήίόύώΐΰϊϋς", "αεηιουωιυιυσ")
_ACCENTED = re.compile("[άέήίόύώΐΰ]")
_SYLLABLE = re.compile("[αεηιουω]+")
_PATRONYMIC = re.compile("[άέήίόύώΐΰ][^αεηιουω]*ου$")
"""The learned genitive, which is accented next to last: Αλεξάνδρου, but not Αλέξανδρου."""
UNRANKED = 1_000_000
"""The rank taken for a word that is not among the half million commonest."""
RARER = 8
"""A nominative ranked this many times lower than its supposed form is a slip or another word.
True pairs reach 4 or 5 (Καναδάς, Καναδά); «Κάλλα» is 12 times below «Κάλλας»."""
WELL_KNOWN = 40_000
"""Above this rank, a surname with no article is taken for a well-known man's."""
COMMON = 80_000
"""Lower-case words above this rank are kept, as heads of names: «του υπουργείου»."""


class Reading(NamedTuple):
    """One way to read a word."""

    slot: int
    nominative: str
    trust: int
    score: float


def plain(word: str) -> str:
    """A lower-case word, folded."""
    return word.translate(_PLAIN)


def accent_of(word: str) -> int:
    """Which letter of a lower-case word is accented, from 1; 0 if none is."""
    found = _ACCENTED.search(word)
    return found.end() if found else 0


def forms_of(rule: dict[str, Any]) -> Iterator[tuple[int, str, str]]:
    """The slot, the ending and the nominative's ending, for each form in a pack's rule."""
    cases = rule["endings"].split()
    for case, endings in enumerate(cases):
        for ending in endings.split("/"):
            if ending != "-":
                yield 3 * GENDERS.index(rule["gender"]) + case, ending, cases[0]


class Analyser:
    """Gives the readings and flags of lower-case, accented words."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.pack = Language("el").data("names-lexicon")
        self.given = (sources.men, sources.women)
        self.honorifics = {word.lower() for word in self.pack["honorifics"]}
        self.surnames = {word.lower() for word in self.pack["surnames"]}
        self.listed = sources.men | sources.women | sources.surnames | sources.places
        self.in_dictionary = {word.lower() for word in sources.dictionary}
        self.accented = {(plain(word), accent_of(word)) for word in self.in_dictionary}
        self.spellings: dict[str, list[str]] = defaultdict(list)
        words = self.in_dictionary | self.listed | {w.lower() for w in sources.rank if w.istitle()}
        for word in sorted(words):
            vowels = _SYLLABLE.findall(plain(word))
            accents = len(_ACCENTED.findall(word))  # «Έλλάδα» would share the rank of «Ελλάδα»
            if accents == 1 and len("".join(vowels)) > 1 if accents else len(vowels) == 1:
                self.spellings[plain(word)].append(word)
        self.rules: dict[str, list[tuple[int, str, dict[str, Any]]]] = defaultdict(list)
        for rule in self.pack["declensions"]:
            for slot, ending, nominative in forms_of(rule):
                self.rules[plain(ending)].append((slot, plain(nominative), rule))

    def words(self) -> list[str]:
        """The words worth a row: names, their forms, and common words that a name may hold."""
        rank, dictionary = self.sources.rank, self.sources.dictionary
        keys = {plain(word.lower()) for word in [*rank, *dictionary] if word.istitle()}
        keys |= {plain(w) for w in rank if rank[w] < COMMON and w.islower() and w in dictionary}
        found = {word for key in keys for word in self.spellings.get(key, ()) if self._used(word)}
        found |= {word for word in self.listed if word in self.spellings.get(plain(word), ())}
        for gender, names in zip(GENDERS, self.given, strict=False):
            for name in found & names:
                found.update(self._declined(name, gender))
        return sorted(found)

    def _used(self, word: str) -> bool:
        capital = word.capitalize()
        known = self.sources.rank.keys(), self.sources.dictionary
        return word in known[0] or any(capital in words for words in known)

    def _declined(self, name: str, gender: str) -> Iterator[str]:
        """The everyday forms of a first name, which keep the accent where it is."""
        if gender == "feminine" and name[-1] in "αάηήωώ":
            yield name + "ς"
        elif gender == "masculine" and name.endswith("ς"):
            yield name[:-1]
            if name[-2] in "οό":
                yield name[:-2] + ("ου" if name[-2] == "ο" else "ού")

    def rank(self, word: str, person: bool) -> float:
        """How rare `word` is in names. An opening Ά or Έ is often printed without its accent."""
        ranks = self.sources.rank
        spellings = {word.capitalize(), plain(word[0]).upper() + word[1:]}
        rank = min(ranks.get(spelling, UNRANKED) for spelling in spellings)
        return rank if person else min(rank, 10 * ranks.get(word, UNRANKED))

    def is_rare(self, word: str) -> bool:
        """Whether the word is so rare that a missing nominative proves nothing."""
        return self.rank(word, True) * RARER >= UNRANKED

    def is_acronym(self, word: str) -> bool:
        """Whether the word is an acronym: often in capitals, and far more so if it is long."""
        rarest = min(self.rank(other, True) for other in self.spellings.get(plain(word), [word]))
        capitals = self.sources.rank.get(plain(word).upper(), UNRANKED)
        margin = 1 if len(word) <= 4 else 4
        if len(word) <= 6 and word not in self.in_dictionary:
            capitals, margin = capitals // 2 if capitals < UNRANKED else capitals, 1
        return capitals * margin < rarest and word not in self.listed

    def _is_adjective(self, stem: str, nominative: str) -> bool:
        """Whether the stem has an adjective's endings, the nominative's among them."""
        if stem in self.pack["adjective_stems"]:
            return True
        for listed in self.pack["adjectives"]:
            endings = plain(listed).split()
            if plain(nominative)[len(stem) :] in endings:
                for word in self.spellings.get(stem + endings[0], ()):
                    # An accent in the ending falls on its last vowel.
                    places = [accent_of(word)] * len(endings)
                    if accent_of(word) > len(stem):
                        places = [len(stem) + len(e.rstrip("σ")) for e in endings]
                    if self.accented.issuperset(
                        zip((stem + e for e in endings), places, strict=True)
                    ):
                        return True
        return False

    def _proposals(self, word: str, person: bool) -> Iterator[tuple[int, str, str, dict[str, Any]]]:
        """Slot, nominative, stem and declension, for each nominative that is a word."""
        key, accent = plain(word), accent_of(word)
        for length in range(1, min(len(key) - 1, 6)):
            stem = key[:-length]
            for slot, ending, rule in self.rules.get(key[-length:], ()):
                if rule.get("persons") == (None if person else "only"):
                    continue
                if ending == key[-length:]:
                    yield slot, word, stem, rule
                    continue
                # Genitives may move the accent forward (Ομήρου); only plural ones, back (Χανίων).
                moves = key.endswith(("ου", "ουσ", "εωσ")) or rule["endings"] == "α ης α"
                moves = (moves and accent <= len(stem)) or key[-length:] in ("ιου", "ματοσ")
                plural = slot >= 3 * GENDERS.index("masculines") and slot % 3 == 1
                for other in self.spellings.get(stem + ending, ()):
                    place = accent_of(other)
                    both_last = min(place, accent) > len(stem)
                    if both_last or place == accent or (moves and place < accent) or plural:
                        yield slot, other, stem, rule

    def other_readings(self, word: str) -> tuple[list[Reading], int]:
        """The readings of a word that heads a place or organisation, and its flags."""
        found, adjectives = [], set()
        for slot, nominative, stem, rule in self._proposals(word, False):
            adjective = self._is_adjective(stem, nominative)
            if (
                "unless" in rule
                and not adjective
                and stem + plain(rule["unless"]) in self.spellings
            ):
                rivals = self.spellings[stem + plain(rule["unless"])]
                if min(self.rank(w, False) for w in rivals) < RARER * self.rank(nominative, False):
                    continue
            rank = self.rank(nominative, False)
            in_dictionary = {word, nominative} <= self.in_dictionary
            rare = rank > RARER * self.rank(word, False)
            if nominative != word and not in_dictionary and (rare or rank == UNRANKED):
                continue
            if word == nominative + "ν" and self.rank(nominative, True) >= self.rank(word, True):
                continue  # «τὴν Κρήτην» is an old accusative; «την Μίλαν» is not.
            share, seen = self._article_share(nominative, stem, rule)
            if adjective and not rule.get("adjective"):
                if seen < 4 or share < 0.6:  # But «η Μεσόγειος» is a noun of its own.
                    continue
            elif seen >= 4 and share < 0.15 and not adjective:
                continue
            weight = min(rule.get("weight", 1), 3) if adjective else rule.get("weight", 1)
            weight *= 20 if nominative in self.sources.places else 1
            weight *= 1 if accent_of(nominative) == accent_of(word) else 0.8
            # «του Μπαρτσελόνα» is likelier a slip than a form of «ο Μπαρτσελόνας».
            doubtful = rare and not adjective and rule.get("weight", 1) < 1
            found.append(
                Reading(slot, nominative, AGREEING if doubtful else CUED, weight * share**2 / rank)
            )
            if adjective:
                adjectives.add(nominative)
        found.sort(key=lambda reading: -reading.score * (2 if reading.nominative == word else 1))
        if found and found[0].trust == CUED:
            likeliest = (found[0].nominative, found[0].slot // 3)
            found = [
                r._replace(trust=SURE) if (r.nominative, r.slot // 3) == likeliest else r
                for r in found
            ]
        return found, grammar.ADJECTIVE if found and found[0].nominative in adjectives else 0

    def _article_share(self, nominative: str, stem: str, rule: dict[str, Any]) -> tuple[float, int]:
        """The share of articles before the declension's forms that fit it, and their number."""
        masks: dict[str, int] = defaultdict(int)
        for slot, ending, _ in forms_of(rule):
            masks[stem + plain(ending)] |= 1 << slot
        fitting = seen = 0
        for key, mask in masks.items():
            for form in self.spellings.get(key, ()):
                if accent_of(form) == accent_of(nominative) or mask & grammar.GENITIVE:
                    for article, count in self.sources.articles.get(form, {}).items():
                        fitting, seen = fitting + count * bool(article & mask), seen + count
        return (fitting + 0.5) / (seen + 1), seen

    def person_readings(self, word: str) -> tuple[list[Reading], int] | None:
        """The same for a word in a person's name; None if it is too rare to tell."""
        proposals = list(self._proposals(word, True))
        if named := [(s, n, rule) for s, n, _, rule in proposals if n in self.given[s // 3]]:
            _, nominative, rule = max(named, key=lambda item: item[2].get("weight", 1))
            patronymic = _PATRONYMIC.search(word) and nominative not in self.surnames
            flags = grammar.GIVEN | (grammar.PATRONYMIC if patronymic else 0)
            # Alone, «του Γεωργίου» or «του Ιωάννου» is as likely a surname as a king.
            doubtful = patronymic and (word in self.sources.surnames or rule.get("listed"))
            found = [
                Reading(s, n, AGREEING if doubtful else SURE, self._score(n, rule))
                for s, n, rule in named
            ]
        elif genders := [at for at, names in enumerate(self.given) if word in names]:
            flags = grammar.GIVEN
            found = [Reading(3 * g + case, word, AGREEING, 1) for g in genders for case in range(3)]
        else:
            flags = 0
            found = [
                Reading(slot, nominative, trust, 1 / self.rank(nominative, True))
                for slot, nominative, _, rule in proposals
                if not rule.get("listed") and (trust := self._trust(word, slot, nominative))
            ]
            if self.is_rare(word) and all(r.trust < CUED for r in found):
                return None
        if any(reading.nominative in self.honorifics for reading in found):
            flags = grammar.HONORIFIC | grammar.GIVEN
        elif not found and plain(word).endswith("ου"):
            flags = grammar.PATRONYMIC
        return sorted(found, key=lambda reading: -reading.score), flags

    def _score(self, nominative: str, rule: dict[str, Any]) -> float:
        return float(rule["weight"] if rule.get("listed") and "weight" in rule else 1) / self.rank(
            nominative, True
        )

    def _trust(self, word: str, slot: int, nominative: str) -> int:
        """How far a surname, or an unlisted first name, is believed to have this nominative."""
        own, rank = self.rank(word, True), self.rank(nominative, True)
        masculine = 1 << slot & grammar.MASCULINE
        if nominative == word:
            oblique = self.rank(word[:-1], True)
            declines = word in self.sources.surnames or oblique < min(3 * own, UNRANKED)
            return SURE if masculine and declines else AGREEING
        if not masculine:
            # A woman's name is commoner without its -ς; a man's surname is not.
            return CUED if 2 * rank <= own and rank < UNRANKED else 0
        listed = nominative in self.sources.surnames or nominative in self.in_dictionary
        if rank > RARER * own or (rank == UNRANKED and not listed):
            return 0
        only_mens = plain(word).endswith("ο") and rank <= own
        return SURE if only_mens or rank <= min(2 * own, WELL_KNOWN) else CUED
