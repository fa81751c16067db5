"""Small OTLP/JSON traces and box maps for tests and benchmarks."""

import json
from typing import Any


def span(number: int, parent: int, name: str, trace: int = 1, error: str | None = None,
         **values: Any) -> dict[str, Any]:
    """A span that starts `number` seconds into hour `trace`. Values: `given` and `gave`."""
    start = (1_780_000_000 + trace * 3600 + number) * 10**9
    keys = {"given": "babel.in", "gave": "babel.out"}
    return {"traceId": f"{trace:032x}", "spanId": f"{number:016x}",
            "parentSpanId": f"{parent:016x}" if parent else "", "name": name,
            "startTimeUnixNano": str(start), "endTimeUnixNano": str(start + 10**8),
            "status": {} if error is None else {"code": 2, "message": error},
            "attributes": [{"key": keys[edge], "value": {"stringValue": json.dumps(value)}}
                           for edge, value in values.items()]}


def export(*spans: dict[str, Any]) -> dict[str, Any]:
    return {"resourceSpans": [{"scopeSpans": [{"spans": list(spans)}]}]}


def box_map(*boxes: dict[str, Any], **rest: Any) -> dict[str, Any]:
    whole = [{"kind": "function", "owner": "us", "contract": {}, **box} for box in boxes]
    scenario = {"id": "all", "goal": "It works.", "boxes": [box["id"] for box in boxes]}
    return {"babel_boxes": "0.1", "boxes": whole, "scenarios": [scenario], **rest}
