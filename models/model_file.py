"""The model file: a zip of `model.json` and of arrays compressed with zstd. It holds no pickle."""

import io
import json
import math
import zipfile
from typing import Any

import numpy as np

from onoma.common.errors import OnomaError
from onoma.common.zstd import zstd
from onoma.models.arrays import Arrays, aligned

FORMATS = (1, 2)
"""The formats whose layout, tokens and features this code gives their meaning. A change to any of
those adds a format, and takes out each that it can no longer score as it was trained."""
_ADDED_IN = {"lexicon_vowels": 2, "lexicon_names": 2, "sentence_rules": 2}
"""A file has the lowest format that knows all its parts, so older releases read what they can."""
MAX_BYTES = 1 << 31
"""The limit on a model's arrays once unpacked; the Greek model's take 56 MB."""
_HEADER = "model.json"
_LEVEL = 9
_BLOCK = 1 << 17
"""Bytes unpacked at once: a whole array would be held twice."""


def pack(header: dict[str, Any], arrays: Arrays) -> bytes:
    """The same header and arrays always give the same bytes."""
    layout = {name: [array.dtype.str, array.shape] for name, array in arrays.items()}
    needed = max(_ADDED_IN.get(name, FORMATS[0]) for name in ("", *header, *arrays))
    described = {"format": needed, **header, "arrays": layout}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        text = json.dumps(described, ensure_ascii=False, indent=1)
        archive.writestr(zipfile.ZipInfo(_HEADER), text, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            packed = zstd.compress(array.tobytes(), level=_LEVEL)
            archive.writestr(zipfile.ZipInfo(f"{name}.zst"), packed)
    return file.getvalue()


def unpack(content: bytes, name: str) -> tuple[dict[str, Any], Arrays]:
    """The header and arrays of the file called `name`. The zip's checksums catch damage."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            with archive.open(_HEADER) as member:
                header = json.loads(member.read(MAX_BYTES // 16))
            if (found := header["format"]) not in FORMATS:
                remedy = "upgrade Onoma" if found > FORMATS[-1] else "train it again"
                raise OnomaError(
                    f"{name} has model format {found}, and this Onoma reads formats "
                    f"{FORMATS[0]} to {FORMATS[-1]}; {remedy}"
                )
            layout = header.pop("arrays")
            size = sum(np.dtype(t).itemsize * math.prod(shape) for t, shape in layout.values())
            if size > MAX_BYTES:
                raise OnomaError(f"{name} unpacks to {size:,} bytes; the limit is {MAX_BYTES:,}")
            return header, {key: _read(archive, key, *entry) for key, entry in layout.items()}
    except OnomaError:
        raise
    except Exception as error:  # Damage surfaces as any of a dozen errors of zip, zstd and JSON.
        raise OnomaError(
            f"{name} is damaged or is not an Onoma model ({error}); copy or train it again"
        ) from error


def _read(archive: zipfile.ZipFile, name: str, dtype: str, shape: list[int]) -> Any:
    if np.dtype(dtype).hasobject:
        raise ValueError(f"{name} is not an array of numbers")
    array = aligned(shape, dtype)
    content = array.reshape(-1).view(np.uint8)
    with zstd.ZstdFile(io.BytesIO(archive.read(f"{name}.zst"))) as reader:
        for start in range(0, len(content), _BLOCK):
            block = content[start : start + _BLOCK]
            if reader.readinto(block.data) != len(block):
                raise ValueError(f"{name} is cut short")
    return array
