"""Which item of the knowledge table a name means."""

from typing import NamedTuple

import numpy as np

from onoma.models.arrays import Array
from onoma.models.languages import Language
from onoma.models.linking.parsing import Parsed


class Known(NamedTuple):
    """What the knowledge table says of some names. Arrays are [name, type]."""

    item: Array
    """The one item that it means in any document, or -1."""
    listed: Array
    """bool: some item has the name."""


def recognize(parsed: Parsed, types: list[str], language: Language) -> Known:
    """Look up names with no document around them."""
    shape = len(parsed.text), len(types)
    return Known(np.full(shape, -1, np.int32), np.zeros(shape, bool))


def label_forms(items: Array, language: Language) -> tuple[Array, Array]:
    """The `initials` and `stems` of the items' usual names."""
    return np.zeros(len(items), np.uint64), np.zeros(len(items), np.uint64)
