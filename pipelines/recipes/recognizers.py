"""Trains a shipped recogniser, by the `plan` in the module of its name."""

import argparse
from importlib import import_module
from pathlib import Path

import sklearn.cluster  # noqa: F401  (a limit reaches only the libraries already loaded)
from threadpoolctl import threadpool_limits

from onoma.models.loading import SHIPPED
from onoma.pipelines.recipes.plan import Plan
from onoma.pipelines.train import Recipe, train_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Where the corpora and the vectors are."""
    parser.add_argument("--data", type=Path, required=True, help="the folder of public corpora")
    parser.add_argument("--spacy", type=Path, required=True, help="a folder of spaCy's models")
    parser.add_argument("--output", help="the model file (default: the shipped one)")


def build(arguments: argparse.Namespace) -> None:
    """Train the model, and print its scores on dev data."""
    language = arguments.name.partition("-")[0]
    module = import_module(f"{__package__}.{arguments.name.replace('-', '_')}")
    output = arguments.output or str(SHIPPED / f"{arguments.name}.onoma")
    # With several threads, k-means adds its numbers in a different order each time.
    with threadpool_limits(1):
        plan: Plan = module.plan(arguments.data, arguments.spacy)
        recipe = Recipe(language, options=plan.options)
        model = train_model(plan.corpora, output, recipe, plan.dev, plan.credits, plan.licence)
    for name, scores in model.card["scores"].items():
        print(f"{name}: F1 {scores['f1']}")
    print(model.digest)
