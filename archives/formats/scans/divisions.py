"""What libraries call the divisions of an issue. METS leaves their types to each."""

import re
import unicodedata
from functools import lru_cache

_NAMES = {
    "article": r"article|artikk?el|artikkeli|articulo|artigo|articolo|αρθρο",
    # An article if it stands alone, and else a part of one
    "piece": r"(?:\w+_)?(?:article|artikel|obituary|notice|letter|editorial|weather|story|news"
    r"|news_item|noticia|ειδηση)",
    "advertisement": r"(?:\w+_)?(?:advert\w*|ads?|freeads?|classifieds?|publicite|anzeigen?"
    r"|annonces?|werbung|anuncios?|publicidade?|pubblicita|διαφημισ(?:η|εισ)|αγγελι(?:α|εσ))",
    "headline": r"title|headline|heading|head|titre|titel|titulo|titular|titolo|uberschrift"
    r"|τιτλοσ|επικεφαλιδα",
    "author": r"author|by_?line|auteur|autore?|συντακτησ|υπογραφη",
    "section": r"section|rubrique|rubrik|seccion|seccao|secao|ενοτητα|στηλη",
    "issue": r"ausgabe|numero|τευχοσ",
    "page": r"seite|pagina|σελιδα",
}


@lru_cache(maxsize=1 << 10)
def plain_name(label: str | None) -> str:
    """A type or label as one of the keys of `_NAMES`, or else in small letters without accents.

    >>> [plain_name(label) for label in ("Άρθρο", "ndnp:Display Ad", "newsArticle", "Sub-title")]
    ['article', 'advertisement', 'piece', 'sub_title']
    """
    letters = unicodedata.normalize("NFD", (label or "").rpartition(":")[2].strip()[:100])
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = re.sub(r"[\s-]+|(?<=[a-z])(?=A(?:rticle|d))", "_", bare).casefold()
    return next((name for name, pattern in _NAMES.items() if re.fullmatch(pattern, words)), words)


def role_of(kind: str, outer: str) -> str:
    """The role of a division of an article, inside one whose role is `outer`."""
    if kind in ("author", "headline"):
        return kind
    is_apart = "title" in kind or "head" in kind or kind in ("body", "overline", "kicker")
    return "" if is_apart else outer
