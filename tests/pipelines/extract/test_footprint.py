"""What a job's own process does to start sooner."""

import subprocess
import sys

PROGRAM = """
import sys
from onoma.pipelines.extract import footprint
footprint.prepare()
from apache_beam.typehints.typehints import is_consistent_with
print("beartype" in sys.modules, is_consistent_with(bool, int), is_consistent_with(str, int))
"""


def test_beams_type_checker_is_imported_only_when_it_is_asked():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "True", "False"]
