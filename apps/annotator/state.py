"""A session as the page's script sees it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from onoma.apps.annotator.checks import EXAMPLES, WINDOW, Check, advice
from onoma.apps.annotator.finding import heading, in_words, matching_answers
from onoma.apps.annotator.ledger import Ledger
from onoma.apps.annotator.project import DROP, REVIEW, SEARCH, Answer
from onoma.apps.annotator.session import Item, Session
from onoma.models.active.pool import NO_NAME, name_at
from onoma.models.active.start import DEFAULT_TYPES, new_types
from onoma.models.text.tokens import PARAGRAPH_END

CONTEXT = 40
"""Tokens shown on each side."""
LISTED = 100
"""Rows in the list of answers."""
KEYS = "123456789QWERTYIOPADFGHJKLZXCVBNM"
"""A key for each type, in order. S skips and U undoes."""
MEANINGS = {
    "PERSON": "A person's name, without titles such as Mr.",
    "ORGANIZATION": "A company, party, public body, paper or team, even if named after a place.",
    "LOCATION": "A country, region, town, sea or mountain.",
    "MISC": "An event, a work or a nationality.",
    "DATE": "A day, month, year or period, even “yesterday”.",
    "TIME": "An hour, or a part of a day.",
}
_FIRST_POINT = 5
_POINTS = 80
_AROUND = 40
"""The list shows the whole words within this many characters of an answer."""


def describe(session: Session) -> dict[str, Any]:
    """All that the page shows."""
    ledger = session.ledger
    given = [answer for answer in ledger.standing().values() if not answer.skipped]
    counts = Counter(answer.type for answer in given)
    every = session.judge.checks(given)
    checks = [check for check in every if not check.trivial]
    new = {number: ledger.start.types[number] for number in new_types(ledger.start)}
    taking = [new[number] for number in session.taking()]
    unseen = [name for name in new.values() if not counts[name]]
    scores = ledger.project.scores(str(session.test.path)) if session.test else []
    return {
        "turn": session.turn,
        "types": _types(ledger),
        "item": session.item and _item(ledger, session.item),
        "found": _found(session),
        "taking": taking,
        "last": _last(ledger),
        "answers": len(given),
        "counts": [counts[name] for name in (*ledger.start.types, None)],
        "checks": {"compared": min(len(checks), WINDOW), "trivial": len(every) - len(checks)},
        "curves": {
            "test": _thinned(scores),
            "check": _curve(checks, [check.taught for check in checks]),
            "start": _curve(checks, [check.start for check in checks]),
        },
        "advice": advice(checks, taking, unseen),
        "learning": session.is_learning,
        "fault": session.fault,
    }


def list_answers(ledger: Ledger, query: str) -> dict[str, Any]:
    """The latest answers that match `query`, and how many do. Drops count as skipped."""
    found = matching_answers(ledger, query)
    return {
        "total": len(found),
        "skipped": sum(answer.skipped for _, answer in found),
        "rows": [_row(ledger, *pair) for pair in found[:LISTED]],
    }


def _types(ledger: Ledger) -> list[dict[str, Any]]:
    """In the order of their keys, which the commonest keep in every project."""
    every, new = ledger.start.types, new_types(ledger.start)
    types = []
    for at, name in enumerate(dict.fromkeys([*(n for n in DEFAULT_TYPES if n in every), *every])):
        meaning = MEANINGS.get(name, "Your own type. Where another fits too, choose this one.")
        if (number := every.index(name)) in new:
            meaning += f" Use Find to give it {EXAMPLES} examples."
        types.append({"number": number, "name": name, "key": KEYS[at : at + 1], "about": meaning})
    none = {"number": NO_NAME, "name": "Not a name", "key": "0", "about": "Anything else."}
    return [*types, none]


def _found(session: Session) -> dict[str, Any] | None:
    if not (session.found and session.item and session.item.reason == SEARCH):
        return None
    return {**session.found._asdict(), "at": max(1, session.found.asked - session.still_found)}


def _item(ledger: Ledger, item: Item) -> dict[str, Any]:
    tokens, (start, end, type_) = ledger.pool.tokens, item.guess
    number = ledger.pool.locate(item.guess)[0]
    document, origin = ledger.pool.documents[number], int(tokens.origin[number])
    opens, closes = tokens.first[number : number + 2].tolist()
    first, stop = max(opens, start - CONTEXT), min(closes, end + CONTEXT)
    words = []
    for at in range(first, stop):
        text = document.text[tokens.start[at] - origin : tokens.end[at] - origin]
        spaced = at + 1 < stop and tokens.start[at + 1] > tokens.end[at]
        after = "\n" if tokens.marks[at] & PARAGRAPH_END else " " if spaced else ""
        words.append({"text": text, "after": after, "type": name_at(ledger.labels.tags, at).type})
    return {
        "source": heading(ledger, number),
        "first": first,
        "words": words,
        "cut": [first > opens, stop < closes],
        "start": start,
        "end": end,
        "type": type_,
        "reason": item.reason,
    }


def _last(ledger: Ledger) -> dict[str, Any] | None:
    if not ledger.answers:
        return None
    last = ledger.answers[-1]
    text, said = in_words(ledger, last)
    return {"text": text, "said": "withdrawn" if last.skipped and last.reason == REVIEW else said}


def _row(ledger: Ledger, number: int, answer: Answer) -> dict[str, Any]:
    text, said = in_words(ledger, answer)
    whole = "" if answer.reason == DROP else ledger.pool.documents[answer.document].text
    before = whole[max(0, answer.start - _AROUND) : answer.start]
    after = whole[answer.end : answer.end + _AROUND]
    before = before.partition(" ")[2] if len(before) == _AROUND else before
    after = after.rpartition(" ")[0] if len(after) == _AROUND else after
    return {
        "number": number,
        "before": before.rpartition("\n")[2],
        "text": text,
        "after": after.partition("\n")[0],
        "said": said,
        "dropped": answer.reason == DROP,
    }


def _curve(checks: Sequence[Check], right: Sequence[bool]) -> list[tuple[int, float]]:
    points = []
    for stop in _thinned(range(_FIRST_POINT, len(checks) + 1)):
        latest = right[max(0, stop - WINDOW) : stop]
        points.append((checks[stop - 1].answers, round(100 * sum(latest) / len(latest), 1)))
    return points


def _thinned(points: Sequence[Any]) -> list[Any]:
    kept = np.linspace(0, len(points) - 1, min(len(points), _POINTS)).round()
    return [points[int(at)] for at in kept]
