"""Rebuilds a file that ships with Onoma. The same data and library versions give the same file."""

import argparse
import logging
import sys
from importlib import import_module

RECIPES = {
    "el": "recognizers",
    "el-open": "recognizers",
    "en": "recognizers",
    "es": "recognizers",
    "knowledge": "knowledge",
    "lexicon": "lexicon",
    "linking": "linking",
    "pages": "pages",
    "pt": "recognizers",
}
"""Each name's module in this package. It has `add_arguments(parser)` and `build(arguments)`."""


def main() -> None:
    """Run the recipe that the first argument names; the other arguments are the recipe's."""
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("name", choices=sorted(RECIPES))
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name not in RECIPES:
        parser.parse_args()  # Prints the help or the choices, and exits.
    recipe = import_module(f"{__package__}.{RECIPES[name]}")
    recipe.add_arguments(parser)
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    recipe.build(parser.parse_args())


if __name__ == "__main__":
    main()
