"""The English model: WikiGold, with model-labelled open text and invented news for breadth."""

import gzip
import json
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from onoma.models.corpora import read_corpus
from onoma.models.engines.two_pass.lexicon import build_lexicon
from onoma.models.examples import Entity, Example
from onoma.models.languages import Language
from onoma.pipelines.recipes import known_names, latin_names, name_lists, stories
from onoma.pipelines.recipes.editing import NAMES, pairs_apart, read_types, substitute
from onoma.pipelines.recipes.english import LABELLED, WIKINEWS, WORDNET
from onoma.pipelines.recipes.english.vectors import english_vectors
from onoma.pipelines.recipes.plan import (
    LEAST_CONFIDENCE,
    VECTORS_CREDIT,
    Plan,
    corpus,
    vectors_folder,
)

# Against WikiGold's 1.
TEACHER_WEIGHT, OTHER_NAMES_WEIGHT, STORY_WEIGHT = 0.5, 0.5, 0.3
STORY_COPIES = 50
_RELABELLED = {"God": "MISC", "White House": "ORGANIZATION", "Kremlin": "ORGANIZATION"}
_TIGHT = re.compile(r"(?<=\w)-(?=\w)|(?<=\w)['’](?=s\b)|(?<=\b[A-Z])\.(?=[A-Z]\.)")
_LOOSE = {"-": " - ", "'": "’ ", "’": "’ ", ".": ". "}
CREDITS = [
    "WikiGold: Balasuriya, Ringland, Nothman, Murphy and Curran 2009 (CC BY 4.0)",
    "Text model-labelled by dslim/bert-base-NER (MIT; fine-tuned on CoNLL-2003): English Wikipedia "
    "(CC BY-SA 3.0), Hansard through ParlSpeech V2 (Open Parliament Licence v3.0), "
    "The World Factbook (public domain)",
    "Text model-labelled by dslim/bert-large-NER (MIT; fine-tuned on CoNLL-2003): English Wikinews "
    "(CC BY 2.5)",
    "Word lists: WordNet 3.0, copyright 2006 by Princeton University (WordNet licence)",
    "Word frequencies: spacy-lookups-data (MIT)",
    *latin_names.CREDITS,
    VECTORS_CREDIT.format("lg"),
]


def plan(data: Path, spacy: Path) -> Plan:
    """The corpora under `data`/en, those of the folder `english`, and invented news."""
    folder = data / "en"
    wordnet = json.loads(gzip.decompress(WORDNET.read_bytes()))
    first_names, surnames, towns, countries = name_lists.latin("en_US")
    surnames += filter(str.isalpha, wordnet["people"])
    towns += filter(str.isalpha, wordnet["places"])
    lists = [first_names, surnames, towns, countries]
    lists += [wordnet[name] for name in ("peoples", "roles", "groups")]
    vectors = english_vectors(vectors_folder(spacy, "en", "lg"))

    slots = latin_names.slots("en", ["en_US", "en_GB"], None)
    slots["country"] = [stories.Choices("LOCATION", countries)]
    own = {"firms": ("company", "medium", "merged"), "bodies": ("body", "party")}
    own |= {"roles": ("rank", "title"), "nations": ("nation", "people"), "terms": ("term", "plan")}
    own |= {"surnames": ("leader",), "areas": ("region", "hyphenated")}
    more = {title: stories.written_out(slots, *chosen) for title, chosen in own.items()}
    names = known_names.gazetteer("en", more)
    passages, news = (_taught(path, {*names["lands"]}) for path in (LABELLED, WIKINEWS))
    others = latin_names.with_other_names(news, slots, {*names["cities"]} - {*names["lands"]})
    wikigold = folder / "wikigold.conll.gz"
    return Plan(
        [
            corpus(wikigold, read_types(wikigold)),
            corpus(WIKINEWS, news),
            corpus(Path("wikinews/other-names"), _varied(others), OTHER_NAMES_WEIGHT),
            corpus(LABELLED, passages, TEACHER_WEIGHT),
            corpus(
                Path("stories/en"),
                _varied(stories.write_stories("en", slots, STORY_COPIES)),
                STORY_WEIGHT,
            ),
        ],
        [corpus(folder / "uner-ewt-dev.iob2.gz")],
        CREDITS,
        "CC BY-SA 4.0",
        {
            "lexicon": build_lexicon(Language("en"), *vectors, lists=lists),
            "names": names,
            "megabytes": 32,
            "least_confidence": LEAST_CONFIDENCE,
        },
    )


def _taught(path: Path, lands: Collection[str]) -> list[Example]:
    """The teacher's labels in Onoma's conventions: "the US envoy" names a place."""

    def mended(example: Example) -> Example:
        entities = []
        for start, end, label in example.entities:
            name = example.text[start:end]
            label = _RELABELLED.get(
                name, "LOCATION" if label == "MISC" and name in lands else label
            )
            entities += [Entity(start, end, label)] if label in NAMES else []
        # Its lines are sentences, and saying so lets the splitter learn from them.
        return replace(example, entities=tuple(entities), words=())

    return pairs_apart([mended(example) for example in read_corpus(path)])


def _varied(examples: Sequence[Example]) -> list[Example]:
    """A third have spaces at the signs within words, as text from a tokeniser or scanner has."""
    return [
        substitute(example, _TIGHT, lambda sign: _LOOSE[sign[0]]) if at % 3 == 0 else example
        for at, example in enumerate(examples)
    ]
