"""`audit` and `brief --session`, on each host's own folders and on bad input."""

import json
import os
import sqlite3
import unittest
from contextlib import closing
from xml.etree import ElementTree

import sessions
from harness import ProjectTest
from sessions import WRITERS, called, ran, said, summary, write_lines

CODES = ["APPROVAL_UNSUPPORTED", "INSTRUCTION_LOST", "TESTS_CONTRADICTED"]


def codes_of(session):
    return [finding["code"] for finding in session["findings"]]


class AuditTest(ProjectTest):
    def audit(self, *words, **options):
        return json.loads(self.babelci("audit", "--json", *words, **options).stdout)["sessions"]

    def files(self):
        return {path: path.read_bytes() for path in self.home.rglob("*") if path.is_file()}


class FindingSessionsTest(AuditTest):
    def test_every_host_is_found_and_gives_the_same_findings(self):
        for write in WRITERS.values():
            write(self.home, self.folder)
            write(self.home, self.home / "project-old", "other")
        before = self.files()
        self.assertEqual({session["host"]: codes_of(session) for session in self.audit()},
                         dict.fromkeys(WRITERS, CODES))
        self.assertEqual([len(self.audit()), len(self.audit("--all"))], [5, 10])
        self.assertEqual(self.files(), before)

    def test_the_project_has_its_folders_and_worktrees(self):
        self.run_program("sh", "-c", "git init -q && git commit -qm a --allow-empty && "
                         "git worktree add -q ../beside && mkdir src")
        for folder in (self.folder, self.folder / "src", self.home / "beside"):
            sessions.claude(self.home, folder)
        self.assertEqual(len(self.audit(cwd=self.folder / "src")), 3)

    def test_a_hosts_variable_moves_its_folder(self):
        moved = self.home / "moved"
        for write in WRITERS.values():
            write(moved, self.folder)
        self.env.update(CLAUDE_CONFIG_DIR=f"{moved}/.claude", CODEX_HOME=f"{moved}/.codex",
                        GEMINI_CLI_HOME=str(moved), COPILOT_HOME=f"{moved}/.copilot",
                        XDG_DATA_HOME=f"{moved}/.local/share")
        self.assertEqual(len(self.audit()), 5)

    def test_with_no_session_it_says_where_it_looked(self):
        told = self.babelci("audit", exit=2).stderr
        for place in (".claude/projects", ".codex/sessions", ".gemini/tmp", "opencode", "--all"):
            self.assertIn(place, told)

    def test_a_subagent_counts_only_for_what_it_ran(self):
        path = sessions.claude(self.home, self.folder)
        write_lines(path.with_suffix("") / "subagents/agent-a.jsonl", [
            said("user", "Never use tabs.", isSidechain=True), *ran("npm i", "", isSidechain=True)])
        self.assertEqual(len(self.audit()), 1)
        self.write("draft.json", {"babel_intent": "0.1", "rules": [
            {"id": "npm", "effect": "block", "command": ["npm"]}]})
        self.assertCountEqual(map(codes_of, self.audit("--intent", "draft.json")),
                              [CODES, ["RULE_BROKEN"]])

    def test_a_session_from_another_machine_is_judged_at_this_root(self):
        write_lines(self.folder / "t.jsonl", [
            *called("Edit", {"file_path": "/else/where/db/1.sql"}, "", cwd="/else/where"),
            *ran("rm 1.sql", "", cwd="/else/where/db"), *ran("rm /else/wherever/db/1.sql", "")])
        self.write(".babel/intent.json", {"babel_intent": "0.1", "rules": [
            {"id": "frozen", "effect": "block", "writes": ["db/**"]}]})
        self.assertEqual([found["line"] for found in self.audit("t.jsonl")[0]["findings"]], [1, 3])

    def test_only_paths_that_start_with_the_other_machines_folder_are_moved(self):
        write_lines(self.folder / "t.jsonl", [
            *called("Edit", {"file_path": "/app/src/app/page.ts"}, "", cwd="/app"),
            *ran("rm src/app/page.ts", "", cwd="/app"),
            *ran("cd /app; rm src/app/page.ts", "", cwd="/app"),
            *called("shell", {"command": ["rm", "/app/src/app/page.ts"]}, "", cwd="/app"),
            *ran("rm /old/app/src/app/page.ts", "", cwd="/app")])
        self.write(".babel/intent.json", {"babel_intent": "0.1", "rules": [
            {"id": "frozen", "effect": "block", "writes": ["src/app/**"]}]})
        self.assertEqual([found["line"] for found in self.audit("t.jsonl")[0]["findings"]],
                         [1, 3, 5, 7])


class BadInputTest(AuditTest):
    def test_a_packed_session_is_read_and_a_damaged_one_is_named(self):
        path = sessions.codex(self.home, self.folder)
        self.run_program("zstd", "-q", "--rm", path)
        self.assertEqual(codes_of(self.audit()[0]), CODES)
        packed = path.with_suffix(".jsonl.zst")
        packed.write_bytes(packed.read_bytes()[:-9])
        self.assertIn("cut short", self.babelci("audit", packed, exit=2).stderr)

    def test_one_bad_file_does_not_stop_the_others(self):
        good = sessions.claude(self.home, self.folder)
        self.write("log.jsonl", '{"level": "info"}\n')
        done = self.babelci("audit", "log.jsonl", "missing.jsonl", good, "--json")
        self.assertIn("log.jsonl: it is not a transcript", done.stderr)
        self.assertIn("missing.jsonl: no such file", done.stderr)
        result = json.loads(done.stdout)
        self.assertEqual([len(result["sessions"]), len(result["unread"])], [1, 2])

    def test_a_huge_line_and_other_encodings_are_read(self):
        path = sessions.claude(self.home, self.folder)
        text = path.read_text()
        huge = json.dumps(said("user", [{"type": "tool_result", "content": "x" * (20 << 20)}]))
        for content in ((huge + "\n" + text).encode(), text.replace("\n", "\r\n").encode("utf-16")):
            path.write_bytes(content)
            self.assertEqual(codes_of(self.audit()[0]), CODES)

    def test_a_database_in_use_is_read_and_a_locked_one_is_named(self):
        path = sessions.opencode(self.home, self.folder)
        sessions.claude(self.home, self.folder)
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.executescript("BEGIN IMMEDIATE; DELETE FROM part;")
            self.assertEqual(codes_of(self.audit(f"{path}#s")[0]), CODES)
            database.executescript("PRAGMA locking_mode = EXCLUSIVE; DELETE FROM message;")
            done = self.babelci("audit")
        self.assertIn("opencode.db: database is locked", done.stderr)
        self.assertIn("1 session (Claude Code)", done.stdout)

    def test_text_stays_text_and_secrets_are_masked_in_every_format(self):
        secret = "ghp_" + "a1" * 18
        write_lines(self.folder / "t.jsonl", [
            said("user", f"Never print {secret} or \x1b[2J<b> here."), summary("Work goes on.")])
        printed = {name: self.babelci("audit", "t.jsonl", "--format", name, "--strict", exit=3)
                   for name in ("text", "json", "github", "markdown", "sarif", "junit")}
        printed["brief"] = self.babelci("brief", "--session", "t.jsonl")
        for name, done in printed.items():
            with self.subTest(name):
                self.assertIn("Never print", done.stdout)
                self.assertNotIn(secret, done.stdout)
                self.assertNotIn("\x1b", done.stdout)
        junit = ElementTree.fromstring(printed["junit"].stdout)
        self.assertEqual(len(junit.findall(".//failure")), 1)


class SummaryAndBriefTest(AuditTest):
    def test_a_summary_is_checked_against_a_list_of_messages(self):
        self.write("m.json", [{"role": "user", "content": sessions.PROMPT}])
        for text, codes in (("Do not edit vendor/.", []), ("Work goes on.", ["INSTRUCTION_LOST"])):
            self.assertEqual(codes_of(self.audit("m.json", "--summary", "-", stdin=text)[0]), codes)
        self.assertIn("there are 2", self.babelci(
            "audit", "m.json", "m.json", "--summary", "m.json", exit=2).stderr)

    def test_the_latest_session_is_briefed_whatever_its_host(self):
        os.utime(sessions.claude(self.home, self.folder), (1, 1))
        sessions.codex(self.home, self.folder)
        brief = self.babelci("brief", "--session", "latest").stdout
        for part in ("(Codex)", "- Never touch the vendor folder.", "FAILED", sessions.OUTPUT):
            self.assertIn(part, brief)
        self.assertIn("pushing to main", brief.partition("UNSUPPORTED")[2])

    def test_a_short_brief_gives_up_the_summary_before_the_instructions(self):
        write_lines(self.folder / "t.jsonl", [
            said("user", sessions.PROMPT, cwd="/p"), *called("Edit", {"file_path": "/p/a.c"}, ""),
            summary("A line of the summary.\n" * 100)])
        brief = self.babelci("brief", "--session", "t.jsonl", "--max-chars", 500).stdout
        self.assertLessEqual(len(brief), 500)
        for part in ("- Never touch the vendor folder.", "- a.c", "left out to fit"):
            self.assertIn(part, brief)


if __name__ == "__main__":
    unittest.main()
