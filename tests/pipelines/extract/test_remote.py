"""Dataflow up to submission, against a mock, and then the staged graph run as a worker would."""

import json
import os
import subprocess
import sys
import sysconfig
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

from benchmarks.runs import snapshot
from onoma.common.errors import OnomaError
from onoma.models import load
from onoma.pipelines.extract import remote
from onoma.tables.folder import Folder
from onoma.transforms.job import Job
from tests.archives.builders import jsonl_of
from tests.conftest import require
from tests.pipelines.archive import row, story

ROOT = Path(__file__).parents[3]
ON_LOOPBACK_ONLY = """
import runpy, sys
def guard(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] not in ("localhost", "127.0.0.1"):
        raise SystemExit(f"tried to reach {arguments[0]}")
sys.addaudithook(guard)
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""
RUN_STAGED_GRAPH = """
import sys
sys.path[:0] = sys.argv[2:]
import onoma.pipelines
assert onoma.pipelines.__file__.startswith(sys.argv[2])
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.portability.api import beam_runner_api_pb2
from apache_beam.runners.portability.fn_api_runner import FnApiRunner
from apache_beam.transforms.environments import EmbeddedPythonEnvironment
graph = beam_runner_api_pb2.Pipeline.FromString(open(sys.argv[1], "rb").read())
for environment in graph.components.environments.values():
    environment.CopyFrom(EmbeddedPythonEnvironment.default().to_runner_api(None))
FnApiRunner().run_via_runner_api(graph, PipelineOptions([]))
"""


@pytest.fixture
def dataflow():
    """A mock of the service: its port, and the jobs that it was sent."""
    require(find_spec("gcsfs"), "needs the cloud extra")
    jobs = []

    class Service(BaseHTTPRequestHandler):
        def do_POST(self):
            jobs.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"id": "job-1", "name": jobs[-1]["name"]}).encode())

    with HTTPServer(("127.0.0.1", 0), Service) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port, jobs
        server.shutdown()


def extract(*words, program=(ROOT / "apps/__main__.py", "extract")):
    command = [sys.executable, "-P", "-c", ON_LOOPBACK_ONLY, *map(str, (*program, *words))]
    command += ["--runner=DataflowRunner", "--project=paper", "--region=europe-west1"]
    # Without a proxy, every connection starts with a look-up that the guard sees.
    environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_submitted_graph_runs_from_the_staged_files_alone(dataflow, s3, bucket, tmp_path):
    (port, jobs), staging, model = dataflow, tmp_path / "staging", tmp_path / "ours.onoma"
    staging.mkdir()
    replace(load("el"), card={"name": "ours"}).save(model)
    digest = load(model).digest
    printed = extract(
        *(f"s3://{bucket}/in", "--output", f"s3://{bucket}/out", "--model", model, "--no_auth"),
        f"--dataflow_endpoint=http://localhost:{port}",
        *(f"--staging_location={staging}", f"--temp_location={staging}"),
    )
    [wheel], [job] = staging.rglob("onoma-*.whl"), jobs
    [graph] = staging.rglob("pipeline.pb")
    assert "job-1" in printed and wheel.name in json.dumps(job["environment"]["workerPools"])
    assert not s3.find(bucket)

    model.unlink()
    s3.pipe_file(f"{bucket}/in/a.jsonl", jsonl_of([row(1), row(2)]))
    site = tmp_path / "site"
    install = ["install", "-q", "--no-index", "--no-deps", "--no-compile", "--target", site, wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    assert "Requires-Dist: gcsfs" in next(site.glob("*.dist-info/METADATA")).read_text()
    # -I -S: the libraries are there, but not the checkout nor the hook that leads to it.
    worker = [sys.executable, "-I", "-S", "-c", RUN_STAGED_GRAPH, graph, site]
    subprocess.run([*worker, sysconfig.get_path("purelib")], check=True, cwd=staging)

    tables = snapshot(f"{bucket}/out", s3)
    assert sorted(row["text"] for row in tables["documents"]) == sorted([story(1), story(2)])
    assert {row["model"] for row in tables["documents"]} == {digest} and tables["entities"]


def test_a_dry_run_on_gs_needs_no_connection(dataflow):
    words = ["gs://paper/in", "--output", "gs://paper/out", "--temp_location=gs://paper/tmp"]
    assert "valid" in extract(*words, "--dry_run")


def test_the_flex_template_writes_its_job_and_submits_nothing(dataflow, tmp_path):
    port, jobs = dataflow
    extract(
        *("--inputs=gs://paper/a,gs://paper/b", "--output=gs://paper/out", "--options=--prune"),
        *("--no_auth", f"--dataflow_endpoint=http://localhost:{port}", "--of_a_later_launcher=1"),
        *(f"--staging_location={tmp_path}", f"--temp_location={tmp_path}"),
        *(f"--template_location={tmp_path}/job", "--sdk_container_image=example/onoma"),
        program=[ROOT / "deploy/flex_template.py"],
    )
    assert "example/onoma" in (tmp_path / "job").read_text()
    assert not jobs and not list(tmp_path.rglob("*.whl"))


def test_local_paths_are_refused_before_submission(dataflow, tmp_path):
    options = remote.parse_options(["--runner=DataflowRunner"])
    with pytest.raises(OnomaError, match="cannot reach"):
        remote.submit(Job((str(tmp_path),), Folder.at(tmp_path / "out")), options)
