"""Freeing memory: Python's collector, set for many objects and few cycles, and the C heap."""

import ctypes
import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress

NEW_OBJECTS = 100_000
"""How many more objects may live before they are searched. Python's own figure is 700, at which
the searches take a third of the time of importing Beam and Numba, or of tagging short rows."""


@contextmanager
def rare_collections(new_objects: int = NEW_OBJECTS) -> Iterator[None]:
    """Meanwhile, search for cycles only when the living objects have grown by `new_objects`."""
    usual = gc.get_threshold()
    # The setting is the whole process's. Whoever has made it rarer already will put it back.
    if not 0 < usual[0] < new_objects:
        yield
        return
    gc.set_threshold(new_objects)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def collected_once() -> Iterator[None]:
    """Search the objects made meanwhile at the end, while the processor's cache holds them."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
    gc.collect(0)


@contextmanager
def never_collected() -> Iterator[None]:
    """Exempt from every search what is made meanwhile, or before. It is for a process's imports."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def release_memory() -> None:
    """Give freed memory back to the system."""
    glibc("malloc_trim", 0)


def glibc(function: str, *arguments: int) -> None:
    """Call a function of that C library. With another, do nothing."""
    with suppress(AttributeError):
        getattr(ctypes.CDLL(None), function)(*arguments)
