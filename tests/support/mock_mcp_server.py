"""An MCP server that logs each call to `calls`, and does what its `then` argument says."""

import json
import os
import signal
import sys
import time


def send(message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def serve(request):
    params = request["params"]
    with open("calls", "a") as log:
        log.write(params["name"] + "\n")
    arguments = params.get("arguments", {})
    then = arguments.get("then")
    result = {"content": [], "isError": then == "fail", "echo": arguments.get("echo")}
    if then == "exit":
        sys.exit(7)
    if then == "cut":
        print('{"id": %d, "result": {}' % request["id"], end="", flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    if then == "flood":
        while True:
            sys.stdout.write("x" * (1 << 20))
    if then in ("hang", "ignore", "finish late"):
        send({"method": "started", "params": {"pid": os.getpid()}})
    if then == "hang":
        time.sleep(600)
    if then == "ignore":
        return
    if then == "finish late":
        sys.stdin.read()
    if then == "ask" and "inputResponses" not in params:
        result = {"resultType": "input_required", "requestState": "asked"}
    send({"id": request["id"], "result": result})


if __name__ == "__main__":
    for line in sys.stdin:
        message = json.loads(line)
        if message.get("method") == "tools/call":
            serve(message)
    if "--linger" in sys.argv:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(600)
