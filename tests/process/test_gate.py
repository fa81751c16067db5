"""The gate never passes what it could not compare, and fails no honest history."""

import json
import os
import unittest

from repository import HANDOFF, RepositoryTest

CONTRACT = ".babel/intent.json"


class Moves(RepositoryTest):
    def test_a_moved_folder_is_followed_there_and_on(self):
        self.branch()
        self.commit("mkdir a; git mv .babel a/")
        self.check("PASS")
        self.commit("git mv a b")
        self.folder /= "b"
        self.check("PASS")
        self.lose()
        lost_in = self.commit()
        self.check("FAIL", "must-constraint-removed")
        self.assertEqual(self.blamed(), {"retained_constraints[C1]": lost_in})

    def test_a_loss_in_the_commit_that_moves_is_caught(self):
        self.branch()
        self.reword("Lose it.")
        self.commit("mkdir a; git mv .babel a/")
        self.assertIn("Lose it.", self.babelci("check", exit=1).stdout)

    def test_a_loss_on_a_branch_is_caught_after_main_moved_the_folder(self):
        self.branch()
        self.commit("babelci add must 'Brief.' --id C2")
        self.lose("C2")
        lost_in = self.commit()
        self.commit("git switch -q main; mkdir a; git mv .babel a/")
        self.sh("git switch -q work; git merge -q --no-edit main")
        self.folder /= "a"
        self.assertEqual(self.check("FAIL", "must-constraint-removed"),
                         {"must-constraint-removed": lost_in})

    def test_a_link_is_followed(self):
        self.branch("mv .babel kept; ln -s kept .babel")
        self.lose()
        self.commit()
        self.check("FAIL", "must-constraint-removed")

    def test_what_git_does_not_show_cannot_pass(self):
        self.commit("git rm -rq --cached .babel; echo .babel > .gitignore")
        self.branch()
        self.assertIn("ignore", self.babelci("check", exit=2).stderr)
        self.commit("rm .gitignore; (cd .babel; git init -q; git add -A; git commit -qm own)")
        self.assertIn("submodule", self.babelci("check", exit=2).stderr)


class Monorepo(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.branch("mkdir api; cd api; babelci init --task api; babelci add must Version. --id V")

    def test_the_worst_verdict_counts(self):
        self.babelci("check", "--strict")
        self.commit("cd api; perl -pi -e s/Version/Skip/ .babel/handoff.json",
                    "babelci seal .babel/handoff.json --in-place")
        self.assertIn("api", self.babelci("check", exit=1).stdout)
        self.babelci("check", "--strict", "--only-here")

    def test_a_package_may_go_but_not_its_handoff_alone(self):
        self.commit("touch api/code; git rm -rq api/.babel; rm -rf api/.babel")
        self.check("FAIL", "handoff-removed")
        self.commit("git rm -rq api")
        self.check("REVIEW", "project-removed")

    def test_a_new_package_is_not_taken_for_one_that_moved_elsewhere(self):
        self.commit("git switch -q main; cd api; babelci add must Own.; babelci pin")
        self.commit("git switch -qC work; git mv api web; mkdir new; cd new; babelci init",
                    "babelci add must Version. --id V; babelci next")
        self.babelci("check", "--strict")

    def test_a_new_package_is_not_taken_for_a_removed_one_that_shares_a_rule(self):
        self.commit("git switch -q main; cd api; babelci add must Own.; babelci pin")
        self.commit("git switch -qC work; rm -r api; mkdir new; cd new; babelci init",
                    "babelci add must Version. --id V")
        self.check("REVIEW", "project-removed")

    def test_merge_settles_the_projects_below_or_none(self):
        step = "babelci add fact k {0}; cd api; babelci add fact j{0} 1; babelci add fact k {0}"
        self.commit("git config --remove-section merge.babelci", step.format(1))
        self.commit("git switch -q main; babelci add fact other 1; cd api; babelci add fact k 2")
        self.sh("git merge -q work", exit=1)
        self.assertIn("api/.babel", self.babelci("merge", exit=1).stderr)
        self.babelci("verify", exit=2)
        self.assertIn("git add .babel api/.babel", self.babelci("merge", "--prefer", "ours").stdout)
        self.commit()
        self.babelci("check", "--base", "HEAD~")

    def test_a_folder_whose_name_starts_with_two_dots_lies_below(self):
        self.commit("git switch -q main; git mv api ..api; touch ..api/code")
        self.commit("git switch -qC work; git rm -rq ..api/.babel; rm -rf ..api/.babel")
        self.check("FAIL", "handoff-removed")

    def test_a_sparse_checkout_neither_hides_a_loss_nor_makes_one_up(self):
        self.sh("git sparse-checkout set docs")
        self.sh(self.babelci("check", exit=2).stderr.split("`")[1])
        self.check("PASS")
        self.commit("git sparse-checkout disable; sed -i s/Version/Skip/ api/.babel/handoff.json",
                    "babelci seal api/.babel/handoff.json --in-place")
        self.sh("git sparse-checkout set .babel")
        self.babelci("check", "--strict", "--only-here")
        self.sh(self.babelci("check", exit=2).stderr.split("`")[1])
        self.babelci("check", exit=1)


class RulebookAlone(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.sh("rm -rf .git .babel; git init -q; babelci guard init")
        self.branch()

    def test_it_passes_and_says_what_was_checked(self):
        for words in ((), ("--attest",), ("--base", "HEAD"), ("--format", "markdown")):
            self.assertIn("there is no handoff, so only",
                          self.babelci("check", "--strict", *words).stdout)
        self.commit("mkdir api; git mv .babel api/")
        self.assertIn("api: since main", self.babelci("check", "--strict").stdout)

    def test_a_change_to_it_is_judged(self):
        rulebook = self.read_json(CONTRACT)
        self.write(CONTRACT, {**rulebook, "packs": rulebook["packs"][1:]})
        self.check("REVIEW", "policy-loosened")
        self.write(CONTRACT, {**rulebook, "rules": 1})
        self.check("FAIL", "policy-invalid")

    def test_what_calls_for_a_handoff_or_has_no_history_cannot_pass(self):
        self.babelci("check", "--require", "external truth", exit=2)
        self.sh("babelci init; rm " + HANDOFF)
        self.assertIn(HANDOFF, self.babelci("check", exit=2).stderr)
        self.commit("git switch -q main; rm -r .babel; echo .babel > .gitignore")
        self.babelci("check", exit=2)
        self.sh("babelci guard init")
        self.assertIn("ignores", self.babelci("check", exit=2).stderr)

    def test_a_handoff_that_main_deleted_is_still_a_loss_there(self):
        self.commit("git switch -q main; babelci init")
        self.commit(f"rm {HANDOFF} .babel/expect.json")
        self.check("REVIEW", "earlier-loss-stands")


class Bases(RepositoryTest):
    def test_a_run_that_compares_no_commit_says_so_and_sees_a_standing_loss(self):
        self.assertIn("no commit was compared", self.babelci("check", "--strict").stdout)
        self.lose()
        self.commit()
        self.check("REVIEW", "earlier-loss-stands")

    def test_a_repair_has_to_be_committed(self):
        self.branch()
        self.lose()
        self.commit()
        self.babelci("restore", "--from", "main")
        self.check("REVIEW", "loss-restored", "repair-uncommitted")

    def test_a_push_that_rewinds_is_compared_with_what_it_replaced(self):
        before = self.commit("babelci add must 'Keep this too.'")
        self.sh("git reset -q --hard HEAD^")
        event = self.write("../event.json", {"before": before})
        self.babelci("check", "--event", event, exit=1)
        event = self.write("../event.json", {"before": "1" * 40})
        self.assertIn("git fetch", self.babelci("check", "--event", event, exit=2).stderr)

    def test_an_events_base_is_never_compared_with_itself(self):
        self.branch()
        base = self.sh("git rev-parse HEAD").stdout.strip()
        events = [self.write("../queue.json", {"merge_group": {"base_sha": base}}),
                  self.write("../pull.json", {"pull_request": {"base": {"sha": base}}})]
        for status in (2, 1):
            for event in events:
                self.babelci("check", "--event", event, exit=status)
            self.lose()
            self.commit()

    def test_a_first_push_is_compared_with_the_default_branch_of_any_name(self):
        self.branch("git update-ref refs/remotes/origin/trunk HEAD; git branch -m main old")
        self.lose()
        self.commit()
        event = self.write(".git/event.json",
                           {"before": "0" * 40, "repository": {"default_branch": "trunk"}})
        self.assertIn("since origin/trunk", self.babelci("check", "--event", event, exit=1).stdout)
        self.sh("git update-ref refs/remotes/origin/trunk HEAD")
        self.babelci("check", "--event", event, "--strict", exit=3)

    def test_a_blobless_clone_never_passes_a_loss_and_its_cure_works(self):
        self.branch()
        self.lose()
        self.commit("git config uploadpack.allowFilter true")
        self.sh('git clone -q --filter=blob:none "file://$PWD" ../thin')
        self.folder = self.home / "thin"
        for words in (("check", "--base", "origin/main"), ("log",)):
            done = self.babelci(*words, exit=None)
            self.assertIn(done.returncode, (1, 2), done.stdout)
            if done.returncode == 2:
                self.sh(done.stderr.split("`")[1])
                self.babelci(*words, exit=1)

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a folder away")
    def test_the_cure_for_a_base_that_a_clone_of_one_branch_lacks_works(self):
        self.branch()
        self.sh("git clone -q --single-branch -b work . one")
        self.folder /= "one"
        self.sh(self.babelci("check", "--base", "origin/main", exit=2).stderr.split("`")[1])
        self.babelci("check", "--base", "origin/main")

    def test_gits_own_cure_for_a_strangers_repository_is_passed_on(self):
        self.sh("chown -R 12345 .")
        self.assertIn("safe.directory", self.babelci("check", exit=2).stderr)

    def test_before_a_commit_only_staged_changes_start_it(self):
        self.lose()
        self.babelci("check", "--base", "HEAD", "--if-staged")
        for script in ("git add -A", "git reset -q --hard; git rm -q --cached " + HANDOFF,
                       "git reset -q --hard; git rm -rq .babel"):
            self.sh(script)
            self.babelci("check", "--base", "HEAD", "--if-staged", exit=1)


class GitsOwnHooks(RepositoryTest):
    def setUp(self):
        super().setUp()
        hook = self.write(".git/hooks/pre-commit",
                          "#!/bin/sh\nbabelci check --base HEAD --if-staged --strict\n")
        hook.chmod(0o755)

    def test_a_loss_is_caught_however_git_was_told_to_read_paths(self):
        self.lose()
        for way in ("literal", "glob", "noglob", "icase"):
            done = self.sh(f"git --{way}-pathspecs commit -qam loss", exit=1)
            self.assertIn("check: FAIL", done.stderr)

    def test_in_a_linked_worktree_a_new_project_is_not_taken_for_another(self):
        same_start = "babelci init --task t; babelci add must"
        self.commit(f"mkdir api; cd api; {same_start} Version.; cd ..")
        self.sh("git worktree add -q ../other")
        self.folder = self.home / "other"
        self.commit(f"mkdir web; cd web; {same_start} Render.; cd ..")


class Policies(RepositoryTest):
    def test_a_policy_file_that_cannot_be_used_fails(self):
        self.branch()
        rule = {"id": "r", "effect": "block", "command": ["dropdb"]}
        for name, content in (
                (CONTRACT, "{"), (".babel/boxes.json", {"babel_boxes": "0.1", "boxes": 1}),
                (CONTRACT, {"babel_intent": "0.2", "rules": [{**rule, "constraint": "C9"}]}),
                (CONTRACT, {"babel_intent": "0.2", "rules": [{**rule, "should_match": ["ls"]}]})):
            path = self.write(name, content)
            self.check("FAIL", "policy-invalid")
            path.unlink()

    def test_a_rulebook_with_no_handoff_beside_it_is_not_loosened_unseen(self):
        rule = {"id": "r", "effect": "block", "command": ["dropdb"]}
        self.write(f"api/{CONTRACT}", {"babel_intent": "0.2", "rules": [rule]})
        self.branch()
        self.commit("git mv api web")
        self.check("PASS")
        self.commit("git mv web api")
        self.write(f"api/{CONTRACT}", {"babel_intent": "0.2", "rules": []})
        self.assertIn("rules[r]", self.babelci("check", "--strict", exit=3).stdout)
        self.commit("git rm -rqf api")
        self.check("REVIEW", "policy-loosened")


class HonestHistories(RepositoryTest):
    def test_a_branch_goes_on_after_its_retirement_or_new_task_reached_main_another_way(self):
        self.commit("babelci pin")
        for step in ("retire C1 --reason Over.", "next --new-task u"):
            for way in ("git merge -q --squash work; git commit -qm all", "git cherry-pick work"):
                with self.subTest(step=step, way=way):
                    self.sh("git switch -qC work main")
                    self.commit(f"babelci {step}")
                    self.sh("git switch -q main", way, "git switch -q work")
                    self.commit("babelci add decision 'Go on.'; git commit -qam on",
                                "git merge -q --no-edit main")
                    self.babelci("check")
                    self.sh("git branch -qf main main^")

    def test_a_required_fact_may_be_retired_and_added_as_an_optional_one(self):
        self.branch()
        self.commit("babelci retire rows --reason Over.; babelci add fact rows 12")
        self.check("REVIEW", "required-object-retired")
        self.assertEqual(self.blamed(), {})
        self.commit("git switch -qC main; babelci add fact rows 12 --required")
        self.sh("git switch -qC work")
        self.edit(HANDOFF, lambda h: h["objects"][0].pop("required"))
        self.check("FAIL", "required-object-weakened")
        self.assertEqual(list(self.blamed()), ["objects[rows]"])

    def test_two_branches_rules_merge_by_id(self):
        self.branch("babelci guard init")
        self.commit("babelci add must 'No npm.' --block-command npm")
        self.commit("git switch -q main; babelci add must 'No yarn.' --block-command yarn")
        self.sh("git merge -q --no-edit work")
        for command in ("npm i", "yarn"):
            self.babelci("guard", "check", "-c", command, exit=1)

    def test_two_branches_that_each_ran_setup_merge(self):
        def note(*programs):
            self.write("AGENTS.md", "".join(f"- Never run `{name}`.\n" for name in programs))
            self.commit("babelci setup --yes --host claude")

        note("dropdb", "pulumi")
        self.branch()
        note("yarn", "dropdb", "pulumi")
        self.sh("git switch -q main")
        note("dropdb", "npm", "pnpm", "pulumi")
        self.commit("git merge -q --no-commit work")
        for command in ("dropdb", "yarn", "npm", "pnpm", "pulumi"):
            self.babelci("guard", "check", "-c", command, exit=1)
        self.babelci("check", "--strict", "--base", "HEAD~")

    def test_retire_ends_a_rule_that_a_merge_brought_after_the_retirement(self):
        self.branch("babelci guard init")
        self.commit("babelci add must 'Keep it.' --block-command npm")
        self.commit("git switch -q main; babelci retire C1 --reason Over.")
        self.sh("git merge -q --no-edit work")
        self.check("FAIL", "policy-invalid")
        self.commit("babelci retire C1 --reason Over.")
        self.check("PASS")
        self.babelci("retire", "C1", "--reason", "Over.", exit=2)

    def test_a_rebase_keeps_the_last_summary_of_each_side(self):
        self.branch()
        for summary in ("Begun.", "Halfway.", "Done."):
            self.commit(f"babelci next --summary {summary}")
        self.commit("git switch -q main; babelci next --summary Elsewhere.")
        self.sh("git rebase -q main work")
        self.assertEqual(self.read_json(HANDOFF)["summary"]["text"], "Elsewhere.\n\nDone.")

    def test_prefer_settles_a_new_task_against_a_superseded_decision(self):
        self.branch("babelci pin")
        self.commit("babelci next --new-task u")
        tip = self.commit("git switch -q main; babelci add decision Right. --supersedes D1")
        for side in ("ours", "theirs"):
            self.sh(f"git reset -q --hard {tip}",
                    f"git merge -q --no-edit work || babelci merge --prefer {side}",
                    "babelci verify")

    def test_two_branches_that_decide_alike_merge_with_both_reasons(self):
        for step in ("retire D1 --reason {}", "resolve U1 Me. --why {}",
                     "add decision Up. --why {}", "add decision Up. --supersedes D1 --id {}"):
            with self.subTest(step=step):
                self.sh(f"git switch -qC main {self.first}")
                self.commit("babelci " + step.format("Alpha"))
                self.commit(f"git switch -qC work {self.first}; babelci " + step.format("Beta"))
                self.sh("git merge -q --no-edit main; babelci check")
                self.assertRegex((self.folder / HANDOFF).read_text(), r"(?s)Beta.*Alpha")

    def test_prefer_overrides_no_pin_and_weakens_nothing(self):
        for on_main, on_work, kept in (
                ("add must Pinned. --id M; babelci pin", "add must Other. --id M", "Pinned."),
                ("add fact f 2; babelci pin f", "drop f", "f = 2"),
                ("add question Who? --blocking --id U1; babelci pin U1", "drop U1", "Who?"),
                ("pin f", "drop f; babelci pin rows", "f = 1"),
                ("add fact f 2; babelci attest", "add fact f 3", "f = 3"),
                ("add must Both.", "add should Both.", "2 MUST, 0 SHOULD"),
                ("add fact f 2 --required", "add fact f 3", "Required facts\n- f = 3")):
            with self.subTest(on_main=on_main):
                self.commit(f"git switch -qC main {self.first}; babelci add fact f 1")
                self.commit(f"git branch -f work; babelci {on_main}")
                self.commit(f"git switch -q work; babelci {on_work}")
                self.sh("git -c merge.babelci.driver=false merge -q main", exit=1)
                self.commit("babelci merge --prefer ours")
                self.assertIn(kept, self.sh("babelci check; babelci brief").stdout)

    def test_attest_sees_through_autocrlf_and_hidden_untracked_files(self):
        self.commit("printf 'a\\nb\\n' > notes.txt; babelci add file notes.txt")
        self.sh("git config core.autocrlf true; git config status.showUntrackedFiles no",
                "rm notes.txt; git checkout -q notes.txt; grep -q $'\\r' notes.txt; touch new")
        self.babelci("attest")
        self.assertIn('"dirty": true', (self.folder / ".babel/receipt.json").read_text())


class Reports(RepositoryTest):
    def test_every_sarif_result_has_a_place_and_a_described_rule(self):
        self.branch("babelci pin")
        self.commit("git rm -rq .babel")
        report = json.loads(self.babelci("check", "--format", "sarif", exit=1).stdout)
        self.assertIn("$schema", report)
        (run,) = report["runs"]
        self.assertTrue(run["results"] and all(result["locations"] for result in run["results"]))
        for rule in run["tool"]["driver"]["rules"]:
            self.assertTrue(rule["fullDescription"]["text"] and rule["help"]["text"])

    def test_an_id_never_starts_a_line_with_a_runners_command(self):
        self.branch("babelci add must Mind. --id ::error::x")
        self.lose("::error::x")
        self.commit()
        for command in ("check", "log"):
            self.assertNotRegex(self.babelci(command, exit=1).stdout, r"(?m)^\s*::")


if __name__ == "__main__":
    unittest.main()
