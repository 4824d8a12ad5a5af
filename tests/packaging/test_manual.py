"""Every link within the manual, and every page that the code names, leads somewhere."""

import re

SOURCE_FOLDERS = "aac_app", "benchmarks", "keyboards", "packaging", "predictors", "tests"


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_and_anchor_resolves(root):
    pages = [root / "README.md", root / "CHANGELOG.md", *root.glob("docs/**/*.md")]
    links = [(link, page) for page in pages for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))]
    assert links
    assert [f"{page.name}: {link}" for link, page in links if not resolves(link, page)] == []


def test_the_pages_that_the_code_names_exist(root):
    files = [root / "pyproject.toml", *(file for folder in SOURCE_FOLDERS for file in (root / folder).rglob("*.py"))]
    named = {page for file in files for page in re.findall(r"docs/[\w/-]+\.md", file.read_text(encoding="utf-8"))}
    assert named
    assert [page for page in named if not (root / page).exists()] == []
