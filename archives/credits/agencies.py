"""The credits that close a story: «(ΑΠΕ, Γαλλικό)», "Source: AFP", "Editing by ..."."""

import re
from functools import lru_cache

from onoma.archives.credits.names import fold

_AGENCY = re.compile(
    r"(?<!\w)(?:απε|απ|μπε|αμπε|κυπε|ρ[οω]ιτερσ?|ρευτερσ?|ασ\w* ?πρεσ|γαλλικο|γερμανικο"
    r"|γαλλ|γερμ|αθην|αθηναικο|μακεδονικο|ιταλικο|ιταρ|τασ|ιντερφαξ|ανατολη|τανγιουγκ|μπλουμπεργκ"
    r"|reuters?|afp|ap|dpa|efe|ansa|upi|pa|aap|pti|ians|apa|sda|kna|epd|sid|ana|mpa|lusa|tass"
    r"|xinhua|bloomberg|interfax|anadolu|notimex|telam|associated press|europa press|france presse"
    r"|press association|canadian press|agencia (?:brasil|estado)|folhapress|estadao conteudo"
    r"|agencias|agencies|(?:απο τα )?(?:διεθνη |ξενα )?πρακτορεια)(?!\w)"
)
# Papers that a story is drawn from. Amid a sentence they are in the news, so these are no agencies.
_PAPER = re.compile(
    r"(?:the |le |la |el )?(?:monde|figaro|liberation|guardian|independent|observer|economist"
    r"|(?:new york |financial |sunday |los angeles )?times|washington post|(?:daily )?telegraph"
    r"|(?:international )?herald tribune|newsweek|(?:der )?spiegel|repubblica|stampa|pais|bbc|cnn"
    r"|corriere della sera|(?:λε )?μοντ|φιγκαρο|λιμπερασιον|γκαρντιαν|ιντιπεντεντ|ομπζερβερ"
    r"|(?:νιου γιορκ |φαινανσιαλ )?ταιμσ|ουασιν?γκτον ποστ|σπιγκελ|ρεπουμπλικα)"
)
_LABEL = (
    r"(?:πηγ(?:[ηή]|[εέ]ς)|sources?|fuentes?|fontes?|quellen?|φωτ(?:ο|ογραφ[ιί](?:α|ες))?\.?"
    r"|μετ[αά]φραση|απ[οό]δοση|photos?|fotos?|credits?) ?:"
    r"|με πληροφορ[ιί]ες (?:απ[οό]|τ\w\w)|con informaci[oó]n de|com informaç[oõ]es d|mit material"
    r"|with (?:files|inputs?|reporting) from|(?:additional )?(?:reporting|editing|writing) by"
    r"|(?:edited|compiled|translated) by|(?:reporte|reportaje|reportagem|edición|edição) (?:de|por)"
    r"|editado (?:en español )?por|información de \S+ \S+; edi"
)
_LABELLED = re.compile(rf"[(\[*\s]*(?:{_LABEL})", re.IGNORECASE)
_COLON_OR_BY = re.compile(r":| by | por | de ")
_CONTRIBUTED = re.compile(r"contributed(?: to this (?:report|story|article)| reporting)\b.{0,40}$")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]{2,250})[)\]][\s.]*$")
_LAST_SENTENCE = re.compile(rf"(?<=[.!?;»”\"] )(?=(?:{_LABEL}))", re.IGNORECASE)
_ITEMS = re.compile(r"[,;/+&–—-]| (?:και|and|y|e|with|con|com) ")
_SENTENCE_ENDS = '.!?;»”"…'
_LONGEST_CREDIT, _LONGEST_ITEM, _MOST_SMALL_WORDS = 300, 4, 6


@lru_cache(1024)
def is_agency(name: str) -> bool:
    """Whether `name` is that of a well-known news agency."""
    folded = fold(name.strip()).replace(".", "")
    return bool(_AGENCY.fullmatch(re.sub(" πρακτ(?:ορειο.*)?$|^(?:the|©) ", "", folded)))


def _lists_agencies(text: str) -> bool:
    items = _ITEMS.split(text)
    return all(len(item.split()) <= _LONGEST_ITEM for item in items) and any(map(is_agency, items))


def lists_papers(text: str) -> bool:
    """Whether `text` only names foreign papers, as above or below a story drawn from them."""
    return all(_PAPER.fullmatch(fold(item.strip(' «»"“”'))) for item in _ITEMS.split(text))


def _is_labelled(text: str) -> bool:
    """Whether `text` is a label and names, and not a sentence that begins like one."""
    label = _LABELLED.match(text)
    if label is None:
        return False
    words = text[label.end() :].split()
    is_signed = text.lstrip().startswith("(") or ";" in text
    return is_signed or sum(word.islower() for word in words) <= min(
        _MOST_SMALL_WORDS, len(words) // 2 + 1
    )


def credit_start(line: str) -> int | None:
    """Where the credit starts that ends `line`, the last of an article, if one does.

    >>> credit_start("Οι συνομιλίες συνεχίζονται. (Ασ. Πρες, Γαλλικό)")
    28
    >>> credit_start("Το μετέδωσε το Αθηναϊκό Πρακτορείο (ΑΠΕ).")
    """
    if len(line) <= _LONGEST_CREDIT and (
        _is_labelled(line)
        or ("contributed" in line and _CONTRIBUTED.search(line) and ". " not in line)
        or (len(line) < _LONGEST_CREDIT // 3 and _lists_agencies(line.strip("()[].* ")))
    ):
        return 0
    offset = max(0, len(line) - _LONGEST_CREDIT)
    if line.rstrip(". ").endswith((")", "]")) and (found := _BRACKETED.search(line, offset)):
        follows_sentence = line[: found.start()].rstrip()[-1:] in _SENTENCE_ENDS
        is_list = follows_sentence or _ITEMS.search(found[1])
        if _is_labelled(found[0]) or (is_list and _lists_agencies(found[1])):
            return found.start()
        if follows_sentence and lists_papers(found[1]):
            return found.start()
    if _COLON_OR_BY.search(line, max(0, len(line) - _LONGEST_CREDIT // 3)):
        found = _LAST_SENTENCE.search(line, max(0, len(line) - _LONGEST_CREDIT // 2))
        if found and _is_labelled(line[found.start() :]):
            return found.start()
    return None
