"""`python -m babelci` and `babel-verify`, which both become the native program."""

import os
import sys

from ._run import program


def become(name: str) -> int:
    try:
        os.execvp(program(), [name, *sys.argv[1:]])
    except OSError as error:
        print(f"babelci: cannot start {program()}: {error.strerror}\n  Install the wheel again.",
              file=sys.stderr)
    return 2


def babel_verify() -> int:
    return become("babel-verify")


if __name__ == "__main__":
    sys.exit(become("babelci"))
