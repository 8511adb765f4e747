"""The options that choose a model, for commands that run one in their own process."""

import argparse
from typing import TYPE_CHECKING

from onoma.common.errors import OnomaError
from onoma.models import load, shipped_languages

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
    parser.add_argument("--model", metavar="FILE", help="use a model made by `onoma train`")


def chosen_model(arguments: argparse.Namespace) -> "Recognizer | None":
    """The model that the options name, or None if the language is to be detected."""
    language = None if arguments.language == "auto" else arguments.language
    if not (name := arguments.model or language):
        return None
    recognizer = load(name)
    if language and language != recognizer.language.code:
        raise OnomaError(
            f"{name} is a model of {recognizer.language.code!r}, not {language!r}; "
            "leave out --language"
        )
    return recognizer
