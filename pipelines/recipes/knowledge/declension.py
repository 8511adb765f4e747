"""The genitives and accusatives that a Greek name may have.

Nothing tells a name's gender or number, so each ending gives the forms of all its paradigms. A form
that does not exist is never looked up, and costs only an entry.
"""

import re
from itertools import product

# Folded endings, longest first: the genitives, then the accusatives.
_ENDINGS = {
    "ευσ": ("εωσ", "εα"),
    "εισ": ("εων", "εισ"),
    "ασ": ("α", "α"),
    "εσ": ("ων", "εσ"),
    "ησ": ("η", "η"),
    "οσ": ("ου ουσ", "ο"),
    "οι": ("ων", "ουσ"),
    "αι": ("ων", "ασ"),
    "α": ("ασ ησ ων", "α"),
    "η": ("ησ εωσ", "η"),
    "ι": ("ιου", "ι"),
    "ο": ("ου", "ο"),
    "ωσ": ("ω", "ω"),
}
_SHORT = {
    r"(νε|νοτι)(α|ο|οσ|οι|ασ|ου|ων)": "ν",
    r"βορει(α|ο|οσ|ασ|ου)": "β",
    r"δυτικ(η|ο|ησ|ου)": "δ",
    r"ανατολικ(η|ο|ησ|ου)": "αν",
    r"(μεγαλ|μεσ|μικρ)(η|α|ησ|ασ)": "μ",
    r"παλαι(α|ο|ασ|ου)": "π",
    r"αγι(α|οσ|οι|ο|ασ|ου|ων)": "αγ",
}
LONGEST_HEAD = 3
"""The words that decline are the first few: «Ευρωπαϊκής Κεντρικής Τράπεζας»."""


def other_cases(key: str, whole: bool) -> set[str]:
    """The forms of a folded name. Unless it declines `whole`, it may end in words that stay."""
    words, found = key.split(), set()
    lengths = [len(words)] if whole else range(1, len(words) + 1)
    for case, length in product((0, 1), (n for n in lengths if n <= LONGEST_HEAD)):
        for head in product(*(_forms(word, case) for word in words[:length])):
            if sum(word.endswith("ων") for word in head) in (0, length):
                found.add(" ".join([*head, *words[length:]]))
    return found - {key}


def abbreviated(key: str) -> set[str]:
    """A place's folded name with its first word cut short, as in «Ν. Υόρκη» and «Αγ. Παρασκευή»."""
    first, _, rest = key.partition(" ")
    found = (short for start, short in _SHORT.items() if rest and re.fullmatch(start, first))
    return {f"{short} {rest}" for short in found}


def _forms(word: str, case: int) -> list[str]:
    for ending, cases in _ENDINGS.items():
        if word.endswith(ending) and len(word) > len(ending):
            forms = cases[case].split()
            # «Ελλάδας» after a vowel or ρ, «Λαρίσης» after other consonants too.
            if ending == "α" and word[-2] in "αεηιουωρ":
                forms = [form for form in forms if form != "ησ"]
            return [word.removesuffix(ending) + form for form in forms]
    return [word]
