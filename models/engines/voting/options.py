"""The options of `--engine voting`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from onoma.common.errors import OnomaError
from onoma.models.engines.options import checked, one_of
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

    preset: str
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
        preset = one_of("voting", "preset", options.get("preset", "extended"), PRESETS)
        chosen = checked(cls, "voting", {"preset": preset, **PRESETS[preset], **options})
        return replace(
            chosen,
            detectors=_voters(chosen.detectors, DETECTORS, "detector"),
            classifiers=_voters(chosen.classifiers, CLASSIFIERS, "classifier"),
            vote=one_of("voting", "vote", chosen.vote, SCHEMES),
            vectors=str(chosen.vectors) if chosen.vectors else None,
            development=_corpus(chosen.development),
        )


def _corpus(given: object) -> str | Sequence[Example]:
    if isinstance(given, str | Path):
        return str(given)
    if isinstance(given, list | tuple) and all(isinstance(item, Example) for item in given):
        return given
    raise OnomaError(f"development must be the path of one corpus, not {given!r:.80}")


def _voters(names: object, known: Mapping[str, Recipe], what: str) -> dict[str, Recipe]:
    listed = names if isinstance(names, list | tuple) and names else str(names).split(",")
    chosen = [one_of("voting", what, str(name).strip(), known) for name in listed]
    return {name: known[name] for name in chosen}
