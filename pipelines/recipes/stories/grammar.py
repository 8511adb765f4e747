"""Articles and Greek cases, just right enough for a tagger to learn from."""

import re
import unicodedata

from onoma.pipelines.recipes.stories.slots import FIXED

NOMINATIVE, GENITIVE, ACCUSATIVE = "", "g", "a"


def _table(forms: str, articles: str = "ο,η,το,οι,τα") -> dict[str, str]:
    return dict(zip(articles.split(","), forms.split(","), strict=True))


_SPANISH = "el,la,los,las,"
OPENINGS = {
    "ο": (NOMINATIVE, _table("ο,η,το,οι,τα")),
    "του": (GENITIVE, _table("του,της,του,των,των")),
    "τον": (ACCUSATIVE, _table("τον,την,το,τους,τα")),
    "στον": (ACCUSATIVE, _table("στον,στην,στο,στους,στα")),
    "για": (ACCUSATIVE, _table("για τον,για την,για το,για τους,για τα")),
    "the": (NOMINATIVE, {"the": "the"}),
    "el": (NOMINATIVE, _table("el,la,los,las,", _SPANISH)),
    "del": (NOMINATIVE, _table("del,de la,de los,de las,de", _SPANISH)),
    "al": (NOMINATIVE, _table("al,a la,a los,a las,a", _SPANISH)),
}
"""By the word that opens a slot: its case, and what stands for it before a name of each article."""

# By article: an ending of the nominative, of the genitive and of the accusative. The first fits.
_ENDINGS = {
    "ο": "ος:ου:ο ός:ού:ό ων:ωνα:ωνα ών:ώνα:ώνα ς::",
    "η": "ής:ούς:ή ος:ου:ο ός:ού:ό α:ας:α ά:άς:ά η:ης:η ή:ής:ή",
    "το": "μα:ματος:μα ές:ούς:ές ος:ους:ος ο:ου:ο ό:ού:ό ι:ιού:ι ί:ιού:ί",
    "οι": "οι:ων:ους οί:ών:ούς είς:έων:είς ες:ων:ες ές:ών:ές",
    "τα": "α:ων:α ά:ών:ά η:ών:η",
}
_ACUTE = "\u0301"
_KEEPS_N = re.compile("[αάεέηήιίοόυύωώκπτξψa-z]|μπ|ντ|γκ", re.I)


def inflected(name: str, article: str, case: str) -> str:
    """The name in that case."""
    head, _, rest = name.partition(FIXED)
    words = head.split() if rest else head.split(" ")
    if case and article in _ENDINGS:
        words = [_word(word, article, case) for word in words]
    return " ".join([*words, *rest.replace(FIXED, " ").split()]) if rest else " ".join(words)


def opening(word: str, article: str, name: str) -> str:
    """What goes before `name` in a slot that `word` opens, with its space."""
    found = OPENINGS[word][1].get(article, "")
    if found.endswith("την") and not _KEEPS_N.match(name):
        found = found.removesuffix("ν")
    return found and f"{found} "


def unaccented(text: str) -> str:
    """The text without acute accents."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).replace(_ACUTE, ""))


def _word(word: str, article: str, case: str) -> str:
    for forms in _ENDINGS[article].split():
        ending, genitive, accusative = forms.split(":")
        if word.endswith(ending):
            stem, new = word.removesuffix(ending), genitive if case == GENITIVE else accusative
            if new != unaccented(new):
                return unaccented(stem) + new
            # «Συμβούλιο» gives «Συμβουλίου».
            if new in ("ου", "ων") and stem.endswith("ι") and stem[-2:-1] not in "αεοάέό":
                return unaccented(stem[:-1]) + "ί" + new
            return stem + new
    return word
