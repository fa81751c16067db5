"""The stated limits of transcripts, hooks and MCP, just inside and just past each."""

import json
import os
import unittest
from typing import Any

from hook_events import context, ruling
from sessions import CLAIM, OUTPUT, ran, said, summary, write_lines
from test_limits import DOCUMENT, MIB, Capped

BAN = "Never touch the vendor folder."


class SessionTest(Capped):
    def add(self, *records: Any) -> None:
        write_lines(self.folder / "t.jsonl", list(records), "a")
        os.utime(self.folder / "t.jsonl", (1, 1))  # Or a stop would wait for more.

    def start(self, *records: Any) -> None:
        self.write("t.jsonl", "")
        self.add(*records)

    def fill(self, mib: int) -> None:
        """Adds records that are skipped unparsed, and take no room on the disk."""
        with open(self.folder / "t.jsonl", "r+b") as file:
            start = file.seek(0, os.SEEK_END)
            for number in range(2, mib + 1, 2):
                file.write(b'{"type":"progress"')
                file.seek(start + number * MIB - 1)
                file.write(b"\n")

    def audited(self, *records: Any) -> Any:
        self.start(*records)
        return json.loads(self.capped("audit", "t.jsonl", "--json", mib=512).stdout)["sessions"][0]

    def send(self, name: str, session: str, **fields: Any) -> Any:
        event = {"hook_event_name": name, "session_id": session, "cwd": str(self.folder),
                 "transcript_path": str(self.folder / "t.jsonl"), **fields}
        done = self.capped("hook", "run", "--user", "claude", stdin=json.dumps(event))
        return json.loads(done.stdout or "{}")


def reasons(session: Any) -> list[str]:
    return [one["reason"] for one in session["unchecked"]]


class Audit(SessionTest):
    def test_a_transcript_larger_than_the_memory(self) -> None:
        self.start(said("user", BAN, parentUuid=None))
        self.fill(1024)
        self.add(summary("Work goes on."))
        self.capped("audit", "t.jsonl", mib=512, says="INSTRUCTION_LOST")

    def test_a_message_of_1_mib(self) -> None:
        self.assertEqual(reasons(self.audited(said("user", "x" * MIB))), [])
        self.assertEqual(reasons(self.audited(said("user", "x" * (MIB + 1)))), ["past_limit"])

    def test_the_latest_500_instructions(self) -> None:
        for count, unchecked in ((500, []), (501, ["past_limit"])):
            rules = "".join(f"Never drop table t{n}.\n" for n in range(count))
            session = self.audited(said("user", rules), summary("Work goes on."))
            self.assertEqual(reasons(session), unchecked)
            self.assertEqual([one["state"] for one in session["instructions"]],
                             ["unchecked"] * (count - 500) + ["lost"] * 500)

    def test_the_first_500_statements(self) -> None:
        for count, unchecked in ((500, []), (501, ["past_limit"])):
            edits = "".join(f"Edited f{n}.py.\n" for n in range(count))
            session = self.audited(said("user", "Go."), summary(edits))
            self.assertEqual((len(session["findings"]), reasons(session)), (500, unchecked))


class Hooks(SessionTest):
    def test_a_stop_reads_the_last_64_mib(self) -> None:
        for mib, expected in ((62, "block"), (64, None)):
            self.start(said("user", "Go.", parentUuid=None), *ran("pytest", OUTPUT))
            self.fill(mib)
            self.add(said("assistant", CLAIM))
            reply = self.send("Stop", f"s{mib}", last_assistant_message=CLAIM)
            self.assertEqual(ruling(reply), expected)
        self.add(*ran("pytest", OUTPUT))
        self.assertEqual(ruling(self.send("Stop", "new", last_assistant_message=CLAIM)), "block")

    def test_a_compaction_reads_the_last_gib(self) -> None:
        for mib, returns in ((1022, True), (1024, False)):
            self.start(said("user", BAN, parentUuid=None))
            self.fill(mib)
            self.add(said("user", "Never rebase."), summary("Work goes on."))
            told = context(self.send("SessionStart", f"s{mib}", source="compact"))
            self.assertEqual((BAN in told, "Never rebase." in told), (returns, True))

    def test_2500_bytes_of_lost_instructions(self) -> None:
        self.start(*(said("user", f"Never drop table t{n}.") for n in range(200)),
                   summary("Work goes on."))
        told = context(self.send("SessionStart", "s", source="compact"))
        self.assertTrue(2400 < len(told) <= 2500, len(told))
        left_out = 200 - told.count("Never drop")
        self.assertTrue(told.endswith(f"t199.\n({left_out} more did not fit.)"), told)

    def test_200_constraints_wait_for_a_repair(self) -> None:
        self.babelci("init")
        self.write(".babel/handoff.json", "{")
        for prompt, says in (("".join(f"must: Keep rule {n}.\n" for n in range(200)),
                              "will be recorded after the repair"),
                             ("must: Keep one more.", "no more than 200 can wait")):
            reply = self.send("UserPromptSubmit", "s", prompt=prompt)
            self.assertIn(says, reply["systemMessage"])


class Mcp(Capped):
    def test_the_line_after_too_long_a_one_is_served(self) -> None:
        ping = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}'
        done = self.capped("mcp", mib=1200, stdin=f"{'x' * (DOCUMENT + 1)}\n{ping}\n")
        refusal, answer = map(json.loads, done.stdout.splitlines())
        self.assertIn("256 MiB", refusal["error"]["message"])
        self.assertEqual(answer["result"], {})


if __name__ == "__main__":
    unittest.main()
