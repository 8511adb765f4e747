"""The Spanish model: AnCora, most of which is news from EFE and El Periódico."""

import re
from dataclasses import replace
from pathlib import Path

from onoma.models.corpora import Corpus
from onoma.models.examples import Example
from onoma.pipelines.recipes import name_lists
from onoma.pipelines.recipes.editing import NAMES, places_as_places, read_types, substitute
from onoma.pipelines.recipes.plan import Plan, corpus

CREDITS = [
    "AnCora 3.0.1: Taulé, Martí and Recasens 2008, Universitat de Barcelona (ODbL 1.0)",
    *name_lists.CREDITS,
]
# Within a name that was one token, AnCora sets signs apart: «Agricultura , Pesca y Alimentación».
_LOOSE = re.compile(r" (?=[,)])|(?<=\() ")


def plan(data: Path) -> Plan:
    """The corpora under `data`/es."""
    folder = data / "es"
    train = ancora(folder, "train")
    return Plan(
        [train._replace(examples=places_as_places(train.examples, ("el", "del", "al")))],
        [ancora(folder, "test"), corpus(folder / "conll2002" / "esp.testb.gz")],
        CREDITS,
        "ODbL 1.0",
        {"lists": name_lists.latin("es_ES", "es_MX", "es_AR", "es_CO")},
    )


def ancora(folder: Path, split: str) -> Corpus:
    """A split of AnCora without its dates, of which it marks only some."""
    path = folder / "ancora" / f"{split}.jsonl.gz"
    return corpus(path, [printed(example) for example in read_types(path, (*NAMES, "MISC"))])


def printed(example: Example) -> Example:
    """Close up loose signs, and say that the lines are sentences, for the splitter to learn."""
    return substitute(replace(example, words=()), _LOOSE, lambda _: "")
