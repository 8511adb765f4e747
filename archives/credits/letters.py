"""Who signs a letter. Under the name stand the writer's job, address or town, and the date."""

import re

from onoma.archives.credits.names import is_name, split_names

_SALUTATION = re.compile(
    r"(?:^|\n)(?:[ΚK][υύ]ρι(?:ε|οι)|Κυρ[ιί]α|Αγαπητ\w+|Αξι[οό]τιμ\w+|Sirs?|Dear|Señora?|Sra?\.|Senhora?)"
    r"(?: [^\n,]{1,30})?[,:]\s*\n"
)
_VALEDICTION = re.compile(
    r"\n(?:[ΜM]ε (?:\w+ )?(?:τιμ[ηή]ν?|εκτ[ιί]μηση|σεβασμ[οό]|χαιρετισμο[υύ]ς)|Μετ[αά] τιμ[ηή]ς"
    r"|Φιλικ[αά]|(?:Σας ε|Ε)υχαριστ(?:[ωώ]|ο[υύ]με)(?: [^\n]{1,30}φιλοξεν[ιί]α)?"
    r"|Yours(?: (?:sincerely|faithfully|truly))?|Sincerely|Atentamente|Atenciosamente|Cordialmente)"
    r"(?:[,.]?\s*\n|,? (?=[A-ZΆ-Ϋ]))"
)
_SHORT_LINES = re.compile(r"(?<=[.!?;»”\"])(?:[ \r]*+\n\s*+[^\n]{1,70}+){1,5}\s*$")
_PART = re.compile(r"[^\s,][^\n,]*")
_OPENING, _CLOSE = 200, 300  # characters; they hold a heading or a date too


def letter_signature(text: str) -> tuple[int, int, tuple[str, ...]] | None:
    """Where the signature starts and ends in `text`, and its names, if `text` is a signed letter.

    >>> letter_signature("Το νερό δεν πίνεται.\\nΜε τιμή,\\nΖήσης Δέδες, γεωπόνος\\nΝέα Σμύρνη")
    (30, 41, ('Ζήσης Δέδες',))
    """
    close = max(0, len(text) - _CLOSE)
    if found := _VALEDICTION.search(text, close):
        start = found.end()
    elif _SALUTATION.search(text, 0, _OPENING) and (found := _SHORT_LINES.search(text, close)):
        start = found.start()
    else:
        return None
    for line in text[start:].splitlines(keepends=True):
        part, start = _PART.search(line), start + len(line)
        # A place before a date is no name: «Νέα Σμύρνη, 3/10/2000».
        if part and not any(map(str.isdigit, line[part.end() : part.end() + 3])):
            names = split_names(part[0].rstrip())
            if names and all(map(is_name, names)):
                at = start - len(line) + part.start()
                return at, at + len(part[0].rstrip()), tuple(names)
    return None
