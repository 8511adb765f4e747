"""JSON Lines: a document a line, as `onoma tag --format jsonl` writes it."""

import datetime
import json
import math
from itertools import pairwise
from typing import Any

from onoma.common.errors import OnomaError
from onoma.models.examples import Entity, Example, plain_label


def read(text: str) -> list[Example]:
    """The documents of a file. Offsets count code points of each row's `text`."""
    if text.lstrip().startswith("["):
        raise OnomaError("this is one JSON array; write an object a line, as `jq -c '.[]'` does")
    examples = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            try:
                examples.append(_example(json.loads(line)))
            except json.JSONDecodeError as error:
                fault = f"not a whole JSON object ({error.msg}); write one object a line"
                raise OnomaError(f"line {number}: {fault}") from error
            except (ValueError, RecursionError) as error:
                raise OnomaError(f"line {number}: {error}") from error
    return examples


def _example(row: Any) -> Example:
    if not isinstance(row, dict) or not isinstance(text := row.get("text"), str):
        raise ValueError('expected an object with a string "text"')
    # A missing list may be another tool's key, or unlabelled text: neither means "no entities".
    if not isinstance(row.get("entities"), list):
        raise ValueError('"entities" must be a list; write [] for a text that has none')
    entities = sorted({_entity(item, text) for item in row["entities"]})
    for first, second in pairwise(entities):
        if second.start < first.end:
            pair = " and ".join(repr(text[start:end]) for start, end, _ in (first, second))
            raise ValueError(f"the entities {pair} overlap; keep one")
    weight = 1.0 if row.get("weight") is None else row["weight"]
    if type(weight) not in (int, float) or not 0 < weight < math.inf:
        raise ValueError(f'"weight" must be a number above 0, not {weight!r}')
    title = row.get("title")
    return Example(
        text,
        tuple(entities),
        id="" if row.get("id") is None else str(row["id"]),
        titled=bool(title) and text.partition("\n")[0].split() == str(title).split(),
        date=_date(row.get("date")),
        known=_known(row.get("known"), text),
        weight=float(weight),
    )


def _entity(item: Any, text: str) -> Entity:
    if isinstance(item, list) and len(item) == 3:
        item = dict(zip(Entity._fields, item, strict=True))
    label = item.get("type", item.get("label")) if isinstance(item, dict) else None
    if not isinstance(label, str) or not label.strip():
        raise ValueError(f'an entity needs "start", "end" and "type": {item!r:.80}')
    start, end = _stretch(item.get("start"), item.get("end"), text)
    found = text[start:end]
    if item.get("text") not in (None, found):
        raise ValueError(
            f"text[{start}:{end}] is {found!r:.60}, not {item['text']!r:.60}; "
            'offsets count code points of "text", and the end is exclusive'
        )
    if not found.strip():
        raise ValueError(f"the entity at {start}-{end} is empty")
    # Selecting with a mouse often takes a space along.
    start, end = end - len(found.lstrip()), start + len(found.rstrip())
    return Entity(start, end, plain_label(label))


def _stretch(start: Any, end: Any, text: str) -> tuple[int, int]:
    # A data frame with gaps in a column writes its whole numbers as 2.0.
    if any(type(edge) not in (int, float) or edge % 1 != 0 for edge in (start, end)):
        raise ValueError(f"offsets must be whole numbers, not {start!r:.20} and {end!r:.20}")
    if not 0 <= start <= end <= len(text):
        raise ValueError(f"{start}-{end} is not within the text's {len(text)} code points")
    return int(start), int(end)


def _known(value: Any, text: str) -> tuple[tuple[int, int], ...] | None:
    if value is None:
        return None
    if not isinstance(value, list) or any(not isinstance(p, list) or len(p) != 2 for p in value):
        raise ValueError('"known" must be a list of [start, end] pairs')
    return tuple(sorted(_stretch(start, end, text) for start, end in value))


def _date(value: Any) -> datetime.date | None:
    """Neither training nor scoring depends on the date, so one that is not ISO is left out."""
    try:
        return datetime.date.fromisoformat(str(value)[:10])
    except ValueError:
        return None
