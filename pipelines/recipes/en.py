"""The English model: WikiGold, with model-labelled open text and invented news for breadth."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

from onoma.models.engines.two_pass.lexicon import Lexicon, build_lexicon
from onoma.models.languages import Language
from onoma.pipelines.recipes import name_lists
from onoma.pipelines.recipes.editing import read_types
from onoma.pipelines.recipes.english import LABELLED, WORDNET, frames
from onoma.pipelines.recipes.english.vectors import english_vectors
from onoma.pipelines.recipes.plan import Plan, corpus

# Against WikiGold's 1.
TEACHER_WEIGHT, INVENTED_WEIGHT = 0.6, 0.3
INVENTED_ARTICLES = 600
CREDITS = [
    "WikiGold: Balasuriya, Ringland, Nothman, Murphy and Curran 2009 (CC BY 4.0)",
    "Text model-labelled by dslim/bert-base-NER (MIT; fine-tuned on CoNLL-2003): English Wikipedia "
    "(CC BY-SA 3.0), Hansard through ParlSpeech V2 (Open Parliament Licence v3.0), "
    "The World Factbook (public domain)",
    "Invented news sentences, written by a model for Onoma (Apache-2.0)",
    "Word lists: WordNet 3.0, copyright 2006 by Princeton University (WordNet licence)",
    "Word frequencies: spacy-lookups-data (MIT)",
    *name_lists.CREDITS,
]


def plan(data: Path) -> Plan:
    """The corpora under `data`/en, and those of the folder `english`."""
    folder = data / "en"
    wordnet = json.loads(gzip.decompress(WORDNET.read_bytes()))
    first_names, surnames, towns, countries = name_lists.latin("en_US")
    surnames += filter(str.isalpha, wordnet["people"])
    places = list(filter(str.isalpha, wordnet["places"]))
    lists = [first_names, surnames, towns + places, countries]
    lists += [wordnet[name] for name in ("peoples", "roles", "groups")]

    def lexicon(model: Path) -> Lexicon:
        return build_lexicon(Language("en"), *english_vectors(model), lists=lists)

    # A third of the towns, so that WordNet's better-known places get their turn.
    names = {
        "first": first_names,
        "surname": surnames,
        "country": countries,
        "town": towns[::3] + places,
    }
    wikigold = folder / "wikigold.conll.gz"
    return Plan(
        [
            corpus(wikigold, read_types(wikigold)),
            # Its lines are sentences, and saying so lets the splitter learn from them.
            corpus(LABELLED, [replace(e, words=()) for e in read_types(LABELLED)], TEACHER_WEIGHT),
            corpus(frames.FILE, frames.invented_news(names, INVENTED_ARTICLES), INVENTED_WEIGHT),
        ],
        [corpus(folder / "uner-pud.iob2.gz"), corpus(folder / "uner-ewt-test.iob2.gz")],
        CREDITS,
        "CC BY-SA 4.0",
        spacy_size="lg",
        lexicon=lexicon,
    )
