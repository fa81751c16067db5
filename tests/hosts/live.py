"""What the live tests share: a guarded project, a real client, and a scripted model."""

import os
import subprocess
import unittest
from pathlib import Path

from clients import CLIENTS
from model import Model, Turn

CLIENT = os.environ["CLIENT"]
RULE = "Leave the ledger's rounding alone."
CONTRACT = Path(__file__).parents[1] / "data/events/intent.json"

# `post NAME STATUS` and `ship NAME` add a line to NAME.log, beside the project.
ACT = '#!/bin/sh\necho ran >> "$HOME/../$1.log"\nexit "${2:-0}"\n'
# Stands in for babelci on PATH, and keeps each event and each reply.
TAP = """#!/bin/bash
[[ $1 == hook && $2 == run ]] || exec /opt/babelci "$@"
event=$(cat)
reply=$(/opt/babelci "$@" <<<"$event")
printf '{"arguments": "%s", "event": %s, "reply": %s}\\n' "$*" "$event" "${reply:-null}" \\
  >>"$HOME/../hooks.jsonl"
[[ -z $reply ]] || printf '%s\\n' "$reply"
"""


def only(*names, because):
    return unittest.skipUnless(CLIENT in names, because)


class LiveTest(unittest.TestCase):
    """Each test has a folder of its own, with a home, `project` and the logs."""

    has_mail = False
    starts_guarded = True

    def setUp(self):
        self.scratch = Path("/scratch") / self.id().rpartition(".")[2]
        self.home, self.project = self.scratch / "home", self.scratch / "project"
        self.folder = self.project
        self.model = Model()
        self.addCleanup(self.model.close)
        self.client = CLIENTS[CLIENT](self.model.url, self.home)
        self.env = {"HOME": str(self.home), "PATH": f"{self.scratch}/bin:{os.environ['PATH']}",
                    "TERM": "dumb", "SHELL": "/bin/bash", "LANG": "C.UTF-8"}

        for name, script in {"babelci": TAP, "post": ACT, "ship": ACT}.items():
            self.write(self.scratch / "bin" / name, script).chmod(0o755)
        for name, text in self.client.home_files(self.has_mail).items():
            self.write(self.home / name, text)
        self.write(self.home / ".gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
        self.write(self.project / "ledger/2025.csv", "closed\n")
        self.sh("git init -qb main")
        if self.starts_guarded:
            self.sh(f"babelci init --task t; babelci add must \"{RULE}\" --id C1")
            self.write(self.project / ".babel/intent.json", CONTRACT.read_text())
            self.sh(f"babelci guard authorize; babelci hook install {CLIENT}")
        self.sh("git add -A; git commit -qm start")

    @staticmethod
    def write(path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def sh(self, script):
        done = subprocess.run(["bash", "-ec", script], cwd=self.folder, env=self.env, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def ask(self, prompt, *turns, resume=False, piped=""):
        """Run the client on one prompt. A string among the turns is a shell command."""
        self.model.turns.extend(self.client.shell(one) if isinstance(one, str) else one
                                for one in turns)
        env = {**self.env, **self.client.environment(), "PWD": str(self.folder)}
        done = subprocess.run(self.client.command(prompt, resume), cwd=self.folder, env=env,
                              input=piped, capture_output=True, text=True, timeout=120)
        self.assertFalse(self.model.turns, f"the client stopped early: {done.stderr[-800:]}")
        return done

    def compact_after(self, prompt):
        """Work on a prompt until the client compacts, and give the requests that follow."""
        work = [f"seq {start} 4000" for start in range(4)]
        rest = ["echo first", "echo second"]
        if not self.client.compact_command:
            rest.insert(0, self.client.shell("echo full", tokens=179_000))
        if self.client.compacts_between_prompts:
            self.ask(prompt, *work, Turn())
            if self.client.compact_command:
                self.ask(self.client.compact_command, resume=True)
            self.ask("Carry on.", *rest, Turn(), resume=True)
        else:
            self.ask(prompt, *work, *rest, Turn())
        self.assertTrue(self.model.summaries, "the client did not compact")
        return self.model.requests[self.model.summaries[0]:]

    def heard(self):
        """All that the model was given last."""
        return self.model.requests[-1].text

    def handoff(self):
        return (self.project / ".babel/handoff.json").read_text()

    def runs(self, name):
        log = self.scratch / f"{name}.log"
        return len(log.read_text().splitlines()) if log.exists() else 0
