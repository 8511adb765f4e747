"""Lengths of time in ISO 8601."""

from onoma.models.temporal.meanings import Duration

_DESIGNATORS = {
    "millennium": (1000, 0),
    "century": (100, 0),
    "decade": (10, 0),
    "year": (1, 0),
    "half": (6, 1),
    "third": (4, 1),
    "quarter": (3, 1),
    "bimester": (2, 1),
    "month": (1, 1),
    "fortnight": (2, 2),
    "week": (1, 2),
    "day": (1, 3),
    "hour": (1, 4),
    "minute": (1, 5),
    "second": (1, 6),
}
"""Each unit as so many of one of `_LETTERS`."""
_LETTERS = "YMWDHMS"
_WEEKS, _DAYS = 2, 3
_LARGEST = 10**12
"""Beyond this, a float no longer holds the number as printed."""


def iso_duration(duration: Duration) -> str:
    """`P2Y6M`; ValueError or KeyError if ISO 8601 cannot write it."""
    amounts: dict[int, float] = {}
    for count, unit in duration.amounts:
        size, place = _DESIGNATORS[unit]
        if amounts and place <= max(amounts):
            raise ValueError("a list or a rate, as in: five days a week")
        amounts[place] = count * size
    if _WEEKS in amounts and len(amounts) > 1:  # ISO 8601 lets weeks stand only alone.
        amounts[_DAYS] = amounts.get(_DAYS, 0) + 7 * amounts.pop(_WEEKS)
    written = "P"
    for place, amount in sorted(amounts.items()):
        figure = f"{amount:f}".rstrip("0").rstrip(".")
        # Only the smallest unit may have a fraction.
        if amount >= _LARGEST or (amount and figure == "0") or "." in written:
            raise ValueError("ISO 8601 cannot write it")
        written += "T" * (place > _DAYS and "T" not in written) + figure + _LETTERS[place]
    return written
