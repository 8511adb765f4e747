"""How the large elements are coded, should a runner need to."""

import pickle
from typing import Any, TypeVar

import apache_beam as beam
from apache_beam.coders.typecoders import registry
from apache_beam.pvalue import PCollection

from onoma.transforms.batch import BATCH_BYTES, Batch
from onoma.transforms.captures import Records

_Collection = TypeVar("_Collection", bound=PCollection[Any])


class Outputs:
    """The element type of a step that yields rows for a writer, among other things."""


class LargeElementCoder(beam.coders.Coder):
    """Pickles, but does not do so just to tell a size.

    Beam samples the size of what passes between any two steps, even fused ones. Pickling batches
    for that took a tenth of a job's time, and a second copy of each in memory.
    """

    def encode(self, value: Any) -> bytes:
        return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)

    def decode(self, encoded: bytes) -> Any:
        return pickle.loads(encoded)

    def estimate_size(self, value: Any) -> int:
        return BATCH_BYTES


def holding(kind: Any, collection: _Collection) -> _Collection:
    """`collection`, with an element type, which Beam infers only when it checks types."""
    collection.element_type = kind
    return collection


for _kind in (Batch, Records, Outputs):
    registry.register_coder(_kind, LargeElementCoder)
