"""Values of dates and times on the specs of Microsoft's Recognizers-Text, by the shipped models.

An expression counts if a newspaper could print it and it names something definite. That is judged
from the spec alone, by `printable`. A checksum of the sentence sets a quarter aside as blind:
no rule is written from it, so do not read its specs or errors. `--quick` leaves it out.
"""

import datetime
import gzip
import hashlib
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks.common import DATA, Figure, report
from onoma.models import load
from onoma.models.mentions import Mention

DAY = datetime.timedelta(1)
CHAT = re.compile(
    r"\b(lunch\w*|breakfast|brunch|dinner\w*|supper|almuerzo|desayuno|cena|almoço|jantar|eo[dmy]"
    r"|business hours|tmr|tmrw|tomm\w*|tonite|nxt|wks?|yrs?|mos?|hrs?|\d+[dwmy]|(cy|fy|sy) ?\d*"
    r"|ytd|to date|(week|semana) #?\d+)\b"
)
"""Meals, office hours, chat's abbreviations, accountants' years and numbered weeks."""
SECONDS = {"Y": 31536000, "M": 2592000, "W": 604800, "D": 86400, "TH": 3600, "TM": 60, "TS": 1}

Value = dict[str, str]


def printable(expression: dict[str, Any]) -> list[Value]:
    """The expression's right values, of which any will do; none if it does not count.

    Left out: chat; sets ("every Monday"); what the spec leaves unresolved; "now"; a part of the
    day with no day; and what has a modifier ("before", "around", "early"), since the spec then
    cuts the period by a convention of its own.
    """
    values = (expression.get("Resolution") or {}).get("values", [])
    if CHAT.search(expression["Text"].lower()):
        return []
    return [
        value
        for value in values
        if value["type"] not in ("set", "timezone")
        and "Mod" not in value
        and "not resolved" not in value.values()
        and not re.fullmatch(r"T[A-Z]+|.*_REF", value["timex"])
    ]


def seconds(duration: str) -> float:
    days, _, time = duration.partition("T")
    amounts = re.findall(r"([\d.]+)(\D)", days)
    amounts += [(count, f"T{unit}") for count, unit in re.findall(r"([\d.]+)(\D)", time)]
    return sum(float(count) * SECONDS.get(unit, 0) for count, unit in amounts)


def same_days(gold: Value, mentions: Sequence[Mention]) -> bool | None:
    """None if the mentions give no day. The spec ends a range after its last unit or within it."""
    dated = [m for m in mentions if m.date_start]
    edges = [gold.get(edge, gold.get("value", ""))[:10] for edge in ("start", "end")]
    if not dated:
        return None
    first, last = min(m.date_start for m in dated), max(m.date_end for m in dated)
    ends = {last}
    if gold["type"] == "daterange":
        unit = max(dated, key=lambda m: m.date_end).value.split("/")[-1]
        ends |= {
            last + DAY,
            {4: last.replace(month=1, day=1), 7: last.replace(day=1)}.get(len(unit)),
        }
    return str(first) == edges[0] and edges[1] in map(str, ends)


def same_clock(gold: Value, mentions: Sequence[Mention]) -> bool | None:
    """None if the mentions give too few times of day."""
    wanted = [gold[edge][-8:-3] for edge in ("value", "start", "end") if edge in gold]
    values = " ".join(m.value for m in mentions if m.value[0] != "P").replace("T24", "T00")
    given = re.findall(r"T(\d\d:\d\d)", values)
    return True if given == wanted else None if set(given) < set(wanted) else False


def agrees(gold: Value, mentions: Sequence[Mention]) -> bool | None:
    """Whether the mentions together give this value; None if they give a part and nothing false."""
    if lengths := [seconds(m.value) for m in mentions if m.value[0] == "P"]:
        # "The last two weeks" is a duration here, as in TimeML, and a range of that length there.
        length = re.search(r"P[^)]*", gold["timex"])
        return len(lengths) == len(mentions) and bool(length) and sum(lengths) == seconds(length[0])
    if gold["type"] == "duration":
        return False
    timed = bool(re.search(r"T\d", gold["timex"]))
    days = same_days(gold, mentions) if "date" in gold["type"] else True
    checks = [days, same_clock(gold, mentions) if timed else True]
    if "date" not in gold["type"] and any(m.date_start for m in mentions):
        return False
    return False if False in checks else None if None in checks else True


def is_blind(spec: dict[str, Any]) -> bool:
    sentence = spec["Input"].encode()
    return zlib.crc32(sentence) % 2 == 1 and hashlib.sha256(sentence).digest()[0] % 2 == 1


def verdicts(code: str, blind: bool) -> Iterator[tuple[str, Any, Any, list[Mention]]]:
    """For each expression that counts: right, wrong or open; its spec; itself; its mentions."""
    content = gzip.decompress((DATA / code / "date-specs.json.gz").read_bytes())
    specs = [spec for spec in json.loads(content) if "Context" in spec and is_blind(spec) == blind]
    days = [datetime.date.fromisoformat(s["Context"]["ReferenceDateTime"][:10]) for s in specs]
    for spec, found in zip(specs, load(code).tag([s["Input"] for s in specs], days), strict=True):
        for expression in spec["Results"]:
            if values := printable(expression):
                start, end = expression["Start"], expression["End"]
                mentions = [m for m in found if m.start <= end and start < m.end]
                valued = [m for m in mentions if m.value]
                results = {agrees(value, valued) for value in values} if valued else {None}
                verdict = "right" if True in results else "open" if None in results else "wrong"
                yield verdict, spec, expression, mentions


def measure(quick: bool) -> Iterator[Figure]:
    parts = {
        name: Counter(row[0] for code in ("en", "es", "pt") for row in verdicts(code, blind))
        for name, blind in (("tuned three quarters", False), ("blind quarter", True))
        if not (quick and blind)
    }
    if not quick:
        parts["all"] = sum(parts.values(), Counter())
    for part, count in parts.items():
        name = f"date-specs, {part}, {count.total()} expressions"
        right, wrong = ((75, 90), (8, 2)) if part == "all" else ((None, None),) * 2
        yield Figure(f"{name}: right", 100 * count["right"] / count.total(), "%", *right)
        yield Figure(f"{name}: wrong", 100 * count["wrong"] / count.total(), "%", *wrong, True)


if __name__ == "__main__":
    report(measure)
