"""The Greek model that learns from no non-commercial text: nothing of elNER or its teacher."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from onoma.models.corpora import read_corpus
from onoma.models.engines.two_pass.lexicon import build_lexicon
from onoma.models.engines.two_pass.vectors import read_vectors
from onoma.models.examples import Entity, Example
from onoma.models.languages import Language
from onoma.models.recognizer import Recognizer
from onoma.models.scoring import predict
from onoma.models.training import train
from onoma.pipelines.recipes import greek_names
from onoma.pipelines.recipes.editing import without
from onoma.pipelines.recipes.plan import LEAST_CONFIDENCE, Plan, corpus, vectors_folder

STORY_COPIES, STORY_WEIGHT, OWN_LABELS_WEIGHT = 30, 0.25, 0.15
TEXTS = {"wikipedia-sentences": 1, "wikipedia": 2, "cyprus-parliament": 4}
"""Open texts, of which every so-manyth document is used. Their labels are never read."""
SURE = 0.85
"""A name found with less confidence is learned neither as a name nor as none."""
CREDITS = [
    "Text labelled by a first round of this model: Greek Wikipedia (CC BY-SA; some through the "
    "Leipzig collection), openpatata (CC BY 4.0)",
    *greek_names.CREDITS,
]


def plan(data: Path, spacy: Path) -> Plan:
    """Invented news and labelled sentences, then open texts as a model of those labels them."""
    vectors = read_vectors(vectors_folder(spacy, "el"))
    options = {
        "lexicon": build_lexicon(Language("el"), *vectors, lists=greek_names.word_lists(data)),
        "names": greek_names.gazetteer(vectors.words),
    }
    invented = greek_names.invented_news(greek_names.slots(vectors.words), STORY_COPIES)
    labelled = [replace(example, words=()) for example in read_corpus(greek_names.LABELLED)]
    corpora = [
        corpus(greek_names.LABELLED, labelled),
        corpus(Path("stories/el"), invented, STORY_WEIGHT),
    ]
    first_round = train([e for part in corpora for e in part.examples], "el", options=options)
    for name, step in TEXTS.items():
        texts = open_texts(data, name)[::step]
        examples = list(_labelled_by(first_round, texts))
        corpora.append(corpus(Path("own-labels") / name, examples, OWN_LABELS_WEIGHT))
    dev = corpus(data / "el" / "elner4" / "dev.iob2.gz")
    return Plan(
        corpora,
        [dev],
        CREDITS,
        "CC BY-SA 4.0",
        options | {"megabytes": 32, "least_confidence": LEAST_CONFIDENCE},
    )


def open_texts(data: Path, name: str) -> list[Example]:
    """The texts of a teacher-labelled corpus, without its labels."""
    path = data / "el" / "teacher-labelled" / f"{name}.jsonl.gz"
    return [Example(example.text, (), example.id) for example in read_corpus(path)]


def _labelled_by(model: Recognizer, texts: Sequence[Example]) -> Iterator[Example]:
    for text, found in zip(texts, predict(model, texts, rules=False), strict=True):
        sure = tuple(Entity(*name[:3]) for name in found if name.confidence >= SURE)
        doubts = (name[:2] for name in found if name.confidence < SURE)
        yield without(replace(text, entities=sure), doubts)
