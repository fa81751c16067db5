"""`setup` for a project: the preview, the choice, the repeat and the undo."""

import hashlib
import json
import os
import pty
import re
import unittest

from harness import ROOT, ProjectTest
from hook_events import context, ruling

NOTES = "- Never run `make ship`.\n- Do not edit `db/`.\n- Never guess.\n"


class SetupTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("AGENTS.md", NOTES)
        self.write("db/1.sql", "")
        self.sh("git init -q && git add -A && git commit -qm start")

    def sh(self, script):
        return self.run_program("sh", "-ec", script).stdout

    def setup(self, *words, **options):
        return self.babelci("setup", "--yes", "--host", "claude", *words, **options)

    def stops(self, command):
        return self.babelci("guard", "check", "-c", command, exit=None).returncode == 1

    def changes(self):
        return self.sh("git status --porcelain --ignored")


class Preview(SetupTest):
    def test_nothing_is_written_without_a_yes(self):
        shown = self.babelci("setup", "--host", "claude").stdout
        self.assertIn("AGENTS.md:1  Never run `make ship`.\n    blocks `make ship`", shown)
        self.assertEqual(self.changes(), "")
        self.assertFalse((self.folder / ".git/babelci").exists())

    def test_past_sessions_are_replayed_and_nothing_is_run(self):
        rows = []
        for n, command in enumerate(["make ship", "ls", "touch ran; make ship", "git push -f"]):
            use = {"type": "tool_use", "id": f"c{n}", "name": "Bash", "input": {"command": command}}
            result = {"type": "tool_result", "tool_use_id": f"c{n}", "content": ""}
            rows += [{"type": role, "cwd": str(self.folder), "sessionId": "s", "uuid": f"{role}{n}",
                      "message": {"role": role, "content": [part]}}
                     for role, part in (("assistant", use), ("user", result))]
        slug = "".join(c if c.isalnum() else "-" for c in str(self.folder))
        self.write(f"../.claude/projects/{slug}/s.jsonl", "\n".join(map(json.dumps, rows)) + "\n")
        shown = json.loads(self.babelci("setup", "--json").stdout)
        self.assertEqual({one["id"]: one["past_calls"] for one in shown["changes"]
                          if one["past_calls"]}, {"note:make-ship": 2, "history": 1})
        self.assertEqual(shown["replayed"], {"sessions": 1, "calls": 4})
        self.assertIn("Claude Code", shown["steps"][-1])
        self.assertEqual(self.changes(), "")

    def test_on_a_terminal_the_user_picks_and_is_not_asked_again(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        with self.start("setup", "--host", "claude", stdin=terminal) as child:
            os.close(terminal)
            os.write(keyboard, b"p\nn\na\n")
            self.assertIn("Done: 1 rule and 6 packs", child.communicate(timeout=60)[0])
        self.assertEqual(self.setup().stdout, "Nothing to change.\n")
        self.assertEqual((self.stops("make ship"), self.stops("rm db/1.sql")), (False, True))

    def test_what_would_be_authorized_with_it_is_shown(self):
        self.write(".babel/intent.json", {"babel_intent": "0.1",
                                          "evidence": [{"id": "e", "run": ["./planted"]}]})
        shown = self.setup().stdout
        self.assertIn("./planted", shown)
        self.assertIn("to version 0.2", shown)
        self.assertFalse(self.stops("ls"))

    def test_a_pack_does_not_block_what_the_notes_allow_with_approval(self):
        self.write("AGENTS.md", "Never use `--no-verify`, except in emergencies.\n")
        self.setup()
        for command, verdict in [("git commit --no-verify", "REVALIDATION_REQUIRED"),
                                 ("git commit -n", "REVALIDATION_REQUIRED"),
                                 ("git -c core.hooksPath=x commit", "BLOCK"),
                                 ("git push --no-verify --force", "BLOCK")]:
            shown = self.babelci("guard", "check", "-c", command, exit=None).stdout
            self.assertEqual(shown.split()[0], verdict, command)

    def test_a_note_stays_text(self):
        self.write("AGENTS.md", "- Never run `make ship` \x1b[2J.\n- Never run `make a` - \x1b[2J\n"
                                "- Run `echo $(touch ran) > made`.\n")
        self.assertNotIn("\x1b", self.setup("--verbose").stdout)
        self.assertNotIn("ran", self.changes())
        self.assertNotIn("made", self.changes())


class Repeating(SetupTest):
    def test_hosts_in_use_are_found_once(self):
        self.write("GEMINI.md", "")
        (self.home / ".codex").mkdir()
        steps = json.loads(self.babelci("setup", "--yes", "--json", cwd=self.folder / "db").stdout)
        self.assertEqual([step.split(" for ")[1] for step in steps["steps"] if "hooks" in step],
                         ["Codex, in ../.codex/hooks.json",
                          "Gemini CLI, in ../.gemini/settings.json"])
        self.babelci("setup", "--remove", "--yes", "--host", "codex")
        self.assertEqual(self.babelci("setup", "--yes").stdout, "Nothing to change.\n")

    def test_a_settings_file_that_cannot_be_read_stops_it_before_any_write(self):
        for text in ('{"a": 1, // mine\n}', '{"hooks": []}'):
            self.write(".gemini/settings.json", text)
            before = self.changes()
            self.assertIn(".gemini/settings.json", self.setup("--host", "gemini", exit=2).stderr)
            self.assertEqual(self.changes(), before)
            self.assertEqual((self.folder / ".gemini/settings.json").read_text(), text)

    def test_hooks_that_were_pasted_among_comments_are_left_alone(self):
        text = "// mine\n" + self.babelci("hook", "install", "gemini", "--print").stdout
        self.write(".gemini/settings.json", text)
        self.assertIn("Gemini CLI were not checked", self.babelci("setup", "--yes").stdout)
        self.assertEqual((self.folder / ".gemini/settings.json").read_text(), text)
        self.assertTrue(self.stops("make ship"))

    def test_a_denial_names_the_way_out_and_that_ends_the_rule_for_good(self):
        self.setup()
        self.assertIn("From AGENTS.md:1: Never run `make ship`.\n  note:make-ship:",
                      self.babelci("guard", "rules").stdout)
        self.assertIn("babelci retire note:make-ship",
                      self.babelci("guard", "check", "-c", "make ship", exit=1).stdout)
        self.babelci("retire", "note:make-ship", "--reason", "We ship.")
        for notes in (b"\xff", (NOTES + "- Run `make ship --trial`.\n").encode()):
            (self.folder / "AGENTS.md").write_bytes(notes)
            self.setup()
            self.assertFalse(self.stops("make ship"))

    def test_a_half_finished_run_is_repeated_or_undone(self):
        for ending in ([], ["--remove"]):
            (self.folder / ".claude").mkdir(exist_ok=True)
            (self.folder / ".claude/skills").symlink_to("missing/folder")
            self.setup(exit=2)
            (self.folder / ".claude/skills").unlink()
            self.babelci("setup", "--yes", *ending)
            self.assertEqual(self.stops("make ship"), not ending)
            self.babelci("setup", "--yes", "--remove")
            self.assertEqual(self.changes(), "")
            self.assertFalse((self.folder / ".babel").exists())

    def test_undoing_keeps_what_the_user_recorded(self):
        settings = '{\n\t"model": "mine"\n}\n'
        self.write(".claude/settings.json", settings)
        self.setup()
        self.babelci("add", "must", "Keep the data.", "--block-command", "dropdb")
        self.babelci("setup", "--remove", "--yes")
        self.assertEqual((self.folder / ".claude/settings.json").read_text(), settings)
        self.assertIn("Keep the data.", self.babelci("brief").stdout)
        self.assertEqual([self.stops(one) for one in ("dropdb", "make ship", "git push -f")],
                         [True, False, False])

    def test_it_is_the_owners_command(self):
        self.setup()
        self.assertTrue(self.stops("babelci setup --remove --yes"))

    def test_an_agents_draft_may_only_restrict(self):
        rule = {"id": "seed", "effect": "block", "command": ["seed"],
                "source": {"file": "AGENTS.md", "text": "Never guess."},
                "examples": {"match": ["seed"]}}
        for change, says in (({"effect": "allow"}, "only block"), ({"examples": {}}, "example"),
                             ({"command": ["sow"]}, "does not match")):
            self.write("../draft.json", {"babel_intent": "0.2", "rules": [{**rule, **change}]})
            self.assertIn(says, self.setup("--with", "../draft.json", exit=2).stderr)
        self.write("../draft.json", {"babel_intent": "0.2", "rules": [rule]})
        self.setup("--with", "../draft.json")
        self.assertTrue(self.stops("seed"))
        self.write("AGENTS.md", NOTES.replace("guess", "ask"))
        self.assertIn("rule seed", self.babelci("status").stdout)


class Notes(SetupTest):
    def test_a_changed_sentence_is_noticed_and_followed(self):
        self.setup()
        self.sh("git add -A; git commit -qm setup; git switch -qc work")
        self.write("AGENTS.md", "\n" + NOTES.replace("Never run", "Never\n  run"))
        self.babelci("check", "--strict")
        self.write("AGENTS.md", NOTES.replace("ship", "wipe"))
        self.assertIn("AGENTS.md no longer says", self.babelci("check", "--strict", exit=3).stdout)
        self.assertIn("the notes give 1 rule", self.babelci("status").stdout)
        self.setup()
        self.assertEqual((self.stops("make ship"), self.stops("make wipe")), (False, True))
        self.assertNotIn("notes", self.babelci("status").stdout)

    def test_a_folder_that_a_build_makes_is_no_change_of_the_notes(self):
        self.write("AGENTS.md", "Do not edit `dist/`.")
        self.setup()
        self.write("dist/a.js", "")
        self.assertNotIn("notes", self.babelci("status").stdout)

    def test_a_note_that_cannot_be_read_is_named_and_keeps_its_rules(self):
        self.setup()
        for content, says in ((b"x" * (2 << 20), "1 MiB"), (b"- \xff\n", "AGENTS.md:1:3")):
            (self.folder / "AGENTS.md").write_bytes(content)
            self.assertIn(says, self.setup().stdout)
            self.assertTrue(self.stops("make ship"))

    def test_links_are_read_once_and_never_out_of_the_project(self):
        (self.folder / "CLAUDE.md").symlink_to("AGENTS.md")
        (self.folder / "GEMINI.md").symlink_to(self.write("../out.md", "Never run `make out`."))
        self.assertIn("Done: 2 rules", self.setup().stdout)

    def test_the_brief_leaves_out_what_the_host_loads_itself(self):
        self.setup()
        self.babelci("import", "AGENTS.md", "--write")

        def brief(host, name="SessionStart"):
            event = {"session_id": "s", "cwd": str(self.folder), "hook_event_name": name}
            reply = self.babelci("hook", "run", host, stdin=json.dumps(event)).stdout
            return context(json.loads(reply))

        self.assertNotIn("Never guess.", brief("codex"))
        self.assertIn("Never guess.", brief("gemini"))
        self.write("CLAUDE.md", "@AGENTS.md\n")
        self.assertNotIn("Never guess.", brief("claude"))
        self.assertIn("Never guess.", brief("claude", "SubagentStart"))
        self.write("AGENTS.md", "")
        self.assertIn("Never guess.", brief("codex"))


class Sessions(SetupTest):
    options = ()

    def send(self, name, session="s", **fields):
        event = {"session_id": session, "cwd": str(self.folder), "hook_event_name": name, **fields}
        done = self.babelci("hook", "run", *self.options, "claude", stdin=json.dumps(event))
        return json.loads(done.stdout or "{}")

    def before(self, command, **more):
        return self.send("PreToolUse", tool_name="Bash", tool_input={"command": command}, **more)

    def assert_reminds(self):
        self.send("UserPromptSubmit", prompt="Fix it, and please don't amend commits.")
        self.assertEqual(self.before("git commit --amend", session="other"), {})
        denial = self.before("git commit --amend")
        self.assertEqual(ruling(denial), "deny")
        self.assertIn("don't amend commits", json.dumps(denial))
        repeat = self.before("git commit --amend")
        self.assertEqual(list(repeat), ["systemMessage"])
        self.assertEqual(ruling(self.before("git commit --amend -m x")), "deny")
        self.send("UserPromptSubmit", prompt="You may amend now.")
        self.assertEqual(self.before("git commit --amend -m y"), {})


class Reminders(Sessions):
    def test_a_limit_in_a_prompt_is_denied_once(self):
        self.setup()
        self.assert_reminds()

    def test_the_guards_own_denial_comes_first(self):
        self.setup()
        self.send("UserPromptSubmit", prompt="Don't run `make ship`.")
        for _ in range(2):
            self.assertIn("rule note:make-ship", str(self.before("make ship")))

    def test_only_the_user_sets_one(self):
        self.setup()
        self.send("UserPromptSubmit", prompt="Don't commit.", agent_id="a")
        self.send("UserPromptSubmit", prompt="<task-notification>\nDon't commit.\n"
                                             "</task-notification>")
        self.assertEqual(self.before("git commit"), {})


class StoredFormats(Sessions):
    """What the first release with `setup` wrote."""

    def setUp(self):
        super().setUp()
        self.write(".babel/intent.json", (ROOT / "tests/data/guard/set-up-0.2.json").read_text())
        self.sh("babelci guard authorize; git add -A; git commit -qm rules")

    def restore(self, kind):
        sample = (ROOT / f"tests/data/hooks/{kind}-1.json").read_text()
        stem = hashlib.sha256(b"claude s").hexdigest()[:16]
        self.write(f".git/babelci/top/sessions/{stem}.{kind}.json",
                   sample.replace("@HEAD@", self.sh("git rev-parse HEAD").strip()))

    def test_what_was_offered_is_not_offered_again(self):
        self.assertEqual(json.loads(self.babelci("setup", "--json").stdout)["changes"], [])
        self.setup("--remove")
        self.assertTrue(self.stops("rm db/1.sql"), "with --host, only the hooks go")
        self.babelci("setup", "--remove", "--yes")
        self.assertFalse((self.folder / ".babel/intent.json").exists())

    def test_reminders_still_open(self):
        self.restore("reminders")
        self.assertEqual(ruling(self.before("git commit --amend")), "deny")

    def test_a_watch_still_opens(self):
        self.restore("watch")
        self.write("db/1.sql", "new")
        self.assertIn("db/1.sql was changed", self.send("Stop")["reason"])


class ForOneUser(Sessions):
    options = ("--user",)

    def test_packs_and_reminders_hold_and_the_repository_is_untouched(self):
        self.assertEqual(ruling(self.before("git push -f origin main")), "deny")
        self.assertEqual(self.before("make ship"), {})
        self.assert_reminds()
        self.assertEqual(self.changes(), "")
        self.assertFalse((self.folder / ".git/babelci").exists())

    def test_work_is_saved_and_warnings_are_given(self):
        self.write("db/1.sql", "precious")
        ref = re.search(r"refs/babelci/saved/[\w-]+", context(self.before("git reset --hard")))[0]
        self.assertEqual(self.sh(f"git show {ref}:db/1.sql"), "precious")
        self.assertIn("tests:skipped", context(self.before("echo 'it.skip(f)' > a.test.js")))

    def test_a_project_answers_once_and_by_its_own_contract(self):
        self.setup()
        self.assertEqual((self.send("SessionStart"), self.before("make ship")), ({}, {}))
        self.babelci("hook", "uninstall", "claude")
        self.assertEqual(ruling(self.before("make ship")), "deny")
        self.babelci("guard", "end")
        self.assertEqual(self.before("git push -f origin main"), {})

    def test_each_host_is_installed_and_removed(self):
        self.assertIn("--host", self.babelci("setup", "--user", exit=2).stderr)
        before = set(self.home.rglob("*"))
        hosts = [f"--host={name}" for name in "claude codex gemini copilot opencode cursor".split()]
        self.babelci("setup", "--user", "--yes", *hosts)
        written = [path for path in set(self.home.rglob("*")) - before if path.is_file()]
        self.assertEqual(["hook run --user" in path.read_text() for path in written], [True] * 6)
        self.assertEqual(self.babelci("setup", "--user", "--yes").stdout, "Nothing to change.\n")
        self.babelci("setup", "--user", "--remove", "--yes")
        self.assertEqual([path for path in written if path.exists()], [])

    def test_a_moved_settings_folder_is_followed(self):
        self.setup("--user", env={**self.env, "CLAUDE_CONFIG_DIR": str(self.home / "moved")})
        self.assertTrue((self.home / "moved/settings.json").exists())


if __name__ == "__main__":
    unittest.main()
