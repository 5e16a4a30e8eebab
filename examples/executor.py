"""Runs a model's tool call in a subprocess, and never loses a failure."""

import json
import subprocess
import sys
from typing import Any


def execute(name: str, arguments: str) -> dict[str, Any]:
    """The reply for the model. Its status is `error` whenever the call did not do its job."""
    try:
        done = subprocess.run(
            ["bl-search", "tool", "call", name, "-", "--exit-codes", "default"],
            input=arguments.encode(),
            capture_output=True,
            timeout=40,
            check=False,
        )
        reply: dict[str, Any] = json.loads(done.stdout)
    except (OSError, subprocess.TimeoutExpired, ValueError) as error:
        return {"status": "error", "advice": f"The tool could not be run ({error}). Say so; do not guess."}
    # 4 is "no results", which is an answer. Any other code but 0 is a failure, whatever was printed.
    return reply if done.returncode in (0, 4) else reply | {"status": "error"}


if __name__ == "__main__":
    print(json.dumps(execute(sys.argv[1], sys.argv[2]), ensure_ascii=False))
