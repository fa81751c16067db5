"""Hooks and git go on working after the installation that set them up has gone."""

import json
import shutil
import unittest
from pathlib import Path

from hook_events import HookTest, ruling

SPARE = ".local/share/babelci/bin/babelci"


class SpareCopy(HookTest):
    def setUp(self) -> None:
        super().setUp()
        self.authorize()
        self.spare = self.home / SPARE
        for tool in ("git", "sh"):
            (self.home / "bin" / tool).symlink_to(str(shutil.which(tool)))
        self.env["PATH"] = str(self.home / "bin")

    def installed_in(self, folder: str) -> Path:
        (self.home / folder).mkdir(parents=True)
        return Path(shutil.copy(self.binary, self.home / folder / "babelci"))

    def hook(self, settings: Path, command: str) -> str:
        [group] = json.loads(settings.read_text())["hooks"]["PreToolUse"]
        event = self.event("PreToolUse", tool_name="Bash", tool_input={"command": command})
        return self.run_program("sh", "-c", group["hooks"][0]["command"], stdin=event).stdout

    def test_each_way_of_installing_hooks_keeps_one(self) -> None:
        (self.home / "bin/babelci").unlink()
        for words, site in (("setup --yes --host claude", self.folder),
                            ("setup --yes", self.folder),
                            ("hook install claude", self.folder),
                            ("setup --user --yes --host claude", self.home)):
            self.assertIn(SPARE, self.babelci(*words.split()).stdout)
            self.assertNotIn(SPARE, self.babelci(*words.split()).stdout)
            settings = site / ".claude/settings.json"
            self.assertNotIn("deny", self.hook(settings, "ls"))
            if site == self.folder:
                self.assertNotIn(str(self.home), settings.read_text())
                self.assertIn("no-drop", self.hook(settings, "dropdb x"))
                self.assertIn("protected-files", self.hook(settings, f"rm ~/{SPARE}"))
                self.assertIn(f"{SPARE} is found", self.babelci("hook", "doctor").stdout)
            self.spare.unlink()

    def test_only_a_program_that_may_go_is_copied_and_never_by_a_preview(self) -> None:
        self.babelci("setup", "--yes", "--host", "claude")
        self.assertFalse(self.spare.exists())
        self.write(self.home / "env/pyvenv.cfg", "")
        for folder in ("cache/node_modules/native/bin", "env/bin"):
            program = self.installed_in(folder)
            self.assertIn("keep a copy", self.run_program(program, "setup").stdout)
            self.assertFalse(self.spare.exists())
            self.run_program(program, "setup", "--yes")
            self.spare.unlink()

    def test_an_installed_program_comes_first_and_refreshes_the_copy(self) -> None:
        self.babelci("hook", "install", "claude")
        self.write(self.spare, "#!/bin/sh\necho old\n").chmod(0o755)
        self.assertIn("no-drop", self.hook(self.folder / ".claude/settings.json", "dropdb x"))
        (self.home / "bin/babelci").unlink()
        self.assertIn("not this release", self.babelci("hook", "doctor").stdout)
        self.babelci("setup", "--yes")
        self.assertEqual(self.spare.read_bytes(), self.binary.read_bytes())

    def test_git_merges_with_it(self) -> None:
        (self.home / "bin/babelci").unlink()
        self.babelci("setup", "--yes")
        self.commit()
        for branch in ("one", "two"):
            self.run_program("git", "switch", "-qc", branch, "main")
            self.babelci("add", "must", f"Keep {branch}.")
            self.commit()
        self.run_program("git", "merge", "one", "-m", "Merge")
        self.assertIn("Keep one.", self.babelci("brief").stdout)

    def test_a_line_of_the_last_release_works_and_is_brought_up_to_date(self) -> None:
        self.babelci("hook", "install", "claude")
        settings = self.folder / ".claude/settings.json"
        current = settings.read_text()
        settings.write_text(current.replace(f'PATH=\\"$PATH:$HOME/{SPARE[:-8]}\\" ', ""))
        self.assertEqual(ruling(json.loads(self.hook(settings, "dropdb x"))), "deny")
        self.assertIn("not this release", self.babelci("hook", "doctor").stdout)
        self.babelci("hook", "install", "claude")
        self.assertEqual(settings.read_text(), current)

    def test_what_is_in_the_way_is_named(self) -> None:
        (self.home / "bin/babelci").unlink()
        self.write(self.home / ".local/share", "a file")
        self.assertIn("Still to do (program)", self.babelci("hook", "install", "claude").stdout)
        self.write(self.home / "bin/babelci", "#!/usr/bin/python3\nimport sys\n").chmod(0o755)
        self.assertIn("earlier Python babelci", self.babelci("hook", "doctor", exit=1).stdout)


if __name__ == "__main__":
    unittest.main()
