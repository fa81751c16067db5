"""The rules of the source tree that no compiler checks. docs/architecture.md explains them."""

import re
import unittest
from collections import defaultdict
from pathlib import PurePosixPath

from harness import ROOT

PRODUCTS = {"handoff", "transcript", "guard", "envelope", "box"}

# Every product may include core/, and front/ may include anything. These are the other crossings,
# from a folder to a folder of another product.
CROSSINGS = {
    # `brief --session` briefs a transcript.
    ("handoff/commands", "transcript/commands"),
    # The brief has the guard's notes, and `add must` can add a rule.
    ("handoff/commands", "guard/store"),
    # A denial quotes the handoff's constraint.
    ("guard/store", "handoff/model"),
    # A fact and an envelope's claim name the same bases.
    ("envelope/model", "handoff/model"),
}

PUBLIC_HEADERS = {
    "result": "core/base", "version": "core/base", "json": "core/json",
    "handoff": "handoff/model", "expectation": "handoff/model", "finding": "handoff/model",
    "verify": "handoff/verify", "diff": "handoff/diff", "seal": "handoff/world",
    "item": "handoff/model", "layers": "handoff/verify", "lab": "handoff/lab",
    "receipt": "handoff/receipt", "envelope": "envelope/model"}

# Where each library may be included, so that its cost and its types stay there.
LIBRARIES = {
    "CLI": "front/cli", "nlohmann": "core/json", "fmt": "core/text", "openssl": "core/crypto",
    "pthread": "core/base",
    "rapidjson": "core/json", "zstd": "core/os", "pcre2": "box/contract", "protozero": "box/trace",
    "sqlite3": "core/os", "re2": "transcript/audit guard/rules handoff/attest box/contract",
    "cmark-gfm": "core/markdown", "cmark-gfm-core-extensions": "core/markdown",
    "libstemmer": "core/language", "utf8proc": "envelope/claims"}

STANDARD_IO = {"filesystem", "fstream", "cstdio", "csignal", "ctime", "random"}
SLOW_TO_BUILD_OR_START = {"iostream", "sstream", "regex"}

PRIVATE_BLOCK = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.M | re.S)
DECLARATION = re.compile(
    r"^(?:(?:struct|class|enum class|enum|using) (\w+)(?: [{:=]|;| final)"
    r"|(?!namespace|using|template)[A-Za-z\[][^(={;]*?[ *&](\w+)(?:\[\w*\])*(?:\(| =|\{|;))", re.M)


def folder_of(name):
    """`guard/rules` for `guard/rules/decide.hpp`, and the home of a public header."""
    path = PurePosixPath(name)
    return PUBLIC_HEADERS[path.stem] if path.parts[0] == "babelci" else "/".join(path.parts[:2])


def product_of(folder):
    return folder.partition("/")[0]


def does_io(folder):
    return (product_of(folder) == "front" or folder in ("core/os", "core/command")
            or folder.endswith(("/store", "/commands")))


def may_cross(folder, target):
    return (product_of(target) in ("core", product_of(folder)) or product_of(folder) == "front"
            or (folder, target) in CROSSINGS)


def includes(opening):
    """Yield (file, its folder, header) for each include that starts with `opening`."""
    for path in sorted([*ROOT.glob("src/**/*.[ch]pp"), *ROOT.glob("include/babelci/*.hpp")]):
        name = path.relative_to(ROOT)
        for header in re.findall(rf'^\s*#\s*include {opening}([^">]+)', path.read_text(), re.M):
            yield str(name), folder_of("/".join(name.parts[1:])), header


def may_include_system_header(folder, header):
    library = re.split(r"[/.]", header)[0]
    if library in LIBRARIES:
        return folder in LIBRARIES[library].split()
    if header in SLOW_TO_BUILD_OR_START:
        return False
    is_platform = header in STANDARD_IO or "." in header
    return not is_platform or folder == "core/os" or folder.endswith("/store")


class LayoutTest(unittest.TestCase):
    maxDiff = None

    def test_src_holds_the_products_between_core_and_front(self):
        tops = {path.relative_to(ROOT).parts[1] for path in ROOT.glob("src/**/*.[ch]pp")}
        self.assertEqual(tops, PRODUCTS | {"core", "front"})
        self.assertEqual(list(ROOT.glob("src/*/*.[ch]pp")), [])

    def test_unit_tests_mirror_src(self):
        folders = [path.relative_to(ROOT / "tests/unit") for path in ROOT.glob("tests/unit/*/*")]
        self.assertEqual([folder for folder in folders if not (ROOT / "src" / folder).is_dir()], [])

    def test_pure_folders_include_nothing_that_does_io(self):
        self.assertEqual([f"{name} includes {header}" for name, folder, header in includes('"')
                          if does_io(folder_of(header)) and not does_io(folder)], [])

    def test_a_product_includes_another_only_where_the_list_allows(self):
        self.assertEqual([f"{name} includes {header}" for name, folder, header in includes('"')
                          if not may_cross(folder, folder_of(header))], [])

    def test_the_list_holds_only_crossings_that_are_used(self):
        used = {(folder, folder_of(header)) for _, folder, header in includes('"')}
        self.assertEqual(CROSSINGS - used, set())

    def test_public_headers_include_only_each_other_and_the_standard_library(self):
        self.assertEqual([f"{name} includes {header}" for name, _, header in includes('["<]')
                          if name.startswith("include/") and "." in header
                          and not header.startswith("babelci/")], [])

    def test_platform_headers_and_libraries_stay_in_their_folders(self):
        self.assertEqual([f"{name} includes <{header}>" for name, folder, header in includes("<")
                          if not may_include_system_header(folder, header)], [])

    def test_private_names_differ_within_a_folder(self):
        """A folder is compiled as one unit, where a namesake would clash, or become an overload."""
        files = defaultdict(set)
        for path in [*ROOT.glob("src/**/*.cpp"), *ROOT.glob("tests/**/*.cpp")]:
            for block in PRIVATE_BLOCK.findall(path.read_text()):
                for names in DECLARATION.findall(block):
                    files[path.parent.relative_to(ROOT), "".join(names)].add(path.name)
        for path in ROOT.glob("src/**/*.hpp"):
            for names in DECLARATION.findall(path.read_text()):
                if (key := (path.parent.relative_to(ROOT), "".join(names))) in files:
                    files[key].add(path.name)
        self.assertIn("dispatch.cpp", set().union(*files.values()))
        self.assertEqual([f"{folder}: rename {name} in one of {', '.join(sorted(where))}"
                          for (folder, name), where in files.items() if len(where) > 1], [])


if __name__ == "__main__":
    unittest.main()
