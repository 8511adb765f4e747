"""Finding and opening models."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from onoma.common.errors import OnomaError, needs_extra
from onoma.common.garbage import rare_collections

if TYPE_CHECKING:
    from onoma.models.recognizer import Recognizer

SHIPPED = Path(__file__).parent / "shipped"


def shipped_languages() -> list[str]:
    """The codes of the languages whose models come with Onoma."""
    return [name for name in shipped_models() if name.isalpha()]


def shipped_models() -> list[str]:
    """The names that `load` takes: the languages' codes, and other models such as "el-open"."""
    return sorted(path.stem for path in SHIPPED.glob("*.onoma"))


def load(model: str | os.PathLike[str]) -> "Recognizer":
    """A shipped model, such as "el" or "el-open", or the model at a path or an fsspec URL.

    A process opens a model once, unless its file changes.
    """
    name = os.fspath(model)
    if name.lower() in shipped_models():
        name = str(SHIPPED / f"{name.lower()}.onoma")
    try:
        if "://" in name:
            from fsspec.core import url_to_fs

            with needs_extra("cloud"):
                files, path = url_to_fs(name)
            files.invalidate_cache(path)
            return _open(name, files.ukey(path))
        status = os.stat(name)
        return _open(os.path.abspath(name), (status.st_mtime_ns, status.st_size, status.st_ino))
    except FileNotFoundError as error:
        if re.fullmatch("[A-Za-z]{2,3}(-[A-Za-z]+)?", name):
            raise OnomaError(
                f"no model ships for {name!r}; choose from {', '.join(shipped_models())}, "
                "or make one with `onoma train` and give its file"
            ) from error
        raise OnomaError(f"there is no model file at {name}") from error
    except (OSError, ValueError) as error:
        raise OnomaError(f"cannot read the model {name}: {error}") from error


@lru_cache(maxsize=8)
@rare_collections()
def _open(name: str, version: object) -> "Recognizer":
    from onoma.models.recognizer import Recognizer

    if "://" not in name:
        return Recognizer.from_bytes(Path(name).read_bytes(), name)
    import fsspec

    with fsspec.open(name, expand=False) as file:
        return Recognizer.from_bytes(file.read(), name)
