import subprocess
import sys

import numba
import numpy as np
import pytest

from onoma.common.compiled import inline, kernel

KERNEL = """
import numpy as np
from onoma.common.compiled import kernel
from paper.press.tags import PARAGRAPH

@kernel
def tags():
    return np.full(1, PARAGRAPH)
"""
RUN = """
import sys
from paper.press.reader import tags
print(tags()[0], sum(tags.stats.cache_hits.values()), "scipy.linalg" in sys.modules)
"""


def test_a_kept_kernel_is_stale_when_another_file_of_its_package_changes(tmp_path):
    def run():
        command = [sys.executable, "-B", "-c", RUN]
        return subprocess.check_output(command, cwd=tmp_path, text=True).split()

    (package := tmp_path / "paper/press").mkdir(parents=True)
    (package / "reader.py").write_text(KERNEL)
    (package / "tags.py").write_text("PARAGRAPH = 1")
    assert run()[:2] == ["1", "0"]
    assert run() == ["1", "1", "False"]
    (package / "tags.py").write_text("PARAGRAPH = 2")
    assert run()[:2] == ["2", "0"]


@inline
def clipped(value, low, high):
    return max(low, min(value, high))


@kernel
def clipped_table(values, rows):
    table, spare = np.zeros((rows, len(values)), np.int16), np.empty(len(values), np.float32)
    for at in range(len(values)):
        table[rows - 1, at] = clipped(values[at], -3, 5)
        spare[at] = min(values[at], 0.5, 2)
    return table, spare


def test_kernels_give_what_their_python_gives():
    for dtype in (np.int8, np.int64, np.float32):
        values = np.random.default_rng(0).integers(-9, 9, 20).astype(dtype)
        for found, plain in zip(
            clipped_table(values, 3), clipped_table.py_func(values, 3), strict=True
        ):
            assert found.flags.c_contiguous
            np.testing.assert_array_equal(found, plain, strict=True)


def test_a_negative_size_is_refused():
    with pytest.raises(ValueError, match="negative dimensions"):
        clipped_table(np.zeros(2, np.int8), -1)


def test_a_users_own_numba_code_still_compiles():
    clipped_table(np.zeros(2, np.int8), 1)
    assert numba.njit(lambda size: np.zeros(max(size, 2), np.int16).sum() + 1)(4) == 1
