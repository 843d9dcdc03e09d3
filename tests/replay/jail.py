"""Runs a user's tests where a loopback decoy stands for every other host.

The child gets this file as its `sitecustomize`, so it holds before anything else is imported, and
in the child's own children. Every name resolves to the decoy, and a connection to any address but
loopback is refused. So a request that the guard misses is counted, and never leaves the machine.
"""

import os
import shutil
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

LOOPBACK = "127.0.0.1"


class Decoy(socketserver.TCPServer):
    """Keeps the first bytes of each connection, and closes it."""

    def __init__(self):
        super().__init__((LOOPBACK, 0), None)
        self.heard = []

    def finish_request(self, request, client_address):
        self.heard.append(request.recv(4096))


@contextmanager
def jail(folder):
    """Yields the decoy, and a function that runs a command in `folder`."""
    (folder / "jail").mkdir()
    shutil.copy(__file__, folder / "jail" / "sitecustomize.py")
    with Decoy() as decoy:
        port = decoy.server_address[1]
        # Nothing is inherited, so there is no proxy, key or cloud login.
        clean = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "PYTHONPATH": str(folder / "jail"),
            "PYTHONUTF8": "1",
            # No certificates, which each new client would otherwise take long to load.
            "SSL_CERT_DIR": str(folder / "jail"),
            "DECOY_PORT": str(port),
            "AWS_EC2_METADATA_SERVICE_ENDPOINT": f"http://{LOOPBACK}:{port}",
            "GCE_METADATA_HOST": f"{LOOPBACK}:{port}",
            "GCE_METADATA_IP": f"{LOOPBACK}:{port}",
        }

        def run(python, *arguments, **variables):
            options = {"cwd": folder, "env": clean | variables, "text": True, "timeout": 300}
            # Only a Python that has loaded the jail may run anything else.
            check = [python, "-c", "import sitecustomize; sitecustomize.LOOPBACK"]
            subprocess.run(check, check=True, **options)
            return subprocess.run([python, *arguments], capture_output=True, **options)

        threading.Thread(target=decoy.serve_forever, args=(0.01,), daemon=True).start()
        yield decoy, run
        decoy.shutdown()


def lock_up():
    def look_up(host, port, *rest, **options):
        is_local = os.fsdecode(host or LOOPBACK) in (LOOPBACK, "localhost")
        address = LOOPBACK, int((port or 0) if is_local else os.environ["DECOY_PORT"])
        return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", address)]

    def refuse(event, arguments):
        if event in ("socket.connect", "socket.sendto"):
            host = arguments[1][0]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
            host = arguments[0]
        else:
            return
        if host != LOOPBACK:
            raise RuntimeError(f"The jail refuses {event} for {host}.")

    socket.getaddrinfo = look_up
    sys.addaudithook(refuse)


if Path(__file__).stem == "sitecustomize":
    lock_up()
