"""Submits the job to Dataflow or another remote runner, with all that its workers need."""

import argparse
import base64
import hashlib
import importlib.metadata
import logging
import os
import re
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import (
    GoogleCloudOptions,
    PipelineOptions,
    SetupOptions,
    StandardOptions,
    TestOptions,
    WorkerOptions,
    _BeamArgumentParser,
)

from onoma.common.errors import OnomaError, needs_extra
from onoma.common.packages import package_files
from onoma.models import load
from onoma.pipelines.extract import graph
from onoma.pipelines.store import Tables
from onoma.tables.folder import Folder
from onoma.transforms import report
from onoma.transforms.job import Job

_LOCAL_RUNNERS = ("direct", "fnapi")
_PACKAGES = ("apps", "archives", "common", "models", "pipelines", "tables", "transforms")
_WHEEL = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
_REMOTE_WORKERS = 64
"""How many workers the tasks are cut for. More still help once there are pieces enough."""


def parse_options(words: Sequence[str]) -> PipelineOptions:
    """Beam's options. Beam would pass over a misspelt one, such as --exlude, in silence."""
    # Beam wants a value for what reads like a flag.
    words = [
        f"{word}=true" if word == "--dry_run" and following.startswith("-") else word
        for word, following in pairwise([*words, "-"])
    ]
    if unknown := words and unknown_words(words):
        if not unknown[0].startswith("-"):
            raise OnomaError(f"put {unknown[0]} with the other inputs, before the options")
        raise OnomaError(f"unknown option {unknown[0]}; see `onoma extract --help`")
    return PipelineOptions(list(words))


def unknown_words(words: Sequence[str]) -> list[str]:
    """Those of `words` that are no part of an option of Beam's."""
    parser = _BeamArgumentParser(
        add_help=False, allow_abbrev=False, conflict_handler="resolve", exit_on_error=False
    )
    for view in PipelineOptions.__subclasses__():
        view._add_argparse_args(parser)
    try:
        return parser.parse_known_args(words)[1]
    except argparse.ArgumentError as error:
        raise OnomaError(str(error)) from error


def is_remote(options: PipelineOptions) -> bool:
    return _runner(options) not in _LOCAL_RUNNERS


def submit(job: Job, options: PipelineOptions) -> str:
    """Submit the job without waiting for it, and say so. The inputs and output are not touched."""
    runner = _runner(options)
    if runner == "dask":
        raise OnomaError("DaskRunner gives wrong results in this Beam; leave --runner out")
    job = replace(job, workers=_REMOTE_WORKERS)
    if runner == "dataflow":
        job = _for_dataflow(job, options)
    with tempfile.TemporaryDirectory() as scratch:
        if not options.view_as(WorkerOptions).sdk_container_image:
            setup = options.view_as(SetupOptions)
            setup.extra_packages = [*(setup.extra_packages or ()), str(build_wheel(Path(scratch)))]
        try:
            pipeline = beam.Pipeline(options=options)
        except ValueError as error:
            raise OnomaError(" ".join(str(error).split())[:400]) from error
        _ = graph.extract(pipeline, job) | "Check" >> beam.Map(_check, job.output.url)
        result: Any = pipeline.run()
    if runner != "dataflow":
        result.wait_until_finish()
        return f"The tables are in {job.output.url}"
    if not getattr(result, "has_job", False):
        return "The job is valid, and was not submitted"
    return f"Submitted Dataflow job {result.job_id()}; its report will be in {job.output.url}/runs"


def build_wheel(folder: Path) -> Path:
    """A wheel of the Onoma that is running, however it was installed, needing its cloud extra."""
    installed = importlib.metadata.distribution("onoma")
    stem = f"onoma-{installed.version}"
    needs = [re.sub(r"; extra == .cloud.$", "", line) for line in installed.requires or ()]
    metadata = ["Metadata-Version: 2.1", "Name: onoma", f"Version: {installed.version}"]
    metadata += [f"Requires-Dist: {line}" for line in needs if "extra ==" not in line]
    files = {
        f"{stem}.dist-info/METADATA": "\n".join([*metadata, ""]).encode(),
        f"{stem}.dist-info/WHEEL": _WHEEL,
    }
    for package in _PACKAGES:
        for name, path in package_files(f"onoma.{package}").items():
            files[f"onoma/{package}/{name}"] = path.read_bytes()
    record = [f"{name},sha256={_hash(content)},{len(content)}" for name, content in files.items()]
    files[f"{stem}.dist-info/RECORD"] = "\n".join([*record, f"{stem}.dist-info/RECORD,,"]).encode()
    wheel = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return wheel


def _runner(options: PipelineOptions) -> str:
    name: str = options.view_as(StandardOptions).runner or "direct"
    return name.rpartition(".")[2].lower().removesuffix("runner")


def _for_dataflow(job: Job, options: PipelineOptions) -> Job:
    """The job with its model where the workers can read it."""
    with needs_extra("cloud"):
        import_module("google.cloud.dataflow")
    cloud, is_dry = options.view_as(GoogleCloudOptions), options.view_as(TestOptions).dry_run
    for location in (*job.inputs, job.output.url):
        if Folder(location).is_local:
            fault = f"Dataflow's workers cannot reach {location}; give a gs:// URL"
            if not is_dry and "localhost" not in (cloud.dataflow_endpoint or ""):
                raise OnomaError(fault)
            logging.getLogger(__name__).warning(fault)
    if is_dry or not job.model or not os.path.isfile(job.model):
        return job
    if not (location := cloud.staging_location or cloud.temp_location):
        raise OnomaError("give --temp_location, where the model is put for the workers")
    folder, name = Folder.at(location), f"onoma-models/{load(job.model).digest}.onoma"
    folder.write(name, Path(job.model).read_bytes())
    return replace(job, model=f"{folder.url}/{name}")


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")


def _check(_: object, output: str) -> None:
    """A remote job has no exit code, so it fails instead, after its commit."""
    if (last := Tables(output).report())["status"] != report.OK:
        raise OnomaError(report.complaint(last))
