"""The options of `--engine voting`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

from onoma.common.errors import OnomaError
from onoma.models.engines.voting import classification, detection
from onoma.models.engines.voting.committee import SCHEMES, Recipe, recipes
from onoma.models.examples import Example

DETECTORS = recipes(detection.SETS, detection.MARKOV_SETS)
CLASSIFIERS = recipes(classification.SETS, classification.MARKOV_SETS)

_PAPER = {"classifiers": "ME-F24,TMB-F24c,HMM", "vote": "weighted"}
PRESETS = {
    "extended": {
        "detectors": "ME-X,TMB-E12,HMM-CD",
        "classifiers": "ME-X,TMB-R24c,HMM",
        "vote": "soft",
    },
    "paper": {"detectors": "TMB-C24,TMB-C17,TMB-C24r,HMM-CD,HMM-CW", **_PAPER},
    "independent": {"detectors": "TMB-E17,TMB-E12,HMM-CW", **_PAPER},
}
"""`paper` and `independent` are the two committees of Table 3, each with that of Table 4."""


@dataclass(frozen=True)
class Options:
    """A preset, with whatever the user changed in it."""

    detectors: dict[str, Recipe]
    classifiers: dict[str, Recipe]
    vote: str
    vectors: str | None = None
    """A spaCy model's folder or a word2vec text file, whose word clusters the X sets then use."""
    unlabelled: Sequence[str] = ()
    """Texts to learn such clusters from, in place of `vectors`."""
    development: str | Sequence[Example] = ()
    """A corpus, or its path, on which to weigh the voters. By default a part is held out."""

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """Check what a user gave. Voters are named in a list, or in a string with commas."""
        known = ["preset", *(field.name for field in fields(cls))]
        for name in options:
            _one_of(name, known, "option")
        given: dict[str, Any] = {
            **PRESETS[_one_of(options.get("preset", "extended"), PRESETS, "preset")],
            **options,
        }
        return cls(
            _voters(given["detectors"], DETECTORS, "detector"),
            _voters(given["classifiers"], CLASSIFIERS, "classifier"),
            _one_of(given["vote"], SCHEMES, "vote"),
            str(given["vectors"]) if given.get("vectors") else None,
            given.get("unlabelled", ()),
            _corpus(given.get("development", ())),
        )


def _corpus(given: object) -> str | Sequence[Example]:
    if isinstance(given, str | Path):
        return str(given)
    if isinstance(given, list | tuple) and all(isinstance(item, Example) for item in given):
        return given
    raise OnomaError(f"development must be the path of one corpus, not {given!r:.80}")


def _voters(names: object, known: Mapping[str, Recipe], what: str) -> dict[str, Recipe]:
    listed = names if isinstance(names, list | tuple) and names else str(names).split(",")
    chosen = [_one_of(str(name).strip(), known, what) for name in listed]
    return {name: known[name] for name in chosen}


def _one_of(value: object, known: Collection[str], what: str) -> str:
    if not isinstance(value, str) or value not in known:
        raise OnomaError(f"voting has no {what} {value!r}; choose from {', '.join(known)}")
    return value
