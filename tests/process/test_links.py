"""Every link between the pages leads somewhere, and so does every page that the code names."""

import re
import unittest
from pathlib import Path

from harness import ROOT

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")])


def prose(page: Path) -> str:
    return re.sub(r"^(`{3,}).*?^\1$", "", page.read_text(), flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.+)$", prose(page), re.M)}


def links(page: Path) -> list[tuple[Path, str]]:
    found = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


class LinksTest(unittest.TestCase):
    maxDiff = None

    def test_each_link_leads_to_a_file_and_to_a_heading_in_it(self):
        self.assertEqual([f"{page.relative_to(ROOT)}: {target.name}#{anchor}"
                          for page in PAGES for target, anchor in links(page)
                          if not target.exists() or (anchor and anchor not in anchors(target))], [])

    def test_the_readme_leads_to_every_page_of_the_manual(self):
        listed = {target for target, _ in links(ROOT / "README.md")}
        self.assertEqual(set(ROOT.glob("docs/*.md")) - listed, set())

    def test_each_page_that_the_code_names_exists(self):
        named = {name for path in [*ROOT.glob("src/**/*.[ch]pp"), *ROOT.glob("include/*/*.hpp")]
                 for name in re.findall(r"\bdocs/[a-z-]+\.md\b", path.read_text())}
        self.assertIn("docs/limits.md", named)
        self.assertEqual({name for name in named if not (ROOT / name).exists()}, set())


if __name__ == "__main__":
    unittest.main()
