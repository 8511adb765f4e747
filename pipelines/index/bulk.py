"""Documents in the bulk format of OpenSearch and Elasticsearch, and a folder of files in it."""

import json
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import pyarrow as pa

from onoma.common.errors import OnomaError
from onoma.models.knowledge import facts, knowledge
from onoma.pipelines.index.documents import Document
from onoma.pipelines.index.following import Delivery, Mark
from onoma.pipelines.index.local import LocalCopy
from onoma.pipelines.index.mapping import ANALYZERS, NAME_FIELDS, OTHER_NAMES, definition
from onoma.pipelines.index.places import code

# Half of the smallest limit known: the 10 MiB of Amazon's small instances.
REQUEST_BYTES = 5 << 20
REQUEST_ACTIONS = 1_000
_INDEX_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,200}")


def checked_name(name: str) -> str:
    """`name`, if it names one index: a comma or a star would reach others."""
    if not _INDEX_NAME.fullmatch(name):
        raise OnomaError(f"{name!r} is not an index name; use a-z, digits, '.', '_' and '-'")
    return name


def actions(
    index: str, batches: Iterable[list[Document]], removed: Sequence[str]
) -> Iterator[bytes]:
    """The bulk lines of each change, removals first."""
    for doc_id in removed:
        yield _line({"delete": {"_index": index, "_id": doc_id}})
    for batch in batches:
        for document in batch:
            action = {"index": {"_index": index, "_id": document.doc_id}}
            yield _line(action) + _line(source(document))


def requests(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Actions grouped within the limits. One that is over the limit goes alone."""
    group: list[bytes] = []
    size = 0
    for action in lines:
        if group and (size + len(action) > REQUEST_BYTES or len(group) == REQUEST_ACTIONS):
            yield group
            group, size = [], 0
        group.append(action)
        size += len(action)
    if group:
        yield group


def source(document: Document) -> dict[str, Any]:
    """A document as `mapping.definition` describes it."""
    fields = document._asdict()
    del fields["mentions"]
    if document.language in ANALYZERS:
        fields[f"text_{document.language}"] = document.text
    lists: dict[str, dict[Any, None]] = {}
    for mention in document.mentions:
        if mention.entity_id:
            lists.setdefault("entity_ids", {})[mention.entity_id] = None
            lists.setdefault(NAME_FIELDS.get(mention.type, OTHER_NAMES), {})[mention.name] = None
    fields.update((field, list(values)) for field, values in lists.items())
    spans = {(m.date_start, m.date_end) for m in document.mentions if m.date_start and m.date_end}
    fields["dates"] = [{"gte": first, "lte": last} for first, last in sorted(spans)]
    places = sorted({mention.place for mention in document.mentions if mention.place is not None})
    fields["places"] = sorted({code(up) for place in places for up in knowledge().around(place)})
    fields["coordinates"] = list(filter(None, map(_point, places)))
    return fields


@cache
def _point(place: int) -> dict[str, float] | None:
    [known] = facts(pa.array([place])).to_pylist()
    is_point = knowledge()["kind"][place] == "town" and known["latitude"] is not None
    return {"lat": known["latitude"], "lon": known["longitude"]} if is_point else None


def _line(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


class BulkFiles(LocalCopy):
    """A `Target`: `mapping.json`, and for each update a folder of files to post in order."""

    KIND = "bulk"
    disposable = False

    def __init__(self, path: str, name: str) -> None:
        super().__init__(path)
        self._name = checked_name(name)

    def __str__(self) -> str:
        return f"the bulk folder {self.path}"

    def clear(self, mark: Mark) -> None:
        """Remove earlier updates, and write the index's definition."""
        self._store(mark)
        self._remove_after(0)
        self._define()

    def write(self, delivery: Delivery) -> None:
        """Write the folder `run-N`, which appears whole or not at all."""
        stored, mark = self.mark(), delivery.mark
        if delivery.new_fields:
            self._define()
        self._remove_after(stored.run if stored else 0)
        self._folder.remove_all(".partial")
        lines = actions(self._name, delivery.batches, delivery.removed)
        for number, group in enumerate(requests(lines), 1):
            with self._folder.create(f".partial/{number:06}.ndjson") as file:
                file.writelines(group)
        if self._folder.exists(".partial"):
            self._folder.move(".partial", f"run-{mark.run:06}")
        self._store(mark)

    def count(self) -> None:
        """Files cannot tell what the server holds."""

    def _define(self) -> None:
        """`fields.json` is the part of the definition that an existing index accepts."""
        self._folder.write_json("mapping.json", definition())
        self._folder.write_json("fields.json", definition()["mappings"])

    def _remove_after(self, run: int) -> None:
        for folder in self.path.glob("run-" + "[0-9]" * 6):
            if int(folder.name.removeprefix("run-")) > run:
                shutil.rmtree(folder)
