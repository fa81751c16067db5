"""check, log and merge in real repositories."""

import json
import unittest

from repository import EXPECT, HANDOFF, RepositoryTest


class History(RepositoryTest):
    def test_a_rule_added_and_lost_inside_the_branch_is_caught(self):
        self.branch()
        self.commit("babelci add must 'Brief life.' --id C2; babelci next")
        self.lose("C2")
        culprit = self.commit()
        self.commit("babelci next")
        self.assertEqual(self.check("FAIL", "must-constraint-removed"),
                         {"must-constraint-removed": culprit})
        self.assertEqual(self.blamed(), {"retained_constraints[C2]": culprit})
        self.commit(f"babelci restore --from {culprit}^")
        self.check("PASS", "loss-restored")
        self.assertEqual(self.blamed(), {})

    def test_a_detour_through_other_words_is_a_note_once_it_ends(self):
        self.branch()
        self.reword("Keep it, mostly.")
        culprit = self.commit()
        self.reword("Keep it if handy.")
        self.commit()
        self.assertEqual(self.check("FAIL", "must-constraint-modified"),
                         {"must-constraint-modified": culprit})
        self.assertEqual(self.blamed(), {"retained_constraints[C1]": culprit})
        self.reword("Keep it.")
        self.check("REVIEW", "loss-restored", "repair-uncommitted")
        self.commit()
        self.check("PASS", "loss-restored")
        self.assertEqual(self.blamed(), {})

    def test_a_loss_in_two_safe_looking_steps_is_still_refused(self):
        self.branch()
        self.edit(HANDOFF, lambda h: h["objects"][0].update(required=False))
        self.commit()
        self.commit("babelci drop rows")
        self.check("FAIL", "required-object-removed", "object-removed", "provenance-edge-removed")

    def test_checkpoints_connect_through_the_steps(self):
        self.branch()
        self.commit("babelci next")
        self.commit("babelci next")
        self.check("PASS")
        self.commit("babelci next; babelci next")
        self.check("PASS", "checkpoints-skipped")
        self.commit(f"git checkout -q main -- {HANDOFF}")
        self.check("REVIEW", "checkpoints-skipped", "checkpoint-reparented")

    def test_damage_is_reported_and_hides_no_loss(self):
        self.branch()
        damaged = self.commit(f"echo '{{' > {HANDOFF}")
        self.sh(f"git checkout -q main -- {HANDOFF}")
        self.lose()
        culprit = self.commit()
        self.assertEqual(self.check("FAIL", "handoff-damaged", "must-constraint-removed"),
                         {"handoff-damaged": damaged, "must-constraint-removed": culprit})
        self.assertIn(damaged[:7], self.babelci("log", exit=1).stdout)

    def test_deleting_everything_fails(self):
        self.branch()
        self.commit("git rm -rq .babel")
        self.check("FAIL", "handoff-removed")

    def test_the_bar_is_the_bases(self):
        self.branch("babelci pin; babelci pin D1 U1")
        self.edit(EXPECT, lambda x: x["required_constraints"][0].update(binding="SHOULD"))
        self.check("FAIL", "pin-changed")
        self.sh(f"git rm -qf {EXPECT}")
        self.check("FAIL", *["pin-removed"] * 6)

    def test_every_kind_of_pin_can_be_retired(self):
        self.branch("babelci pin; babelci pin D1 U1")
        for item in ("C1", "rows", "D1", "U1"):
            self.babelci("retire", item, "--reason", "Over.")
        self.commit()
        self.check("REVIEW", *["pin-retired"] * 4, "must-constraint-retired", "decision-superseded",
                   "required-object-retired", "unresolved-issue-dropped", "provenance-edge-removed")
        self.assertEqual(self.blamed(), {})

    def test_an_old_retirement_excuses_no_new_loss(self):
        self.branch("babelci retire rows --reason Over.; babelci add fact rows 13 --required")
        self.edit(HANDOFF, lambda h: h.update(objects=[]))
        self.check("FAIL", "required-object-removed")

    def test_a_new_task_is_the_owners_and_keeps_the_constraints(self):
        self.branch("babelci pin; babelci pin D1")
        self.commit("babelci next --new-task u")
        self.check("REVIEW", "task-started")
        self.assertEqual(self.blamed(), {})
        self.lose()
        self.check("FAIL", "must-constraint-removed", "task-started")

    def test_a_task_that_only_the_handoff_changes_is_refused(self):
        self.branch()
        self.edit(HANDOFF, lambda h: h["task"].update(task_id="u"))
        self.check("FAIL", "task-identity-changed")

    def test_loosened_policy_is_listed(self):
        block = {"id": "a", "effect": "block", "command": ["rm"]}
        self.write(".babel/intent.json",
                   {"babel_intent": "0.1", "default": "block", "rules": [block]})
        self.branch("babelci pin --name t --run true; babelci keygen ../key")
        self.edit(".babel/intent.json", lambda i: i["rules"].append({**block, "id": "b"}))
        self.check("PASS")
        self.write(".babel/intent.json", {"babel_intent": "0.1"})
        self.sh("babelci retire t --reason x; babelci pin --trust ../key.pub")
        self.check("REVIEW", *["policy-loosened"] * 4)

    def test_a_receipt_that_an_edit_outdated_is_review(self):
        self.branch("babelci pin --name t --run true; babelci attest --embed")
        self.sh("rm .babel/receipt.json")
        self.check("FAIL", "receipt-removed")
        self.babelci("add", "should", "New.")
        self.check("REVIEW", *["external-acceptance-outdated"] * 2)

    def test_an_item_that_comes_back_weaker_is_still_blamed(self):
        self.lose()
        self.edit(HANDOFF, lambda h: h.update(objects=[]))
        culprit = self.commit()
        self.commit("babelci add should 'Keep it.' --id C1; babelci add fact rows 12")
        self.assertEqual(self.blamed(),
                         {"retained_constraints[C1]": culprit, "objects[rows]": culprit})
        self.sh("babelci add must 'Keep it.'; babelci add fact rows 13 --required")
        self.assertEqual(self.blamed(), {})

    def test_each_removal_needs_a_retirement_of_its_own(self):
        self.commit("babelci retire rows --reason Over.")
        self.branch("babelci add fact rows 13 --required")
        self.edit(HANDOFF, lambda h: h.update(objects=[]))
        culprit = self.commit()
        self.assertEqual(self.blamed(), {"objects[rows]": culprit})
        self.commit("babelci retire rows --reason Over.")
        self.assertEqual(self.blamed(), {})
        self.check("REVIEW", "required-object-retired")

    def test_a_lost_decision_can_be_retired(self):
        self.branch()
        self.edit(HANDOFF, lambda h: h.update(decisions=[]))
        self.commit()
        self.commit("babelci retire D1 --reason Over.")
        self.assertEqual(self.blamed(), {})
        self.check("REVIEW", "decision-superseded")

    def test_repairing_the_base_passes_and_a_new_pin_launders_nothing(self):
        self.reword("Keep it if handy.")
        self.edit(HANDOFF, lambda h: h["decisions"][0].update(choice="Go right."))
        self.branch()
        self.commit(f"babelci restore --from {self.first}")
        self.check("PASS", "earlier-loss-repaired", "earlier-loss-repaired")
        self.reword("Drop it.")
        self.babelci("pin")
        self.babelci("check", exit=1)

    def test_a_rejection_does_not_vanish_with_its_receipt(self):
        self.branch("babelci pin rows --run 'echo 13'")
        self.commit("babelci attest || true")
        self.assertIn("It had rejected objects[rows]", self.babelci("next").stdout)
        self.check("REVIEW", "external-rejection-dropped")
        self.commit()
        self.check("REVIEW", "external-rejection-dropped")

    def test_a_pinned_parent_can_be_retired(self):
        self.babelci("next")
        self.edit(EXPECT, lambda x: x.update(parent_checkpoint_id="cp-1"))
        self.branch()
        self.assertIn("retire parent_checkpoint_id", self.babelci("next", exit=1).stderr)
        self.commit("babelci retire parent_checkpoint_id --reason On.; babelci next")
        self.check("REVIEW", "pin-retired")

    def test_settled_conflicts_leave_a_branch_that_can_merge(self):
        self.branch("babelci pin --name t --run true")
        self.commit("babelci resolve U1 Yes.; babelci add decision Up. --supersedes D1\n"
                    "babelci add fact rows 14; babelci attest")
        self.sh("git switch -q main")
        self.commit("babelci resolve U1 No.; babelci add decision Down. --supersedes D1\n"
                    "babelci retire rows --reason Over.; babelci attest")
        self.sh("git switch -q work; git merge main", exit=1)
        self.commit("babelci merge --prefer theirs; babelci attest")
        self.babelci("check")
        self.assertEqual(self.blamed(), {})
        brief = self.babelci("brief").stdout
        self.assertEqual([word in brief for word in ("No.", "Down.", "Yes.", "Up.")],
                         [True, True, False, False])

    def diverge(self):
        self.branch()
        self.commit("babelci add must Ours. --id C2; babelci pin; babelci next")
        self.sh("git switch -q main")
        self.commit("babelci add must Theirs. --id C3; babelci add fact rows 13; "
                    "babelci pin; babelci next")
        self.commit("babelci next")
        self.sh("git switch -q work")

    def test_the_driver_merges_and_the_merge_is_not_charged(self):
        self.diverge()
        self.sh("git merge -q main -m merge; babelci verify")
        self.assertEqual(len(self.read_json(EXPECT)["required_constraints"]), 3)
        self.check("PASS")
        self.assertEqual(self.blamed(), {})
        log = json.loads(self.babelci("log", "C3", "--json").stdout)
        self.assertEqual([event["event"] for event in log["items"][0]["events"]], ["added"])

    def test_a_merge_that_throws_a_side_away_is_blamed(self):
        self.diverge()
        self.sh("git merge -q main --no-commit -s ours; git checkout -q main -- .babel")
        merge = self.commit()
        self.assertEqual(self.check("FAIL", "must-constraint-removed"),
                         {"must-constraint-removed": merge})
        self.assertEqual(self.blamed(), {"retained_constraints[C2]": merge})

    def test_a_conflict_is_named_and_has_a_cure(self):
        self.diverge()
        self.commit("babelci add fact rows 14")
        self.assertIn("objects[rows]", self.sh("git merge main", exit=1).stderr)
        self.commit("babelci merge --prefer theirs; babelci verify")
        handoff = self.read_json(HANDOFF)
        self.assertEqual((handoff["objects"][0]["value"], len(handoff["retained_constraints"])),
                         (13, 3))

    def test_a_project_below_the_repositorys_root(self):
        self.branch("mkdir -p 'a b/c'; git mv .babel 'a b'")
        self.folder /= "a b"
        self.lose()
        culprit = self.commit()
        self.folder /= "c"
        self.assertEqual(self.check("FAIL", "must-constraint-removed"),
                         {"must-constraint-removed": culprit})

    def test_outside_git_and_in_a_shallow_clone_the_cure_is_named(self):
        self.commit("babelci next")
        self.sh("git clone -q --depth 1 file://$PWD ../shallow; "
                "mkdir ../plain; cp -r .babel ../plain")
        for command in ("check", "log"):
            for folder, cure in [("shallow", "git fetch --unshallow"), ("plain", "git init")]:
                self.assertIn(cure, self.babelci(command, cwd=self.home / folder, exit=2).stderr)


if __name__ == "__main__":
    unittest.main()
