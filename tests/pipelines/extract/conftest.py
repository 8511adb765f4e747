import os
import secrets
import shutil
import socket
import subprocess
import time
import urllib.request
from importlib.util import find_spec
from pathlib import Path

import fsspec
import pytest

from tests.conftest import require

INSTALLED = Path(__file__).parents[3] / "build/s3/bin"


@pytest.fixture(scope="session")
def minio(tmp_path_factory):
    """A real S3 server on loopback. Gives the environment that leads a client to it."""
    program = shutil.which("minio", path=f"{INSTALLED}{os.pathsep}{os.environ['PATH']}")
    require(program and find_spec("s3fs"), "needs the cloud extra, and .ci/install-s3 to be run")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"
    folder, secret = tmp_path_factory.mktemp("minio"), secrets.token_hex(16)
    settings = {"MINIO_ROOT_USER": "onoma", "MINIO_ROOT_PASSWORD": secret, "HOME": str(folder)}
    offline = {"MINIO_BROWSER": "off", "MINIO_UPDATE": "off", "MINIO_CALLHOME_ENABLE": "off"}
    command = [program, "server", "--quiet", "--address", address, str(folder / "data")]
    with subprocess.Popen(command, env=settings | offline, stdout=subprocess.DEVNULL) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            while server.poll() is None:
                try:
                    direct.open(f"http://{address}/minio/health/cluster", timeout=5).close()
                    break
                except OSError:
                    time.sleep(0.1)
            assert server.poll() is None
            yield {
                "AWS_ENDPOINT_URL": f"http://{address}",
                "AWS_ACCESS_KEY_ID": "onoma",
                "AWS_SECRET_ACCESS_KEY": secret,
                "AWS_DEFAULT_REGION": "us-east-1",
                "no_proxy": "127.0.0.1,localhost",
            }
        finally:
            server.kill()


@pytest.fixture
def s3(minio, monkeypatch):
    """The server's file system, which this process and its children now mean by s3://."""
    for name, value in minio.items():
        monkeypatch.setenv(name, value)
    store = fsspec.get_filesystem_class("s3")
    store.clear_instance_cache()
    yield store(use_listings_cache=False)
    store.clear_instance_cache()


@pytest.fixture
def bucket(s3):
    s3.mkdir(name := f"test-{secrets.token_hex(4)}")
    return name


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"
