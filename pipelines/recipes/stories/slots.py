"""What may fill each slot of a language's stories."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
LABELS = {"P": "PERSON", "O": "ORGANIZATION", "L": "LOCATION", "M": "MISC", "-": ""}
FIXED = "+"
"""The words of a name that follow this sign are never inflected."""


class Choices(NamedTuple):
    """Names that share a label and an article. A slot draws its groups by their weights."""

    label: str
    names: Sequence[str]
    article: str = ""
    weight: float = 1


Slots = dict[str, list[Choices]]


def read_slots(language: str) -> Slots:
    """The groups in the language's slots.txt."""
    slots: Slots = defaultdict(list)
    lines = (FOLDER / language / "slots.txt").read_text("utf-8").splitlines()
    for heading, line in zip(lines[::2], lines[1::2], strict=True):
        _, slot, label, weight, *rest = heading.split()
        opening = FIXED * (FIXED in rest)
        names = [opening + name.replace("_", " ") for name in line.split("|")]
        article = "".join(word for word in rest if word != FIXED)
        slots[slot].append(Choices(LABELS[label], names, article, float(weight)))
    return dict(slots)


def written_out(slots: Slots, *chosen: str) -> list[str]:
    """The names of the `chosen` slots that hold no slot themselves."""
    names = (name for slot in chosen for group in slots[slot] for name in group.names)
    return [name.replace(FIXED, " ").strip() for name in names if "{" not in name]
