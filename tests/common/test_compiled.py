import subprocess
import sys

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
