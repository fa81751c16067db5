"""How the shop's parts talk: JSON in, JSON out, each call through `babelci box exec`."""

import json
import subprocess
import sys
from typing import Any


def call(box: str, value: Any) -> Any:
    """Like many callers, this one carries on with whatever answer it gets."""
    command = ["babelci", "box", "exec", box, "--", sys.executable, "-B", f"shop/{box}.py"]
    done = subprocess.run(command, input=json.dumps(value), stdout=subprocess.PIPE, text=True)
    if not done.stdout:
        sys.exit(1)
    return json.loads(done.stdout)
