"""The rules of the source tree that no compiler checks."""

import re
import unittest
from collections import defaultdict

from harness import ROOT

# A module may include itself and the modules of earlier rows.
ROWS = ["base", "json crypto", "model", "world", "verify diff seal", "receipt",
        "lab envelope author shell trace", "history attest guard claims box", "report", "io", "app",
        "hooks mcp", "cli"]
ROW = {module: row for row, modules in enumerate(ROWS) for module in modules.split()}

PUBLIC_HEADERS = {"result": "base", "version": "base", "json": "json", "handoff": "model",
                  "expectation": "model", "finding": "model", "verify": "verify", "diff": "diff",
                  "seal": "seal", "envelope": "envelope"}

# Where each library may be included, so that its cost and its types stay there.
LIBRARIES = {"CLI": "cli", "nlohmann": "json", "fmt": "base", "openssl": "crypto", "sqlite3": "io",
             "valijson": "box", "re2": "attest box", "cmark-gfm": "author",
             "cmark-gfm-core-extensions": "author", "libstemmer": "claims", "utf8proc": "claims"}

STANDARD_IO = {"filesystem", "fstream", "cstdio", "csignal", "ctime", "random"}
SLOW_TO_BUILD_OR_START = {"iostream", "sstream", "regex"}

PRIVATE_BLOCK = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.M | re.S)
DECLARATION = re.compile(
    r"^(?:(?:struct|class|enum class|enum|using) (\w+)(?: [{:=]|;| final)"
    r"|(?!namespace|using|template)[A-Za-z\[][^(={;]*?[ *&](\w+)(?:\[\w*\])*(?:\(| =|\{|;))", re.M)


def includes(opening):
    """Yield (file, its module, header) for each include that starts with `opening`."""
    for path in sorted([*ROOT.glob("src/**/*.[ch]pp"), *ROOT.glob("include/babelci/*.hpp")]):
        name = path.relative_to(ROOT)
        module = name.parts[1] if name.parts[0] == "src" else PUBLIC_HEADERS[name.stem]
        for header in re.findall(rf'^\s*#\s*include {opening}([^">]+)', path.read_text(), re.M):
            yield str(name), module, header


def module_of(header):
    folder, _, name = header.partition("/")
    return PUBLIC_HEADERS[name.removesuffix(".hpp")] if folder == "babelci" else folder


def may_include_system_header(module, header):
    library = re.split(r"[/.]", header)[0]
    if library in LIBRARIES:
        return module in LIBRARIES[library].split()
    if header in SLOW_TO_BUILD_OR_START:
        return False
    return module == "io" or not (header in STANDARD_IO or "." in header)


class LayoutTest(unittest.TestCase):
    maxDiff = None

    def test_every_module_has_a_row(self):
        modules = {path.relative_to(ROOT).parts[1] for path in ROOT.glob("src/**/*.[ch]pp")}
        self.assertEqual(modules, set(ROW))

    def test_includes_point_to_earlier_rows(self):
        self.assertEqual([f"{name} includes {header}" for name, module, header in includes('"')
                          if module_of(header) != module and ROW[module_of(header)] >= ROW[module]],
                         [])

    def test_public_headers_include_only_each_other_and_the_standard_library(self):
        self.assertEqual([f"{name} includes {header}" for name, _, header in includes('["<]')
                          if name.startswith("include/") and "." in header
                          and not header.startswith("babelci/")], [])

    def test_system_headers_stay_in_io_and_libraries_in_their_modules(self):
        self.assertEqual([f"{name} includes <{header}>" for name, module, header in includes("<")
                          if not may_include_system_header(module, header)], [])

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
