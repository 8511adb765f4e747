"""The Portuguese model: Bosque's Brazilian and European news, with Second HAREM."""

import re
from dataclasses import replace
from pathlib import Path

from onoma.models.corpora import Corpus
from onoma.models.examples import Example
from onoma.pipelines.recipes import name_lists
from onoma.pipelines.recipes.editing import places_as_places, read_types, substitute
from onoma.pipelines.recipes.plan import VECTORS_CREDIT, Plan, corpus, vectors_folder

CREDITS = [
    "Universal NER, Portuguese Bosque: Mayhew and others 2024 (CC BY-SA 4.0)",
    "Second HAREM: Linguateca (CC BY 3.0)",
    *name_lists.CREDITS,
    VECTORS_CREDIT.format("md"),
]

_ARTICLES = ["o", "a", "os", "as"]
_DISTANT = ["aquele", "aquela", "aqueles", "aquelas", "aquilo"]
_PRONOUNS = [
    *(stem + ending for stem in ("el", "est", "ess") for ending in ("e", "a", "es", "as")),
    *["isto", "isso", *_DISTANT],
]
CONTRACTIONS = {
    **{f"de {word}": f"d{word}" for word in [*_ARTICLES, *_PRONOUNS, "aqui", "ali", "aí"]},
    **{f"em {word}": f"n{word}" for word in [*_ARTICLES, *_PRONOUNS, "um", "uma"]},
    **{f"por {word}": f"pel{word}" for word in _ARTICLES},
    **{f"a {word}": f"à{word[1:]}" for word in ["a", "as", *_DISTANT]},
    "a o": "ao",
    "a os": "aos",
}
# A capital article after a small preposition opens a name: «de O Globo» is printed so.
_SPLIT = re.compile(
    r"(?<![\w-])(?:{})(?![\w-])".format(
        "|".join(way for s in CONTRACTIONS for way in (s, s.capitalize(), s.upper()))
    )
)
# Elsewhere a pronoun may as well stand before the next verb, with no hyphen.
_CLITIC = re.compile(
    r"(?<=[áêíô]) (?=l[oa]s?\b)|(?<=\w(?:ou|iu|am|do)) (?=lhes?\b)|(?<=\wou) (?=se\b)"
)


def plan(data: Path, spacy: Path) -> Plan:
    """The corpora under `data`/pt."""
    folder = data / "pt"
    second = folder / "harem" / "CDSegundoHAREMReRelEM.xml.gz"
    return Plan(
        [bosque(folder, "train"), corpus(second, places_as_places(read_types(second)))],
        [bosque(folder, "dev")],
        CREDITS,
        "CC BY-SA 4.0",
        {"vectors": str(vectors_folder(spacy, "pt")), "lists": name_lists.latin("pt_PT", "pt_BR")},
    )


def bosque(folder: Path, split: str) -> Corpus:
    """A split of Universal NER's Bosque, spelled as the newspapers printed it."""
    path = folder / "uner-bosque" / f"{split}.iob2.gz"
    return corpus(path, [contracted(example) for example in read_types(path)])


def contracted(example: Example) -> Example:
    """Join what the treebank split: «de o» into «do», and «tornou se» into «tornou-se»."""

    def joined(split: re.Match[str]) -> str:
        word = CONTRACTIONS[split[0].lower()]
        return (
            word.upper() if split[0].isupper() else word.title() if split[0][0].isupper() else word
        )

    example = substitute(example, _SPLIT, joined)
    return replace(example, text=_CLITIC.sub("-", example.text))
