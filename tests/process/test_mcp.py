"""`babelci mcp` and `babelci guard proxy`, over real pipes."""

import json
import os
import signal
import subprocess
import sys
import unittest

from harness import ROOT, ProjectTest, native_only

MOCK = [sys.executable, ROOT / "tests/support/mock_mcp_server.py"]
RULES = [
    {"id": "keep", "effect": "block", "tool": "mcp__mail__purge"},
    {"id": "frozen", "effect": "block", "writes": ["db/**"]},
    {"id": "send", "effect": "allow", "tool": "mcp__mail__send", "once": True},
    {"id": "pay", "effect": "allow", "tool": "*pay", "once": True, "needs_approval": True}]


def call(number, tool, arguments=None, **params):
    return json.dumps({"jsonrpc": "2.0", "id": number, "method": "tools/call",
                       "params": {"name": tool, "arguments": arguments or {}, **params}}) + "\n"


def text_of(result):
    return "".join(part["text"] for part in result["content"])


class Session(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write(".babel/intent.json", {"babel_intent": "0.1", "rules": RULES})
        self.babelci("guard", "authorize")
        self.sent = 0

    def connect(self, *words, **options):
        self.process = self.start(*words, stdin=subprocess.PIPE, **options)
        self.addCleanup(self.process.__exit__, None, None, None)
        self.addCleanup(self.process.terminate)

    def send(self, line):
        self.process.stdin.write(line)
        self.process.stdin.flush()

    def ask(self, tool, arguments=None, **params):
        self.sent += 1
        self.send(call(self.sent, tool, arguments, **params))
        return json.loads(self.process.stdout.readline())

    def result(self, *words, error=False, **params):
        result = self.ask(*words, **params)["result"]
        self.assertEqual(result.get("isError", False), error, result)
        return result

    def refusal(self, *words, **params):
        return text_of(self.result(*words, error=True, **params))


class Server(Session):
    def setUp(self):
        super().setUp()
        self.run_program("git", "init", "-q")
        self.babelci("init", "--task", "t")
        self.connect("mcp", "--project", self.folder, cwd=self.home)

    def test_an_agent_records_and_hands_on(self):
        old = self.read_json(".babel/handoff.json")
        self.write("a.txt", "a")
        self.result("add_must", {"text": "--block-writes=** is text.", "id": "C1"})
        self.result("add_should", {"text": "Be brief.", "id": "S1"})
        self.result("add_decision", {"text": "Use SQLite.", "why": "It is small."})
        self.result("add_question", {"text": "Who pays?", "id": "Q1", "blocking": True})
        self.result("resolve", {"id": "Q1", "text": "Finance."})
        self.result("add_fact", {"key": "version", "value": "1.10", "score": 0.5})
        self.result("add_file", {"paths": ["a.txt"]})
        self.result("drop", {"id": "S1"})
        self.assertIn("retire", self.refusal("drop", {"id": "C1"}))
        self.result("restore")
        self.result("next", {"summary": "--new-task"})
        self.assertEqual(self.read_json(".babel/handoff.json")["task"], old["task"])
        self.assertEqual(text_of(self.result("brief")), self.babelci("brief").stdout)
        self.assertEqual(self.result("verify", {"json": True})["structuredContent"],
                         json.loads(self.babelci("verify", "--json").stdout))
        self.result("diff", {"old_handoff": old, "new": ".babel/handoff.json"})
        self.assertEqual(self.read_json(".babel/intent.json")["rules"], RULES)

    def test_checks_keep_their_exit_codes(self):
        envelope = self.babelci("envelope", "new", "--sender", "a", "--recipient", "b", "--payload",
                                "p", "--derived", "It is full=0.6").stdout
        self.write("log.jsonl", envelope)
        self.write("messages.json", [{"role": "user", "content": "Fix the parser."}])
        for tool, arguments, code in (
                ("guard_check", {"command": "ls"}, 0), ("guard_check", {"command": "rm db/a"}, 1),
                ("guard_check", {"action": {"tool": "pay"}}, 3), ("guard_status", {}, 0),
                ("guard_plan", {"steps": ["ls", "rm db/a"]}, 1), ("guard_complete", {}, 2),
                ("envelope_check", {"envelopes": json.loads(envelope)}, 0),
                ("envelope_check", {"envelopes": {"meta": {}}}, 1),
                ("audit", {"files": ["messages.json"], "strict": True}, 0), ("audit", {}, 2),
                ("envelope_audit", {"file": "log.jsonl"}, 0), ("verify", {"handoff": {}}, 1)):
            with self.subTest(tool=tool, arguments=arguments):
                result = self.result(tool, arguments, error=code != 0)
                self.assertEqual(result["_meta"]["babelci/exit"], code)

    def test_only_the_projects_regular_files_are_read(self):
        (self.home / "secret").write_text("hidden words")
        (self.folder / "link").symlink_to(self.home / "secret")
        os.mkfifo(self.folder / "pipe")
        for path, words in (("../secret", "outside"), ("link", "outside"), ("-", "no such file"),
                            ("/dev/stdin", "outside"), ("pipe", "not a regular file")):
            self.assertIn(words, self.refusal("verify", {"files": [path]}))
            self.assertIn(words, self.refusal("verify", {"expect": path}))
        self.result("verify")

    def test_restore_takes_no_file_from_outside_but_a_saved_handoff(self):
        handoff = self.read_json(".babel/handoff.json")
        self.write("../other.json", handoff)
        self.assertIn("outside", self.refusal("restore", {"from": "../other.json"}))
        self.run_program("git", "init", "-q", "--separate-git-dir", self.home / "git")
        saved = self.write("../git/babelci/top/sessions/s.handoff.json", handoff)
        self.result("restore", {"from": str(saved)})

    def test_a_server_started_in_the_top_folder_reads_no_file(self):
        line = call(1, "verify", {"files": [f"{self.folder}/.babel/handoff.json"]})
        self.assertIn("--project", self.babelci("mcp", stdin=line, cwd="/").stdout)

    def test_it_serves_on_after_bad_lines_and_ends_with_its_input(self):
        out, _ = self.process.communicate("{\n\n\0\n" + "[" * 10**5 + "\n" + call(1, "brief")[:-1])
        replies = [json.loads(line) for line in out.splitlines()]
        self.assertEqual([reply["id"] for reply in replies], [None, None, None, 1])
        self.assertEqual(self.process.returncode, 0)


class Proxy(Session):
    def open(self, *arguments):
        self.connect("guard", "proxy", "--name", "mail", "--", *MOCK, *arguments)

    def calls(self):
        log = self.folder / "calls"
        return log.read_text().split() if log.exists() else []

    def assert_held(self, arguments):
        self.open()
        self.assertIn("guard reconcile", self.refusal("send", arguments))
        self.assertEqual(self.calls(), ["send"])

    def assert_gone(self, pid):
        self.assertRaises(ProcessLookupError, os.kill, pid, 0)

    def test_a_call_runs_once_unless_it_failed(self):
        self.open()
        self.assertIn("rule keep", self.refusal("purge"))
        self.result("send")
        self.assertIn("already succeeded", self.refusal("send"))
        for _ in range(2):
            self.assertEqual(self.refusal("send", {"then": "fail"}), "")
        self.assertEqual(self.calls(), ["send"] * 3)
        self.babelci("guard", "replay")

    def test_one_approval_covers_a_call_and_its_retry(self):
        self.open()
        asking, retry = {"then": "ask"}, {"requestState": "asked", "inputResponses": {}}
        self.assertIn("approval", self.refusal("pay", asking, **retry))
        self.babelci("guard", "approve", "pay")
        self.assertEqual(self.result("pay", asking)["resultType"], "input_required")
        self.assertIn("unknown", self.refusal("pay", asking))
        self.result("pay", asking, **retry)
        self.assertIn("already succeeded", self.refusal("pay", asking, **retry))
        self.assertEqual(self.calls(), ["pay"] * 2)

    def test_a_changed_or_broken_contract_denies_until_it_is_repaired(self):
        self.open()
        self.result("send", {"then": "ask"})
        self.write(".babel/intent.json", "{")
        self.assertIn("intent.json", self.refusal("read"))
        self.write(".babel/intent.json", {"babel_intent": "0.1"})
        self.assertIn("authorize", self.refusal("send", {"then": "ask"}, requestState="asked"))
        self.babelci("guard", "authorize")
        self.result("read")

    def test_a_rule_does_not_lapse_when_the_server_has_no_name(self):
        self.connect("guard", "proxy", "--", *MOCK)
        self.assertIn("--name", self.refusal("purge"))
        self.assertIn("rule pay", self.refusal("pay"))
        self.result("read")

    def test_a_relative_path_must_pass_from_each_of_the_servers_folders(self):
        self.open("--root=.babel")
        self.assertRegex(self.refusal("write_file", {"path": "intent.json"}),
                         "(?s)protected-files.*absolute path")
        self.result("write_file", {"path": f"{self.folder}/intent.json"})
        self.assertIn("rule frozen", self.refusal("move_file", {"source": "db"}))
        self.result("write_file", {"path": "notes.txt"})

    def test_a_server_that_dies_leaves_the_outcome_unknown(self):
        self.open()
        self.assertIn("unknown", self.refusal("send", {"then": "exit"}))
        self.assertEqual(self.process.wait(), 7)
        self.assert_held({"then": "exit"})

    def test_a_probe_settles_what_a_dead_server_left(self):
        self.write(".babel/intent.json", {"babel_intent": "0.1", "rules": [
            {**RULES[2], "probe": ["test", "-s", "calls"]}]})
        self.babelci("guard", "authorize")
        self.open()
        self.refusal("send", {"then": "exit"})
        self.open()
        self.assertIn("already succeeded", self.refusal("send", {"then": "exit"}))

    def test_of_racing_proxies_one_sends(self):
        racers = [self.start("guard", "proxy", "--name", "mail", "--", *MOCK,
                             stdin=subprocess.PIPE) for _ in range(4)]
        for self.process in racers:
            self.send(call(1, "send") + call(2, "send"))
        for racer in racers:
            self.assertEqual(len(racer.communicate()[0].splitlines()), 2)
        self.assertEqual(self.calls(), ["send"])

    def test_half_an_answer_is_no_answer(self):
        self.open()
        out, _ = self.process.communicate(call(1, "send", {"then": "cut"}))
        self.assertIn("unknown", text_of(json.loads(out.splitlines()[1])["result"]))
        self.assertEqual(self.process.returncode, 128 + signal.SIGKILL)
        self.assert_held({"then": "cut"})

    def test_a_signal_stops_the_server_too(self):
        self.open()
        server = self.ask("send", {"then": "hang"})["params"]["pid"]
        self.process.terminate()
        self.assertEqual(self.process.wait(), 128 + signal.SIGTERM)
        self.assert_gone(server)
        self.assert_held({"then": "hang"})

    def test_a_killed_proxy_leaves_its_claim(self):
        self.open()
        self.ask("send", {"then": "ignore"})
        self.process.kill()
        self.assert_held({"then": "ignore"})

    def test_a_cancelled_call_gets_no_answer_and_a_lingering_server_is_killed(self):
        self.open("--linger")
        server = self.ask("send", {"then": "ignore"})["params"]["pid"]
        out, _ = self.process.communicate(json.dumps(
            {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}))
        self.assertEqual((out, self.process.returncode), ("", 0))
        self.assert_gone(server)
        self.assert_held({"then": "ignore"})

    def test_an_outcome_is_recorded_after_the_client_has_gone(self):
        self.open()
        self.ask("send", {"then": "finish late"})
        self.process.stdout.close()
        self.assertEqual(self.process.wait(), 0)
        self.open()
        self.assertIn("already succeeded", self.refusal("send", {"then": "finish late"}))

    def test_large_messages_flow_both_ways_at_once(self):
        self.open()
        out, _ = self.process.communicate(
            "".join(call(n, "read", {"echo": str(n) * 700_000}) for n in range(6)))
        self.assertEqual([json.loads(line)["result"]["echo"] for line in out.splitlines()],
                         [str(n) * 700_000 for n in range(6)])

    def test_lines_beyond_the_limit(self):
        self.open()
        for _ in range(257):
            self.send("x" * (1 << 20))
        self.send("\n")
        self.assertIn("256 MiB", json.loads(self.process.stdout.readline())["error"]["message"])
        self.assertIn("unknown", self.refusal("send", {"then": "flood"}))
        self.assertEqual(self.process.wait(), 2)
        self.assertIn("256 MiB", self.process.stderr.read())

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs a device that is always full")
    def test_lost_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.connect("guard", "proxy", "--name", "mail", "--", *MOCK, stdout=full)
        self.assertIn("no space", self.process.communicate(call(1, "read"))[1])
        self.assertEqual(self.process.returncode, 2)

    @native_only
    def test_it_does_not_start_without_a_server_or_a_contract(self):
        self.assertIn("PATH", self.babelci("guard", "proxy", "--", "no-such-server", exit=2).stderr)
        self.assertIn("--project", self.babelci("guard", "proxy", "--", "touch", "ran", exit=2,
                                                cwd=self.home).stderr)
        self.assertFalse((self.home / "ran").exists())


if __name__ == "__main__":
    unittest.main()
