"""Listing and reading against a real S3 server."""

import random

from onoma.archives import ReadSettings, list_files, plan_units
from tests.archives.builders import contents, every_format, read, story, warc_of
from tests.pipelines.extract.conftest import bucket, minio, s3  # noqa: F401

# ruff: noqa: F811 (the imported fixtures are arguments too)


def test_every_format_is_read(s3, bucket):
    files = every_format([story(number) for number in range(4)])
    s3.pipe({f"{bucket}/νέα [1]/{name}": data for name, (data, _) in files.items()})
    listed = sorted(files, key=lambda name: (".xml" in name, name))  # XML comes last
    expected = [content for name in listed for content in files[name][1]]
    assert contents(read(f"s3://{bucket}")) == expected
    assert contents(read(f"s3://{bucket}/νέα [1]/*.csv")) == files["a.csv"][1]


def test_a_large_file_is_read_by_ranges(s3, bucket):
    pages = [b"<html>" + random.Random(number).randbytes(100_000) for number in range(60)]
    s3.pipe(f"{bucket}/a.warc.gz", warc_of(pages, gzipped=True))
    (file,) = list_files([f"s3://{bucket}"])
    assert len(plan_units(file, ReadSettings(unit_bytes=2 << 20))) == 3
    assert contents(read(file.url, unit_bytes=2 << 20)) == pages


def test_the_version_follows_the_content_however_the_file_is_named(s3, bucket):
    s3.pipe(f"{bucket}/x/a.txt", b"one")
    (named,) = list_files([f"s3://{bucket}/x/a.txt"])
    (listed,) = list_files([f"s3://{bucket}/x/"])
    assert named[:3] == listed[:3] and listed.modified
    s3.pipe(f"{bucket}/x/a.txt", b"two")
    (changed,) = list_files([f"s3://{bucket}/x/"])
    assert changed.version != listed.version
