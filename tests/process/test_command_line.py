"""What is made from the command table, tried in the real shells and in groff."""

import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import unittest

from harness import ROOT, ProjectTest

# What was typed, and all that Tab then offers, in a folder that holds only handoff.json.
COMPLETIONS = [
    ("babelci veri", {"verify"}),
    ("babelci envelope ", {"new", "check", "audit", "rules"}),
    ("babelci guard re", {"reconcile", "replay"}),
    ("babelci verify --expe", {"--expect"}),
    ("babelci verify hand", {"handoff.json"}),
    ("babelci verify --expect hand", {"handoff.json"}),
    ("babelci verify handoff.json --js", {"--json"}),
    ("babelci verify --format ju", {"junit"}),
    ("babelci guard check --js", {"--json"}),
    ("babelci completion ", {"bash", "zsh", "fish"}),
    ("babel-verify --expe", {"--expect"}),
]


class TableTest(ProjectTest):
    def commands(self):
        return re.findall(r"^### (.+)$", self.babelci("manual", "--markdown").stdout, re.M)

    def test_the_reference_is_current(self):
        self.assertTrue((ROOT / "docs/commands.md").read_text()
                        == self.babelci("manual", "--markdown").stdout,
                        "docs/commands.md is out of date. Run `make reference`.")

    def test_the_short_help_describes_a_dozen_commands_and_names_the_rest(self):
        described, _, named = self.babelci("--help").stdout.partition("--help --all")
        everyday = re.findall(r"^  (\w+) ", described, re.M)
        self.assertEqual(len(everyday), 12)
        others = re.findall(r"\w+", named.partition("\n")[2].partition("\n\n")[0])
        self.assertCountEqual(everyday + others, {name.split()[0] for name in self.commands()})

    def test_the_full_help_names_every_command_and_stays_short(self):
        overview = self.babelci("--help", "--all").stdout
        for words in (["help", "--all"], ["--all", "-h"]):
            self.assertEqual(self.babelci(*words).stdout, overview)
        for command in self.commands():
            family, _, member = command.partition(" ")
            self.assertRegex(overview, rf"\n  {family} \.\.\..*\n(    .*\n)*    .*\b{member}\b"
                             if member else rf"\n  {family} ")
        self.assertLessEqual(len(overview.splitlines()), 65)
        self.assertNotIn("One of these commands", overview, "Give it a summary in groups.cpp.")

    def test_every_command_has_help_with_an_example_of_itself(self):
        for command in self.commands():
            examples = self.babelci(*command.split(), "--help").stdout.partition("Examples:")[2]
            self.assertIn(f"babelci {command}", examples)

    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_the_man_page_renders_without_warnings_and_keeps_the_examples(self):
        page = self.run_program("groff", "-k", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=300n",
                                stdin=self.babelci("manual").stdout)
        self.assertEqual(page.stderr, "")
        lines = {line.strip() for line in page.stdout.splitlines()}
        for command in self.commands():
            examples = self.babelci(*command.split(), "--help").stdout.partition("Examples:")[2]
            self.assertEqual({line.strip() for line in examples.splitlines()} - lines, set())

    def test_the_alias_takes_a_command_or_a_file(self):
        alias = self.binary.parent / "babel-verify"
        for name, code in [("clean-handoff.json", 0), ("corrupted-handoff.json", 1)]:
            words = ["--expect", ROOT / "examples/expect.json", ROOT / "examples" / name]
            wanted = self.babelci("verify", *words, exit=code).stdout
            for line in (["verify", *words], words, [words[2], *words[:2]]):
                self.assertEqual(self.run_program(alias, *line, exit=code).stdout, wanted)
        for word in ("--version", "--help", "rules"):
            self.assertEqual(self.run_program(alias, word).stdout, self.babelci(word).stdout)


class CompletionTest(ProjectTest):
    def script(self, shell):
        self.write("handoff.json", "{}")
        (self.home / "bin/babel-verify").symlink_to(self.binary)
        path = self.home / "_babelci"
        path.write_text(self.babelci("completion", shell).stdout)
        return path

    def check_by_typing(self, shell, setup, keys):
        """Type each line into an interactive shell, where `keys` inserts every completion."""
        terminal, child = pty.openpty()
        self.addCleanup(os.close, terminal)
        process = subprocess.Popen(shell, stdin=child, stdout=child, stderr=child, cwd=self.folder,
                                   env={**self.env, "TERM": "dumb", "PS1": "ready>"},
                                   start_new_session=True)
        os.close(child)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)

        def answer(pattern):
            seen = ""
            while not (found := re.search(pattern, seen, re.S)):
                self.assertTrue(select.select([terminal], [], [], 60)[0], seen)
                seen += os.read(terminal, 65536).decode(errors="replace")
            return found

        answer("ready>")
        os.write(terminal, f"{setup}; show() {{ echo \"[$((1+1))[$*]]\"; }}; show\n".encode())
        answer(r"\[2\[\]\].*ready>")
        for line, offered in COMPLETIONS:
            with self.subTest(line):
                os.write(terminal, f"{line}{keys}\x01show \n".encode())
                words = answer(r"\[2\[(.*?)\]\].*ready>")[1].split()
                self.assertEqual({word.rstrip("=") for word in words[line.count(" "):]}, offered)

    def test_bash(self):
        self.check_by_typing(["bash", "--norc", "-i"],
                             f"source {shlex.quote(str(self.script('bash')))}", "\x1b*")

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh(self):
        self.check_by_typing(
            ["zsh", "-f", "-i"],
            f"fpath+=({shlex.quote(str(self.script('zsh').parent))}); bindkey -e; "
            "autoload -U compinit; compinit -u -D; zle -C all complete-word _generic; "
            "zstyle ':completion:all:*' completer _all_matches _complete; "
            "zstyle ':completion:all:*' insert true; bindkey '^T' all", "\x14")

    @unittest.skipUnless(shutil.which("fish"), "needs fish")
    def test_fish(self):
        script = self.script("fish")
        for line, offered in COMPLETIONS:
            with self.subTest(line):
                done = self.run_program("fish", "--no-config", "-c",
                                        "source $argv[1]; complete -C $argv[2]", script, line)
                self.assertEqual(done.stderr, "")
                self.assertEqual({row.split("\t")[0] for row in done.stdout.splitlines()}, offered)


if __name__ == "__main__":
    unittest.main()
