"""Checking an engine's options. Each engine lists its own as the fields of a dataclass."""

import math
from collections.abc import Collection, Mapping
from dataclasses import field, fields
from typing import Any, TypeVar

from onoma.common.errors import OnomaError

_Options = TypeVar("_Options")
_Number = TypeVar("_Number", int, float)
MOST_SEED = 2**32 - 1
"""The largest that scikit-learn takes."""


def number(default: _Number, least: float = 0, most: float = math.inf) -> _Number:
    """The field of a numeric option. If `default` is a whole number, only those will do."""
    return field(default=default, metadata={"least": least, "most": most})


def checked(kind: type[_Options], engine: str, given: Mapping[str, Any]) -> _Options:
    """The options that a user gave, as a `kind`, if it has them and its numbers are in range."""
    known = {option.name: option for option in fields(kind)}  # type: ignore[arg-type]
    for name, value in given.items():
        option = known[one_of(engine, "option", name, known)]
        if option.metadata:
            check_number(name, value, whole=isinstance(option.default, int), **option.metadata)
    return kind(**given)


def check_number(name: str, value: object, least: float, most: float, whole: bool = False) -> None:
    """Refuse a `value` that is no number from `least` to `most`."""
    is_number = isinstance(value, int if whole else int | float) and not isinstance(value, bool)
    if not (is_number and least <= value <= most and value < math.inf):  # type: ignore[operator]
        limits = f"from {least}" + (f" to {most}" if most < math.inf else "")
        raise OnomaError(f"{name} must be a {'whole ' * whole}number {limits}, not {value!r}")


def one_of(engine: str, what: str, value: object, known: Collection[str]) -> str:
    """`value`, if it is among the `known` ones."""
    if not isinstance(value, str) or value not in known:
        raise OnomaError(f"{engine} has no {what} {value!r}; choose from {', '.join(known)}")
    return value
