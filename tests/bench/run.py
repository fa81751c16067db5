#!/usr/bin/env python3
"""Measure a babelci, and optionally another beside it. Each bench_NAME.py is one benchmark."""

import argparse
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True


def run_benchmark(name: str, binary: str) -> bool:
    """Print a benchmark's figures, and say whether all met their targets."""
    met = True
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        # The hooks and `setup` look in the home folder.
        path = os.environ["PATH"]
        os.environ.clear()
        os.environ.update(PATH=path, HOME=os.path.join(scratch, "home"))
        try:
            for figure in importlib.import_module(f"bench_{name}").figures(binary):
                missed = figure.target is not None and figure.value > figure.target
                target = "" if figure.target is None else f"target {figure.target:g}"
                print(f"  {figure.name:<58}{figure.value:8.2f}  {target:<12}"
                      f"{'MISSED  ' if missed else ''}{figure.note}", flush=True)
                met = met and not missed
        except (RuntimeError, subprocess.CalledProcessError) as error:
            print(f"  {name}: {error}")
            met = False
        os.chdir("/")
    return met


def program(name: str) -> str:
    if found := shutil.which(name):
        return os.path.abspath(found)
    raise argparse.ArgumentTypeError(f"{name} is not a program")


def main() -> int:
    known = sorted(path.stem[len("bench_"):] for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=program)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)}; by default all")
    parser.add_argument("--against", type=program, help="another babelci to compare with")
    args = parser.parse_args()
    if unknown := set(args.names) - set(known):
        parser.error(f"no benchmark named {', '.join(unknown)}")
    met = True
    for name in args.names or known:
        print(f"{name}: {args.binary}")
        met = run_benchmark(name, args.binary) and met
        if args.against:
            print(f"{name}: {args.against}")
            run_benchmark(name, args.against)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
