"""The options of the commands that read labelled corpora, and of those that train."""

import argparse
import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from onoma.common.errors import OnomaError
from onoma.models.corpora import Corpus, read_corpus, read_text, relabel, standard_label
from onoma.models.corpora.harem import SCENARIOS
from onoma.models.engines import ENGINES

if TYPE_CHECKING:
    from onoma.pipelines.train import Recipe


def add_corpus_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `read_corpora` reads."""
    group = parser.add_argument_group("reading corpora")
    group.add_argument(
        "--label",
        action="append",
        default=[],
        type=_pair,
        metavar="OLD=NEW",
        help="rename a label, as in GPE=LOCATION, or drop it, as in MISC=; may be repeated",
    )
    for name in ("tag", "token"):
        group.add_argument(
            f"--{name}-column",
            type=int,
            metavar="N",
            help=f"the column of {name}s, from 1, or from -1 at the right (default: found)",
        )
    group.add_argument("--corpus-encoding", metavar="NAME", help="(default: detected)")
    group.add_argument(
        "--scenario",
        choices=SCENARIOS,
        default="onoma",
        help="HAREM's labels: Onoma's types (the default), its usual five classes, or all ten",
    )


def read_corpora(paths: Sequence[str], arguments: argparse.Namespace) -> list[Corpus]:
    """The corpora at `paths`, with their labels renamed as the options ask."""
    corpora = [
        Corpus(
            Path(path),
            read_corpus(
                path,
                tag_column=arguments.tag_column,
                token_column=arguments.token_column,
                encoding=arguments.corpus_encoding,
                scenario=arguments.scenario,
            ),
        )
        for path in paths
    ]
    labels = {old: new or None for old, new in arguments.label}
    found = sorted({label for corpus in corpora for label in corpus.counts()})
    for old in labels:
        if standard_label(old) not in found:
            raise OnomaError(f"--label {old}: no such label; the corpora have {', '.join(found)}")
    return [Corpus(path, relabel(examples, labels)) for path, examples in corpora]


def add_recipe_options(parser: argparse.ArgumentParser, title: str) -> None:
    """Add the options that `read_recipe` reads."""
    group = parser.add_argument_group(title)
    group.add_argument(
        "--engine",
        choices=ENGINES,
        help="two-pass (the default), or the papers' own systems: rbf (Greek) and voting (NERUA)",
    )
    group.add_argument(
        "--vectors", metavar="PATH", help="word vectors: a spaCy model's folder or word2vec text"
    )
    group.add_argument("--patterns", metavar="FILE", help="your own date patterns, one a line")
    group.add_argument(
        "--option",
        action="append",
        default=[],
        type=_pair,
        metavar="NAME=VALUE",
        help="an option of the engine, such as seed=1; docs/training.md lists them",
    )


def read_recipe(arguments: argparse.Namespace, corpora: Sequence[Corpus]) -> "Recipe":
    """The recipe that the options describe, for the language of `corpora` unless one is given."""
    from onoma.pipelines.train import Recipe, language_of

    options = {name.replace("-", "_"): _value(value) for name, value in arguments.option}
    if arguments.vectors:
        options["vectors"] = arguments.vectors
    if "vectors" in options and not Path(str(options["vectors"])).exists():
        raise OnomaError(f"there are no vectors at {options['vectors']}")
    if "unlabelled" in options:
        raise OnomaError("give unlabelled text as --unlabelled INPUT")
    try:
        patterns = read_text(Path(arguments.patterns)).splitlines() if arguments.patterns else []
    except OnomaError as error:
        raise OnomaError(f"{arguments.patterns}: {error}") from error
    language = arguments.language
    if language in (None, "auto"):
        language = language_of([example for corpus in corpora for example in corpus.examples])
    return Recipe(language, arguments.engine or Recipe.engine, options, patterns)


def show_progress(logger: str = "onoma") -> None:
    """Print that logger's lines on standard error."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger(logger).setLevel(logging.INFO)


def positive(text: str) -> int:
    """The type of an option that counts something."""
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise argparse.ArgumentTypeError(f"expected a name, = and a value, not {text!r}")
    return name.strip(), value.strip()


def _value(text: str) -> Any:
    """A number, truth value or list if it reads as one in JSON, else the text."""
    try:
        return json.loads(text)
    except ValueError:
        return text
