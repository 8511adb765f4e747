"""Numbers in words, added up: "two thousand and fifteen", «εικοστή πέμπτη», "nineteen ninety"."""

from collections.abc import Sequence

from onoma.models.temporal.lexer import Item

_YEARS = range(1000, 2200)
_CENTURIES = range(17, 21)
"""What opens a year that is said in two halves."""


def add_up(row: Sequence[Item]) -> list[Item]:
    """`row` with each run of number words as one item, whose value is a float."""
    items: list[Item] = []
    at = 0
    while at < len(row):
        code, value = row[at]
        if code in ("n", "o", "K") and isinstance(value, str):
            code, value, at = _number(row, at)
            if code == "n" and value in _CENTURIES and _is_word(row, at):
                kind, rest, end = _number(row, at)
                if kind == "n" and 10 <= rest < 100:
                    value, at = 100 * value + rest, end
            code = "y" if code == "n" and value in _YEARS else code
        elif code in ("n", "y") and at + 1 < len(row) and row[at + 1][0] == "K":
            code, value, at = "n", value * float(row[at + 1][1]), at + 2
        else:
            at += 1
        items.append((code, value))
    return items


def _is_word(row: Sequence[Item], at: int) -> bool:
    return at < len(row) and row[at][0] in ("n", "o", "K") and isinstance(row[at][1], str)


def _number(row: Sequence[Item], at: int) -> tuple[str, float, int]:
    """The code and value of the longest number that opens at `at`, and where it ends."""
    total, group, room, kind = 0.0, 0.0, float("inf"), "n"
    while True:
        # "twenty-five", «treinta y dos»
        linked = room > 1 and bool(total or group) and at < len(row) and row[at][0] in ("-", "&")
        if not _is_word(row, at + linked):
            break
        code, value = row[at + linked][0], float(row[at + linked][1])
        if code == "K" and not linked and kind == "n" and group < value:
            scaled = (group or 1) * value
            total, group = (total + scaled, 0.0) if value >= 1000 else (total, scaled)
            room = value
        elif (
            code != "K" and value < room and (code == "o" or kind == "n") and _fits(group, value)
        ) and not (linked and group == 10):
            group, kind = group + value, code
            room = next((place for place in (1000, 100, 10) if value % place == 0), 0)
        else:
            break
        at += 1 + linked
    return kind, total + group, at


def _fits(group: float, value: float) -> bool:
    """A fraction is never added: «diez y media» is a time."""
    return not group or value % 1 == 0
