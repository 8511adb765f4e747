"""The shipped items. An item is a row number, which holds within one release only.

Columns are read when first asked for, so a worker pays only for those that it uses.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from onoma.models.arrays import Array
from onoma.models.knowledge import name_index
from onoma.models.knowledge.name_index import Candidates, Match
from onoma.models.languages import Language

FOLDER = Path(__file__).parent
LANGUAGES = ("el", "en", "es", "pt")
TYPES = ("PERSON", "ORGANIZATION", "LOCATION")
KINDS = {
    "PERSON": ("person", "politician"),
    "ORGANIZATION": (
        *("international", "government", "party", "club", "national team", "sports body"),
        *("company", "brand", "media", "school", "band", "body"),
    ),
    "LOCATION": (
        *("region", "country", "former country", "province", "area", "town", "island"),
        *("water", "mountain", "site"),
    ),
}
"""A `region` spans countries; an `area` lies in one, but is no unit of its government."""

ITEMS = pa.schema(
    {
        "type": pa.string(),
        "kind": pa.string(),
        # About log10 of how many people know the name: a town's is that of its population.
        "renown": pa.float32(),
        "wikidata": pa.int32(),  # 41 for Q41
        "geonames_id": pa.int32(),
        "code": pa.string(),  # UN M49 or ISO 3166, or a name, for a place that is not a town
        "latitude": pa.float32(),
        "longitude": pa.float32(),
        "country": pa.string(),
        "parents": pa.list_(pa.int32()),
        "gender": pa.string(),
        "born": pa.int16(),  # or founded
        "died": pa.int16(),
        "first_year": pa.int16(),  # in office
        "last_year": pa.int16(),
    }
)
NAMES = pa.schema(
    {
        "item": pa.int32(),
        "name": pa.string(),
        "languages": pa.string(),  # such as "en es"; empty for a name that any language may use
        "label": pa.string(),  # the languages in which it is the item's usual name
        "role": pa.int8(),
        "source": pa.string(),  # "model-written", or the published table that has it
    }
)
DECIMALS = 3
"""Of a coordinate: about 100 metres."""


class Knowledge:
    """The items, with the columns of `ITEMS`."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder
        self._entries = np.asarray(np.load(folder / "index.npy", mmap_mode="r"))
        self.column = cache(self._column)
        self._array = cache(self._to_array)
        self.among = cache(self._among)
        self.around = cache(self._around)
        self._label_rows = cache(self._best_labels)

    def __len__(self) -> int:
        return len(self.column("type"))

    def __getitem__(self, column: str) -> Array:
        """A column by item. What is not known is 0, NaN or the empty string."""
        return self._array(column)

    def lookup(
        self, names: Sequence[str], language: str, loosest: Match = Match.INFLECTED
    ) -> Candidates:
        """The items that each name may mean, whatever their type.

        >>> known = knowledge()
        >>> found = known.lookup(["Ιαπωνίας"], "el")
        >>> known.labels(found.item[:1], "en")
        ['Japan']
        """
        return name_index.lookup(self._entries, names, Language(language), loosest)

    def names(self) -> pa.Table:
        """Every name, by item, with the columns of `NAMES`. It is read anew at each call."""
        return pq.read_table(self._folder / "names.parquet", use_threads=False)

    def labels(self, items: Sequence[int] | Array, language: str) -> list[str]:
        """Each item's usual name in the language, or else in English, or else any."""
        rows = self._label_rows(language)[np.asarray(items, np.int64)]
        return list(self._labels["name"].take(rows).to_pylist())

    def with_ids(self, wikidata_ids: pa.Array, geonames_ids: pa.Array) -> Array:
        """int32: the item that has either id, or -1. It undoes `facts`."""
        numbers = pc.utf8_slice_codeunits(wikidata_ids, 1).cast(pa.int32())
        by_wikidata = pc.index_in(numbers, self.column("wikidata"), skip_nulls=True)
        by_geonames = pc.index_in(
            geonames_ids.cast(pa.int32()), self.column("geonames_id"), skip_nulls=True
        )
        return np.asarray(pc.coalesce(by_wikidata, by_geonames).fill_null(-1))

    @cached_property
    def digest(self) -> str:
        """Differs with any change to the items, and so to what an item's number means."""
        return f"{crc32((self._folder / 'items.parquet').read_bytes()):08x}"

    def _column(self, name: str) -> pa.Array:
        """A column with its nulls. Strings that repeat come as a dictionary."""
        repeated = ["type", "kind", "country", "gender"]
        with pq.ParquetFile(self._folder / "items.parquet", read_dictionary=repeated) as file:
            column = file.read([name], use_threads=False)[name].combine_chunks()
        pa.default_memory_pool().release_unused()  # Decoding takes several times the column's size.
        return column

    def _to_array(self, name: str) -> Array:
        column = self.column(name)
        if pa.types.is_dictionary(column.type):
            # Objects, so that an item costs a pointer whatever the length of its string.
            values = np.array([*column.dictionary.to_pylist(), ""], object)
            return np.asarray(values[column.indices.fill_null(-1).to_numpy()])
        empty = "" if column.type == pa.string() else 0
        filled = column if pa.types.is_floating(column.type) else column.fill_null(empty)
        return np.asarray(filled.to_numpy(zero_copy_only=False))

    def _among(self, column: str, values: tuple[str, ...]) -> Array:
        """bool [item]: whether its value in a column of strings is one of these."""
        return np.asarray(pc.is_in(self.column(column), pa.array(values, pa.string())))

    def _around(self, item: int) -> tuple[int, ...]:
        """The place itself, then all that hold it."""
        bounds, parents = self._parents
        own = parents[bounds[item] : bounds[item + 1]]
        if len(own) == 1:
            return (item, *self.around(own[0]))
        return tuple(dict.fromkeys(chain([item], *map(self.around, own))))

    @cached_property
    def _parents(self) -> tuple[memoryview, memoryview]:
        """Views that give Python's integers, which is quicker than Arrow or NumPy for one item."""
        lists = self.column("parents")
        return memoryview(lists.offsets.to_numpy()), memoryview(lists.values.to_numpy())

    def _best_labels(self, language: str) -> Array:
        """[item]: a row of `_labels`."""
        rows, item = np.empty(len(self), np.int32), self._labels["item"].to_numpy()
        for code in ("", "en", language):
            own = np.flatnonzero(pc.match_substring(self._labels["label"], code))[::-1]
            rows[item[own]] = own
        return rows

    @cached_property
    def _labels(self) -> pa.Table:
        with pq.ParquetFile(self._folder / "names.parquet") as file:
            batches = file.iter_batches(columns=["item", "name", "label"], use_threads=False)
            kept = [batch.filter(pc.not_equal(batch["label"], "")) for batch in batches]
        return pa.Table.from_batches(kept).combine_chunks()


@cache
def knowledge() -> Knowledge:
    """The shipped table, opened once."""
    return Knowledge()


def facts(items: pa.Array) -> pa.Table:
    """The columns that the `entities` table takes from each item; all null for a null item."""
    known = knowledge()

    def column(name: str, type: pa.DataType) -> pa.Array:
        return known.column(name).take(items).cast(type)

    return pa.table(
        {
            "wikidata_id": pc.binary_join_element_wise("Q", column("wikidata", pa.string()), ""),
            "geonames_id": column("geonames_id", pa.int64()),
            "latitude": pc.round(column("latitude", pa.float64()), DECIMALS),
            "longitude": pc.round(column("longitude", pa.float64()), DECIMALS),
            "country": column("country", pa.string()),
        }
    )
