"""attest against real files, processes and the openssl command line."""

import base64
import hashlib
import json
import os
import signal
import subprocess
import time
import unittest

from harness import ProjectTest, native_only


def is_running(pid):
    ps = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, check=False)
    return ps.stdout.strip()[:1] not in (b"", b"Z")


class Receipts(ProjectTest):
    def setUp(self):
        super().setUp()
        self.run_program("git", "init", "-q")
        self.babelci("init")

    def attest(self, probes, code, *words, **options):
        self.write(".babel/expect.json", {"probes": probes})
        return json.loads(self.babelci("attest", "--json", *words, exit=code, **options).stdout)

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(.01)

    def test_each_kind_of_probe_agrees_or_differs(self):
        self.write("c.json", '\ufeff{"a/b": [{"n": 1.50}], "s": "12"}')
        self.write("v.txt", "name = x\r\nversion = 1.10\r\n")
        for value, probe, agrees in [
                ('{"n": 1.5}', {"file": "c.json", "pointer": "/a~1b/0"}, True),
                ("12", {"file": "c.json", "pointer": "/s"}, False),
                ("null", {"file": "c.json", "pointer": "/absent"}, False),
                ('"1.10"', {"file": "v.txt", "regex": "^version = (.*)$"}, True),
                ('"1.1"', {"file": "v.txt", "regex": "^version = (.*)$"}, False),
                ("x", {"file": "v.txt", "pointer": ""}, False),
                ("x", {"file": "absent", "regex": "x"}, False),
                ("[1, 2]", {"run": ["echo", "[1,2]"]}, True),
                ("a b", {"run": ["echo", "a b"]}, True),
                ("x", {"run": ["sh", "-c", "echo x; exit 3"]}, False),
                ("x", {"run": ["no-such-program"]}, False)]:
            self.babelci("add", "fact", "f", value)
            with self.subTest(probe=probe):
                self.attest([{"object_id": "f", **probe}], 0 if agrees else 1)
                self.babelci("verify", exit=0 if agrees else 1)
        self.assertEqual(self.attest([{"object_id": "gone", "run": ["true"]}], 1)["unchecked"],
                         ["f"])
        self.write(".babel/expect.json", {"probes": [{"file": "v.txt", "regex": "(?=x"}]})
        self.assertIn("expect.json:5:", self.babelci("attest", exit=2).stderr)

    def test_a_probe_that_hangs_is_ended_with_its_children(self):
        probe = {"run": ["sh", "-c", "sleep 600 & echo $! > child; wait"], "timeout_s": 1}
        self.assertIn("timed out", self.attest([probe], 1)["findings"][0])
        self.wait_until(lambda: not is_running((self.folder / "child").read_text().strip()))

    def test_an_interrupted_attest_ends_its_probe(self):
        self.write(".babel/expect.json", {"probes": [
            {"run": ["sh", "-c", "sleep 600 & echo $! > pid; mv pid child; wait"]}]})
        attest = self.start("attest")
        self.wait_until((self.folder / "child").exists)
        attest.send_signal(signal.SIGTERM)
        attest.communicate()
        self.wait_until(lambda: not is_running((self.folder / "child").read_text().strip()))
        self.assertFalse((self.folder / ".babel/receipt.json").exists())

    def test_output_is_capped(self):
        self.assertIn("16 MiB", self.attest([{"run": ["yes"]}], 1)["findings"][0])

    @native_only
    def test_no_probe_sees_the_signing_key(self):
        self.babelci("keygen", "../key")
        pem = (self.home / "key").read_text()
        self.assertEqual((self.home / "key").stat().st_mode & 0o777, 0o600)
        spy = {"run": ["sh", "-c", "env > seen; cat /proc/$PPID/environ >> seen; true"]}
        result = self.attest([spy], 0, env={**self.env, "BABELCI_SIGNING_KEY": pem})
        self.assertTrue(result["signed"])
        self.assertIn("PATH=", (self.folder / "seen").read_text())
        self.assertNotIn(pem.split("\n")[1], (self.folder / "seen").read_text())

    def test_paths_that_leave_the_project_or_never_end_are_rejected_unread(self):
        (self.home / "secret").write_text("s")
        (self.home / "project-2").mkdir()
        (self.home / "project-2/secret").write_text("s")
        self.write("inside", "s")
        os.mkfifo(self.folder / "pipe")
        for name, target in [("link", "../secret"), ("up", ".."), ("zero", "/dev/zero"),
                             ("twin", "../project-2/secret"), ("fine", "inside")]:
            (self.folder / name).symlink_to(target)
        bad = ["../secret", str(self.home / "secret"), str(self.folder / "inside"), "link",
               "up/secret", "zero", "twin", "pipe", ".", "inside\0x"]
        handoff = self.read_json(".babel/handoff.json")
        handoff["artifacts"] = [{"path": path,
                                 "digest": "sha256:" + hashlib.sha256(b"s").hexdigest()}
                                for path in [*bad, "fine"]]
        self.write(".babel/handoff.json", handoff)
        findings = self.attest([], 1)["findings"]
        self.assertEqual(len(findings), len(bad))
        self.assertTrue(all("not read" in finding for finding in findings), findings)

    def test_nothing_compared_is_not_green(self):
        self.assertEqual(self.attest([], 0, "--embed")["verdict"], "NOTHING COMPARED")
        layers = json.loads(self.babelci("verify", "--json").stdout)["layers"]
        self.assertEqual(layers[-1]["status"], "not established")

    def test_only_the_checks_enforce_a_required_layer(self):
        self.babelci("pin", "--name", "t", "--run", "true", "--require", "external truth")
        self.run_program("sh", "-c", "git add -A; git commit -qm one")
        self.babelci("attest", "--embed")
        for words, code in [(["verify"], 1), (["explain"], 1), (["check"], 1), (["brief"], 0),
                            (["check", "--attest"], 0), (["next"], 0)]:
            self.babelci(*words, exit=code)
        self.assertFalse((self.folder / ".babel/receipt.json").exists())

    def test_check_runs_and_trusts_only_what_the_base_names(self):
        self.babelci("pin", "--name", "t", "--run", "true")
        self.run_program("sh", "-c", "git add -A; git commit -qm one; babelci keygen ../key")
        self.babelci("pin", "--trust", "../key.pub")
        self.babelci("attest", "--key", "../key")
        self.assertIn("EXTERNAL_RECEIPT_UNTRUSTED", self.babelci("check", exit=1).stdout)
        self.babelci("pin", "--name", "new", "--run", "touch ran")
        self.babelci("check", "--attest")
        self.assertFalse((self.folder / "ran").exists())

    def test_signatures_cross_with_the_openssl_command_line(self):
        self.run_program("sh", "-ec", "openssl genpkey -algorithm ed25519 -out ../key\n"
                         "openssl pkey -in ../key -pubout -out ../key.pub\n"
                         "babelci pin --trust ../key.pub --require external-truth\n"
                         "babelci pin --name t --run true; babelci attest --key ../key")
        envelope = self.read_json(".babel/receipt.json")

        def write_message(body):
            kind = envelope["payloadType"].encode()
            (self.home / "message").write_bytes(
                b"DSSEv1 %d %s %d %s" % (len(kind), kind, len(body), body))

        body = base64.b64decode(envelope["payload"])
        write_message(body)
        (self.home / "signature").write_bytes(base64.b64decode(envelope["signatures"][0]["sig"]))
        openssl = ["openssl", "pkeyutl", "-rawin", "-in", "../message"]
        self.run_program(*openssl, "-verify", "-pubin", "-inkey", "../key.pub", "-sigfile",
                         "../signature")

        body = json.dumps(json.loads(body), indent=1).encode()
        write_message(body)
        self.run_program(*openssl, "-sign", "-inkey", "../key", "-out", "../signature")
        self.write(".babel/receipt.json", {
            "payloadType": envelope["payloadType"], "payload": base64.b64encode(body).decode(),
            "signatures": [
                {"sig": base64.b64encode((self.home / "signature").read_bytes()).decode()}]})
        self.assertIn("signed by key", self.babelci("verify").stdout)

    def test_keys_that_cannot_sign_are_named(self):
        self.run_program("sh", "-ec", "openssl genpkey -algorithm ed448 -out other\n"
                         "openssl genpkey -algorithm ed25519 -aes256 -pass pass:abcd -out locked")
        for key, cause in [("other", "not an Ed25519"), ("locked", "passphrase"),
                           ("absent", "no such file")]:
            complaint = self.babelci("attest", "--key", key, exit=2).stderr
            self.assertIn(cause, complaint)
            self.assertIn(key, complaint)
        self.assertIn("never overwritten", self.babelci("keygen", "other", exit=2).stderr)


if __name__ == "__main__":
    unittest.main()
