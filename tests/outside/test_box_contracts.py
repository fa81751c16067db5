"""Random contracts and values, judged by babelci and by Ajv, an independent validator."""

import json
import random
import unittest

from harness import ROOT, ProjectTest
from otlp import box_map, export, span

KEYS = ["a", "b", "ab", ""]
SCALARS = [None, True, False, 0, 1, 1.0, -1, 2, 4.5, 10, "", "a", "1", "ab", "é😀", "a b\n", "\0a"]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]
PATTERNS = ["^a", "b$", r"^\S+$", "^.{2}$", "[^a]", r"\d"]
dice = random.Random(7)


def some(choices, least=0):
    return dice.sample(choices, dice.randint(least, 3))


def value(depth=2):
    roll = dice.random() if depth else 0
    if roll < 0.4:
        return dice.choice(SCALARS)
    if roll < 0.7:
        return [value(depth - 1) for _ in range(dice.randint(0, 3))]
    return {key: value(depth - 1) for key in some(KEYS)}


def keywords(depth):
    def inner():
        return schema(depth - 1)

    def pick(names):
        return dice.choice(names.split())

    plain = [
        lambda: {"type": some(TYPES, 1)},
        lambda: {"const": value(1)},
        lambda: {"enum": [value(1) for _ in range(4)]},
        lambda: {"required": some(KEYS[:3])},
        lambda: {"pattern": dice.choice(PATTERNS)},
        lambda: {"uniqueItems": dice.random() < 0.8},
        lambda: {"multipleOf": dice.choice([2, 0.5, 1.5])},
        lambda: {pick("minimum maximum exclusiveMinimum exclusiveMaximum"): dice.choice([1, 4.5])},
        lambda: {pick("min max") + pick("Length Items Properties"): dice.randint(0, 2)}]
    nested = [
        lambda: {pick("items not propertyNames additionalProperties"): inner()},
        # Ajv sometimes lets an empty list pass `contains`.
        lambda: {"allOf": [{"minItems": 1}, {"contains": inner()}]},
        lambda: {"items": [inner(), inner()], "additionalItems": inner()},
        lambda: {pick("allOf anyOf oneOf"): [inner(), inner()]},
        lambda: {"if": inner(), pick("then else"): inner()},
        lambda: {"properties": {key: inner() for key in some(KEYS)}},
        lambda: {"patternProperties": {key: inner() for key in some(PATTERNS)}},
        lambda: {"dependencies": {"a": some(KEYS[:3]), "b": inner()}},
        lambda: {"properties": {"a": {"$ref": "#"}}}]
    return dice.choice(plain + nested * 2 if depth else plain)()


def schema(depth=2):
    if dice.random() < 0.1:
        return dice.random() < 0.5
    made = {**keywords(depth), **keywords(depth)}
    if not isinstance(made.get("items"), list):
        made.pop("additionalItems", None)
    return made


class AgainstAjv(ProjectTest):
    def test_both_give_the_same_verdicts(self):
        cases = [(schema(), [value() for _ in range(20)]) for _ in range(600)]
        pairs = [(number, each) for number, (_, values) in enumerate(cases) for each in values]
        self.write("map.json", box_map(*({"id": f"b{number}", "contract": {"out": contract}}
                                         for number, (contract, _) in enumerate(cases))))
        self.write("t.json", export(*(span(1, 0, f"b{number}", trace, gave=each)
                                      for trace, (number, each) in enumerate(pairs, 1))))
        done = self.babelci("box", "blame", "t.json", "--map", "map.json", "--json", exit=1)
        ours = [run["outcome"] == "held" for run in json.loads(done.stdout)["runs"]]
        theirs = json.loads(self.run_program("node", ROOT / "tests/outside/box/ajv.mjs",
                                             stdin=json.dumps(cases)).stdout)
        self.assertEqual([(cases[number][0], each, our) for (number, each), our, their
                          in zip(pairs, ours, theirs) if our != their][:3], [])
        self.assertEqual((len(ours), len(theirs)), (len(pairs), len(pairs)))
        self.assertTrue(0.3 < sum(ours) / len(ours) < 0.8)


if __name__ == "__main__":
    unittest.main()
