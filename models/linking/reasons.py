"""Why a name belongs to its entity: the `reason` of the `names` table."""

from enum import IntEnum

import numpy as np

from onoma.models.arrays import Array


class Reason(IntEnum):
    """The surer come first. The table has each in lower case."""

    ALIAS = 0
    APART = 1
    OWN = 2
    KNOWLEDGE = 3
    SAME_NAME = 4
    ACRONYM = 5
    FULL_NAME = 6
    INITIALS = 7
    SURNAME = 8
    SPELLING = 9
    SHORT_NAME = 10
    TYPE = 11
    SIMILAR = 12
    AMBIGUOUS = 13
    UNKNOWN = 14
    COUNTRY = 15


LABELS = [reason.name.lower() for reason in Reason]


def doubt(reason: Array) -> Array:
    """Lower for the proposal that wins. One that only respells a name gives way to any link."""
    return np.where(reason == Reason.SAME_NAME, len(Reason), reason)
