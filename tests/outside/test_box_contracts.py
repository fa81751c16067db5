"""Contracts and values, judged by babelci and by Ajv, Zod and Pydantic."""

import json
import random
import unittest

from otlp import box_map, export, span
from real_sdks import SdkTest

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


def keywords(depth, modern):
    def inner():
        return schema(modern, depth - 1)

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
        lambda: {pick("allOf anyOf oneOf"): [inner(), inner()]},
        lambda: {"if": inner(), pick("then else"): inner()},
        lambda: {"properties": {key: inner() for key in some(KEYS)}},
        lambda: {"patternProperties": {key: inner() for key in some(PATTERNS)}},
        lambda: {"dependencies": {"a": some(KEYS[:3]), "b": inner()}},
        lambda: {"properties": {"a": {"$ref": "#"}}}]
    if modern:
        # Ajv crashes on some uses of `unevaluatedProperties`, so that is left out.
        nested += [
            lambda: {"prefixItems": [inner(), inner()], "items": inner()},
            lambda: {"allOf": [{"minItems": 1}, {"contains": inner(), "minContains": 2}]},
            lambda: {"dependentRequired": {"a": some(KEYS[:3])}},
            lambda: {"dependentSchemas": {"b": inner()}}]
    else:
        nested.append(lambda: {"items": [inner(), inner()], "additionalItems": inner()})
    return dice.choice(plain + nested * 2 if depth else plain)()


def schema(modern, depth=2):
    if dice.random() < 0.1:
        return dice.random() < 0.5
    made = {**keywords(depth, modern), **keywords(depth, modern)}
    if not isinstance(made.get("items"), list):
        made.pop("additionalItems", None)
    return made


class AgainstOthers(SdkTest):
    def agree(self, cases):
        """Each case is a schema, and pairs of a value and the other's verdict."""
        trials = [(number, *each) for number, (_, judged) in enumerate(cases) for each in judged]
        self.write("map.json", box_map(*({"id": f"b{number}", "contract": {"out": contract}}
                                         for number, (contract, _) in enumerate(cases))))
        self.write("t.json", export(*(span(1, 0, f"b{number}", trace, gave=each)
                                      for trace, (number, each, _) in enumerate(trials, 1))))
        runs = self.blamed_runs("t.json", "--map", "map.json")
        self.assertEqual([run["checked"] + run["unchecked"] for run in runs],
                         [run["checked"] for run in runs])
        ours = [run["outcome"] == "held" for run in runs]
        self.assertEqual([(cases[number][0], each, our) for (number, each, their), our
                          in zip(trials, ours, strict=True) if our != their][:3], [])
        self.assertTrue(0.05 < sum(ours) / len(ours) < 0.8)

    def agree_with_ajv(self, dialect):
        cases = [(schema(dialect == "2020"), [value() for _ in range(20)]) for _ in range(500)]
        judged = self.run_program("node", "ajv.mjs", dialect, stdin=json.dumps(cases))
        self.agree(json.loads(judged.stdout))

    def test_ajv_on_random_schemas_of_draft_7(self):
        self.agree_with_ajv("7")

    def test_ajv_on_random_schemas_of_2020_12(self):
        self.agree_with_ajv("2020")

    def test_zod_on_its_own_schemas(self):
        self.agree(json.loads(self.node("zod.mjs")))

    def test_pydantic_on_its_own_schemas(self):
        self.agree(json.loads(self.python("pydantic_schemas.py")))


if __name__ == "__main__":
    unittest.main()
