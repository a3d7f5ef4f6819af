"""SeaweedFS on loopback, as a real S3 store."""

import contextlib
import json
import os
import shutil
import socket
import subprocess

import pytest
from commands import wait_until
from pyarrow import fs

PORTS = [f"{service}.port{kind}" for service in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
BUCKET = "hmgen"


def free_ports(count):
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [one.getsockname()[1] for one in sockets]


def _takes_files(endpoint):
    system = fs.S3FileSystem(
        access_key="test",
        secret_key="test",
        region="us-east-1",
        endpoint_override=endpoint,
        allow_bucket_creation=True,
    )
    try:
        system.create_dir(BUCKET)
        with system.open_output_stream(f"{BUCKET}/first") as file:
            file.write(b"x")
    except OSError:
        return False
    return True


@contextlib.contextmanager
def object_store(folder):
    """Yields the endpoint."""
    if not shutil.which("weed"):
        assert not os.environ.get("CI"), "weed is not on PATH"
        pytest.skip("needs SeaweedFS's weed on PATH; conda-forge has it as seaweedfs")
    ports = dict(zip(PORTS, free_ports(len(PORTS)), strict=True))
    user = {"name": "test", "credentials": [{"accessKey": "test", "secretKey": "test"}], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [user]}))
    flags = ports | {
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "dir": folder,
        "s3.config": folder / "s3.json",
    }
    flags |= {"s3.port.iceberg": 0, "master.telemetry": "false", "master.peers": "none", "s3": "true"}
    flags |= {"master.volumeSizeLimitMB": 64, "volume.max": 50, "volume.minFreeSpace": 0}
    with (folder / "log").open("w") as log:
        command = ["weed", "server", *(f"-{name}={value}" for name, value in flags.items())]
        server = subprocess.Popen(command, stdout=log, stderr=log, cwd=folder)
    try:
        endpoint = f"http://127.0.0.1:{ports['s3.port']}"
        wait_until(lambda: _takes_files(endpoint), server)
        yield endpoint
    finally:
        server.kill()
        server.wait()
