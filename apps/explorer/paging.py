"""One page of a long list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
    """The page numbered `asked`, from 1, or else the nearest that there is."""

    asked: int
    size: int
    total: int

    @property
    def last(self) -> int:
        """The number of the last page."""
        return max(-(-self.total // self.size), 1)

    @property
    def number(self) -> int:
        """This page's."""
        return min(max(self.asked, 1), self.last)

    @property
    def offset(self) -> int:
        """How many rows stand before it."""
        return (self.number - 1) * self.size
