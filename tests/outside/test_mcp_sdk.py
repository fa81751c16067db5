"""The official MCP client against the server, and through the proxy against the file server."""

import json
import unittest

from harness import ROOT, ProjectTest

FILE_SERVER = str(ROOT / "tests/outside/node_modules/.bin/mcp-server-filesystem")


class OfficialClient(ProjectTest):
    def session(self, server, *calls, root=None):
        script = json.dumps({"server": server, "calls": calls, "root": root})
        done = self.run_program("node", ROOT / "tests/outside/mcp/client.mjs", stdin=script)
        seen = json.loads(done.stdout)
        self.assertEqual(seen["errors"], [])
        return seen

    def guarded(self, *rules, folder=".", **contract):
        self.write("db/schema.sql", "old")
        self.write(".babel/intent.json", {"babel_intent": "0.1", "rules": rules, **contract})
        self.babelci("guard", "authorize")
        return ["babelci", "guard", "proxy", "--name", "files", "--", FILE_SERVER, folder]

    def assert_rules(self, seen, *rules):
        """Each call was denied by that rule, or ran if it is None."""
        self.assertEqual(len(seen["results"]), len(rules))
        for result, rule in zip(seen["results"], rules):
            self.assertEqual(result.get("isError", False), rule is not None, result)
            if rule:
                self.assertIn(f"rule {rule}:", result["content"][0]["text"])

    def test_the_server(self):
        self.babelci("init", "--task", "t")
        seen = self.session(["babelci", "mcp"], ("add_must", {"text": "Keep the café open."}),
                            ("brief", {}), ("verify", {"json": True}), ("retire", {}),
                            ("next", {"new_task": "other"}))
        _, brief, verified, owners, unknown = seen["results"]
        self.assertEqual(seen["info"]["name"], "babelci")
        self.assertIn("guard_check", [tool["name"] for tool in seen["tools"]])
        self.assertIn("Keep the café open.", brief["content"][0]["text"])
        self.assertEqual(verified["structuredContent"]["verdict"], "PASS")
        self.assertEqual(owners, {"code": -32602})
        self.assertTrue(unknown["isError"])

    def test_the_proxy_guards_the_file_server(self):
        proxy = self.guarded({"id": "frozen", "effect": "block", "writes": ["db/**"]},
                             {"id": "note", "effect": "allow", "writes": ["note"], "once": True})
        (self.folder / "link").symlink_to("db")
        large = "é\n" * 300_000
        seen = self.session(
            proxy, ("write_file", {"path": "note", "content": large}),
            ("read_text_file", {"path": "note"}),
            ("write_file", {"content": large, "path": "note"}),
            ("write_file", {"path": f"{self.folder}/db/schema.sql", "content": ""}),
            ("edit_file", {"path": "link/schema.sql", "edits": [{"oldText": "o", "newText": ""}]}),
            ("move_file", {"source": "db", "destination": "moved"}),
            ("write_file", {"path": "~/project/.babel/intent.json", "content": "{}"}),
            ("move_file", {"source": ".babel", "destination": "moved"}))
        self.assert_rules(seen, None, None, "note", *["frozen"] * 3,
                          *["builtin:protected-files"] * 2)
        self.assertEqual(seen["results"][1]["content"][0]["text"], large)
        self.assertEqual((self.folder / "db/schema.sql").read_text(), "old")
        self.assertEqual(seen["tools"], self.session([FILE_SERVER, "."])["tools"])
        self.babelci("guard", "replay")

    def test_relative_paths_follow_the_servers_folder_and_the_clients_roots(self):
        rule = {"id": "frozen", "effect": "block", "writes": ["db/**"]}
        write = ("write_file", {"path": "schema.sql", "content": ""})
        self.assert_rules(self.session(self.guarded(rule, folder="db"), write), "frozen")
        self.assert_rules(self.session(self.guarded(rule), write, root=f"{self.folder}/db"),
                          "frozen")
        self.assertEqual((self.folder / "db/schema.sql").read_text(), "old")

    def test_a_contract_that_blocks_by_default(self):
        proxy = self.guarded({"id": "reads", "effect": "allow", "tool": "mcp__files__read_*"},
                             {"id": "notes", "effect": "allow", "writes": ["*.md"]},
                             default="block")
        seen = self.session(proxy, ("write_file", {"path": "a.md", "content": "a"}),
                            ("read_text_file", {"path": "a.md"}),
                            ("create_directory", {"path": "new"}))
        self.assert_rules(seen, None, None, "builtin:default")


if __name__ == "__main__":
    unittest.main()
