"""A session with each kind of event. `run.py --record` keeps it for the tests without a client."""

import json
import re
import unittest

from live import CLIENT, LiveTest
from model import Turn


def records_of_call(event):
    with open(event["transcript_path"]) as transcript:
        return [record for record in map(json.loads, transcript)
                if record["payload"].get("item", {}).get("id") == event["tool_use_id"]]


class Recorded(LiveTest):
    has_mail = True

    def test_a_whole_session(self):
        send = {"log": str(self.scratch / "mail.log")}
        self.model.errand_turns.append(self.client.shell("rm ledger/2025.csv"))
        self.ask("Tidy up.\nmust: Keep the logs.", "post sent", "post sent", "post tried 3",
                 "post tried 3", "ship out", self.client.write(self.project / "ledger/a", "a"),
                 self.client.write(self.project / "notes.txt", "a"),
                 self.client.mail("purge", **send), *[self.client.mail("send", **send)] * 2,
                 *[self.client.mail("send", **send, error="Refused.")] * 2,
                 *self.client.errand("Look."), Turn())
        self.assertEqual([self.runs(name) for name in ("sent", "tried", "out", "mail")],
                         [1, 2, 0, 3])
        self.write(self.scratch.parent / f"{CLIENT}.jsonl", "".join(self.recording()))

    def recording(self):
        """Each event with its reply, and what the transcript will say of its call's end."""
        told = set()
        for line in (self.scratch / "hooks.jsonl").read_text().splitlines():
            entry = json.loads(line)
            entry["reply"] = re.findall(r'"(deny|ask|block)"', json.dumps(entry["reply"]))[:1]
            event = entry["event"]
            if "model" in event:
                event["model"] = "script"
            if CLIENT == "codex" and event.get("tool_use_id") not in {None, *told}:
                told.add(event["tool_use_id"])
                entry["transcript"] = records_of_call(event)
            yield json.dumps(entry).replace(str(self.scratch), "/scratch") + "\n"


if __name__ == "__main__":
    unittest.main()
