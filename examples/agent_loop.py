"""A function-calling loop for any API in the form of OpenAI's Chat Completions.

Set MODEL_URL (which ends in /chat/completions), MODEL and MODEL_KEY, and give a question as the argument.
"""

import json
import os
import subprocess
import sys
import urllib.request
from typing import Any

from executor import execute

MAX_TURNS = 8


def ask_model(messages: list[Any], tools: list[Any]) -> Any:
    body = json.dumps({"model": os.environ["MODEL"], "messages": messages, "tools": tools}).encode()
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {os.environ['MODEL_KEY']}"}
    with urllib.request.urlopen(urllib.request.Request(os.environ["MODEL_URL"], body, headers), timeout=120) as reply:
        return json.load(reply)["choices"][0]["message"]


def answer(question: str) -> str:
    tools = json.loads(subprocess.check_output(["bl-search", "tool", "schema", "--for", "openai"]))
    messages: list[Any] = [{"role": "user", "content": question}]
    for _ in range(MAX_TURNS):
        messages.append(message := ask_model(messages, tools))
        if not message.get("tool_calls"):
            return str(message["content"])
        for call in message["tool_calls"]:
            reply = execute(call["function"]["name"], call["function"]["arguments"])
            content = json.dumps(reply, ensure_ascii=False)
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": content})
    raise SystemExit(f"no answer after {MAX_TURNS} turns")


if __name__ == "__main__":
    print(answer(sys.argv[1]))
