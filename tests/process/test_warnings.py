"""A warning lets the call through, and reaches the agent on every host."""

import json
import unittest

from hook_events import HookTest, context, ruling

INPUT = {"command": "npm i"}
CALLS = {"claude": ("PreToolUse", "PostToolUse", {"tool_name": "Bash", "tool_input": INPUT}),
         "codex": ("PreToolUse", "PostToolUse", {"tool_name": "Bash", "tool_input": INPUT}),
         "gemini": ("BeforeTool", "AfterTool",
                    {"tool_name": "run_shell_command", "tool_input": INPUT}),
         "copilot": ("preToolUse", "postToolUse", {"toolName": "bash", "toolArgs": INPUT}),
         "opencode": ("PreToolUse", "PostToolUse", {"tool_name": "bash", "tool_input": INPUT})}


class WarningTest(HookTest):
    def setUp(self):
        super().setUp()
        self.babelci("add", "must", "Use pnpm.", "--block-command", "npm", "--warn")

    def test_each_host_hears_it_once(self):
        for host, (before, after, call) in CALLS.items():
            replies = [self.send(name, host, **call) for name in (before, after, after)]
            self.assertEqual([ruling(reply) for reply in replies], [None] * 3, host)
            self.assertEqual("".join(map(context, replies)).count("Use pnpm."), 1, host)

    def test_cursor_hears_it_after_the_call(self):
        call = {"conversation_id": "s", "cursor_version": "2", "cwd": str(self.folder),
                "tool_name": "Shell", "tool_input": INPUT}
        before, after = (self.raw("cursor", json.dumps({**call, "hook_event_name": name}))
                         for name in ("preToolUse", "postToolUse"))
        self.assertEqual(before, {})
        self.assertIn("Use pnpm.", context(after))

    def test_a_denied_call_has_no_warning(self):
        self.babelci("add", "must", "Keep the data.", "--block-command", "dropdb")
        self.assertNotIn("Use pnpm.", str(self.before("npm i; dropdb")))


if __name__ == "__main__":
    unittest.main()
