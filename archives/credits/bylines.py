"""Reading one line as a by-line or a signature."""

import re
from functools import lru_cache
from typing import NamedTuple

from onoma.archives.credits.names import (
    PARTICLES,
    fold,
    in_greek_letters,
    is_initials,
    is_name,
    is_person,
    split_names,
)

LONGEST_LINE = 160

_ARTICLES = {"του": "Του", "τησ": "Της", "των": "Των", "τον": "τον", "την": "την", "τη": "την"}
_ARTICLES |= {"τουσ": "τους", "τισ": "τους"}
_ROLE = (  # «Του ανταποκριτή μας στο Παρίσι», «Της δρος»
    r"(?:(?:ειδικ|μ[οό]νιμ|δημοσιογρ[αά]φ|ανταποκρ[ιί]τ|απεσταλμ[εέ]ν|συνεργ[αά]τ|συντ[αά]κτ"
    r"|καθηγ[ηή]τ)\w{1,5} |δρ\w{0,2}\.? |τ(?:ου|ης) «[^»]{1,25}» "
    r"|μας (?:στ(?:[οη]ν?|α|ις|ους) "
    r"(?:(?-i:(?:\w[ά-ώ]+ )+(?=[Ά-Ϋ][Ά-Ϋ.]))|(?:\S+ ){1,2}?(?=\S+ \S)))?)*"
)
_GREEK_WORK = (
    r"ρεπορτ[αά]ζ|επιμ[εέ]λεια(?: (?:σελ[ιί]δας|στ[ηή]λης|[υύ]λης))?"
    r"|κε[ιί]μεν[οα]|ανταπ[οό]κριση"
    r"|αποστολ[ηή]|[εέ]ρευνα|συν[εέ]ντευξη|κριτικ[ηή]|παρουσ[ιί]αση"
    r"|επιμ\.|υπε[υύ]θυν(?:ος|η)(?: (?:σελ[ιί]δας|στ[ηή]λης|[υύ]λης))?"
    r"|συντ[αά]κτ(?:ης|ρια|ες)|αρθρογρ[αά]φος|γρ[αά]φ(?:ει|ουν)"
)
_CUE = re.compile(
    r"(?:(?<![^\s(.,:–—-])|(?-i:(?<=[Ά-Ϋ])(?=Τ[οηω])))(?:"
    rf"(?:(?:{_GREEK_WORK}):? )?(?P<genitive>τ(?:ου|ης|ων)) (?P<role>{_ROLE})"
    r"(?-i:(?:[ά-ώ]+\.? ){1,3}(?=[Ά-Ϋ][Ά-Ϋ.]))?"  # any job, before a name in capitals
    rf"|(?:(?:(?:{_GREEK_WORK}):? )?απ[οό] |(?:συν[εέ]ντευξη:?|μιλ[αά](?:ει)?) σ)"
    rf"(?P<accusative>τ(?:ον|ην?|ους|ις)) "
    rf"(?![^:]{{1,25}}:){_ROLE}"  # not «Ανταπόκριση από τη Ρώμη: ...»
    r"|(?:(?:γρ[αά]φ(?:ει|ουν)|επιμελε[ιί]ται|τη συν[εέ]ντευξη π[ηή]ρ(?:ε|αν)):? (?:ο|η|οι) "
    rf"|(?:(?:{_GREEK_WORK})(?: ?[-–/] ?| και )?)+"
    r"(?:φωτ\w*\.?| (?:στ|απ[οό] τ)\w{1,3}(?: \w+){1,2})? ?: ?)"
    r"|(?:(?:written|story|words|text|posted|reported|analysis|escrito|publicado) )?(?:by|por):? "
    r"|(?:authors?|autor(?:a|es|in)?|texto?|reportagem) ?: ?"
    r"|(?P<doubtful>von|par|di|de|door|av|af):? "
    r")",
    re.IGNORECASE,
)
_WEAK_CUE = re.compile(rf"(?:{_GREEK_WORK}|(?:με |σ)(?P<accusative>τ(?:ον|ην?))) ", re.IGNORECASE)
_UNSIGNED = re.compile(  # «ΡΩΜΗ, του ανταποκριτή μας», «ΟΣΛΟ, 9 (ΑΠΕ)»
    r"(?:[^a-zά-ώ]{3,40}[ ,(]|\()?(?i:(?:τ(?:ου|ης|ων)|απ[οό] τ\w{1,3}) (?:\w+ ){1,2}μας"
    r"(?: (?:συντ[αά]κτ|συνεργ[αά]τ|ανταποκρ[ιί]τ)\w+)?(?: στ(?:[οη]ν?|α|ις)(?-i: [Ά-Ϋ]\S+){1,2})?"
    r"|(?:ιδια[ιί]τερη|ειδικ[ηή]) (?:υπηρεσ[ιί]α|ανταπ[οό]κριση|αποστολ[ηή]))\W*"
    r"|[^a-zά-ώ]{3,40}(?:, ?|\()(?i:ανταπ[οό]κριση|αποστολ[ηή]|\d\d?\.?(?: \([^()]+\))?)\W*"
)
_NO_NAME = re.compile(  # "By Any Means", «Του Αγίου Νικολάου»
    r"(?:any|all|an?|qu[eé]|favor|el|la|uma?|o|the(?! associated)|αγ[ιί](?:ου|ας|ων)) ", re.I
)
_AFTER_NAMES = re.compile(
    r" ?[()\[@]| \S+@| (?:on|in|at|for|en|em|am|στις|στ[οη]ν?|updated|published|posted)\b| \d"
    r"| φωτ(?:ο|ογραφ[ιί](?:α|ες))?\.? ?:",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[^\W\d_]{4}[.!?;»”]$")
_ABBREVIATED = re.compile(  # «ΑΛ. ΣΠΥΡ.», «Αλ. Σπυρ.»
    r"(?:[A-ZΆ-Ϋ][A-ZΆ-ώ]{0,2}\. ?){1,2}(?:[A-ZΆ-Ϋ]{3,5}|[Ά-Ϋ][α-ρσ-ω]{2,4})\."
)
# «Toυ» in Latin letters, «Τού», «Του:», or with a tag where a space should be
_MISTYPED_ARTICLE = re.compile(r"[ΤT]([οo][υύ]|ης|ων):? ?(?=[Ά-Ϋ][Ά-Ϋ.])")
_SIGNED_WITH_JOB = re.compile(r"([^a-zά-ώ\d,(]{6,}?)(?:\.|(?:,| \()[^\d:]{3,40})")
_JOB = re.compile(
    r"\b(?:correspond|corresponsal|editor|report|writer|staff|press$|news|columnist|redac|redak"
    r"|chief|director|professor|president|analyst|senior|special)",
    re.IGNORECASE,
)
_MOST_PLACE_WORDS, _MOST_JOB_WORDS, _LONGEST_CUE = 4, 10, 30


class Byline(NamedTuple):
    """Where in its line a by-line starts, after any dateline, and the authors that it names."""

    start: int
    authors: tuple[str, ...]


def read_byline(line: str, expected: bool = False) -> Byline | None:
    """`line` as a by-line, if it is one. Where one is `expected`, less has to show it.

    >>> read_byline("ΒΡΥΞΕΛΛΕΣ, του ανταποκριτή μας ΚΩΣΤΑ ΜΑΡΚΟΥ")
    Byline(start=11, authors=('Του ΚΩΣΤΑ ΜΑΡΚΟΥ',))
    >>> read_byline("Της Αγίας Βαρβάρας")
    """
    return _read_byline(line, expected) if len(line) <= LONGEST_LINE else None


@lru_cache(1024)  # a line is asked about as headline, author and credit, and a site repeats many
def _read_byline(line: str, expected: bool) -> Byline | None:
    if line[1:].islower():  # most lines, and quick to tell
        return None
    if typed := _MISTYPED_ARTICLE.search(line):
        ending = typed[1].replace("o", "ο").replace("ύ", "υ")
        line = f"{line[: typed.start()]}Τ{ending} {line[typed.end() :]}"
    if not _has_a_name(line):
        return None
    if (cue := _CUE.search(in_greek_letters(line))) is None:
        return _after_weak_cue(line)
    place, rest = line[: cue.start()], line[cue.end() :]
    if _NO_NAME.match(rest) or not (expected or _is_dateline(place, cue[0], rest)):
        return None
    listed = _AFTER_NAMES.split(rest, maxsplit=1)[0]
    if len(rest[len(listed) :].split()) > _MOST_JOB_WORDS:
        return None
    names = split_names(listed.removesuffix(".") if _SENTENCE.search(listed) else listed)
    if not names or not is_name(names[0]) or (_SENTENCE.search(rest) and listed != rest):
        return None
    article = _ARTICLES.get(fold(cue["genitive"] or cue["accusative"] or ""))
    is_set_off = names[0].isupper() and not cue[0].isupper()
    is_plain = not (article or cue["doubtful"] or cue[0].islower())
    if not (expected or is_plain or is_set_off or cue["role"] or is_person(names[0], True)):
        return None
    is_listed = article in ("Των", "τους") or not ("," in listed or (article and " - " in listed))
    authors = names[:1]
    for name in names[1:]:  # what follows the names is a job or a paper
        if article and name.isupper() and name.isalpha():  # where the next one writes from
            continue
        if not is_name(name) or _JOB.search(name):
            break
        if is_listed or is_person(name, True) or re.search(" (?:and|y|e|und|και) ", listed):
            authors.append(name)
    is_sentence = _SENTENCE.search(rest) and not (is_set_off and rest.endswith("»"))
    if not expected and is_sentence and (len(authors) < len(names) or cue[0].islower()):
        return None
    if article in ("Του", "Της", "τον", "την") and len(authors) > 1:
        article = "Των" if cue["genitive"] else "τους"
    return Byline(cue.start(), tuple(f"{article} {name}" if article else name for name in authors))


def _after_weak_cue(line: str) -> Byline | None:
    """«Με τον ΝΙΚΟ ΡΗΓΑ». A headline can begin so too, so only the names may be in capitals."""
    cue = _WEAK_CUE.match(in_greek_letters(line))
    if cue is None or not line[cue.end() :].isupper():
        return None
    if cue[0].isupper() and not fold(cue[0]).startswith(("επιμ", "ρεπορταζ")):
        return None
    names, article = split_names(line[cue.end() :]), _ARTICLES.get(fold(cue["accusative"] or ""))
    if not all(is_person(name, True) for name in names):
        return None
    return Byline(0, tuple(f"{article} {name}" if article else name for name in names))


def is_bare_cue(line: str) -> bool:
    """Whether `line` is the start of a by-line whose names are on the next: «Του», "By"."""
    return len(line) <= _LONGEST_CUE and bool(_CUE.fullmatch(in_greek_letters(f"{line} ")))


def is_unsigned(line: str) -> bool:
    """Whether `line` is a dateline or by-line that names nobody.

    >>> is_unsigned("ΒΕΛΙΓΡΑΔΙ (Του απεσταλμένου μας)"), is_unsigned("Του χωριού μας τα νέα")
    (True, False)
    """
    return len(line) <= LONGEST_LINE and bool(_UNSIGNED.fullmatch(in_greek_letters(line)))


def is_unfinished(line: str) -> bool:
    """Whether `line` begins a by-line that goes on in the next."""
    return len(line) <= LONGEST_LINE and _is_unfinished(line)


@lru_cache(1024)
def _is_unfinished(line: str) -> bool:
    if line.endswith((",", " -", " και")):
        return read_byline(line.removesuffix(" και")) is not None
    return is_bare_cue(line) or (("μας" in line or line.endswith("ΜΑΣ")) and is_unsigned(line))


def joined(line: str, below: str) -> str | None:
    """The two lines as one, if they are a by-line that was broken in two."""
    if len(line) > LONGEST_LINE:
        return None
    if line.startswith(("Του ", "Της ", "Των ")) and not line.endswith(","):
        if below.startswith("και τ") or (line.count(" ") == 1 and below.isalpha()):
            return f"{line} {below}" if read_byline(f"{line} {below}") else None
        if line.startswith("Των ") and below.isupper() and is_person(below.split(",")[0], True):
            return f"{line.removesuffix(' και')}, {below}"
    if not _is_unfinished(line) or not (is_bare_cue(line) or is_name(below.split(",")[0])):
        return None
    return f"{line} {below}"


def _has_a_name(line: str) -> bool:
    """Whether two neighbouring words are capitalised, or one has initials. This is quick."""
    was_capital = False
    for word in line.split()[1:] if ":" not in line else line.replace(":", " ").split():
        is_capital = word[0].isupper()
        if is_capital and (was_capital or "." in word[:-1]):
            return True
        was_capital = is_capital or (was_capital and word in PARTICLES)
    return False


def _is_dateline(place: str, cue: str, rest: str) -> bool:
    """Whether what stands before a cue is nothing or a place, and not a headline's first words."""
    if not place.strip("(* -–—"):
        return True
    words = place.split()
    if len(words) > _MOST_PLACE_WORDS or any(word.islower() for word in words):
        return False
    is_closed = place.rstrip()[-1] in ".,:(-–—"
    if cue.isupper():
        return is_closed and not rest.isupper()
    is_marked = is_closed or cue.startswith(("Του ", "Της ", "Των "))
    return (place.isupper() and len(place) > 3) or (is_marked and rest[:2].isupper())


def read_signature(line: str) -> Byline | None:
    """`line`, which ends an article, as its authors' names or initials.

    >>> read_signature("ΦΩΤΕΙΝΗ ΛΑΜΠΡΟΥ - Γ. ΔΕΔΕΣ")
    Byline(start=0, authors=('ΦΩΤΕΙΝΗ ΛΑΜΠΡΟΥ', 'Γ. ΔΕΔΕΣ'))
    """
    return _read_signature(line) if len(line) <= LONGEST_LINE else None


@lru_cache(1024)
def _read_signature(line: str) -> Byline | None:
    if _ABBREVIATED.fullmatch(line.rpartition(" - ")[2]) and len(line) <= _LONGEST_CUE:
        return Byline(0, ())
    if (found := _SIGNED_WITH_JOB.fullmatch(line)) and is_person(name := found[1].strip()):
        others = split_names(line[found.end(1) :])
        if not is_initials(name) and not any(map(is_person, others)):
            return Byline(0, (name,))
    if _SENTENCE.search(line):
        return None
    names = split_names(re.sub(r"\S+@\S+", "", line).strip("()[] "))
    if not names or not all(map(is_person, names)):
        return None
    return Byline(0, tuple(name for name in names if not is_initials(name)))
