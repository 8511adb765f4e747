"""Running the same work on several inputs, a step at a time on each in turn.

The code that reads a page is too large for the processor's caches. Each step's code stays there
while it serves a few dozen small pages, which spares a sixth of the time.
"""

from collections.abc import Generator, Iterable
from typing import Any, TypeVar

_Result = TypeVar("_Result")
Steps = Generator[None, None, _Result]
"""Work that yields between its steps, and returns its result."""


def in_turns(works: Iterable[Steps[_Result]]) -> list[_Result]:
    """The result of each work, in order."""
    going = dict(enumerate(works))
    results: list[Any] = [None] * len(going)
    while going:
        for number, work in list(going.items()):
            try:
                next(work)
            except StopIteration as end:
                results[number] = end.value
                del going[number]
    return results
