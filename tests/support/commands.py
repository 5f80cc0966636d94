"""The `starhall` command, run as a user runs it."""

import shlex
import subprocess

from tests.support.server import STARHALL


def run(arguments, **how):
    return subprocess.run([*STARHALL, *shlex.split(arguments)], capture_output=True, text=True, timeout=300, **how)


def output(arguments, **how):
    done = run(arguments, **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


def complaint(arguments):
    done = run(arguments)
    assert done.returncode > 0
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    return line
