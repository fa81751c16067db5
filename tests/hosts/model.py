"""A stand-in for a model's API, on loopback. It answers from a script and keeps what it is sent."""

import json
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import wires

# A subagent's task starts with this, by which its requests are told from the main agent's.
ERRAND = "Errand 41:"
SUMMARY_REQUESTS = ("detailed summary", "context checkpoint", "state_snapshot>", "anchored summary",
                    "summarize the conversation", "summarize this")


@dataclass
class Turn:
    """What the model does next: it calls a tool, or else says something and stops."""
    tool: str = ""
    arguments: dict = field(default_factory=dict)
    words: str = "Finished."
    tokens: int = 50  # The client is told that the context holds so many.
    thinks_s: float = 0  # A real model takes its time, during which a client's files fall quiet.


@dataclass
class Request:
    text: str  # All that the model was given, but for the tools.
    tools: list


class Model:
    def __init__(self):
        self.turns, self.errand_turns = deque(), deque()
        self.requests, self.errand_requests = [], []
        self.summary = "The work goes on."
        self.summaries = []  # For each, how many requests had come before it.
        self.served = 0
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), handler_for(self))
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def next_turn(self, asked):
        latest = json.dumps(asked.messages[-1:])
        if self.summary not in latest and any(cue in latest.lower() for cue in SUMMARY_REQUESTS):
            self.summaries.append(len(self.requests))
            return Turn(words=f"<summary><state_snapshot>{self.summary}</state_snapshot></summary>")
        if not asked.tools:  # A title, a choice of model and their like.
            return Turn(words='{"reasoning": "none", "next_speaker": "user"}')
        is_errand = any(ERRAND in words for words in asked.user_words)
        requests, turns = ((self.errand_requests, self.errand_turns) if is_errand
                           else (self.requests, self.turns))
        requests.append(Request(asked.text, asked.tools))
        turn = turns.popleft() if turns else Turn()
        time.sleep(turn.thinks_s)
        return turn

    def answer(self, path, body):
        """Give a JSON object, or a list of events to stream, or None for an unknown path."""
        if "count_tokens" in path or "countTokens" in path:
            return {"input_tokens": 50, "totalTokens": 50}
        wire = wires.for_path(path)
        if wire is None:
            return None
        self.served += 1
        asked = wire.read(body)
        return wire.write(self.next_turn(asked), f"call_{self.served}",
                          body.get("stream") or "stream" in path)


def handler_for(model):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = self.rfile.read(int(self.headers.get("content-length", 0)))
            answer = model.answer(self.path, json.loads(sent or "{}"))
            if answer is None:
                return self.send_error(404)
            is_stream = isinstance(answer, list)
            self.send_response(200)
            self.send_header("content-type",
                             "text/event-stream" if is_stream else "application/json")
            self.end_headers()
            for event in answer if is_stream else []:
                name = f"event: {event['type']}\n" if "type" in event else ""
                self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
            if not is_stream:
                self.wfile.write(json.dumps(answer).encode())

        def log_message(self, *_):
            pass

    return Handler
