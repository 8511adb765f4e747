"""The offline job: labelled corpora in, a model with its card out."""

import hashlib
import logging
import os
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from onoma.archives import Article, ReadSettings, Reject, read_articles
from onoma.common.errors import OnomaError
from onoma.models.corpora import Corpus
from onoma.models.examples import Example
from onoma.models.languages.detection import detect_language
from onoma.models.recognizer import Recognizer
from onoma.models.scoring import evaluate
from onoma.models.training import train

MAX_UNLABELLED = 100_000_000
"""Characters of unlabelled text that are read; all of it is held in memory."""
_LANGUAGE_SAMPLE = 25

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recipe:
    """Everything but the corpus that decides what model is made."""

    language: str
    engine: str = "two-pass"
    options: Mapping[str, Any] = field(default_factory=dict)
    patterns: Sequence[str] = ()
    """Lines of the user's own temporal patterns."""

    def __call__(self, examples: Sequence[Example]) -> Recognizer:
        return train(examples, self.language, self.engine, self.options, patterns=self.patterns)


def train_model(
    corpora: Sequence[Corpus],
    output: str,
    recipe: Recipe,
    tests: Sequence[Corpus] = (),
    credits: Sequence[str] = (),
    licence: str | None = None,
) -> Recognizer:
    """Train on `corpora`, score on `tests`, and write the model whole or not at all."""
    _check_output(output)
    _warn_of_unequal_labels(corpora)
    examples = [example for corpus in corpora for example in corpus.examples]
    log.info(
        "training the %s engine for %r on %s documents with %s mentions",
        recipe.engine,
        recipe.language,
        f"{len(examples):,}",
        f"{sum(len(example.entities) for example in examples):,}",
    )
    recognizer = recipe(examples)
    card = {
        "licence": licence or "not stated",
        "sources": list(credits),
        "corpora": [_describe(corpus) for corpus in corpora],
        "options": {name: _summary(name, value) for name, value in recipe.options.items()},
        "scores": {
            corpus.path.name: evaluate(recognizer, corpus.examples).to_json() for corpus in tests
        },
    }
    recognizer = replace(recognizer, card=card)
    recognizer.save(output)
    return recognizer


def language_of(examples: Sequence[Example]) -> str:
    """The language that most of a corpus is in."""
    size = -(-len(examples) // _LANGUAGE_SAMPLE)
    samples = (examples[at : at + min(size, 10)] for at in range(0, len(examples), size))
    votes = Counter(detect_language(" ".join(e.text for e in sample)) for sample in samples)
    return votes.most_common(1)[0][0]


def read_unlabelled(inputs: Sequence[str], settings: ReadSettings, language: str) -> list[str]:
    """The texts of any archive inputs that are in `language`, up to MAX_UNLABELLED characters."""
    texts: dict[str, None] = {}
    characters = rejects = foreign = 0
    for item in read_articles(inputs, settings):
        if isinstance(item, Reject):
            rejects += 1
        elif isinstance(article := item[1], Article) and article.text not in texts:
            if detect_language(article.text, language, known=(language,)) != language:
                foreign += 1
                continue
            texts[article.text] = None
            if (characters := characters + len(article.text)) >= MAX_UNLABELLED:
                log.info("only the first %s characters are used", f"{MAX_UNLABELLED:,}")
                break
    left_out = f"{rejects:,} could not be read and {foreign:,} were in other languages"
    if not texts:
        raise OnomaError(f"no unlabelled text in {', '.join(inputs)}: {left_out}")
    log.info("read %s unlabelled documents; %s", f"{len(texts):,}", left_out)
    return list(texts)


def _check_output(output: str) -> None:
    """Fail now, not after the training, and never write over what is not a model."""
    if "://" in output:
        return
    path = Path(output).expanduser()
    if path.is_dir() or output.endswith(os.sep):
        raise OnomaError(f"{output} is a folder; name the file, such as {path / 'my.onoma'}")
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            # A model is a zip whose first member is model.json.
            if file.read(40)[30:] != b"model.json":
                raise OnomaError(f"{output} exists and is not a model; choose another name")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise OnomaError(f"cannot write in {path.parent}: {error.strerror}") from error


def _warn_of_unequal_labels(corpora: Sequence[Corpus]) -> None:
    every = {label for corpus in corpora for label in corpus.counts()}
    for corpus in corpora:
        whole = any(example.known is None for example in corpus.examples)
        if whole and (missing := sorted(every - set(corpus.counts()))):
            log.warning(
                "%s labels no %s, so any that it holds are learned as plain words",
                corpus.path,
                ", ".join(missing),
            )


def _describe(corpus: Corpus) -> dict[str, Any]:
    """Models get passed around, so a card names files without their folders."""
    content = repr([(e.text, e.entities) for e in corpus.examples]).encode()
    return {
        "name": corpus.path.name,
        "digest": hashlib.sha256(content).hexdigest()[:16],
        "documents": len(corpus.examples),
        "mentions": corpus.counts(),
    }


def _summary(option: str, value: Any) -> Any:
    if option == "unlabelled":
        return f"{len(value)} documents"
    if option == "lexicon":
        return f"{len(value.keys)} words and stems"
    if option == "names":
        return {title: f"{len(names)} names" for title, names in value.items()}
    if option == "lists":
        return [f"{len(words)} words" for words in value]
    return Path(value).name if option == "vectors" else value
