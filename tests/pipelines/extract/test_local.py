"""The real command with real worker processes, stopped in each way that a night can end."""

import contextlib
import functools
import gc
import json
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import apache_beam as beam
import pyarrow as pa
import pytest
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.testing.util import assert_that, equal_to
from apache_beam.transforms import userstate

from benchmarks.runs import children, snapshot, start
from onoma.pipelines.extract.local import run_locally
from onoma.pipelines.store import Tables
from onoma.tables.data_files import DataWriter
from onoma.tables.folder import Folder
from onoma.tables.layout import Workspace
from tests.conftest import require
from tests.pipelines.archive import assert_sound, row, run, write_rows

LISTENING = "0A"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    for file in range(150):
        write_rows(folder / f"{file}.jsonl", (row(file * 10 + n) for n in range(10)))
    return folder


@pytest.fixture(scope="module")
def expected(archive, tmp_path_factory):
    run(output := tmp_path_factory.mktemp("clean"), archive)
    return snapshot(output)


@contextlib.contextmanager
def running(archive, output):
    """A job with two workers, given as soon as both have started."""
    require(Path("/proc/net/tcp").exists(), "needs Linux's /proc")
    # A shell's background jobs inherit an ignored Ctrl-C.
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with start(archive, "--output", output, "--workers", 2, preexec_fn=heed) as job:
        try:
            wait_for(lambda: len(children(job.pid)) == 2 or job.poll() is not None)
            yield job, children(job.pid)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(job.pid, signal.SIGKILL)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_dead(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


def listening(pid):
    sockets = set()
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(OSError):
            sockets.add(os.readlink(descriptor))
    tables = [table for name in ("tcp", "tcp6") if (table := Path("/proc/net", name)).exists()]
    lines = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    mine = [line for line in lines if line[3] == LISTENING and f"socket:[{line[9]}]" in sockets]
    return {line[1].partition(":")[0] for line in mine}


def test_two_workers_open_no_port_and_give_the_same_tables(archive, expected, tmp_path):
    with running(archive, tmp_path) as (job, workers):
        wait_for(lambda: any(tmp_path.glob("_onoma/work/*/read/*.json")))
        addresses = [address for pid in (job.pid, *workers) for address in listening(pid)]
        printed, errors = job.communicate(timeout=300)
    assert not addresses
    assert job.returncode == 0 and "WARNING" not in errors
    assert printed.startswith("1,500 documents")
    assert snapshot(tmp_path) == expected
    assert len(list((tmp_path / "documents").iterdir())) == 2


def test_workers_start_afresh_where_the_driver_has_a_thread(archive, expected, tmp_path):
    program = (
        "import os, sys, threading; from onoma.apps.cli import main; del os.fork\n"
        "threading.Thread(target=threading.Event().wait, daemon=True).start(); sys.exit(main())"
    )
    words = ["extract", archive, "--output", tmp_path, "--workers=2"]
    subprocess.run([sys.executable, "-c", program, *words], check=True, timeout=300)
    assert snapshot(tmp_path) == expected


@pytest.mark.parametrize(
    "setup",
    [
        "multiprocessing.current_process().daemon = True",
        "import grpc; server = grpc.server(None)",
    ],
    ids=["a pool's worker", "gRPC's threads"],
)
def test_other_programs_are_not_forked_where_that_would_fail(setup):
    require(sys.platform == "linux", "needs Linux")
    program = (
        "import multiprocessing; from onoma.pipelines.extract.worker import can_fork\n"
        f"assert can_fork()\n{setup}\nwhile can_fork(): pass"  # Threads take a moment to start.
    )
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


@pytest.mark.parametrize(
    ("stop", "code", "message", "status"),
    [
        (
            lambda job, workers: os.kill(workers[0], signal.SIGKILL),
            1,
            "a worker was killed",
            "failed",
        ),
        (lambda job, workers: os.killpg(job.pid, signal.SIGINT), 130, "interrupted", "interrupted"),
        (lambda job, workers: job.kill(), -signal.SIGKILL, "", "killed"),
    ],
    ids=["dead worker", "ctrl-c", "dead driver"],
)
def test_a_stopped_run_leaves_no_process_and_resumes(
    archive, expected, tmp_path, stop, code, message, status
):
    with running(archive, tmp_path) as (job, workers):
        wait_for(lambda: any(tmp_path.glob("_onoma/work/*/read/*.json")))
        stop(job, workers)
        _, errors = job.communicate(timeout=30)
        wait_for(lambda: all(map(is_dead, workers)))
    assert job.returncode == code and message in errors and "Traceback" not in errors
    [record] = (tmp_path / "runs").iterdir()
    assert json.loads(record.read_text())["status"] == status.replace("killed", "unfinished")
    assert run(tmp_path, archive)["unfinished_runs"] == 1
    assert [attempt["status"] for attempt in Tables(tmp_path).attempts()] == [status]
    assert snapshot(tmp_path) == expected
    assert_sound(tmp_path)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_failed_write_is_one_line_and_the_next_run_resumes(archive, expected, tmp_path, workers):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    # The limit would cut any bytecode short that the job kept.
    setting = {"preexec_fn": limit, "env": os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}}
    job = start(archive, "--output", tmp_path, "--workers", workers, **setting)
    _, errors = job.communicate(timeout=300)
    assert job.returncode == 1 and "Traceback" not in errors
    assert errors.splitlines()[-1].endswith("File too large; run again to resume")
    assert not list(tmp_path.glob("_onoma/work/*/documents/*"))
    run(tmp_path, archive)
    assert snapshot(tmp_path) == expected


def test_a_file_dropped_on_a_full_disk_says_nothing(tmp_path, monkeypatch):
    require(Path("/dev/full").exists(), "needs Linux's /dev/full")
    complaints = []
    monkeypatch.setattr(sys, "unraisablehook", complaints.append)
    writer = DataWriter(Workspace(Folder.at(tmp_path), 1), "rejects")
    (path := tmp_path / writer.workspace.path("rejects", writer.name)).parent.mkdir(parents=True)
    path.symlink_to("/dev/full")
    with pytest.raises(OSError, match="No space"):
        writer.add(pa.table({"text": [os.urandom(4 << 20)]}))
    del writer
    gc.collect()
    assert not complaints


class Stateful(beam.DoFn):
    SEEN = userstate.BagStateSpec("seen", beam.coders.VarIntCoder())

    def process(self, element, seen=beam.DoFn.StateParam(SEEN)):  # noqa: B008
        seen.add(1)
        yield sum(seen.read())


def test_a_step_that_is_not_ours_keeps_its_state_during_a_run():
    def build(pipeline):
        counted = pipeline | beam.Create([("a", 0), ("a", 0)]) | beam.ParDo(Stateful())
        assert_that(counted, equal_to([1, 2]))

    run_locally(build, PipelineOptions([]))


_SHARED_WORK = """
import os, sys, time, apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner.fn_runner import BundleManager
from onoma.pipelines.extract.local import run_locally

def work(task, large, way=sys.argv[1]):
    beam.metrics.Metrics.counter("test", "tasks").inc()
    if way == "dies":
        os._exit(7) if task[0] == 1 else time.sleep(600)
    if way == "raises":
        raise ValueError("a step's fault")
    return os.getpid(), large

def check(results):
    assert len({pid for pid, _ in results}) == 2
    assert [large for _, large in results] == [bytes(5 << 20)] * 4

def build(pipeline):
    first = pipeline | beam.Create([5 << 20])
    tasks = first | beam.FlatMap(lambda _: enumerate("abcd")) | beam.GroupByKey()
    done = tasks | beam.Map(work, beam.pvalue.AsSingleton(first | beam.Map(bytes)))
    first | beam.Map(lambda _, results: check(results), beam.pvalue.AsList(done))

class CountOfTwoPipelines(int):
    def __add__(self, one):
        return CountOfTwoPipelines(int(self) + 2 * one)

BundleManager._uid_counter = CountOfTwoPipelines()
result = run_locally(build, PipelineOptions([]), workers=2)
assert not any("socket" in os.path.realpath(f"/dev/fd/{n}") for n in range(3, 99))
print([counter.committed for counter in result.metrics().query()["counters"]])
"""


@pytest.mark.parametrize(
    ("way", "printed"),
    [("works", "[4]"), ("raises", "ValueError: a step's fault"), ("dies", "exited with code 7")],
)
def test_large_inputs_counters_and_faults_cross_to_the_driver(way, printed):
    command = [sys.executable, "-c", _SHARED_WORK, way]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert printed in (done.stdout if way == "works" else done.stderr)


def test_a_program_that_calls_the_command_keeps_all_of_beam(tmp_path):
    program = (
        "import sys; from onoma.apps.cli import main\n"
        "assert main(['extract', 'missing', '--output', 'out']) == 2\n"
        "assert 'apache_beam.io.gcp.gcsfilesystem' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60, cwd=tmp_path)
