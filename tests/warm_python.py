"""A `python` that has imported the SDK already, for tests that start many short scripts.

That import takes most of such a script's time. A server does it once, and forks for each script.
The `python` on PATH only hands over its arguments, environment, folder and pipes, and waits.
This file is both ends, and imports nothing of ours, so that any SDK's environment can run it.
"""

import contextlib
import gc
import json
import os
import runpy
import socket
import sys
import threading

PIPES = [0, 1, 2]


def hand_over(address, arguments):
    """Returns the script's exit status."""
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        socket.send_fds(server, [b"\0"], PIPES)
        job = [arguments, dict(os.environ), os.path.realpath(".")]
        server.sendall(json.dumps(job).encode() + b"\n")
        return server.recv(1)[0]


def serve(listener):
    """Returns only in a fork, with the connection of the caller whose script it must run."""
    import anthropic  # noqa: F401

    gc.freeze()
    while True:
        caller, _ = listener.accept()
        if os.fork() == 0:
            break
        caller.close()
    # Only a parent learns an exit status, so this fork waits for one more.
    if script := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(script, 0)[1])
        with contextlib.suppress(OSError):
            caller.send(bytes([status % 256]))
        os._exit(0)
    return caller


def run_script(caller):
    _, pipes, _, _ = socket.recv_fds(caller, 1, len(PIPES))
    for theirs, ours in zip(pipes, PIPES, strict=True):
        os.dup2(theirs, ours)
        os.close(theirs)
    sys.argv, environment, folder = json.loads(caller.makefile().readline())
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.path.insert(0, os.path.realpath(sys.argv[0]).rpartition(os.sep)[0])
    threading.Thread(target=end_with, args=[caller], daemon=True).start()
    runpy.run_path(sys.argv[0], run_name="__main__")


def end_with(caller):
    """Whoever stops the caller means to stop the script."""
    with contextlib.suppress(OSError):
        caller.recv(1)
    os._exit(1)


if __name__ == "__main__":
    if sys.argv[1] == "--serve":
        run_script(serve(socket.socket(fileno=int(sys.argv[2]))))
    else:
        sys.exit(hand_over(sys.argv[1], sys.argv[2:]))
