"""The image's steps that need no Docker."""

import subprocess
import sys

from benchmarks.common import ROOT
from benchmarks.processes import write_texts
from benchmarks.wrapping import documents

NAMES_KERNELS = """
import runpy, sys
from onoma.common.compiler import Kernel
usual = Kernel.compile
def compile(kernel, signature):
    print("kernel", kernel.py_func.__module__, kernel.py_func.__name__, signature)
    return usual(kernel, signature)
Kernel.compile = compile
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def kernels(*words):
    command = [sys.executable, "-c", NAMES_KERNELS, *words]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return {line for line in printed.splitlines() if line.startswith("kernel ")}


def test_the_image_compiles_every_kernel_that_real_archives_call(data, tmp_path):
    texts = [text for code in ("el", "en", "es", "pt") for text in documents(code)[:30]]
    inputs = [write_texts(tmp_path / "texts", texts)[1], *data.glob("feeds*")]
    inputs += [data / "html/greek-encodings.zip", data / "html/spanish-portuguese.zip"]
    job = ["extract", *inputs, "--output", tmp_path / "out", "--workers=1"]
    called = kernels(ROOT / "apps/__main__.py", *job)
    assert called and called <= kernels(ROOT / "deploy/compile_kernels.py")
