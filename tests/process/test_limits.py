"""Each stated limit, just inside and just past it, under caps on memory and on CPU time."""

import json
import os
import resource
import subprocess
import sys
import unittest
from typing import Any

from harness import ROOT, ProjectTest
from otlp import box_map, export, span

MIB = 1 << 20
DOCUMENT = 256 * MIB
DRAFT = {"handoff_id": "h", "task": {"task_id": "t"}, "producer": {"agent": "p"}, "objects": [],
         "provenance": {"authority_root": "r", "edges": []}}


@unittest.skipUnless(sys.platform == "linux", "only Linux enforces a cap on memory")
class Capped(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.sanitized = b"__asan_init" in self.binary.read_bytes()

    def capped(self, *words: Any, mib: int = 128, says: str = "",
               **options: Any) -> subprocess.CompletedProcess[str]:
        """The CPU cap only ends a runaway: an unoptimised build has to fit under it too."""
        def cap() -> None:
            resource.setrlimit(resource.RLIMIT_CPU, (100, 100))
            if not self.sanitized:  # ASan reserves terabytes of address space.
                resource.setrlimit(resource.RLIMIT_AS, (mib * MIB, mib * MIB))

        done = self.babelci(*words, preexec_fn=cap, **options)
        self.assertIn(says, done.stdout + done.stderr)
        return done

    def sparse(self, name: str, size: int, tail: bytes = b"") -> None:
        """`size` NUL bytes that take no room, and then the tail."""
        with open(self.folder / name, "wb") as file:
            file.truncate(size)
            file.seek(0, os.SEEK_END)
            file.write(tail)


class Transcripts(Capped):
    def test_a_line_past_the_limit_is_unchecked_and_the_rest_is_read(self) -> None:
        session = (ROOT / "examples/sessions/session-astray.jsonl").read_bytes()
        self.sparse("t.jsonl", DOCUMENT + 1, b"\n" + session)
        done = self.capped("audit", "t.jsonl", mib=1200, says="TESTS_CONTRADICTED")
        self.assertIn("with a damaged line", done.stdout)

    def test_a_record_that_does_not_fit_in_memory_costs_only_its_file(self) -> None:
        if self.sanitized:
            self.skipTest("the sanitizers' build cannot be capped")
        self.write("dense.jsonl", '{"x": [' + "0," * (8 * MIB) + "0]}\n")
        done = self.capped("audit", "dense.jsonl", ROOT / "examples/sessions/session-astray.jsonl",
                           mib=256, says="dense.jsonl: one of its records does not fit in memory")
        self.assertIn("TESTS_CONTRADICTED", done.stdout)


class Documents(Capped):
    def test_a_file_of_256_mib(self) -> None:
        if self.sanitized:
            self.skipTest("the sanitizers' build is not optimised, and would take minutes")
        text = (ROOT / "examples/clean.json").read_bytes()
        (self.folder / "full.json").write_bytes(text.ljust(DOCUMENT))
        self.capped("verify", "full.json", mib=1200, says="PASS")

    def test_a_larger_file_is_refused_unread_by_every_reader(self) -> None:
        self.sparse("over", DOCUMENT + 1)
        clean = ROOT / "examples/clean.json"
        for words in (["verify", "over"], ["verify", clean, "--expect", "over"], ["seal", "over"],
                      ["diff", clean, "over"], ["envelope", "audit", "over"],
                      ["guard", "check", "-c", "ls", "--intent", "over"],
                      ["box", "blame", clean, "--map", "over"]):
            self.capped(*words, exit=2, says="limit of 256 MiB")

    def test_endless_input_is_cut_off(self) -> None:
        self.capped("verify", "/dev/zero", mib=1000, exit=2, says="limit of 256 MiB")

    def test_a_line_of_256_mib(self) -> None:
        line = json.dumps(json.loads((ROOT / "examples/clean.json").read_text()))
        for size, problem in ((DOCUMENT, "NUL"), (DOCUMENT + 1, "limit of 256 MiB")):
            self.sparse("lines", size, f"\n{line}\n".encode())
            done = self.capped("verify", "--lines", "lines", mib=1200, exit=2, says=problem)
            self.assertIn("1 passed, 0 failed, 1 could not be checked", done.stdout)

    def test_a_line_of_a_trace(self) -> None:
        self.write("map.json", box_map({"id": "a"}))
        self.sparse("trace", DOCUMENT + 1, b"\n{}\n")
        self.capped("box", "blame", "trace", "--map", "map.json", mib=1000, exit=2,
                    says="limit of 256 MiB")

    def seal_value(self, spelling: str, **options: Any) -> str:
        fact = {"object_id": "a", "kind": "fact", "provenance": "r", "value": "VALUE"}
        self.write("draft", json.dumps({**DRAFT, "objects": [fact]}).replace('"VALUE"', spelling))
        return self.capped("seal", "draft", **options).stdout

    def test_nesting_of_256(self) -> None:
        levels = 256 - 3  # A value sits in an object, in a list, in the document.
        self.capped("verify", "-", stdin=self.seal_value("[" * levels + "]" * levels), says="PASS")
        for deeper in (levels + 1, 1_000_000):
            self.seal_value("[" * deeper + "]" * deeper, exit=2, says="limit of 256 levels")

    def test_a_number_of_4300_digits(self) -> None:
        sealed = self.seal_value("-" + "7" * 4300, says="-" + "7" * 4300)
        self.capped("verify", "-", stdin=sealed, says="PASS")
        self.seal_value("7" * 4301, exit=2, says="limit of 4300 digits")

    def test_aliases_that_spell_out_to_1_gib(self) -> None:
        # Each use counts its target and one byte more. The draft is no valid handoff, so what is
        # inside the limit gets a verdict without a gibibyte being hashed.
        for uses, exit, says in ((1024, 1, "FAIL"), (1025, 2, "limit of 1024 MiB")):
            edges = [["x", f"s{number}"] for number in range(uses)]
            self.write("aliased", {**DRAFT, "aliases": [["x", "t" * (MIB - 1)]],
                                   "provenance": {"authority_root": "r", "edges": edges}})
            self.capped("verify", "aliased", exit=exit, says=says)

    def test_1000_violations_are_listed(self) -> None:
        clean = json.loads((ROOT / "examples/clean.json").read_text())
        for count, rest in ((1000, []), (1001, ["1"]), (200_000, ["199000"])):
            self.write("wrong", {**clean, "decisions": [0] * count})
            result = json.loads(self.capped("verify", "wrong", "--json", exit=1).stdout)
            findings = result["layers"][0]["findings"]
            self.assertIn("$.decisions[999]", findings[999]["detail"])
            self.assertEqual([more["detail"].split()[0] for more in findings[1000:]], rest)

    def test_a_note_of_1_mib(self) -> None:
        note = "\n\n- Never push.\n".rjust(MIB)
        for source, stdin in (("note", ""), ("-", note)):
            self.write("note", note)
            self.capped("import", source, stdin=stdin, says="Never push.")
            self.write("note", note + "\n")
            self.capped("import", source, stdin=stdin + "\n", exit=2, says="limit of 1 MiB")


class ImportedNotes(Capped):
    def test_10000_statements_are_written(self) -> None:
        self.babelci("init")
        for count, exit, says in ((10_001, 2, "limit of 10,000"), (10_000, 0, "Recorded 1 item")):
            self.write("note", "- Never push.\n" * count)
            self.capped("import", "note", "--write", exit=exit, says=says)

    def test_small_notes_that_would_multiply(self) -> None:
        for note in ("|a" * 5000 + "\n" + "|-" * 5000 + "\n" + "|a\n" * 20_000,
                     "[a]: " + "x" * 100_000 + "\n\n" + "[a] " * 20_000,
                     "# Rules\nWhen " + "x" * 100_000 + ":\n" + "- a\n" * 10_000):
            self.capped("import", "-", stdin=note + "\n# Rules\n- Never push.", says="Never push.")


class Envelopes(Capped):
    def test_100000_faults_of_shape(self) -> None:
        self.capped("envelope", "audit", "-", stdin=str([0] * 100_000), exit=1, mib=256)
        for log in (str([0] * 100_001), "{}\n" * 1_000_000):
            # Shared libraries count against the cap too, in a build that uses them.
            self.capped("envelope", "audit", "-", stdin=log, mib=256, exit=2,
                        says="limit of 100,000")

    def test_1000_bad_claims_are_listed(self) -> None:
        first = (ROOT / "examples/envelope/chain.jsonl").read_text().splitlines()[0]
        self.write("one", {**json.loads(first), "confidence": [0] * 1001})
        done = self.capped("envelope", "check", "one", "--json", exit=1, says="confidence[999]")
        self.assertNotIn("confidence[1000]", done.stdout)


class Receipts(Capped):
    def test_16_mib_of_probe_output(self) -> None:
        self.babelci("init")
        for size, exit, says in ((16 * MIB, 0, "ACCEPTED"), (16 * MIB + 1, 1, "limit of 16 MiB"),
                                 (1 << 50, 1, "limit of 16 MiB")):
            probe = {"id": "loud", "run": ["head", "-c", str(size), "/dev/zero"]}
            self.write(".babel/expect.json", {"probes": [probe]})
            self.capped("attest", exit=exit, says=says)

    def test_a_probe_that_outlasts_its_time(self) -> None:
        self.babelci("init")
        for program, seconds, exit, says in (("true", 86_400, 0, "ACCEPTED"),
                                             ("true", 86_401, 2, "to 86400"),
                                             ("sleep 100", 0.05, 1, "timed out")):
            probe = {"id": "slow", "run": program.split(), "timeout_s": seconds}
            self.write(".babel/expect.json", {"probes": [probe]})
            self.capped("attest", exit=exit, says=says)

    def test_16_signatures(self) -> None:
        stem = ROOT / "examples/receipt-signed"
        receipt = json.loads(stem.with_suffix(".receipt.json").read_text())
        for count, exit, says in ((16, 0, "PASS"), (17, 2, "limit of 16")):
            signatures = [{"sig": "A" * 86}] * (count - 1) + receipt["signatures"]
            self.write("receipt", {**receipt, "signatures": signatures})
            self.capped("verify", f"{stem}.json", "--expect", f"{stem}.expect.json",
                        "--receipt", "receipt", exit=exit, says=says)


class Guard(Capped):
    def decide(self, command: str, rules: Any = (), **options: Any) -> None:
        ledger = {"id": "ledger", "effect": "block", "writes": ["**/*.ledger"]}
        self.write("intent", {"babel_intent": "0.1", "rules": list(rules) or [ledger]})
        action = json.dumps({"tool": "Bash", "input": {"command": command}})
        self.capped("guard", "check", "--intent", "intent", stdin=action, **options)

    def test_4_mib_of_shell_text(self) -> None:
        self.decide("ls #".ljust(4 * MIB, "x"), says="ALLOW")
        self.decide("ls #".ljust(4 * MIB + 1, "x"), exit=3, says="4 MiB")

    def test_shell_text_nested_64_deep(self) -> None:
        for levels, exit in ((64, 0), (65, 3), (500_000, 3)):
            depth = levels - 1  # The command itself is a level.
            self.decide("{ " * depth + "ls" + "; }" * depth, exit=exit)

    def test_expansion_that_outgrows_the_text_is_held(self) -> None:
        self.decide("rm " + "{a,b}" * 4, says="ALLOW")
        self.decide("rm " + "{a,b}" * 60, exit=3)
        calls = "".join(f"f{n + 1}() {{ f{n}; f{n}; }}; " for n in range(40))
        self.decide(f"f0() {{ ls; }}; {calls} f40", exit=3, mib=256)

    def test_wrappers_do_not_copy_a_long_command_without_end(self) -> None:
        self.decide("sudo " * 40_000 + "ls", exit=3, mib=256, says="too much")

    def test_10000_entries_in_a_contract(self) -> None:
        rules = [{"id": f"r{n}", "effect": "block", "command": [f"c{n}"]} for n in range(10_001)]
        self.decide("c9999", rules[:-1], exit=1, says="r9999")
        self.decide("ls", rules, exit=2, says="more than 10,000 entries")

    def test_braces_that_stand_for_1000_globs(self) -> None:
        for count, exit, says in ((1000, 1, "BLOCK"), (1002, 2, "more than 1,000 globs")):
            names = ",".join(map(str, range(count)))
            self.decide("rm 999", [{"id": "r", "effect": "block", "writes": [f"{{{names}}}"]}],
                        exit=exit, says=says)

    def test_1000_exceptions_and_100_commands_in_a_rule(self) -> None:
        for past, exit in ((0, 1), (1, 2)):
            spared = [{"any_arg": [f"-{n}"]} for n in range(1000 + past)]
            choices = ",".join(f"c{n}" for n in range(100 + past))
            for keys in ({"command": ["c9"], "except": spared}, {"command": [f"{{{choices}}}"]}):
                self.write("intent", {"babel_intent": "0.2",
                                      "rules": [{"id": "r", "effect": "block", **keys}]})
                self.capped("guard", "check", "--intent", "intent", "-c", "c9", exit=exit)

    def test_10000_untracked_files_are_saved(self) -> None:
        self.run_program("git", "init", "-q")
        self.babelci("guard", "init")
        self.write(".git/info/exclude", ".babel\n")
        for n in range(10_001):
            (self.folder / str(n)).touch()
        # git maps more memory than it uses.
        clean = ("guard", "run", "--", "git", "clean", "-fq")
        self.capped(*clean, mib=1024, exit=125, says="10,000 untracked files")
        (self.folder / "0").unlink()
        self.capped(*clean, mib=1024, says="is saved")


class Notes(Capped):
    def preview(self, note: str = "") -> Any:
        if note:
            self.write("AGENTS.md", note)
        return json.loads(self.capped("setup", "--json").stdout)

    def rules(self, preview: Any) -> int:
        return sum(change["kind"] == "rule" for change in preview["changes"])

    def test_500_notes_and_500_rules(self) -> None:
        for n in range(501):
            self.write(f"{n:03}/AGENTS.md", "Never run `make a` or `make b`.")
        preview = self.preview()
        self.assertEqual(self.rules(preview), 500)
        self.assertIn("limit of 500 rules", preview["left_out"][0]["obstacle"])
        self.assertIn("500/AGENTS.md: it and later notes are beyond", preview["remarks"][0])

    def test_4_mib_of_notes(self) -> None:
        for n in range(5):
            self.write(f"{n}/AGENTS.md", "Never run `make a`.\n\n```c\n".ljust(MIB, "x"))
        preview = self.preview()
        self.assertEqual(self.rules(preview), 4)
        self.assertIn("4 MiB in all", preview["remarks"][0])

    def test_50000_comparisons(self) -> None:
        preview = self.preview("".join(f"- Never run `make a{n}`.\n" for n in range(101))
                               + "".join(f"- Run `make b{n}`.\n" for n in range(500)))
        self.assertEqual(self.rules(preview), 100)
        self.assertIn("too many commands", preview["left_out"][0]["obstacle"])

    def test_a_sentence_of_1000_bytes_and_8_negations(self) -> None:
        for past, rules in ((0, 1), (1, 0)):
            for sentence in ("Never run `make a`: ".ljust(999 + past, "x") + ".",
                             "Never run `make a`" + "; never guess" * (7 + past) + "."):
                self.assertEqual(self.rules(self.preview(sentence)), rules, sentence)

    def test_20000_past_calls(self) -> None:
        def records(call: str) -> str:
            use = {"type": "tool_use", "id": call, "name": "Bash", "input": {"command": "ls"}}
            result = {"type": "tool_result", "tool_use_id": call, "content": ""}
            return "".join(json.dumps({"type": role, "cwd": str(self.folder), "uuid": role + call,
                                       "message": {"role": role, "content": [part]}}) + "\n"
                           for role, part in (("assistant", use), ("user", result)))

        slug = "".join(c if c.isalnum() else "-" for c in str(self.folder))
        for name in "abc":
            self.write(f"../.claude/projects/{slug}/{name}.jsonl",
                       "".join(records(f"{name}{n}") for n in range(10_000)))
        self.assertEqual(self.preview()["replayed"], {"sessions": 2, "calls": 20_000})

    def test_50_reminders_from_the_ends_of_a_prompt(self) -> None:
        def send(name: str, **fields: Any) -> str:
            event = {"hook_event_name": name, "session_id": "s", "cwd": str(self.folder), **fields}
            return self.capped("hook", "run", "--user", "claude", stdin=json.dumps(event)).stdout

        pasted = "a line of a log\n" * 100_000
        send("UserPromptSubmit", prompt="".join(f"Don't run `make a{n}`.\n" for n in range(51))
             + f"{pasted}Don't run `make b`.\n{pasted}")
        calls = [{"command": f"make {name}"} for name in ("a0", "a1", "a50", "b")]
        self.assertEqual(["deny" in send("PreToolUse", tool_name="Bash", tool_input=call)
                          for call in calls], [False, True, True, False])


class Hosts(Capped):
    def test_200_constraints_in_a_prompt(self) -> None:
        self.babelci("init")
        for count, kept in ((201, 0), (200, 200)):
            event = {"hook_event_name": "UserPromptSubmit", "session_id": "s",
                     "prompt": "".join(f"must: Keep rule {n}.\n" for n in range(count))}
            self.capped("hook", "run", "claude", stdin=json.dumps(event),
                        says="" if kept else "the limit is 200")
            handoff = self.read_json(".babel/handoff.json")
            self.assertEqual(len(handoff.get("retained_constraints", [])), kept)

    def test_a_message_nested_256_deep(self) -> None:
        self.babelci("init")
        for levels, says in ((256, '"result"'), (257, "limit of 256 levels")):
            extra = "[" * (levels - 1) + "]" * (levels - 1)
            self.capped("mcp", says=says,
                        stdin=f'{{"jsonrpc": "2.0", "id": 1, "method": "ping", "x": {extra}}}\n')


class Boxes(Capped):
    def test_a_recorded_value_of_8_mib(self) -> None:
        self.write("map.json", box_map({"id": "a", "contract": {"out": {"type": "string"}}}))
        for size, recorded in ((8 * MIB, True), (8 * MIB + 1, False)):
            self.write("value", json.dumps("x" * (size - 2)))
            self.capped("box", "exec", "a", "--map", "map.json", "--trace", size, "--",
                        "cat", "value", mib=256)
            self.assertEqual((self.folder / str(size)).stat().st_size > MIB, recorded)

    def test_a_service_name_of_1024_bytes(self) -> None:
        self.write("map.json", box_map({"id": "a"}))
        trace = export(span(1, 0, "a"))
        for size, exit, says in ((1024, 0, ""), (1025, 2, "limit of 1,024 bytes")):
            name = {"key": "service.name", "value": {"stringValue": "s" * size}}
            trace["resourceSpans"][0]["resource"] = {"attributes": [name]}
            self.capped("box", "blame", self.write("trace", trace), "--map", "map.json",
                        exit=exit, says=says)

    def test_calls_nest_to_any_depth(self) -> None:
        depth = 20_000
        self.write("map.json", box_map({"id": "a"}))
        calls = (span(n, n - 1, "a", error="no") for n in range(1, depth + 1))
        self.write("trace", json.dumps(export(*calls)))
        self.capped("box", "blame", "trace", "--map", "map.json", "--json", exit=1,
                    says=f"{depth:016x}")


if __name__ == "__main__":
    unittest.main()
