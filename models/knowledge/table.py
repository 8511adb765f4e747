"""The shipped items. An item is a row number, which holds within one release only.

The file is mapped into memory as it is, so opening it reads nothing and all workers share it.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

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

_CODED = pa.dictionary(pa.uint8(), pa.string())
ITEMS = pa.schema(
    {
        "type": _CODED,
        "kind": _CODED,
        # About log10 of how many people know the name: a town's is that of its population.
        "renown": pa.float32(),
        "wikidata": pa.int32(),  # 41 for Q41
        "geonames_id": pa.int32(),
        "code": pa.string(),  # UN M49 or ISO 3166, or a name, for a place that is not a town
        "latitude": pa.float32(),
        "longitude": pa.float32(),
        "country": _CODED,
        "parents": pa.list_(pa.int32()),
        "gender": _CODED,
        "born": pa.int16(),  # or founded
        "died": pa.int16(),
        "first_year": pa.int16(),  # in office
        "last_year": pa.int16(),
        # Its usual name in each language. "en" is never null; another is where it is the same.
        **dict.fromkeys(LANGUAGES, pa.string()),
    }
)
NAMES = pa.schema(
    {
        "item": pa.int32(),
        "name": pa.string(),
        "languages": pa.string(),  # such as "en es"; empty for a name that any language may use
        "role": pa.int8(),
        "source": pa.string(),  # "model-written", or the published table that has it
    }
)
DECIMALS = 3
"""Of a coordinate: about 100 metres."""
_INITIALS = re.compile(r"(?:[Α-Ω]\.?){2,6}")
"""A few Greek capitals stand for Greek words, though they may sound like a foreign name."""


class Knowledge:
    """The items, with the columns of `ITEMS`."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder
        self._entries = np.asarray(np.load(folder / "index.npy", mmap_mode="r"))
        self._items = pa.ipc.open_file(pa.memory_map(str(folder / "items.arrow"))).get_batch(0)
        self.column = cache(self._items.column)
        self._array = cache(self._to_array)
        self.among = cache(self._among)
        self.around = cache(self._around)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, column: str) -> Array:
        """A column by item. What is not known is 0, NaN or the empty string."""
        return self._array(column)

    def lookup(
        self, names: Sequence[str], language: str, loosest: Match | Array = Match.INFLECTED
    ) -> Candidates:
        """The items that each name may mean, whatever their type. `loosest` may be by name.

        >>> known = knowledge()
        >>> found = known.lookup(["Ιαπωνίας"], "el")
        >>> known.labels(found.item[:1], "en")
        ['Japan']
        """
        loosest = np.full(len(names), loosest)
        sounded = (loosest == Match.SOUND).nonzero()[0]
        sounded = sounded[[not _INITIALS.fullmatch(names[name]) for name in sounded.tolist()]]
        found = name_index.lookup(self._entries, names, Language(language), sounded)
        return found[found.match <= loosest[found.name]]

    def names(self) -> pa.Table:
        """Every name, by item, with the columns of `NAMES`. It is read anew at each call."""
        import pyarrow.parquet as pq

        return pq.read_table(self._folder / "names.parquet", use_threads=False)

    def labels(self, items: Sequence[int] | Array, language: str) -> list[str]:
        """Each item's usual name in the language, or else in English, or else any."""
        rows = pa.array(np.asarray(items, np.int64))
        own = self.column(language if language in LANGUAGES else "en").take(rows)
        return list(pc.coalesce(own, self.column("en").take(rows)).to_numpy(False))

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
        return f"{crc32((self._folder / 'items.arrow').read_bytes()):08x}"

    def strings(self, column: str, items: Array) -> list[str]:
        """The items' values in a column of strings; "" for none."""
        return list(self.column(column).take(items).cast(pa.string()).fill_null("").to_numpy(False))

    def codes(self, column: str) -> Array:
        """uint8 [item]: a number for its type, kind, country or gender; 0 if it has none."""
        return _values(self.column(column).indices)

    def _to_array(self, name: str) -> Array:
        column = self.column(name)
        if column.type == _CODED:
            # Objects, so that an item costs a pointer whatever the length of its string.
            return np.asarray(np.array(column.dictionary.to_pylist(), object)[self.codes(name)])
        if column.type == pa.string():
            return np.asarray(column.fill_null("").to_numpy(zero_copy_only=False))
        return _values(column)

    def _among(self, column: str, values: tuple[str, ...]) -> Array:
        """bool [item]: whether its type, kind, country or gender is one of these."""
        listed, found = self.column(column).dictionary.to_pylist(), np.zeros(len(self), bool)
        for value in set(values).intersection(listed):
            found |= self.codes(column) == listed.index(value)
        return found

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


def _values(column: pa.Array) -> Array:
    """A view of a column of numbers. The recipe writes 0 or NaN under each null."""
    return np.frombuffer(column.buffers()[1], column.type.to_pandas_dtype(), len(column))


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
