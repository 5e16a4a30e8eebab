"""A function-calling loop for any API in the form of OpenAI's Chat Completions: search, read, cite and verify.

Set MODEL_URL (which ends in /chat/completions), MODEL and MODEL_KEY, and give a question as the argument.
"""

import json
import os
import subprocess
import sys
import urllib.request
from typing import Any

from executor import execute

MAX_TURNS = 12
INSTRUCTIONS = """Answer from the web. Search, and read the likeliest page with your question as its focus.
A line such as [@120 #anchor] marks each passage: link to url#anchor in the sentence that uses it.
Put only a page's own words in double quotes. Your citations will be checked against their pages."""


def ask_model(messages: list[Any], tools: list[Any]) -> Any:
    body = json.dumps({"model": os.environ["MODEL"], "messages": messages, "tools": tools}).encode()
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {os.environ['MODEL_KEY']}"}
    with urllib.request.urlopen(urllib.request.Request(os.environ["MODEL_URL"], body, headers), timeout=120) as reply:
        return json.load(reply)["choices"][0]["message"]


def answer(question: str) -> str:
    tools = json.loads(subprocess.check_output(["bl-search", "tool", "schema", "--for", "openai"]))
    messages: list[Any] = [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": question}]
    for _ in range(MAX_TURNS):
        messages.append(message := ask_model(messages, tools))
        for call in message.get("tool_calls") or []:
            reply = execute(call["function"]["name"], call["function"]["arguments"])
            content = json.dumps(reply, ensure_ascii=False)
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": content})
        if not message.get("tool_calls"):
            # A model may forget bl_verify, so its answer is checked here in any case.
            verdicts = execute("bl_verify", json.dumps({"text": message["content"]}))
            if verdicts.get("outcome") != "bad_citation":
                if verdicts["status"] == "error":
                    print(f"The answer is not verified. {verdicts['advice']}", file=sys.stderr)
                return str(message["content"])
            messages.append({"role": "user", "content": json.dumps(verdicts, ensure_ascii=False)})
    raise SystemExit(f"no answer after {MAX_TURNS} turns")


if __name__ == "__main__":
    print(answer(sys.argv[1]))
