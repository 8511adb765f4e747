"""Places and well-known people and bodies: their names, their ids, and what lies within what.

`python -m onoma.pipelines.recipes knowledge` makes the data files; NOTICE has their terms.
"""

from onoma.models.knowledge.name_index import Candidates, Match, Role
from onoma.models.knowledge.sounds import READINGS, sound_keys
from onoma.models.knowledge.table import KINDS, TYPES, Knowledge, facts, knowledge

__all__ = [
    "KINDS",
    "READINGS",
    "TYPES",
    "Candidates",
    "Knowledge",
    "Match",
    "Role",
    "facts",
    "knowledge",
    "sound_keys",
]
