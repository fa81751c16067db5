"""`import` with several files, choices, and a history."""

import unittest

from harness import ProjectTest


class Import(ProjectTest):
    def setUp(self):
        super().setUp()
        self.run_program("git", "init", "-q")
        self.babelci("init")
        self.write("A.md", "- Never guess.\n- Never shout.\n")
        self.write("docs/B.md", "## Next steps\n- Export\n")

    def brief(self):
        return self.babelci("brief").stdout

    def test_the_user_picks(self):
        self.babelci("import", "A.md", "docs/B.md", "--pick", stdin="what?\nabort\nNo\nall\n")
        self.assertNotIn("Never guess.", self.brief())
        self.assertIn("Never shout.", self.brief())
        self.assertIn("Export", self.brief())

    def test_answers_that_end_early_write_nothing(self):
        done = self.babelci("import", "A.md", "--pick", stdin="y\n", exit=2)
        self.assertIn("Nothing was written", done.stderr)
        self.assertNotIn("Never", self.brief())

    def test_only_some_lines(self):
        self.babelci("import", "A.md", "docs/B.md", "--only", "A.md:2-9", "--write")
        self.assertEqual([one["statement"] for one in
                          self.read_json(".babel/handoff.json")["retained_constraints"]],
                         ["Never shout."])
        for wrong in ("7", "C.md:1", "two", "1-"):
            self.assertIn("names no proposal",
                          self.babelci("import", "A.md", "--only", wrong, exit=2).stderr)

    def test_a_file_is_the_same_from_any_folder(self):
        self.babelci("import", "B.md", "--write", cwd=self.folder / "docs")
        self.write("docs/B.md", "## Next steps\n- Release\n")
        self.babelci("import", "./docs/B.md", "--write")
        self.assertNotIn("Export", self.brief())

    def test_a_must_is_replaced_only_until_it_is_committed(self):
        self.babelci("import", "A.md", "--write")
        self.write("A.md", "- Never guess twice.\n")
        self.babelci("import", "A.md", "--write")
        self.assertNotIn("Never guess.", self.brief())
        self.run_program("sh", "-c", "git add -A && git commit -qm notes")
        self.write("A.md", "- Never guess thrice.\n")
        self.assertIn("retire", self.babelci("import", "A.md", "--write").stdout)
        self.assertIn("Never guess twice.", self.brief())


if __name__ == "__main__":
    unittest.main()
