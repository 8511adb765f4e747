"""Nonsense in the shapes of a newspaper's text."""

import random

from onoma.archives.page.labels import LABELS

_SYLLABLES = [c + v for c in "βγδζθκλμνπρστφχ" for v in "αεηιουωαεο"]
_DAYS = "Δευτέρα Τρίτη Τετάρτη Πέμπτη Παρασκευή Σάββατο Κυριακή Monday Martes"
_MONTHS = "Ιανουαρίου Μαρτίου Μαΐου Ιουλίου Οκτωβρίου Δεκεμβρίου Νοε. March abril Sep"
# Articles use the cues' words too.
_COMMON = "του της των από την σχετικά σχόλια Δευτέρα Μαΐου πηγή by share contact privacy published"
_BYLINES = (
    "Του {}|Του {}|Tου {}|Της {}|Της {}|Των {} - {}|Των {}, {}|ΤΟΥ {}|του {}|Από τον {}|By {}|"
    "Γράφει ο {}|Ρεπορτάζ: {}|ΡΕΠΟΡΤΑΖ: {}, {}|Επιμέλεια: {}|Του ανταποκριτή μας {}|Του {}*|Por {}"
)


class Writer:
    """Draws the words of one page."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.is_terse = self.maybe(0.05)
        self.paper = self.phrase(1, 3).upper() if self.maybe(0.5) else self.phrase(1, 3).title()

    def maybe(self, probability: float) -> bool:
        return self.chance.random() < probability

    def sometimes(self, probability: float, markup: str) -> str:
        return markup if self.maybe(probability) else ""

    def pick(self, choices: str) -> str:
        """One of the `choices`, which bars divide."""
        return self.chance.choice(choices.split("|"))

    def word(self, fewest_syllables: int = 1) -> str:
        return "".join(self.chance.choices(_SYLLABLES, k=self.chance.randint(fewest_syllables, 5)))

    def phrase(self, fewest: int, most: int) -> str:
        words: list[str] = []
        for _ in range(self.chance.randint(fewest, most)):
            word, draw = self.word(), self.chance.random()
            if draw < 0.03 and most > 3:
                word = self.chance.choice([word[:4].upper(), str(self.chance.randint(2, 2000))])
            elif draw < 0.06 and most > 4:
                word = self.chance.choice(_COMMON.split())
            words.append(word.title() if not words or draw > 0.92 else word)
        return " ".join(words)

    def prose(self, most_sentences: int) -> str:
        if self.is_terse:
            return self.phrase(2, 9) + "."
        sentences = []
        for _ in range(self.chance.randint(1, most_sentences)):
            clauses = [self.phrase(2, 9).lower() for _ in range(self.chance.randint(0, 2))]
            sentence = ", ".join([self.phrase(3, 10), *clauses])
            sentences.append(f"«{sentence}»" if self.maybe(0.1) else sentence)
        end = self.chance.choices([".", "...", ";", ":", ""], [30, 1, 1, 1, 1])[0]
        return ". ".join(sentences) + end

    def headline(self) -> str:
        text = self.phrase(2, 11) if self.maybe(0.92) else self.phrase(1, 2)
        text = f"{self.word().title()}: {text}" if self.maybe(0.1) else text
        if self.maybe(0.06):  # it opens like a by-line
            text = f"{self.pick('Του|Της|Των|Από τον|By')} {self.phrase(2, 6).lower()}"
        text = f"«{text}»" if self.maybe(0.06) else text
        return text + self.chance.choices(["", "!", ";", "..."], [20, 1, 1, 1])[0]

    def label(self, kind: str = "furniture") -> str:
        """The name of a section, a menu or a city, which may be one of the known ones."""
        if self.maybe(0.5):
            known = self.chance.choice(LABELS[kind])
            return known.upper() if self.maybe(0.8) else known
        words = [self.word(3) for _ in range(self.chance.choice([1, 1, 1, 2]))]
        return " ".join(words).upper() if self.maybe(0.8) else " ".join(words).title()

    def name(self, in_capitals: bool) -> str:
        first = self.word(2) if self.maybe(0.75) else self.word()[: self.chance.randint(1, 2)] + "."
        name = f"{first} {self.word(3)}"
        return name.upper() if in_capitals else name.title()

    def byline(self) -> str:
        in_capitals = self.maybe(0.7)
        return self.pick(_BYLINES).format(self.name(in_capitals), self.name(in_capitals))

    def date(self) -> str:
        day, month = self.chance.randint(1, 28), self.chance.randint(1, 12)
        weekday, name = self.chance.choice(_DAYS.split()), self.chance.choice(_MONTHS.split())
        date = self.pick(
            f"{weekday} {day} {name} 2000|{weekday} {day}/{month}/2000|{day}/{month}/2000|"
            f"{self.paper}, {day:02}-{month:02}-2000|{name} {day}, 2000|"
            f"{weekday}, {day} {name} 2000 ({month}:{day + 10} UTC+2)|"
            f"{weekday} {day} {name} 2000 - Αρ. Φύλλου 16{day}{month}"
        )
        return date.upper() if self.maybe(0.15) else date

    def links(self, most: int, words: tuple[int, int], separator: str) -> str:
        count = self.chance.randint(2, most)
        return separator.join(f'<a href="{n}">{self.phrase(*words)}</a>' for n in range(count))

    def copyright(self) -> str:
        notice = self.pick("© 2000 {}|Copyright © 1996-2000 {}.|{} 2000|(c) {}|Copyright © {} Α.Ε.")
        return notice.format(self.paper) + self.sometimes(0.4, " " + self.prose(1))
