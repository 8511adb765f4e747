"""The recognition engines. A new one is a folder here, a class like `base.Engine`, a line below."""

from importlib import import_module
from typing import TYPE_CHECKING

from onoma.common.errors import OnomaError

if TYPE_CHECKING:
    from onoma.models.engines.base import Engine

ENGINES = {"two-pass": "two_pass.TwoPass", "rbf": "rbf.Rbf", "voting": "voting.Voting"}


def engine_class(name: str) -> "type[Engine]":
    """The engine of that name, imported only now."""
    if name not in ENGINES:
        raise OnomaError(f"unknown engine {name!r}; choose from {', '.join(ENGINES)}")
    module, attribute = ENGINES[name].split(".")
    found: type[Engine] = getattr(import_module(f"{__name__}.{module}"), attribute)
    return found
