"""Install, uninstall and doctor, and the installed commands as a host's shell runs them."""

import json
import re
import shutil
import sys
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from hook_events import HookTest, ruling  # noqa: E402

FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json",
         "gemini": ".gemini/settings.json"}


class Install(HookTest):
    def test_uninstall_gives_back_the_same_bytes(self):
        theirs = {"z": 1.5, "hooks": {"SessionStart": [{"hooks": [{"command": "make é"}]}]},
                  "a": [10**30, {}]}
        for (host, name), indent in zip(FILES.items(), (2, 4, "\t")):
            original = json.dumps(theirs, indent=indent, ensure_ascii=False) + "\n"
            path = self.write(name, original)
            self.babelci("hook", "install", host)
            installed = path.read_text()
            self.babelci("hook", "install", host)
            self.assertEqual(path.read_text(), installed)
            self.babelci("hook", "doctor", host)
            self.babelci("hook", "uninstall", host)
            self.assertEqual(path.read_text(), original)

    def test_a_host_with_a_file_for_babelci_is_left_as_it_was_found(self):
        self.commit()
        for host in ("copilot", "opencode", "cursor"):
            self.babelci("hook", "install", host)
            self.assertNotIn("Wrote", self.babelci("hook", "install", host).stdout)
            self.assertNotIn("release", self.babelci("hook", "doctor", host).stdout)
            self.babelci("hook", "uninstall", host)
            self.babelci("hook", "doctor", host, exit=1)
            self.assertEqual({path.name for path in self.folder.iterdir()}, {".babel", ".git"})

    def test_cursors_other_hooks_and_an_edited_plugin_stay(self):
        theirs = {"version": 1, "hooks": {"stop": [{"command": "./audit.sh"}]}}
        self.write(".cursor/hooks.json", theirs)
        plugin = self.write(".opencode/plugins/babelci.js", "// Mine.")
        for verb in ("install", "uninstall"):
            self.babelci("hook", verb, "cursor")
            self.assertIn("Kept", self.babelci("hook", verb, "opencode").stdout)
        self.assertEqual(self.read_json(".cursor/hooks.json"), theirs)
        self.assertEqual(plugin.read_text(), "// Mine.")

    def test_a_file_that_cannot_be_merged_is_left_alone(self):
        for text in ("{", "// note\n{}", "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}',
                     '{"a": 1, "a": 2}'):
            path = self.write(FILES["claude"], text)
            self.assertIn("--print", self.babelci("hook", "install", "claude", exit=2).stderr)
            self.assertEqual(path.read_text(), text)
            self.assertFalse((self.folder / ".claude/skills").exists())

    def test_the_users_own_entries_are_respected(self):
        wrapped = {"hooks": [{"command": "nice babelci hook run claude"}]}
        self.write(FILES["claude"], {"hooks": {
            "Stop": [wrapped],
            "SessionStart": [{"hooks": [{"command": "/opt/babelci hook run claude"}]}],
            "PreToolUse": [{"matcher": "Bash",
                            "hooks": [{"command": "babelci hook run claude"}]}]}})
        self.assertIn("PreToolUse", self.babelci("hook", "doctor", exit=1).stdout)
        self.babelci("hook", "install", "claude")
        hooks = self.read_json(FILES["claude"])["hooks"]
        self.assertEqual(hooks["Stop"], [wrapped])
        self.assertRegex(hooks["SessionStart"][0]["hooks"][0]["command"], "^/opt/babelci ")
        self.assertEqual([list(group) for group in hooks["PreToolUse"]], [["hooks"]])
        self.assertIn("Kept", self.babelci("hook", "uninstall", "claude").stdout)

    def test_the_skill_stays_while_a_host_or_the_user_wants_it(self):
        skill = self.folder / ".agents/skills/babelci/SKILL.md"
        for verb, host, stays in (("install", "codex", True), ("install", "gemini", True),
                                  ("uninstall", "codex", True), ("uninstall", "gemini", False)):
            self.babelci("hook", verb, host)
            self.assertEqual(skill.exists(), stays)
        self.write(skill, "Mine.")
        for verb in ("install", "uninstall"):
            self.babelci("hook", verb, "codex")
            self.assertEqual(skill.read_text(), "Mine.")

    def test_the_skill_names_real_commands_and_options(self):
        self.babelci("hook", "install", "claude")
        skill = (self.folder / ".claude/skills/babelci/SKILL.md").read_text()
        named = re.findall(r"`babelci ([a-z]+(?: [a-z]+)?)([^`]*)`", skill)
        self.assertGreater(len(named), 10)
        for words, rest in named:
            manual = self.babelci("help", *words.split()).stdout
            for option in re.findall(r"--[a-z]+", rest):
                self.assertIn(option, manual)

    def test_a_missing_program_names_the_repair_and_fails_closed(self):
        for host in FILES:
            self.babelci("hook", "install", host)
        self.authorize()
        (self.home / "bin/babelci").unlink()
        (self.home / "bin/git").symlink_to(shutil.which("git"))
        self.env["PATH"] = str(self.home / "bin")
        self.assertIn("not found", self.babelci("hook", "doctor", exit=1).stdout)
        for guarded in (True, False):
            for name in FILES.values():
                for event, (group,) in self.read_json(name)["hooks"].items():
                    out = self.run_program("/bin/sh", "-c", group["hooks"][0]["command"]).stdout
                    denies = guarded and event in ("PreToolUse", "BeforeTool")
                    self.assertEqual(ruling(json.loads(out)), "deny" if denies else None)
                    if denies or event == "SessionStart":
                        self.assertIn("PATH", out)
            (self.folder / ".babel/intent.json").unlink(missing_ok=True)

    def test_doctor_finds_each_switch(self):
        for host, name, content in (
                ("claude", ".claude/settings.local.json", {"disableAllHooks": True}),
                ("codex", ".codex/config.toml", "[features]\nhooks = false # for now\n"),
                ("gemini", FILES["gemini"], {"hooksConfig": {"enabled": False}}),
                ("gemini", FILES["gemini"],
                 {"hooksConfig": {"disabled": ["babelci hook run gemini || echo '{}'"]}}),
                ("copilot", ".github/copilot/settings.json", {"disableAllHooks": True})):
            self.write(name, content)
            self.babelci("hook", "install", host)
            self.assertIn("switched off", self.babelci("hook", "doctor", host, exit=1).stdout)

    def test_time_outs_are_in_each_hosts_unit(self):
        for host, expected in (("claude", 120), ("gemini", 120_000)):
            hooks = json.loads(self.babelci("hook", "install", host, "--print").stdout)["hooks"]
            self.assertEqual(hooks["SessionStart"][0]["hooks"][0]["timeout"], expected)

    def test_the_home_folder_is_refused(self):
        self.babelci("hook", "install", "claude", cwd=self.home, exit=2)
        self.assertFalse((self.home / ".claude").exists())


if __name__ == "__main__":
    unittest.main()
