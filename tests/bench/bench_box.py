"""Blame on many short runs and on one deep one, and the cost of keeping and of `box exec`."""

import sys
from collections.abc import Iterator

from measuring import EMPTY_PROCESS, ROOT, Figure, compare, peak_bytes, python_load, save

sys.path.insert(0, str(ROOT / "tests/support"))
from otlp import box_map, export, span  # noqa: E402

SPANS = 100_000
CONTRACT = {"in": {"type": "object", "required": ["id"],
                   "properties": {"id": {"type": "string", "pattern": "^[a-z]+[0-9]+$"}}},
            "out": {"type": "integer", "minimum": 0}}


def trace_of(path: str, run_length: int) -> str:
    return save(path, export(*(
        span(i % run_length + 1, i % run_length, f"step{i % 25}", i // run_length + 1,
             given={"id": f"item{i}"}, gave=i) for i in range(SPANS))))


def figures(binary: str) -> Iterator[Figure]:
    chart = save("map.json", box_map(*({"id": f"step{i}", "contract": CONTRACT}
                                       for i in range(25)), {"id": "bare"}))
    wide, deep = trace_of("wide.json", 25), trace_of("deep.json", SPANS)
    blame = [binary, "box", "blame", "--map", chart, "--json"]
    yield compare("box blame, 100,000 spans / Python's json.load", [*blame, wide],
                  python_load(wide), 2)
    yield compare("box blame, 100,000 levels / Python's json.load", [*blame, deep],
                  python_load(deep), 2)
    yield Figure("box blame, peak memory / Python's",
                 peak_bytes([*blame, wide]) / peak_bytes(python_load(wide)))
    yield compare("box keep, 100,000 spans / Python's json.load",
                  [binary, "box", "keep", wide, "--map", chart, "--tier", "prod"],
                  python_load(wide), None, runs=1)
    yield compare("box exec of an empty process / that process",
                  [binary, "box", "exec", "bare", "--map", chart, "--", *EMPTY_PROCESS],
                  EMPTY_PROCESS, None, runs=50)
