"""The docs stay few, and every link to or within them leads somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "docs").rglob("*.md"))
SOURCE_FOLDERS = ("voicebench", "domains", "audio_profiles", "benchmarks", "samples", "tests")
SOURCE_SUFFIXES = {".py", ".md", ".yaml", ".toml", ".txt"}


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page: Path) -> set[str]:
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def exists(link: str, seen_in: Path) -> bool:
    path, _, anchor = link.partition("#")
    target = seen_in.parent / path if path else seen_in
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_and_anchor_exists():
    broken = [
        f"{page.relative_to(ROOT)}: {link}"
        for page in (ROOT / "README.md", ROOT / "samples" / "README.md", *PAGES)
        for link in re.findall(r"\]\((?!https?://)([^)]+)\)", prose(page))
        if not exists(link, page)
    ]
    assert broken == []


def test_every_page_that_the_source_names_exists():
    broken = [
        f"{file.relative_to(ROOT)}: {link}"
        for folder in SOURCE_FOLDERS
        for file in (ROOT / folder).rglob("*")
        if file.suffix in SOURCE_SUFFIXES and "vendor" not in file.parts
        for link in re.findall(r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?", file.read_text("utf-8", errors="replace"))
        if not exists(link, ROOT / "README.md")
    ]
    assert broken == []


def test_there_are_at_most_thirty_pages():
    assert 0 < len(PAGES) <= 30
