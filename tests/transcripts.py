#!/usr/bin/env python3
"""Replay the console blocks of Markdown pages, and compare what the commands print.

Each page runs in one bash session, in an empty folder that holds a copy of examples/.

  $ command      a command; lines that start with "> " continue it
  [exit 1]       ends the output of a command that does not exit 0
  [..]           in output, stands for any text within the line
  ...            alone on a line, stands for any number of lines

A console block inside an HTML comment runs too, which suits set-up. A block of another language
under the line `<!-- file: PATH -->` is written to PATH. --update rewrites the output that differs.
"""

import argparse
import difflib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent / "support"))
from harness import ROOT, scratch_environment  # noqa: E402

MARK = "@@transcript-step@@"


@dataclass
class Step:
    script: str
    output_line: int  # Where the expected output starts in the page, counted from 0.
    expected: list[str] = field(default_factory=list)


def console_steps(body: list[str], first_line: int) -> list[Step]:
    steps: list[Step] = []
    for number, line in enumerate(body, first_line):
        if line.startswith("$ "):
            steps.append(Step(line[2:], number + 1))
        elif (line.startswith("> ") or line == ">") and not steps[-1].expected:
            steps[-1] = Step(f"{steps[-1].script}\n{line[2:]}", number + 1)
        else:
            steps[-1].expected.append(line)
    return steps


def read_steps(lines: list[str]) -> list[Step]:
    steps: list[Step] = []
    at = 0
    while at < len(lines):
        if fence := re.fullmatch(r"(`{3,})(\w*)", lines[at]):
            end = lines.index(fence[1], at + 1)
            body = lines[at + 1:end]
            if fence[2] == "console":
                steps += console_steps(body, at + 1)
            elif named := re.fullmatch(r"<!-- file: (\S+) -->", lines[at - 1]):
                path, text = shlex.quote(named[1]), shlex.quote("\n".join(body))
                steps.append(Step(
                    f"mkdir -p \"$(dirname {path})\" && printf '%s\\n' {text} > {path}", end + 1))
            at = end
        at += 1
    return steps


def replay(steps: list[Step], binary: Path) -> list[list[str]]:
    script = "".join(f"{step.script}\nstep_exit=$?; echo \"{MARK}$step_exit\"; (exit $step_exit)\n"
                     for step in steps)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        shutil.copytree(ROOT / "examples", home / "project/examples")
        (home / "session.sh").write_text(script)
        # As if the wheel were installed.
        client = {"PYTHONPATH": str(ROOT / "src/clients/python"), "PYTHONDONTWRITEBYTECODE": "1"}
        printed = subprocess.run(
            ["bash", str(home / "session.sh")], cwd=home / "project", timeout=600, check=False,
            env={**scratch_environment(home, binary), **client}, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout.decode(errors="replace")
    parts = re.split(rf"{MARK}(\d+)\n", printed.replace(str(home), "/home/you"))
    outputs = [text.splitlines() + ([f"[exit {code}]"] if code != "0" else [])
               for text, code in zip(parts[0::2], parts[1::2])]
    if len(outputs) != len(steps):
        sys.exit(f"the session ended early, at `{steps[len(outputs)].script}`:\n{parts[-1]}")
    return outputs


def matches(expected: list[str], actual: list[str]) -> bool:
    pattern = "".join(
        r"(?:(?!\[exit \d+\]\n).*\n)*?" if line.strip() == "..."
        else ".*".join(map(re.escape, line.rstrip().split("[..]"))) + "\n" for line in expected)
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in actual)) is not None


def check_page(page: Path, binary: Path, update: bool) -> bool:
    lines = page.read_text().split("\n")
    steps = read_steps(lines)
    wrong = [(step, actual) for step, actual in zip(steps, replay(steps, binary))
             if not matches(step.expected, actual)]
    for step, actual in wrong:
        print(f"{page}:{step.output_line}: $ {step.script}")
        print("\n".join(list(difflib.unified_diff(step.expected, actual, lineterm=""))[2:]))
    if update and wrong:
        for step, actual in reversed(wrong):
            kept = [next((old for old in step.expected if "[..]" in old and matches([old], [line])),
                         line.rstrip()) for line in actual]
            lines[step.output_line:step.output_line + len(step.expected)] = kept
        page.write_text("\n".join(lines))
    return update or not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--update", action="store_true")
    args = parser.parse_args()
    return 0 if all([check_page(page, args.binary, args.update) for page in args.pages]) else 1


if __name__ == "__main__":
    sys.exit(main())
