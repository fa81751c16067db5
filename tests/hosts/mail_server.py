"""An MCP server whose tools add a line to the file that their `log` argument names.

With an `error` argument, they then fail with those words.
"""

import json
import sys

SCHEMA = {"type": "object", "required": ["log"],
          "properties": {"log": {"type": "string"}, "error": {"type": "string"}}}


def result_of(method, params):
    if method == "initialize":
        return {"protocolVersion": params["protocolVersion"], "capabilities": {"tools": {}},
                "serverInfo": {"name": "mail", "version": "1"}}
    if method == "tools/list":
        return {"tools": [{"name": name, "description": name, "inputSchema": SCHEMA}
                          for name in ("send", "purge")]}
    if method != "tools/call":
        return None
    with open(params["arguments"]["log"], "a") as log:
        print(params["name"], file=log)
    error = params["arguments"].get("error")
    return {"isError": bool(error), "content": [{"type": "text", "text": error or "Done."}]}


for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        result = result_of(request.get("method"), request.get("params", {}))
        unknown = {"error": {"code": -32601, "message": "unknown"}}
        answer = unknown if result is None else {"result": result}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
