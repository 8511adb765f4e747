"""`onoma train`: a model file from labelled corpora."""

import argparse
import shlex
from dataclasses import replace

from onoma.apps.corpus_options import (
    add_corpus_options,
    add_recipe_options,
    read_corpora,
    read_recipe,
    show_progress,
)
from onoma.apps.input_options import add_input_options, read_settings
from onoma.common.errors import OnomaError

EXAMPLES = """examples:
  onoma train train.conll --test dev.conll --output my.onoma
  onoma train ned.train.gz --language nl --unlabelled archive/ --output nl.onoma
  onoma train labels.jsonl --label GPE=LOCATION --label MISC= --output my.onoma

The options for reading files and columns apply to --unlabelled."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora", nargs="+", metavar="CORPUS", help="CoNLL columns or JSON Lines, gzipped or not"
    )
    parser.add_argument("--output", required=True, metavar="FILE", help="a path or an fsspec URL")
    parser.add_argument(
        "--language",
        metavar="CODE",
        type=str.lower,
        help="any ISO 639 code, such as el or nl (default: detected)",
    )
    parser.add_argument(
        "--unlabelled",
        action="append",
        default=[],
        metavar="INPUT",
        help="learn word clusters from this, which is anything `extract` reads; may be repeated",
    )
    add_recipe_options(parser, "the learner")
    card = parser.add_argument_group("the model's card")
    card.add_argument(
        "--test",
        action="append",
        default=[],
        metavar="CORPUS",
        help="score the model on this corpus; may be repeated",
    )
    card.add_argument(
        "--source", action="append", default=[], metavar="TEXT", help="a credit; may be repeated"
    )
    card.add_argument("--licence", "--license", metavar="TEXT", help="such as CC BY 4.0")
    add_corpus_options(parser)
    add_input_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from onoma.pipelines.train import read_unlabelled, train_model

    show_progress()
    every = read_corpora([*arguments.corpora, *arguments.test], arguments)
    corpora, tests = every[: len(arguments.corpora)], every[len(arguments.corpora) :]
    recipe = read_recipe(arguments, corpora)
    if arguments.unlabelled:
        if "vectors" in recipe.options:
            raise OnomaError("word clusters come from --vectors or from --unlabelled; give one")
        texts = read_unlabelled(arguments.unlabelled, read_settings(arguments), recipe.language)
        recipe = replace(recipe, options={**recipe.options, "unlabelled": texts})
    model = train_model(
        corpora, arguments.output, recipe, tests, arguments.source, arguments.licence
    )
    print(f"Wrote {arguments.output}: {model.digest}, with {', '.join(model.types)}")
    for name, scores in model.card["scores"].items():
        print(f"F1 on {name}: {scores['f1']:.2f}")
    print(f"Try it: onoma tag FILE --model {shlex.quote(arguments.output)}")
