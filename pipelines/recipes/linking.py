"""How the linker's weights are learned: `python -m onoma.pipelines.recipes linking --data D`.

It needs no labels. A person named in full has the first name hidden, or cut to its initial, and
must be told from the other bearers of the surname, or be found to be none of them.
"""

import argparse
import datetime
import gzip
import json
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking import scoring
from onoma.models.linking.blocks import name_contexts
from onoma.models.linking.description import read_mentions
from onoma.models.linking.groups import combine, number
from onoma.models.linking.names import Names
from onoma.models.linking.pairs import BYTE, MOST
from onoma.models.linking.retyping import SURE
from onoma.models.mentions import Mentions, normalize
from onoma.models.names.acronyms import is_acronym
from onoma.models.spans import Spans

MENTIONS = Path("el", "archive-2000", "mentions.jsonl.gz")
TYPES = ("PERSON", "ORGANIZATION", "LOCATION", "MISC")
_ABOUT = {
    "built_by": "python -m onoma.pipelines.recipes linking",
    "licence": "Apache-2.0; weights only, with no name or text",
    "sources": ["the names that Onoma found in 7,006 articles of Eleftherotypia, 2000"],
}
_A_SURNAME = 12
"""The mentions that are asked about, so that the few famous people do not set the weights."""


class Corpus(NamedTuple):
    texts: list[str]
    dates: list[datetime.date | None]
    mentions: Mentions
    language: Language


def corpus(texts: list[str], dates: list[Any], rows: list[tuple[Any, ...]], code: str) -> Corpus:
    """rows: document, start, end, type, sentence and confidence."""
    columns = np.array(rows).T
    document, start, end, type, sentence = columns[:5].astype(np.int32)
    spans = Spans(
        TYPES, document, start, end, type.astype(np.int16), columns[5].astype(np.float32), sentence
    )
    return Corpus(texts, dates, normalize(texts, spans, Language(code), dates), Language(code))


def greek_archive(documents: list[Any]) -> Corpus:
    """Texts made of each mention and the word before it, so that names are read as from pages.

    An acronym that has the name of the mention before it stood in brackets, and does so again.
    """
    texts, rows = [], []
    for at, document in enumerate(documents):
        text, previous = "", None
        for mention in document["mentions"]:
            pair = (
                previous is not None
                and (previous["sentence"], previous["name"], "")
                == (mention["sentence"], mention["name"], mention["before"])
                and mention["type"] != "PERSON"
                and is_acronym(previous["text"]) != is_acronym(mention["text"])
            )
            text += " (" if pair else f";\n{mention['before']} "
            span = len(text), len(text) + len(mention["text"])
            type = TYPES.index(mention["type"])
            rows.append((at, *span, type, mention["sentence"], mention["confidence"]))
            text += mention["text"] + ")" * pair
            previous = mention
        texts.append(text)
    dates = [d["date"] and datetime.date.fromisoformat(d["date"]) for d in documents]
    return corpus(texts, dates, rows, "el")


def lessons(names: Names) -> tuple[dict[str, Array], Array, Array]:
    """For each candidate of each question: its features, the question, and whether it is right."""
    form, parsed = names.reading
    words, first = parsed.words, parsed.first[form]
    full = (parsed.person & (parsed.size > 1))[form] & ~parsed.shortened[first]
    surname, given = words.sound[parsed.last[form]], parsed.listed.given[first]
    person = number(combine(surname, np.where(given, given, words.skeleton[first])))[0]
    person[~full | (names.confidence < SURE)] = -1
    bearers: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row in np.flatnonzero(person >= 0).tolist():
        bearers[surname[row]][person[row]].append(row)

    chance, letter, entries = np.random.default_rng(0), words.opening[first] & BYTE, []
    for people in bearers.values():
        rows = np.concatenate(list(people.values()))
        documents = names.owner[rows]
        alone = rows[(documents[:, None] == documents).sum(axis=1) == 1]
        commonest = sorted(people.values(), key=len, reverse=True)
        for row in chance.permutation(alone)[:_A_SURNAME]:
            others = [uses[0] for uses in commonest if uses != [row]]
            fitting = [other for other in others if letter[other] == letter[row]]
            for initial, candidates in enumerate((others, fitting)):
                entries += [(row, other, len(others), initial) for other in candidates[:MOST]]
    asker, other, crowd, initial = np.array(entries).T
    every = np.arange(len(person))
    documents, features = scoring.compare(name_contexts(names), every, person, asker, person[other])
    features |= scoring.profile_features(documents) | scoring.name_features(crowd, initial)
    return features, number(combine(asker, initial))[0], person[asker] == person[other]


def fit(features: dict[str, Array], question: Array, right: Array) -> dict[str, float]:
    """A conditional logit, fitted on the differences between the right answer and each other.

    The answer "none of them" has all features 0.
    """
    from sklearn.linear_model import LogisticRegression

    table = np.column_stack(list(features.values()))
    answer = np.zeros((question.max() + 1, table.shape[1]))
    answer[question[right]] = table[right]
    # The right candidate's own row stands for its difference from "none of them".
    differences = answer[question] - table * ~right[:, None]
    side = np.arange(len(question)) % 2
    model = LogisticRegression(fit_intercept=False, tol=1e-8, max_iter=1000)
    model.fit(differences * (2 * side - 1)[:, None], side, 1 / np.bincount(question)[question])
    return dict(zip(features, model.coef_[0].round(2).tolist(), strict=True))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, required=True, help="the folder of public corpora")


def build(arguments: argparse.Namespace) -> None:
    """Write the weights."""
    with gzip.open(arguments.data / MENTIONS) as lines:
        archive = greek_archive(list(map(json.loads, lines)))
    weights = fit(*lessons(read_mentions(archive.mentions, archive.language)[0]))
    scoring.WEIGHTS.write_text(json.dumps(_ABOUT | {"weights": weights}, indent=1) + "\n")
    print(f"wrote {scoring.WEIGHTS}")
