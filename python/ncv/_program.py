"""Finds the program and runs it."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

# A window that cannot start, as without a display, has ended by then.
_SECONDS_TO_START = 0.5


class NcvError(Exception):
    """The program could not do what was asked."""


class ProgramNotFound(NcvError):
    """The program is not installed, or not where NCV_PROGRAM says."""


class Refusal(NcvError):
    """The program refused the study or an option. The message is the program's own."""


def find_program() -> str:
    named = os.environ.get("NCV_PROGRAM")
    found = shutil.which(os.path.expanduser(named or "ncv"))
    if found:
        return os.path.abspath(found)
    fault = f"NCV_PROGRAM is {named!r}, which is not a program." if named else "The program ncv is not on the PATH."
    raise ProgramNotFound(
        f"{fault} In a clone of the Nested CV Calculator, run `scripts/start --version` to build it, and set "
        "NCV_PROGRAM to the full path of build/bin/ncv. Or install it, as docs/installing.md describes."
    )


def as_arguments(options: Mapping[str, object]) -> list[str]:
    """Spells error_bars="sd" as --error-bars=sd, True as a flag and False as its --no- form. A list repeats."""
    arguments = []
    for name, given in options.items():
        option = name.replace("_", "-")
        for value in given if isinstance(given, (list, tuple)) else [given]:
            if isinstance(value, bool):
                arguments.append(f"--{option}" if value else f"--no-{option}")
            elif value is not None:
                arguments.append(f"--{option}={value}")
    return arguments


def _failure(status: int, messages: bytes) -> NcvError:
    lines = messages.decode(errors="replace").strip().splitlines()
    message = "\n".join(line.removeprefix("ncv: ") for line in lines)
    if status in (1, 2) and message:
        return Refusal(message)
    return NcvError(f"The program ended with status {status}. {message}".strip())


def report(study: bytes, arguments: Sequence[str], folder: Path | None) -> bytes:
    """What `ncv report` prints for a study file, whose relative paths start from `folder`."""
    command = [find_program(), "report", "-", *arguments]
    try:
        done = subprocess.run(command, input=study, capture_output=True, cwd=folder, check=False)
    except OSError as error:
        raise NcvError(f"The program could not be started: {error}") from error
    if done.returncode != 0:
        raise _failure(done.returncode, done.stderr)
    return done.stdout


def open_window(path: Path) -> None:
    """The window gets a session of its own, so that it outlives Python and an interrupted notebook."""
    with tempfile.TemporaryFile() as messages:
        try:
            window = subprocess.Popen([find_program(), str(path)], stdin=subprocess.DEVNULL,
                                      stdout=subprocess.DEVNULL, stderr=messages, start_new_session=True)
            status = window.wait(_SECONDS_TO_START)
        except subprocess.TimeoutExpired:
            return
        except OSError as error:
            raise NcvError(f"The program could not be started: {error}") from error
        if status != 0:
            messages.seek(0)
            raise _failure(status, messages.read())
