"""The options that choose a model, for commands that run one in their own process."""

import argparse
from typing import TYPE_CHECKING

from onoma.models import shipped_languages
from onoma.models.routing import Models

if TYPE_CHECKING:
    from onoma.models import Recognizer


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `chosen_model` reads."""
    parser.add_argument(
        "--language",
        metavar="CODE",
        type=str.lower,
        help=f"use the model shipped for it: {', '.join(shipped_languages())} (default: detected)",
    )
    parser.add_argument(
        "--model",
        metavar="FILE",
        help="a model made by `onoma train`, or el-open: Greek, free for commercial use",
    )


def chosen_model(arguments: argparse.Namespace) -> "Recognizer | None":
    """The model that the options name, or None if the language is to be detected."""
    models = Models.choose(arguments.language, arguments.model)
    language = models.own_language or models.language
    return models.recognizer(language) if language else None
