"""Starts the native program, and reads its JSON."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Union

from .results import ErrorReport

PathName = Union[str, "os.PathLike[str]"]
# The path of a JSON file, the bytes of one, or the value itself.
Input = Union[PathName, bytes, Mapping[str, Any], Sequence[Mapping[str, Any]]]


class BabelError(Exception):
    """babelci could not check. `report` has the place and the cure, where the program gave them."""

    def __init__(self, message: str, report: ErrorReport | None = None) -> None:
        super().__init__(message)
        self.report = report


def program() -> str:
    """The native program: the one that was installed with this package, or else that on PATH."""
    site = Path(__file__).parents[1]
    # `pip install --target` puts bin inside, and every other scheme above lib/python*/*-packages.
    prefixes = [site, *list(site.parents)[2:3]] if site.name.endswith("-packages") else [site]
    for prefix in prefixes:
        if (prefix / "bin/babelci").is_file():
            return str(prefix / "bin/babelci")
    return "babelci"


def encode(value: object) -> bytes:
    try:
        return json.dumps(value, allow_nan=False).encode()
    except (TypeError, ValueError) as error:
        raise BabelError(f"the value is not JSON: {error}") from error


class Call:
    """One command line. Documents share standard input, in the order in which they are added."""

    def __init__(self, *command: str) -> None:
        self.words = [*command, "--json"]
        self.operands: list[str] = []
        self.piped: list[bytes] = []

    def name(self, given: Input) -> str:
        if isinstance(given, (str, os.PathLike)):
            return "./-" if os.fspath(given) == "-" else os.fspath(given)
        self.piped.append(given if isinstance(given, bytes) else encode(given))
        return "-"

    def operand(self, given: Input) -> Call:
        self.operands.append(self.name(given))
        return self

    def document(self, option: str, given: Input | None) -> Call:
        return self if given is None else self.option(option, self.name(given))

    def option(self, option: str, values: str | Iterable[str] | None) -> Call:
        for value in [values] if isinstance(values, str) else values or []:
            self.words += [option, value]
        return self

    def run(self, cwd: PathName | None = None) -> Any:
        argv = [program(), *self.words, *(["--", *self.operands] if self.operands else [])]
        try:
            done = subprocess.run(argv, input=b"".join(self.piped), cwd=cwd, capture_output=True,
                                  check=False)
        except OSError as error:
            raise BabelError(f"babelci did not start: {error}") from error
        if done.returncode in (0, 1, 3) and done.stdout.startswith((b"{", b"[")):
            return json.loads(done.stdout)
        has_report = done.stdout.startswith(b'{"schema":"babel-error/')
        said = done.stderr.decode(errors="replace").strip()
        raise BabelError(said or f"babelci ended with status {done.returncode}",
                         json.loads(done.stdout) if has_report else None)
