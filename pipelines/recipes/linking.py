"""How the linker's weights are learned: `python -m onoma.pipelines.recipes linking --data D`.

It needs no labels. A person named in full has the first name hidden, or cut to its initial, and
must be told from the other bearers of the surname, or be found to be none of them.
"""

import argparse
import gzip
import json
from collections import defaultdict
from pathlib import Path

import numpy as np

from onoma.models import load
from onoma.models.arrays import Array, offsets
from onoma.models.linking import scoring
from onoma.models.linking.blocks import name_contexts
from onoma.models.linking.description import read_mentions
from onoma.models.linking.groups import combine, number
from onoma.models.linking.names import Names
from onoma.models.linking.pairs import BYTE, MOST
from onoma.models.linking.retyping import SURE
from onoma.models.mentions import normalize

_NEWS = {"es": ("ancora/train", "ancora/dev"), "en": ("wikinews",)}
"""Whole articles whose licences let a model of them be shipped."""
_ABOUT = {
    "built_by": "python -m onoma.pipelines.recipes linking",
    "licence": "ODbL 1.0",
    "sources": [
        "AnCora 3.0.1, Universitat de Barcelona (ODbL), model-labelled",
        "Wikinews (CC BY 2.5), model-labelled",
    ],
}
_A_SURNAME = 12
"""The mentions that are asked about, so that the few famous people do not set the weights."""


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


def learn(data: Path) -> dict[str, float]:
    """The weights, from the names that the shipped models find in the news of `data`."""
    parts = []
    for code, files in _NEWS.items():
        content = (gzip.decompress((data / code / f"{f}.jsonl.gz").read_bytes()) for f in files)
        texts = [json.loads(line)["text"] for lines in content for line in lines.splitlines()]
        model = load(code)
        mentions = normalize(texts, model.find(texts), model.language)
        parts.append(lessons(read_mentions(mentions, model.language)[0]))
    features, questions, right = zip(*parts, strict=True)
    firsts = offsets([question.max() + 1 for question in questions])
    return fit(
        {name: np.concatenate([some[name] for some in features]) for name in features[0]},
        np.concatenate([question + firsts[at] for at, question in enumerate(questions)]),
        np.concatenate(right),
    )


def build(arguments: argparse.Namespace) -> None:
    """Write the weights."""
    weights = learn(arguments.data)
    scoring.WEIGHTS.write_text(json.dumps(_ABOUT | {"weights": weights}, indent=1) + "\n")
    print(f"wrote {scoring.WEIGHTS}")
