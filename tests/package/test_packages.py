"""Each way of installing the build, used from outside the checkout."""

import hashlib
import os
import shutil
import sys
import unittest
from pathlib import Path

from harness import ROOT, ProjectTest

IS_LINUX = sys.platform == "linux"


class PackageTest(ProjectTest):
    def tool(self, *argv, **options):
        """Run a build tool in the caller's environment, where its caches and settings are."""
        return self.run_program(*argv, **{"env": os.environ, "timeout": 3000, **options})

    def package(self, generator, pattern):
        self.tool("cpack", "--config", self.binary.parent / "CPackConfig.cmake", "-G", generator)
        [package] = self.folder.glob(pattern)
        self.assertEqual(Path(f"{package}.sha256").read_text().split(),
                         [hashlib.sha256(package.read_bytes()).hexdigest(), package.name])
        return package

    def check_installation(self, prefix, zsh_folder="site-functions"):
        program, share = prefix / "bin/babelci", prefix / "share"
        self.assertIn("FAIL", self.run_program(program, "demo").stdout)
        self.run_program(prefix / "bin/babel-verify", ROOT / "examples/clean-handoff.json")

        for schema in (ROOT / "schema").rglob("*.json"):
            found = self.run_program(program, "schema", schema.name.split(".")[0], "--path").stdout
            self.assertEqual(found, f"{share}/babelci/{schema.relative_to(ROOT)}\n")
            self.assertEqual(Path(found.strip()).read_bytes(), schema.read_bytes())

        for shell, script in [("bash", "bash-completion/completions/babelci"),
                              ("zsh", f"zsh/{zsh_folder}/_babelci"),
                              ("fish", "fish/vendor_completions.d/babelci.fish")]:
            self.assertEqual((share / script).read_text(),
                             self.run_program(program, "completion", shell).stdout)
        for name in ("babelci", "babel-verify"):
            self.assertIn("EXIT STATUS", self.run_program("man", "-M", share / "man", name).stdout)

        if not IS_LINUX:
            self.assertNotIn("NOT COLLECTED", (share / "doc/babelci/NOTICES").read_text("latin1"))
            return
        self.assertNotIn("NEEDED", self.run_program("readelf", "--dynamic", program).stdout)
        self.assertNotIn(".symtab", self.run_program("readelf", "--sections", program).stdout)
        self.check_notices(share / "doc/babelci")

    def check_notices(self, folder):
        self.assertEqual((folder / "LICENSE").read_text(), (ROOT / "LICENSE").read_text())
        notices = (folder / "NOTICES").read_text(errors="replace")
        listed = notices.split("\n\n")[1]
        for source in ("cli11", "nlohmann-json3", "fmtlib", "rapidjson", "libzstd", "glibc",
                       "openssl", "sqlite3", "re2", "cmark-gfm", "snowball", "utf8proc", "gcc-",
                       "protozero", "pcre2"):
            self.assertIn(f"  {source}", listed)
        self.assertNotIn("NOT COLLECTED", listed)
        for licence in ("GNU LESSER GENERAL PUBLIC LICENSE", "GCC RUNTIME LIBRARY EXCEPTION"):
            self.assertTrue(licence in notices, licence)

    def test_the_archive_works_wherever_it_is_unpacked(self):
        prefix = self.folder / "a folder"
        prefix.mkdir()
        self.run_program("tar", "-xf", self.package("TGZ", "*.tar.gz"), "-C", prefix,
                         "--strip-components=1")
        self.check_installation(prefix)

    @unittest.skipUnless(IS_LINUX, "needs dpkg")
    def test_the_deb_installs_on_an_empty_system_and_leaves_nothing_behind(self):
        root = self.folder / "root"
        (root / "var/lib/dpkg/updates").mkdir(parents=True)
        (root / "var/lib/dpkg/status").touch()
        # Slim container images tell dpkg to leave out manuals.
        dpkg = ["dpkg", f"--root={root}", f"--log={self.folder}/log", "--force-not-root",
                "--force-bad-path", "--path-include=*"]
        self.run_program(*dpkg, "--install", self.package("DEB", "*.deb"))
        self.check_installation(root / "usr", zsh_folder="vendor-completions")
        self.run_program(*dpkg, "--purge", "babelci")
        self.assertFalse((root / "usr").exists())

    def test_the_formula_names_the_source_archive_by_its_digest(self):
        self.tool(ROOT / "src/clients/homebrew/write-formula.sh", "1.2.3", self.folder)
        formula = (self.folder / "babelci.rb").read_text()
        archive = self.folder / "babelci-1.2.3-source.tar.gz"
        self.assertIn(f'url "{archive.as_uri()}"', formula)
        self.assertIn(f'sha256 "{hashlib.sha256(archive.read_bytes()).hexdigest()}"', formula)
        self.assertIn("babelci-1.2.3/CMakeLists.txt", self.tool("tar", "-tf", archive).stdout)

    def test_a_clone_builds_and_installs(self):
        clone, prefix = self.folder / "clone", self.folder / "prefix"
        self.tool("git", "clone", "--quiet", ROOT.as_uri(), clone)
        environment = {**os.environ, "CCACHE_BASEDIR": str(clone)}
        self.assertIn("FAIL", self.tool("make", "demo", cwd=clone, env=environment).stdout)
        self.tool("make", "install", f"PREFIX={prefix}", cwd=clone, env=environment)
        self.assertEqual(self.tool("git", "status", "--short", cwd=clone).stdout, "")
        shutil.rmtree(clone)
        self.check_installation(prefix)

    def test_an_outside_project_links_the_installed_library(self):
        self.tool("cmake", "--install", self.binary.parent, "--prefix", self.folder / "staged",
                  "--component", "library")
        prefix = (self.folder / "staged").rename(self.folder / "moved")
        shutil.copytree(ROOT / "examples/library", self.folder / "source")
        self.tool("cmake", "-S", "source", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.tool("cmake", "--build", "build")

        example = [self.folder / "build/check_handoff"]
        examples = {"cwd": ROOT / "examples"}
        self.run_program(*example, "clean-handoff.json", "expect.json", **examples)
        lost = self.run_program(*example, "corrupted-handoff.json", "expect.json", exit=1,
                                **examples)
        self.assertIn("RETAINED_CONSTRAINT_MISSING", lost.stdout)
        self.run_program(*example, "absent.json", "expect.json", exit=2, **examples)
        for case, code in [("signed", 0), ("forged", 1)]:
            files = [f"receipt-{case}{part}.json" for part in ("", ".expect", ".receipt")]
            said = self.run_program(*example, *files, exit=code, **examples).stdout
            self.assertEqual("EXTERNAL_RECEIPT_SIGNATURE_INVALID" in said, case == "forged")
        self.assertEqual(self.run_program(self.folder / "build/own_mutation").stdout,
                         "checkpoint: verified\nretained constraints: failed\n")

        # Every public header stands alone, and no part of the library needs more than OpenSSL.
        headers = sorted((prefix / "include/babelci").iterdir())
        self.tool("c++", "-std=c++20", "-fsyntax-only", f"-I{prefix}/include", "-x", "c++",
                  *[self.write(f"{header.stem}.cpp", f"#include <babelci/{header.name}>\n")
                    for header in headers])
        if not IS_LINUX:
            return
        [archive] = prefix.rglob("libbabelci.a")
        self.tool("c++", self.write("empty.cpp", "int main() {}\n"), "-Wl,--whole-archive", archive,
                  "-Wl,--no-whole-archive", "-lcrypto", "-pthread")


if __name__ == "__main__":
    unittest.main()
