"""Text that a site addresses to its visitor: "not found", consent, log-in, bot check, paywall.

An article about cookies or paywalls has the same words. It differs in having a sentence that
neither speaks to the reader nor is about the site, and in quoting the formulas, if it has them.
"""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from onoma.archives.credits.names import fold

_FORMULAS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_FORMULA = re.compile("|".join(formula for kind in _FORMULAS.values() for formula in kind))
_OFFER_OR_CONSENT = re.compile("|".join(_FORMULAS["offer"] + _FORMULAS["consent"]))
# One of these is in every formula that closes a real article, and they are cheap to look for.
_OFFER_WORDS = re.compile(
    "ubscr|uscr|ssin[ae]|reading|ookie|bonn|bbonat|eiterles|υνδρομητ|ΥΝΔΡΟΜΗΤ|ccount|leyendo"
    "|lendo|Join |Register|free (?:articles|stories)|νάγνωση"
)
_ADDRESS = re.compile(
    r"\b(?:you|your|we|our|us|please|σασ|μασ|παρακαλ\w+|\w{3,}(?:ετε|ειτε|ηστε|ξτε|ψτε|ουμε)"
    r"|tus?|usted|puedes?|nuestr\w+|por favor|voce|noss[oa]s?|pode|\w{3,}amos|sie|ihre?n?|wir"
    r"|unsere?n?|vous|votre|nous|cookies?|javascript|browser|navegador|server|servidor|ray id"
    r"|click the|cloudflare|home ?page|αρχικη σελιδα|pagina (?:de inicio|inicial|principal)|portada"
    r"|cancel any ?time|unlimited|ilimitad[oa]|απεριοριστη|(?:a|per) (?:month|week)|al mes|por mes"
    r"|το μηνα|τον μηνα)\b"
)
# A long paragraph of a notice soon has one of these, and they are cheap to look for.
_TELLING_WORDS = frozenset(
    re.findall(
        r"\w+",
        "you your please page server subscribers σας σελίδα παρακαλούμε συνδρομητές tu tus usted "
        "página suscriptores você assinantes ihre ihr seite vous votre tuo tua",
    )
)
_LONGEST_FORMULA, _TELLING_REACH = 120, 300  # characters
_QUOTED = re.compile(r'«[^»]*»|“[^”]*”|„[^“]*“|"[^"]*"|‘[^’]*’(?!\w)')
_SHORTEST_SENTENCE, _LONGEST_NOTICE, _MOST_LINES, _LONGEST_OFFER = 45, 4000, 40, 6


def _has_formula(line: str, formulas: re.Pattern[str]) -> bool:
    return bool(formulas.search(_QUOTED.sub("", line)))


def _is_news(line: str) -> bool:
    """Whether the folded `line` is a sentence that could not be part of a notice."""
    unquoted = _QUOTED.sub("", line)
    is_sentence = len(line) >= _SHORTEST_SENTENCE or (line.endswith(".") and line.count(" ") > 3)
    return is_sentence and not _ADDRESS.search(unquoted) and not _FORMULA.search(unquoted)


def is_notice(title: str | None, lines: Sequence[str]) -> bool:
    """Whether a page with this headline and these paragraphs holds only a notice.

    >>> is_notice("Σφάλμα 404", ["Η σελίδα που ζητήσατε δεν βρέθηκε."])
    True
    >>> is_notice("Πρόστιμο για τα cookies", ["Η Αρχή επέβαλε χθες πρόστιμο σε δύο ιστοσελίδες."])
    False
    """
    if len(lines) > _MOST_LINES or sum(map(len, lines)) > _LONGEST_NOTICE:
        return False
    longest = max(lines, key=len, default="")[:_TELLING_REACH].lower()
    if (
        len(longest) > _LONGEST_FORMULA
        and _TELLING_WORDS.isdisjoint(longest.split())
        and "cookie" not in longest
    ):
        return False
    folded = []
    for line in lines:
        folded.append(fold(line))
        if _is_news(folded[-1]):
            return False
    # A notice comes to its point at once; a column in the first person does not.
    sentences = [n for n, line in enumerate(folded) if len(line) >= _SHORTEST_SENTENCE]
    opening = folded[: sentences[0] + 1] if sentences else folded
    return any(_has_formula(line, _FORMULA) for line in (fold(title or ""), *opening))


def without_offer(lines: list[str]) -> list[str]:
    """An article's paragraphs, less a subscription offer or a consent request that ends them."""
    start = max(1, len(lines) - _LONGEST_OFFER)
    for number in range(start, len(lines)):
        if _OFFER_WORDS.search(lines[number], 0, _LONGEST_FORMULA):
            rest = [fold(line) for line in lines[number:]]
            if _has_formula(rest[0], _OFFER_OR_CONSENT) and not any(map(_is_news, rest)):
                return lines[:number]
    return lines
