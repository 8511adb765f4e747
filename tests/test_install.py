"""What a user gets from `pip install`: every file, and a clear word about what is left out."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = ["apps", "archives", "common", "models", "pipelines", "tables", "transforms"]
EXTRAS = "flask waitress tantivy msgspec opensearchpy sklearn scipy spacy s3fs gcsfs"
WITHOUT_EXTRAS = f"""
import sys
sys.modules.update(dict.fromkeys({EXTRAS.split()}))
from onoma.apps.cli import main
sys.exit(main())
"""


def python(*words, **options):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, **options)


def test_the_wheel_holds_every_file_and_no_cache(tmp_path):
    for name in ["setup.py", "pyproject.toml", "MANIFEST.in", "README.md", "LICENSE"]:
        shutil.copy(ROOT / name, tmp_path)
    files = [
        path.relative_to(ROOT)
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    ]
    caches = [Path("models/__pycache__", name) for name in ["a.pyc", "a.nbi", "a.1.nbc"]]
    for path in files + caches:  # Empty stand-ins: the models would take long to compress.
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()
    done = python("-c", "from setuptools.build_meta import *; build_wheel('dist')", cwd=tmp_path)
    assert done.returncode == 0 and "absent from" not in done.stderr, done.stderr
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert held == {f"onoma/{path.as_posix()}" for path in files}
    assert "onoma/models/shipped/el.onoma" in held


def test_extract_needs_no_extra(tmp_path):
    done = python("-c", WITHOUT_EXTRAS, "extract", ROOT / "examples/archive", "-o", tmp_path)
    assert done.returncode == 0 and "12 documents" in done.stdout, done.stderr


@pytest.mark.parametrize(
    ("words", "extra"),
    [
        ("search out Βόλος", "search"),
        ("extract examples/archive -o out --index", "search"),
        ("explore out", "web"),
        ("annotate examples/archive --project out", "web"),
        ("extract s3://bucket/in -o out", "cloud"),
        ("extract examples/archive -o gs://bucket/out", "cloud"),
        ("tag --text Βόλος --model s3://bucket/my.onoma", "cloud"),
        ("tag --text Βόλος --aliases s3://bucket/aliases.csv", "cloud"),
        ("tag --text Βόλος --selectors s3://bucket/site.toml", "cloud"),
    ],
)
def test_a_missing_extra_names_its_install_command(words, extra, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = python("-c", WITHOUT_EXTRAS, *words.split(), cwd=tmp_path)
    assert done.returncode == 2 and done.stderr.endswith(f"-m pip install 'onoma[{extra}]'\n")


def test_kernels_run_with_nowhere_to_keep_them():
    code = """
from onoma.archives.page.compiled import UPPER, class_of
from onoma.models.text import hashing
assert class_of(ord("Ω")) == UPPER
"""
    # This locator accepts only a notebook's cells, so none is left for files.
    environment = {**os.environ, "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    done = python("-c", code, env=environment)
    assert done.returncode == 0 and done.stderr.count("NUMBA_CACHE_DIR") == 1, done.stderr
