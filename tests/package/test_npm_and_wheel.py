"""The npm packages and the wheel, installed offline and used from outside the checkout."""

import json
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, ProjectTest

sys.path.insert(0, str(ROOT / "src/clients"))
from wheel_tag import Unportable, wheel_tag  # noqa: E402

HERE = Path(__file__).parent
PACKAGES = tempfile.TemporaryDirectory()
unittest.addModuleCleanup(PACKAGES.cleanup)


def packages(pattern):
    return sorted(Path(PACKAGES.name).glob(pattern))


class Installed(ProjectTest):
    def setUp(self):
        super().setUp()
        if not packages("*.whl"):
            subprocess.run(["cpack", "--config", self.binary.parent / "CPackConfig.cmake", "-G",
                            "TGZ", "-B", PACKAGES.name], check=True)
            subprocess.run([sys.executable, "-B", ROOT / "src/clients/pack.py",
                            *packages("*.tar.gz")], check=True)
        (self.home / "bin/babelci").unlink()
        self.env.update(npm_config_offline="true", npm_config_update_notifier="false",
                        PIP_NO_INDEX="1", PIP_DISABLE_PIP_VERSION_CHECK="1")
        shutil.copytree(ROOT / "examples", self.folder / "examples")
        self.run_program("git", "init", "-q")

    def check_commands(self, folder):
        self.run_program(folder / "babelci", "verify", "examples/clean-handoff.json")
        self.run_program(folder / "babel-verify", "examples/summary-drift.json", exit=1)
        self.assertRegex(self.run_program(folder / "babel-verify", "--version").stdout, "^babelci")
        schema = self.run_program(folder / "babelci", "schema", "verify", "--path").stdout
        self.assertTrue(schema.startswith(str(self.home)), schema)

    def check_hook(self, *folders):
        """With neither Node nor Python in reach."""
        tools = Path(tempfile.mkdtemp(dir=self.home))
        for tool in ("git", "readlink", "uname"):
            (tools / tool).symlink_to(shutil.which(tool))
        settings = (self.folder / ".claude/settings.json").read_text()
        self.assertNotIn(str(self.home), settings)
        line = json.loads(settings)["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
        for command, is_denied in (("ls", False), ("git push --force origin main", True),
                                   ("npx babelci guard end", True),
                                   ("python3 -m babelci guard end", True),
                                   ("uvx babelci guard end", True)):
            event = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": str(self.folder),
                     "tool_name": "Bash", "tool_input": {"command": command}}
            said = self.run_program(
                "/bin/sh", "-c", line, stdin=json.dumps(event),
                env={**self.env, "PATH": ":".join(map(str, (*folders, tools)))}).stdout
            self.assertEqual("deny" in said, is_denied, command)
            self.assertNotIn("did not run", said)

    def check_client(self, program, script, language):
        self.run_program(program, shutil.copy(HERE / script, self.folder))
        page = (ROOT / "docs/clients.md").read_text()
        example = page.split(f"```{language}\n")[1].split("```")[0]
        printed = self.run_program(program, self.write(f"docs{Path(script).suffix}", example))
        self.assertEqual(printed.stdout.split(), re.findall(r"(?://|#) (\w+)$", example, re.M))


class Npm(Installed):
    def test_in_a_project(self):
        self.write("package.json", {"private": True})
        self.run_program("npm", "install", "--ignore-scripts", *packages("*.tgz"))
        self.check_commands(self.folder / "node_modules/.bin")
        self.check_client("node", "client.mjs", "js")
        self.run_program("node", "-e", "require('babelci').verify('examples/clean.json')")

    def test_for_the_user(self):
        prefix = self.home / "a prefix"
        self.run_program("npm", "install", "--global", "--prefix", prefix, *packages("*.tgz"))
        self.check_commands(prefix / "bin")
        self.run_program(prefix / "bin/babelci", "setup", "--yes", "--host", "claude")
        shutil.rmtree(self.home / ".local/share/babelci")
        self.check_hook(prefix / "bin")

    def test_hooks_outlast_npx(self):
        self.run_program("npx", "--yes", *[f"--package={file}" for file in packages("*.tgz")],
                         "babelci", "setup", "--yes", "--host", "claude")
        shutil.rmtree(self.home / ".npm")
        self.check_hook()

    def test_a_missing_platform_package_is_named(self):
        self.write("package.json", {"private": True})
        self.run_program("npm", "install", *packages("babelci-[0-9]*.tgz"))
        said = self.run_program(self.folder / "node_modules/.bin/babelci", exit=2).stderr
        self.assertRegex(said, r"the package babelci-\w+-\w+, which holds the program")


class Wheel(Installed):
    def setUp(self):
        super().setUp()
        self.scripts = self.home / "an environment/bin"
        self.run_program(sys.executable, "-m", "venv", self.scripts.parent)
        self.python = self.scripts / "python"

    def test_in_an_environment_that_then_goes(self):
        self.run_program(self.python, "-m", "pip", "install", *packages("*.whl"))
        self.check_commands(self.scripts)
        self.run_program(self.python, "-m", "babelci", "verify", "examples/wrong-task.json",
                         "--expect", "examples/expect.json", exit=1)
        self.check_client(self.python, "client.py", "python")
        self.run_program(self.python, "-m", "babelci", "setup", "--yes", "--host", "claude")
        self.check_hook(self.scripts)
        self.run_program(self.python, "-m", "pip", "uninstall", "--yes", "babelci")
        self.assertEqual([path for path in self.scripts.parent.rglob("*babel*") if path.is_file()],
                         [])
        self.check_hook()

    def test_in_a_folder_as_for_a_serverless_function(self):
        self.run_program(self.python, "-m", "pip", "install", "--target", ".", *packages("*.whl"))
        self.run_program(self.python, shutil.copy(HERE / "client.py", self.folder))


class Tags(unittest.TestCase):
    def mach_o(self, oldest, library):
        name = library.encode().ljust(64, b"\0")
        return (struct.pack("<4s3II12x", b"\xcf\xfa\xed\xfe", 0x100000C, 0, 2, 2)
                + struct.pack("<6I", 0x32, 24, 1, oldest, 0, 0)
                + struct.pack("<6I", 0x0C, 88, 24, 0, 0, 0) + name)

    def test_a_tag_claims_only_the_systems_that_can_run_the_program(self):
        for oldest, tag in ((0x0E0000, "macosx_14_0_arm64"), (0x0D0300, "macosx_14_0_arm64")):
            self.assertEqual(wheel_tag(self.mach_o(oldest, "/usr/lib/libc++.dylib"), "arm64"), tag)
        for program in (self.mach_o(0x0E0000, "/opt/homebrew/lib/libre2.dylib"),
                        Path("/bin/sh").read_bytes()):
            self.assertRaises(Unportable, wheel_tag, program, "arm64")


if __name__ == "__main__":
    unittest.main()
