"""The gate follows projects whose folders are swapped, or renamed in a chain."""

import json
import unittest

from repository import RepositoryTest


class ReusedFolders(RepositoryTest):
    """Three packages with the same task and ids, so that only their words tell them apart."""

    RENAMINGS = (["git mv b d; git mv a b"], ["git mv b d", "git mv a b"],
                 ["git mv a x; git mv b a; git mv x b"], ["git mv a x", "git mv b a", "git mv x b"],
                 ["git mv c x; git mv b c; git mv a b; git mv x a"])

    def setUp(self):
        super().setUp()
        self.branch("""for p in a b c; do mkdir $p; cd $p; babelci init --task t
            babelci add must 'Be kind.' --id K; babelci add must "Keep $p." --id M; babelci pin
            babelci add decision "Build $p." --id D; cd ..; done""")

    def start_over(self):
        self.sh("git reset -q --hard main; git clean -qfdx")

    def test_swaps_and_chains_are_followed(self):
        for steps in self.RENAMINGS:
            with self.subTest(steps=steps):
                self.start_over()
                self.commit("cd a; babelci add must More. --id N")
                for step in steps:
                    self.sh(step, "babelci check --strict")
                    self.commit()
                    self.babelci("check", "--strict")
                log = self.babelci("log", cwd=self.folder / "b").stdout
                self.assertEqual(("Keep a." in log, "Keep b." in log), (True, False))
                self.sh("cd b; babelci restore --from main; git diff --exit-code")

    def test_a_loss_inside_one_is_caught(self):
        for steps in self.RENAMINGS:
            for package, item in (("a", "M"), ("b", "M"), ("a", "N")):
                with self.subTest(steps=steps, package=package, item=item):
                    self.start_over()
                    self.commit("cd a; babelci add must More. --id N")
                    self.sh(f"cd {package}; rm .babel/expect.json",
                            f"babelci retire {item} --reason x; git checkout .babel/expect.json")
                    for step in steps:
                        self.commit(step)
                    result = json.loads(self.babelci("check", "--json", exit=1).stdout)
                    lost = [change["before"] for project in result["projects"]
                            for change in project["changes"] if change["verdict"] != "SAFE"]
                    self.assertEqual(lost, ["More." if item == "N" else f"Keep {package}."])

    def test_files_that_move_with_their_project_break_no_rule(self):
        self.commit("git switch -q main; cd a; mkdir gen; echo 1 > gen/f; echo 2 > gen/g",
                    "babelci add must Generated. --block-writes 'gen/**'")
        for script, place in (("git mv a x; git mv b a; git mv x b", "b"),
                              ("mkdir x; git mv a x/y", "x/y")):
            self.commit("git switch -qC work main", script)
            self.babelci("check", "--strict")
            self.commit(f"echo 3 > {place}/gen/g")
            said = self.babelci("check", "--strict", exit=3).stdout
            self.assertEqual(("gen/f" in said, "gen/g" in said), (False, True))

    def test_neither_a_copy_nor_an_overwriting_hides_a_loss(self):
        for script in ("cp -r a copy; rm -r a/.babel; cd a; babelci init --task other",
                       "git rm -rq b; git mv a b",
                       "git mv .babel x; git mv a/.babel .; git mv x a/.babel"):
            self.start_over()
            self.commit(script)
            self.assertIn("A MUST was", self.babelci("check", exit=1).stdout)

    def test_a_package_that_only_passes_through_a_folder_hides_no_removal(self):
        for step in ("rm -r b", "git mv a b", "git mv b d"):
            self.commit(step)
        self.check("REVIEW", "project-removed")


if __name__ == "__main__":
    unittest.main()
