"""Writes the clients' types from the schemas. With --check, names the files that are outdated."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SCHEMAS = HERE.parents[1] / "schema"
NOTICE = "Written by `make reference`, from the schemas."

# The schemas that the clients use, by the names of their types.
ROOTS = {
    "Handoff": "handoff.schema.json#",
    "Envelope": "envelope.schema.json#",
    "ErrorReport": "results/error.schema.json#",
    "Verification": "results/verify.schema.json#/definitions/verification",
    "Diff": "results/diff.schema.json#",
    "Audit": "results/audit.schema.json#",
    "Ruling": "results/guard-check.schema.json#",
    "Validation": "results/envelope-check.schema.json#/definitions/validation",
    "ChainAudit": "results/envelope-audit.schema.json#/definitions/chain_audit",
}


def schema_at(address: str) -> Any:
    file, _, pointer = address.partition("#")
    schema = json.loads((SCHEMAS / file).read_text())
    for key in pointer.split("/")[1:]:
        schema = schema[key]
    return schema


def title(key: str) -> str:
    return key.title().replace("_", "")


class Writer:
    """Declares each type after those that it uses. A subclass spells them in one language."""

    simple: dict[str, str]
    anything: str

    def __init__(self) -> None:
        self.declared: dict[str, str] = {}
        self.addresses: dict[str, str] = {}
        for name, address in ROOTS.items():
            self.named(name, address)

    def named(self, name: str, address: str) -> str:
        if self.addresses.setdefault(name, address) != address:
            raise ValueError(f"{address} and {self.addresses[name]} would both be called {name}")
        if name not in self.declared:
            spelt = self.spell(schema_at(address), name, address.partition("#")[0])
            self.declared.setdefault(name, self.alias(name, spelt))
        return name

    def spell(self, schema: Any, name: str, file: str) -> str:
        """`name` is for an object that has none of its own."""
        if "$ref" in schema:
            target, _, pointer = schema["$ref"].partition("#")
            target = str(Path(file).with_name(target)) if target else file
            return self.named(title(pointer.rpartition("/")[2]), f"{target}#{pointer}")
        if "const" in schema or "enum" in schema:
            return self.literal(schema.get("enum") or [schema["const"]])
        if "type" not in schema:
            return self.anything
        kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        return self.union([self.kind(kind, schema, name, file) for kind in kinds])

    def kind(self, kind: str, schema: Any, name: str, file: str) -> str:
        if kind == "array":
            return self.sequence(self.spell(schema.get("items", {}), f"{name}Item", file))
        if kind != "object" or "properties" not in schema:
            return self.simple[kind]
        fields = [(key, self.spell(part, name + title(key), file),
                   key in schema.get("required", []), part.get("description", ""))
                  for key, part in schema["properties"].items()]
        self.declared[name] = "\n".join(self.record(name, fields))
        return name

    def literal(self, values: list[Any]) -> str:
        raise NotImplementedError

    def union(self, types: list[str]) -> str:
        raise NotImplementedError

    def sequence(self, item: str) -> str:
        raise NotImplementedError

    def alias(self, name: str, spelt: str) -> str:
        raise NotImplementedError

    def record(self, name: str, fields: list[tuple[str, str, bool, str]]) -> Iterator[str]:
        raise NotImplementedError


class TypeScript(Writer):
    simple = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean",
              "null": "null", "object": "Record<string, unknown>"}
    anything = "unknown"

    def literal(self, values: list[Any]) -> str:
        return self.union([json.dumps(value) for value in values])

    def union(self, types: list[str]) -> str:
        return " | ".join(types)

    def sequence(self, item: str) -> str:
        return f"({item})[]" if "|" in item else f"{item}[]"

    def alias(self, name: str, spelt: str) -> str:
        return f"export type {name} = {spelt};"

    def record(self, name: str, fields: list[tuple[str, str, bool, str]]) -> Iterator[str]:
        yield f"export interface {name} {{"
        for key, spelt, is_required, description in fields:
            if description:
                yield f"  /** {description} */"
            yield f"  {key}{'' if is_required else '?'}: {spelt};"
        yield "}"

    def text(self) -> str:
        return "\n\n".join([f"// {NOTICE}", *self.declared.values()]) + "\n"


class Python(Writer):
    """Python 3.9, which macOS has, knows neither `A | B` nor NotRequired."""

    simple = {"string": "str", "integer": "int", "number": "float", "boolean": "bool",
              "null": "None", "object": "dict[str, Any]"}
    anything = "Any"

    def literal(self, values: list[Any]) -> str:
        spelt = ["None" if value is None else json.dumps(value) for value in values]
        return f"Literal[{', '.join(spelt)}]"

    def union(self, types: list[str]) -> str:
        return types[0] if len(types) == 1 else f"Union[{', '.join(types)}]"

    def sequence(self, item: str) -> str:
        return f"list[{item}]"

    def alias(self, name: str, spelt: str) -> str:
        return f"{name} = {spelt}"

    def record(self, name: str, fields: list[tuple[str, str, bool, str]]) -> Iterator[str]:
        needed = [f"    {key}: {spelt}" for key, spelt, is_required, _ in fields if is_required]
        rest = [f"    {key}: {spelt}" for key, spelt, is_required, _ in fields if not is_required]
        if needed and rest:
            yield from [f"class _{name}(TypedDict):", *needed, "", ""]
        base = f"_{name}" if needed and rest else "TypedDict"
        yield f"class {name}({base}{', total=False' if rest else ''}):"
        yield from rest or needed

    def text(self) -> str:
        head = f'"""{NOTICE}"""\n\nfrom typing import Any, Literal, TypedDict, Union'
        return "\n\n\n".join([head, *self.declared.values()]) + "\n"


def main(checks: bool) -> str:
    texts = {HERE / "npm/results.d.ts": TypeScript().text(),
             HERE / "python/babelci/results.py": Python().text()}
    if checks:
        return "\n".join(f"{path} is outdated. Run `make reference`."
                         for path, text in texts.items() if path.read_text() != text)
    for path, text in texts.items():
        path.write_text(text)
    return ""


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] == ["--check"]) or 0)
