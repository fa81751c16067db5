"""The digests, against a second implementation of docs/pipelines.md on Python's own JSON."""

import hashlib
import json
import random
import struct
import unittest

from harness import ROOT, ProjectTest


def digest(value, domain=""):
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return "sha256:" + hashlib.sha256(((domain and domain + "\0") + text).encode()).hexdigest()


def state_digest(h):
    return digest({
        "task_id": h["task"]["task_id"], "checkpoint_id": h["checkpoint"]["checkpoint_id"],
        "objects": sorted([o["object_id"], o["kind"], digest(o["value"])] for o in h["objects"]),
        "constraints": sorted([c["constraint_id"], c["binding"], digest(c["statement"])]
                              for c in h["retained_constraints"]),
        "decisions": sorted([d["decision_id"], digest(d["choice"])] for d in h["decisions"]),
        "unresolved": sorted(q["issue_id"] for q in h["unresolved"]),
        "artifacts": sorted([a["path"], a["digest"]] for a in h["artifacts"]),
    }, "BABEL_HANDOFF_CHECKPOINT/0.1")


def world_digest(h):
    def name(written):
        return dict(h["aliases"]).get(written, written)

    objects = sorted((name(o["object_id"]), o["kind"], digest(o["value"]), o["object_id"],
                      o.get("required", False), o["provenance"]) for o in h["objects"])
    constraints = sorted((c["constraint_id"], c["binding"], digest(c["statement"]))
                         for c in h["retained_constraints"])
    decisions = sorted((d["decision_id"], digest(d["choice"]), d.get("supersedes", ""))
                       for d in h["decisions"])
    return digest({
        "schema": "BABEL_PUBLIC_HANDOFF_WORLD/0.1", "task_id": h["task"]["task_id"],
        "task_family": h["task"].get("family"), "checkpoint_id": h["checkpoint"]["checkpoint_id"],
        "authority_root": h["provenance"]["authority_root"],
        "objects": [{"object_id": i, "kind": k, "value_commitment": v, "required": r,
                     "provenance": name(p)} for i, k, v, _, r, p in objects],
        "constraints": [{"constraint_id": i, "binding": b, "statement_commitment": s}
                        for i, b, s in constraints],
        "decisions": [{"decision_id": i, "choice_commitment": c, "supersedes": s or None}
                      for i, c, s in decisions],
        "unresolved": sorted(q["issue_id"] for q in h["unresolved"]),
        "artifacts": sorted([a["path"], a["digest"]] for a in h["artifacts"]),
        "provenance_edges": sorted([name(a), name(b)] for a, b in h["provenance"]["edges"]),
    }, "BABEL_PUBLIC_HANDOFF_WORLD/0.1")


def random_handoff(rng, rows):
    def word():
        return "".join(rng.choices("aB\0\x7f\n\"\\/é\u2028\uffee🚀", k=rng.randint(1, 3)))

    def value(depth=0):
        double = struct.unpack("d", rng.randbytes(8))[0]
        kinds = [None, True, word(), rng.getrandbits(rng.choice([5, 64, 2000])) - 9,
                 double if double - double == 0 else 0.0, rng.random() * 10 ** rng.randint(-7, 22)]
        if depth < 2:
            kinds += [[value(depth + 1)], {word(): value(depth + 1) for _ in range(3)}]
        return rng.choice(kinds)

    def some(make, count=6):
        return [make() for _ in range(count)]

    return {
        "handoff_id": "h", "task": {"task_id": word(), "family": word()},
        "producer": {"agent": "p"},
        "checkpoint": {"checkpoint_id": word()}, "summary": {"text": word()},
        "objects": some(lambda: {"object_id": word(), "kind": word(), "provenance": word(),
                                 "value": rng.choice([1, value()]),
                                 "required": rng.random() < .5}, rows),
        "retained_constraints": some(lambda: {"constraint_id": word()[0], "statement": word(),
                                              "binding": rng.choice(["MUST", "SHOULD"])}),
        "decisions": some(lambda: {"decision_id": rng.choice("ab"), "choice": rng.choice("ab"),
                                   "supersedes": rng.choice(["", word()])}),
        "unresolved": some(lambda: {"issue_id": word(), "statement": word()}),
        "artifacts": some(lambda: {"path": word()[0], "digest": digest(word())}),
        "provenance": {"authority_root": word(), "edges": some(lambda: [word()[0], word()])},
        "aliases": [list(pair) for pair in dict(some(lambda: (word()[0], word()))).items()]}


class Digests(ProjectTest):
    def test_sealing_gives_the_digests_of_the_recipes(self):
        rng = random.Random(5)
        for rows in [0, 3000] + [30] * 15:
            draft = random_handoff(rng, rows)
            sealed = json.loads(self.babelci("seal", "-", "--declare-authority", "p",
                                             stdin=json.dumps(draft)).stdout)
            world = world_digest(draft)
            self.assertEqual(digest(sealed["objects"]), digest(draft["objects"]))
            self.assertEqual(sealed["checkpoint"]["state_digest"], state_digest(draft))
            self.assertEqual(sealed["authorities"][0]["world_digest"], world)
            self.assertEqual(sealed["summary"]["commitment"], digest(
                {"world_digest": world, "text": draft["summary"]["text"]},
                "BABEL_HANDOFF_SUMMARY/0.1"))

    def test_the_examples_are_what_the_lab_writes(self):
        self.babelci("lab", "--out", "cases")
        written, kept = ({path.name: path.read_text()
                          for path in [*folder.glob("*.json"), *folder.glob("sessions/*")]}
                         for folder in (self.folder / "cases", ROOT / "examples"))
        self.assertEqual(written, kept, "run `build/babelci lab --out examples`")


if __name__ == "__main__":
    unittest.main()
