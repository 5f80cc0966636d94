"""What the tests' own database and mail servers share."""

import os
import shutil
import socket
import tempfile
from pathlib import Path

IS_ROOT = os.geteuid() == 0
UNPRIVILEGED = {"user": "nobody", "group": "nogroup"} if IS_ROOT else {}  # They refuse to keep data as root.


def home():
    """A new folder for one. pytest's own are closed to other users."""
    folder = Path(tempfile.mkdtemp(prefix="starhall-"))
    folder.chmod(0o755)
    if IS_ROOT:
        shutil.chown(folder, **UNPRIVILEGED)
    return folder


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
