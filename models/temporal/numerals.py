"""Numbers in words, added up: "two thousand and fifteen", «εικοστή πέμπτη», "nineteen ninety"."""

from collections.abc import Sequence

from onoma.models.temporal.lexer import Item, Spelled

_YEARS = range(1000, 2200)
_CENTURIES = range(17, 21)
"""What opens a year that is said in two halves."""
_LINKS = (("-", "dash"), ("&", ""))


def add_up(row: Sequence[Item]) -> list[Item]:
    """`row` with each run of number words as one item, whose value is a float."""
    items: list[Item] = []
    at = 0
    while at < len(row):
        code, value = row[at]
        if _is_word(row, at):
            code, value, at = _number(row, at)
            if code == "n" and value in _CENTURIES and _is_word(row, at):
                kind, rest, end = _number(row, at)
                if kind == "n" and 10 <= rest < 100:
                    value, at = 100 * value + rest, end
            if code == "n" and value in _CENTURIES and row[at : at + 1] and row[at][0] == "D":
                code, value, at = "D", 100 * value + row[at][1], at + 1
            code = "y" if code == "n" and value in _YEARS else code
        elif code in ("n", "y") and at + 1 < len(row) and row[at + 1][0] == "K":
            code, value, at = "n", value * row[at + 1][1], at + 2
        else:
            at += 1
        items.append((code, value))
    return items


def _is_word(row: Sequence[Item], at: int) -> bool:
    return at < len(row) and row[at][0] != "q" and isinstance(row[at][1], Spelled)


def _number(row: Sequence[Item], at: int) -> tuple[str, float, int]:
    """The code and value of the longest number that opens at `at`, and where it ends."""
    total, group, room, kind = 0.0, 0.0, float("inf"), "n"
    while True:
        # "twenty-five", «treinta y dos»
        linked = room > 1 and bool(total or group) and at < len(row) and row[at] in _LINKS
        if not _is_word(row, at + linked):
            break
        code, value = row[at + linked]
        if code == "K" and not linked and kind == "n" and group < value:
            scaled = (group or 1) * value
            total, group = (total + scaled, 0.0) if value >= 1000 else (total, scaled)
            room = value
        # A fraction is never added: «diez y media» is a time.
        elif code != "K" and value < room and (code == "o" or kind == "n"):
            if (group and value % 1) or (linked and group == 10):
                break
            group, kind = group + value, code
            room = next((place for place in (1000, 100, 10) if value % place == 0), 0)
        else:
            break
        at += 1 + linked
    return kind, total + group, at
