"""Lengths of time in ISO 8601."""

from onoma.models.temporal.meanings import Duration

_DESIGNATORS = {
    "millennium": (1000, "Y"),
    "century": (100, "Y"),
    "decade": (10, "Y"),
    "year": (1, "Y"),
    "half": (6, "M"),
    "quarter": (3, "M"),
    "month": (1, "M"),
    "fortnight": (2, "W"),
    "week": (1, "W"),
    "day": (1, "D"),
    "hour": (1, "TH"),
    "minute": (1, "TM"),
    "second": (1, "TS"),
}
_ORDER = ("Y", "M", "W", "D", "TH", "TM", "TS")
_PLACES = 6
_LARGEST = 10**12
"""Beyond this, a float no longer holds the number as printed."""


def iso_duration(duration: Duration) -> str:
    """`P2Y6M`; ValueError or KeyError if ISO 8601 cannot write it."""
    amounts = {
        _DESIGNATORS[unit][1]: count * _DESIGNATORS[unit][0] for count, unit in duration.amounts
    }
    if len(amounts) < len(duration.amounts):
        raise ValueError("a list of durations")
    if "W" in amounts and len(amounts) > 1:  # ISO 8601 lets weeks stand only alone.
        amounts["D"] = amounts.get("D", 0) + 7 * amounts.pop("W")
    keys = [key for key in _ORDER if key in amounts]
    if any(amounts[key] % 1 for key in keys[:-1]):
        raise ValueError("only the smallest unit may have a fraction")
    days = "".join(_figure(amounts[key]) + key for key in keys if key[0] != "T")
    time = "".join(_figure(amounts[key]) + key[1] for key in keys if key[0] == "T")
    return f"P{days}T{time}" if time else f"P{days}"


def _figure(amount: float) -> str:
    figure = f"{amount:.{_PLACES}f}".rstrip("0").rstrip(".")
    if amount >= _LARGEST or (amount and figure == "0"):
        raise ValueError("too long or too short")
    return figure
