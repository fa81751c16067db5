"""The three wire formats in which the clients talk to a model."""

import json
from dataclasses import dataclass


@dataclass
class Asked:
    messages: list  # Without the system's.
    text: str
    tools: list  # Their names.
    user_words: list  # The texts of the user's messages, without tools' results.


def asked(messages, system, tools, parts_key):
    words = []
    for message in messages:
        parts = message.get(parts_key, []) if message.get("role") == "user" else []
        words += [parts] if isinstance(parts, str) else [part.get("text", "") for part in parts]
    return Asked([message for message in messages if message.get("role") != "system"],
                 json.dumps([system, messages], ensure_ascii=False), tools, words)


class Anthropic:
    @staticmethod
    def read(body):
        return asked(body["messages"], body.get("system"),
                     [tool.get("name") for tool in body.get("tools") or []], "content")

    @staticmethod
    def write(turn, call_id, streams):
        ending = "tool_use" if turn.tool else "end_turn"
        usage = {"input_tokens": turn.tokens, "output_tokens": 1}
        message = {"type": "message", "id": f"m_{call_id}", "role": "assistant", "model": "script",
                   "usage": usage, "content": []}
        if turn.tool:
            opening = {"type": "tool_use", "id": call_id, "name": turn.tool, "input": {}}
            whole = {**opening, "input": turn.arguments}
            rest = {"type": "input_json_delta", "partial_json": json.dumps(turn.arguments)}
        else:
            opening, whole = {"type": "text", "text": ""}, {"type": "text", "text": turn.words}
            rest = {"type": "text_delta", "text": turn.words}
        if not streams:
            return {**message, "stop_reason": ending, "content": [whole]}
        return [{"type": "message_start", "message": message},
                {"type": "content_block_start", "index": 0, "content_block": opening},
                {"type": "content_block_delta", "index": 0, "delta": rest},
                {"type": "content_block_stop", "index": 0},
                {"type": "message_delta", "usage": usage, "delta": {"stop_reason": ending}},
                {"type": "message_stop"}]


class Responses:
    """A tool within a namespace is named `NAMESPACE.TOOL` here."""

    @staticmethod
    def read(body):
        tools = []
        for tool in body.get("tools") or []:
            tools += ([f"{tool['name']}.{one['name']}" for one in tool["tools"]]
                      if "tools" in tool else [tool.get("name", tool["type"])])
        return asked(body["input"], body.get("instructions"), tools, "content")

    @staticmethod
    def write(turn, call_id, _streams):
        item = {"type": "message", "id": call_id, "role": "assistant",
                "content": [{"type": "output_text", "text": turn.words}]}
        if turn.tool:
            namespace, _, name = turn.tool.rpartition(".")
            item = {"type": "function_call", "call_id": call_id, "name": name,
                    "arguments": json.dumps(turn.arguments)}
            item.update({"namespace": namespace} if namespace else {})
        usage = {"input_tokens": turn.tokens, "output_tokens": 1, "total_tokens": turn.tokens + 1}
        return [{"type": "response.created", "response": {"id": call_id}},
                {"type": "response.output_item.done", "item": item},
                {"type": "response.completed", "response": {"id": call_id, "usage": usage}}]


class Gemini:
    @staticmethod
    def read(body):
        tools = [one["name"] for tool in body.get("tools") or []
                 for one in tool.get("functionDeclarations", [])]
        return asked(body["contents"], body.get("systemInstruction"), tools, "parts")

    @staticmethod
    def write(turn, _call_id, streams):
        part = ({"functionCall": {"name": turn.tool, "args": turn.arguments}} if turn.tool
                else {"text": turn.words})
        usage = {"promptTokenCount": turn.tokens, "candidatesTokenCount": 1,
                 "totalTokenCount": turn.tokens + 1}
        answer = {"usageMetadata": usage, "candidates": [
            {"finishReason": "STOP", "content": {"role": "model", "parts": [part]}}]}
        return [answer] if streams else answer


def for_path(path):
    known = {"/messages": Anthropic, "/responses": Responses, "generatecontent": Gemini}
    return next((wire for sign, wire in known.items() if sign in path.lower()), None)
