"""Beam transforms. For text that you already have, `RecognizeEntities` is the whole recogniser.

The stages of the main job can also be chained by hand:

    pipeline | ListInputs(["archive/"], "out") | ReadArchives() | StripMarkup() | KeepBestCapture()
             | GroupByDocument() | TagTemporal() | FirstPass() | SecondPass() | NormalizeMentions()
             | LinkEntities() | WriteEntityTables()

Between them flows a `Batch`, whose `rows` are an Arrow table that each stage adds columns to.
Their counters are in the metrics namespace `onoma`.
"""

from typing import TYPE_CHECKING

import lazy_loader

if TYPE_CHECKING:
    from onoma.transforms.batch import Batch
    from onoma.transforms.grouping import GroupByDocument
    from onoma.transforms.keeping import KeepBestCapture
    from onoma.transforms.linking import LinkEntities
    from onoma.transforms.reading import ListInputs, ReadArchives, StripMarkup
    from onoma.transforms.recognizing import RecognizeEntities
    from onoma.transforms.tagging import FirstPass, NormalizeMentions, SecondPass, TagTemporal
    from onoma.transforms.writing import WriteEntityTables

__all__ = [
    "Batch",
    "FirstPass",
    "GroupByDocument",
    "KeepBestCapture",
    "LinkEntities",
    "ListInputs",
    "NormalizeMentions",
    "ReadArchives",
    "RecognizeEntities",
    "SecondPass",
    "StripMarkup",
    "TagTemporal",
    "WriteEntityTables",
]

# The command checks its options with `job`, and should not wait for Beam to do so.
__getattr__, _, _ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "batch": ["Batch"],
        "grouping": ["GroupByDocument"],
        "keeping": ["KeepBestCapture"],
        "linking": ["LinkEntities"],
        "reading": ["ListInputs", "ReadArchives", "StripMarkup"],
        "recognizing": ["RecognizeEntities"],
        "tagging": ["FirstPass", "NormalizeMentions", "SecondPass", "TagTemporal"],
        "writing": ["WriteEntityTables"],
    },
)
