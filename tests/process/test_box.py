"""The box commands with real files, processes and git."""

import json
import unittest

from harness import ProjectTest, native_only
from otlp import box_map, export, span

COUNT = {"in": {"type": "object", "properties": {"pin": {"pattern": "^[0-9]+$"}}},
         "out": {"type": "integer"}}
TRACE = ".babel/state/trace.jsonl"


class BoxTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write(".babel/boxes.json", box_map(
            {"id": "outer"},
            {"id": "count", "span": "count *", "contract": COUNT, "personal": ["/in/pin"]}))

    def runs(self, *words, exit):
        return json.loads(self.babelci("box", "blame", *words, "--json", exit=exit).stdout)["runs"]

    def exec_count(self, script, stdin="{}", **options):
        return self.babelci("box", "exec", "count", "--", "sh", "-c", script, stdin=stdin,
                            **options)


class Exec(BoxTest):
    @native_only
    def test_output_and_exit_codes_pass_through(self):
        self.assertEqual(self.exec_count("echo ' 3'").stdout, " 3\n")
        self.assertEqual(self.exec_count("echo oops >&2; exit 7", exit=7).stderr, "oops\n")
        self.exec_count("kill -TERM $$", exit=143)
        self.assertIn("out is null", self.exec_count("true", exit=1).stderr)
        self.assertEqual(self.exec_count("echo three", exit=1).stdout, "three\n")
        self.babelci("box", "exec", "outer", "--", "./missing", exit=2)
        self.assertEqual([run["outcome"] for run in self.runs(TRACE, exit=1)],
                         ["held"] + ["box"] * 5)

    def test_nan_is_no_number(self):
        self.write(".babel/boxes.json", box_map(
            {"id": "count", "contract": {"out": {"properties": {"mean": {"type": "number"}}}}}))
        done = self.exec_count("""echo '{"mean": NaN}'""", exit=1)
        self.assertIn('out/mean is "NaN"', done.stderr)

    def test_a_command_is_not_run_on_bad_input_or_without_a_trace(self):
        self.exec_count("touch ran", stdin="[]", exit=1)
        self.babelci("box", "exec", "outer", "--trace", "no/folder", "--", "touch", "ran", exit=2)
        self.assertFalse((self.folder / "ran").exists())

    def test_personal_fields_are_checked_but_never_written(self):
        self.exec_count("echo 1", stdin='{"pin": "246810"}')
        refused = self.exec_count("echo 1", stdin='{"pin": "opensesame"}', exit=1)
        good, bad = self.runs(TRACE, exit=1)
        self.assertEqual((good["outcome"], good["unchecked"]), ("held", 0))
        self.assertEqual(bad["breaks"][0]["violation"]["found"], '"‹string 10›"')
        self.assertNotRegex((self.folder / TRACE).read_text() + refused.stderr, "246810|sesame")

    def test_nested_and_parallel_boxes_join_one_run_from_any_folder(self):
        inner = "echo {} | babelci box exec count -- echo 1"
        self.babelci("box", "exec", "outer", "--trace", "t.jsonl", "--", "sh", "-c",
                     f"cd ..; for i in $(seq 12); do {inner} & done; wait")
        (run,) = self.runs("t.jsonl", exit=0)
        self.assertEqual((run["crossings"], run["notes"]), (13, []))


class Blame(BoxTest):
    def test_a_cut_off_line_is_never_a_pass(self):
        good, bad = (json.dumps(export(span(1, 0, "count a", gave=out))) for out in (1, "x"))
        self.write("t.jsonl", f"{good}\n{bad[:-9]}")
        self.assertIn("t.jsonl:2: the last line is cut off",
                      self.babelci("box", "blame", "t.jsonl", exit=2).stderr)
        self.write("t.jsonl", f"{bad}\n{good[:-9]}")
        self.assertEqual(self.runs("t.jsonl", exit=1)[0]["box"], "count")

    def test_a_run_spans_files_and_strict_doubts_the_unchecked(self):
        self.write("a.json", export(span(2, 1, "count a", given={})))
        self.write("b.json", export(span(1, 0, "outer")))
        self.assertEqual(self.runs("a.json", "b.json", exit=0)[0]["unchecked"], 1)
        self.runs("a.json", "b.json", "--strict", exit=3)
        (run,) = self.runs("a.json", "b.json", "--failed", exit=1)
        self.assertIn({"box": "count", "edge": "out", "why": "not-recorded", "calls": 1},
                      run["loose_edges"])
        self.assertEqual(run["scenario"]["boxes"], ["outer", "count"])

    def test_traces_that_check_nothing_do_not_pass(self):
        self.write("t.json", export(span(1, 0, "other")))
        self.assertIn('"other"', self.babelci("box", "blame", "t.json", exit=2).stderr)
        self.assertIn("no spans", self.babelci("box", "blame", "-", stdin="{}", exit=2).stderr)

    def test_text_from_a_trace_stays_text(self):
        attack = "\x1b[2J\n::error::</script><b>"
        self.write("t.json", export(span(1, 0, f"count {attack}", error=attack, gave=attack)))
        shown = self.babelci("box", "blame", "t.json", exit=1).stdout
        self.assertNotRegex(shown, "\x1b|\n *::")
        self.assertNotIn("<b>", self.babelci("box", "report", "t.json", "--out", "-").stdout)


class Outputs(BoxTest):
    def test_no_output_replaces_an_input(self):
        trace = self.write("t.json", export(span(1, 0, "outer")))
        (self.folder / "link").symlink_to(trace)
        before = trace.read_text(), self.read_json(".babel/boxes.json")
        for words in ("report t.json --out ./t.json", "report t.json --out link",
                      "report t.json --out .babel/boxes.json", "init t.json --out link --force",
                      "gen py --out .babel/boxes.json"):
            self.assertIn("would replace", self.babelci("box", *words.split(), exit=2).stderr)
        self.assertEqual((trace.read_text(), self.read_json(".babel/boxes.json")), before)

    def test_declarations_written_by_hand_stay(self):
        for _ in range(2):
            self.assertIn("a.d.mts", self.babelci("box", "gen", "js", "--out", "a.mjs").stdout)
        mine = self.write("a.d.mts", "// Mine.")
        self.babelci("box", "gen", "js", "--out", "a.mjs")
        self.assertEqual(mine.read_text(), "// Mine.")

    def test_a_box_that_matches_on_attributes_can_be_run(self):
        self.write("m.json", box_map({"id": "a", "attributes": {"k": "v"},
                                      "contract": {"out": {"type": "string"}}}))
        self.babelci("box", "exec", "a", "--map", "m.json", "--", "echo", "1", exit=1)
        self.assertEqual(self.runs(TRACE, "--map", "m.json", exit=1)[0]["box"], "a")


class Keep(BoxTest):
    def test_parallel_keeps_lose_nothing_and_stay_out_of_git(self):
        self.run_program("git", "init", "-q")
        for trace in range(1, 7):
            self.write(f"../{trace}.json", export(span(1, 0, "outer", trace)))
        keeps = [self.start("box", "keep", f"../{trace}.json", "--tier", "dev")
                 for trace in range(1, 7)]
        self.assertEqual([(keep.communicate()[1], keep.returncode) for keep in keeps],
                         [("", 0)] * 6)
        self.assertIn("6 runs", self.babelci("box", "report", "--out", "../r.html").stdout)
        self.assertEqual(self.run_program("git", "status", "-suall").stdout,
                         "?? .babel/boxes.json\n")
        self.assertEqual((self.folder / ".babel/state/runs.db").stat().st_mode & 0o077, 0)

    def test_forget_takes_the_subject_from_the_spans(self):
        self.babelci("box", "exec", "outer", "--subject", "u1", "--", "cat", stdin='"her diary"')
        self.babelci("box", "keep", TRACE, "--tier", "preprod")
        store = self.folder / ".babel/state/runs.db"
        self.assertIn(b"her diary", store.read_bytes())
        self.assertIn("Forgot nothing", self.babelci("box", "forget", "--subject", "u2").stdout)
        self.assertIn("Forgot 1 run", self.babelci("box", "forget", "--subject", "u1").stdout)
        for path in store.parent.glob("runs.db*"):
            self.assertNotIn(b"her diary", path.read_bytes())


class Shape(ProjectTest):
    KEY = "-----BEGIN EC " + "PRIVATE KEY-----\n{}\n-----END"

    def setUp(self):
        super().setUp()
        self.map = box_map({"id": "a", "files": ["a/**"]}, {"id": "b", "files": ["b/"]},
                           legacy=["old/**"],
                           shape={"max_file_lines": 3, "file_name": "^[a-z.]+$",
                                  "keep": ["old/*.sh"], "ignore": ["*.md"]})
        self.write(".babel/boxes.json", self.map)
        for name in ("a/one", "b/two", "old/ship.sh"):
            self.write(name, "1\n")
        self.write("old/key", self.KEY.format("old"))
        self.run_program("sh", "-c", "git init -q && git add -A && git commit -qm one")

    def problems(self, *words, **options):
        done = self.babelci("box", "shape", *words, "--json", exit=None, **options)
        found = {(each["rule"], each["file"]) for each in json.loads(done.stdout)["problems"]}
        self.assertEqual(done.returncode, 1 if found else 0)
        return found

    def test_each_file_rule(self):
        self.write("a/long", "1\n2\n3\n4")
        self.write("a/fits", "1\n2\n3\n")
        self.write("a/Bad é", "")
        self.write("stray", "")
        self.write("old/Long", "1\n" * 9)
        self.write("old/key", "A comment.\n" + self.KEY.format("old"))
        self.write("NOTES.md", self.KEY.format("new"))
        self.write(".github/workflows/ci.yml", "")
        (self.folder / "old/ship.sh").rename(self.folder / "a/ship.sh")
        self.assertEqual(self.problems(), {
            ("file-size", "a/long"), ("file-name", "a/Bad é"), ("no-box", "stray"),
            ("private-key", "NOTES.md"), ("kept-file", "old/ship.sh"),
            ("no-box", ".github/workflows/ci.yml"), ("new-workflow", ".github/workflows/ci.yml")})

    def test_a_name_that_is_too_costly_to_match_does_not_pass(self):
        self.map["shape"]["file_name"] = "^(?!x)(a+)+$"
        self.write(".babel/boxes.json", self.map)
        self.write("a/" + "a" * 40 + "b", "")
        self.assertIn("simplify the pattern", self.babelci("box", "shape", exit=1).stdout)

    def test_a_keys_first_line_alone_is_no_key(self):
        first_line = self.KEY.splitlines()[0]
        self.write("a/parser", f"if pem.startswith('{first_line}'): return")
        self.write("a/template", json.dumps(self.KEY.format("YOUR_KEY")))
        self.write("a/elided", self.KEY.format("..."))
        self.write("a/account", json.dumps(self.KEY.format("a1B+" * 16)))
        self.assertEqual(self.problems(), {("private-key", "a/account")})

    def test_a_huge_file_does_not_stop_the_check(self):
        with open(self.folder / "weights", "wb") as weights:
            weights.truncate(257 << 20)
        self.assertEqual(self.problems(), {("no-box", "weights")})

    def test_a_new_token_is_found_and_never_printed(self):
        token = "ghp" + "_" + "a1B2" * 9
        self.write("a/one", f"\nkey = '{token}'")
        self.write("a/two", "AKIA" + "IOSFODNN7EXAMPLE task-" + "0a" * 20 + " sk-ant-" + "x" * 40)
        self.assertEqual(self.problems(), {("api-token", "a/one")})
        said = self.babelci("box", "shape", exit=1).stdout
        self.assertIn("a/one:2: a GitHub token", said)
        self.assertNotIn(token, said)

    def test_a_blame_names_the_box_and_brings_its_callers_scenarios(self):
        self.map["scenarios"] = [{"id": box, "boxes": [box], "run": ["true"]} for box in "ab"]
        self.write(".babel/boxes.json", self.map)
        trace = self.write("../t.json", export(span(1, 0, "b"), span(2, 1, "a", error="no")))
        blame = self.babelci("box", "blame", trace, "--json", exit=1).stdout
        self.write("a/one", "2\n")
        self.assertNotIn("Scenario b", self.babelci("box", "shape", "--only", "a").stdout)
        for source in (trace, "-"):
            done = self.babelci("box", "shape", "--blame", source, "--run", stdin=blame)
            self.assertIn("Scenario b, passed", done.stdout)
        self.write("b/two", "2\n")
        self.assertEqual(self.problems("--blame", trace), {("left-box", "b/two")})
        self.babelci("box", "shape", "--blame", self.write("../t.json", export(span(1, 0, "b"))),
                     exit=2)

    def test_each_box_rule(self):
        self.map["boxes"].append({"id": "bare", "kind": "client"})
        self.write(".babel/boxes.json", self.map)
        self.assertEqual({rule for rule, _ in self.problems()},
                         {"no-contract", "no-owner", "no-scenario", "client-inside"})

    def test_a_fix_cannot_widen_its_own_box(self):
        self.write("b/two", "2\n")
        self.assertEqual(self.problems("--only", "a", "b"), set())
        self.assertEqual(self.problems("--only", "a", cwd=self.folder / "a"),
                         {("left-box", "../b/two")})
        self.map["boxes"][0]["files"] = ["**"]
        self.map["shape"] = {"ignore": ["b/**"]}
        self.write(".babel/boxes.json", self.map)
        (self.folder / "old/ship.sh").unlink()
        self.assertEqual(self.problems("--only", "a"), {
            ("left-box", "b/two"), ("left-box", "old/ship.sh"), ("kept-file", "old/ship.sh")})

    def test_a_clean_tree_is_checked_whole_and_is_no_fix(self):
        self.assertEqual(self.problems(), {("private-key", "old/key")})
        self.assertEqual(self.problems("--base", "main"), set())
        self.babelci("box", "shape", "--only", "a", exit=2)

    def test_a_branch_is_checked_from_where_it_left_the_default_one(self):
        self.write("b/two", "2\n")
        (self.folder / "old/ship.sh").unlink()
        self.run_program("sh", "-c", "git checkout -qb fix && git commit -qam two")
        self.assertEqual(self.problems(), {("kept-file", "old/ship.sh")})
        self.assertIn(("left-box", "b/two"), self.problems("--only", "a"))
        self.write("a/one", "2\n")
        self.assertIn("commits were not checked. Add --base main",
                      self.babelci("box", "shape", "--only", "a").stdout)

    def test_only_the_scenarios_of_touched_boxes_run(self):
        self.map["scenarios"] = [{"id": box, "boxes": [box], "run": ["sh", "-c", f"! echo {box}"]}
                                 for box in "ab"]
        self.write(".babel/boxes.json", self.map)
        self.write("a/one", "2\n")
        self.assertIn("Scenario a, not run", self.babelci("box", "shape").stdout)
        failed = self.babelci("box", "shape", "--run", exit=1)
        self.assertIn("Scenario a, failed", failed.stdout)
        self.assertEqual(failed.stderr, "a\n")


if __name__ == "__main__":
    unittest.main()
