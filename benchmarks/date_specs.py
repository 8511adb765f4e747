"""Values of dates and times on the specs of Microsoft's Recognizers-Text, by the shipped models.

An expression counts if a newspaper could print it and it names something definite. That is judged
from the spec alone, by `printable`. The halves go by a checksum of the sentence; `--quick` gives
the half that the rules were written from.

Each figure is given twice. The second, `refined`, also leaves out the modifiers and vague counts
that the specs do not mark, and accepts two notations of a value that the first calls wrong.
"""

import datetime
import gzip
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
MODIFIED = re.compile(
    r"\b(earl(y|ier)|later?|mid(dle)?|(start|beginning|end) of|(less|more) than|(menos|más) de"
    r"|más (temprano|tarde)|(principios?|comienzos?|mediados|fin(al|ales|es)?) del?(?! semana))\b"
)
"""Words by which the spec cuts a period, or ends a day at 23:59:59, without saying so in `Mod`."""
VAGUE = re.compile(
    r"\b(some|several|few|(alg)?un[oa]s|vari[oa]s|poc[oa]s|alguns|algumas|uns|umas)\b"
)
"""The spec counts each of these as three."""
QUARTER = re.compile(r"\b([qt][1-4]|quarter|trimestre)\b")
SECONDS = {"Y": 31536000, "M": 2592000, "W": 604800, "D": 86400, "TH": 3600, "TM": 60, "TS": 1}

Value = dict[str, str]


def printable(expression: dict[str, Any], refined: bool = False) -> list[Value]:
    """The expression's right values, of which any will do; none if it does not count.

    Left out: chat; sets ("every Monday"); what the spec leaves unresolved; "now"; a part of the
    day with no day; and what has a modifier ("before", "around", "early"), since the spec then
    cuts the period by a convention of its own.
    """
    values = (expression.get("Resolution") or {}).get("values", [])
    text = expression["Text"].lower()
    cut = any(v["type"] == "daterange" or v.get("value", "").endswith("23:59:59") for v in values)
    if CHAT.search(text) or (refined and (VAGUE.search(text) or (cut and MODIFIED.search(text)))):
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


def other_notations(gold: Value, expression: Any, spec: Any) -> list[Value]:
    """The same value as Onoma may write it.

    A range of quarters ends with its last one, and a time takes a day that the spec gives apart.
    """
    if gold["type"] == "daterange" and QUARTER.search(expression["Text"].lower()) and "end" in gold:
        end = datetime.date.fromisoformat(gold["end"])
        return (
            [gold | {"end": str((end + 95 * DAY).replace(day=1))}] if "(" in gold["timex"] else []
        )
    days = {v.get("value") for e in spec["Results"] for v in printable(e) if v["type"] == "date"}
    if gold["type"] == "time":
        return [gold | {"type": "datetime", "value": f"{day} {gold['value']}"} for day in days]
    return []


def verdicts(
    code: str, held_out: bool, refined: bool = False
) -> Iterator[tuple[str, Any, Any, list[Mention]]]:
    """For each expression that counts: right, wrong or open; its spec; itself; its mentions."""
    content = gzip.decompress((DATA / code / "date-specs.json.gz").read_bytes())
    specs = [
        spec
        for spec in json.loads(content)
        if "Context" in spec and zlib.crc32(spec["Input"].encode()) % 2 == held_out
    ]
    days = [datetime.date.fromisoformat(s["Context"]["ReferenceDateTime"][:10]) for s in specs]
    for spec, found in zip(specs, load(code).tag([s["Input"] for s in specs], days), strict=True):
        for expression in spec["Results"]:
            if values := printable(expression, refined):
                if refined:
                    values += [
                        v for gold in values for v in other_notations(gold, expression, spec)
                    ]
                start, end = expression["Start"], expression["End"]
                mentions = [m for m in found if m.start <= end and start < m.end]
                valued = [m for m in mentions if m.value]
                results = {agrees(value, valued) for value in values} if valued else {None}
                verdict = "right" if True in results else "open" if None in results else "wrong"
                yield verdict, spec, expression, mentions


def touches(expression: dict[str, Any], mentions: Sequence[Mention]) -> bool:
    """Whether every dated mention shares a day with one of the spec's values, and there is one."""
    dated = [(str(m.date_start), str(m.date_end)) for m in mentions if m.date_start]
    for gold in printable(expression):
        start, end = (gold.get(edge, gold.get("value", ""))[:10] for edge in ("start", "end"))
        if "date" in gold["type"] and dated and all(a <= end and start <= b for a, b in dated):
            return True
    return False


def measure(quick: bool) -> Iterator[Figure]:
    for refined in (False, True):
        half = f"{'development' if quick else 'held-out'} half{', refined' * refined}"
        rows = {code: list(verdicts(code, not quick, refined)) for code in ("en", "es", "pt")}
        rows["all"] = [row for found in rows.values() for row in found]
        for code, found in rows.items():
            count = Counter(row[0] for row in found)
            name = f"date-specs {code}, {half}, {len(found)} expressions"
            right, wrong = ((75, 90), (8, 2)) if code == "all" else ((None, None),) * 2
            yield Figure(f"{name}: right", 100 * count["right"] / len(found), "%", *right)
            yield Figure(f"{name}: wrong", 100 * count["wrong"] / len(found), "%", *wrong, True)
        # Such as "two months ago", which is a month here and a day there.
        near = sum(verdict == "wrong" and touches(*rest) for verdict, _, *rest in rows["all"])
        yield Figure(f"{name}: wrong, but sharing days with the spec", 100 * near / len(found), "%")


if __name__ == "__main__":
    report(measure)
