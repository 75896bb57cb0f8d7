"""Checks that the manual's code is real, its links lead somewhere and its generated pages are current.

A block below `<!-- from: PATH -->` must stand in that file, white space aside; a line `...` skips.
A `c` block needs that mark. An `actl` or `brain` block without it must pass `actionctl check`.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import cheat_sheet
import parameters

ROOT = cheat_sheet.ROOT
BLOCK = re.compile(r"^(?:<!-- from: (\S+) -->\n+)? *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
GAP = re.compile(r"^\s*(?:// |# )?\.\.\.\s*$", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)")
NAME = re.compile(r"\b(?:actl|ACTL)_\w*[^\W_]\b")


def squeeze(text):
    return "".join(text.split())


def fault_of_block(source, language, code):
    if source:
        if not (ROOT / source).is_file():
            return f"{source} does not exist"
        text, at = squeeze((ROOT / source).read_text()), 0
        for piece in GAP.split(code):
            at = text.find(squeeze(piece), at)
            if at < 0:
                return f"this is not in {source}: {piece.strip().splitlines()[0]}"
    elif language == "c":
        return "C code needs <!-- from: PATH --> above it"
    elif language in ("actl", "brain"):
        with tempfile.NamedTemporaryFile("w", suffix="." + language) as file:
            file.write(code)
            file.flush()
            run = subprocess.run([sys.argv[1], "check", file.name], capture_output=True, text=True)
        if run.returncode:
            return f"actionctl check refuses this:\n{run.stdout}{run.stderr}"
    return None


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults(page, known_names):
    text = page.read_text()
    for block in BLOCK.finditer(text):
        yield block.start(), fault_of_block(*block.groups())
    for link in LINK.finditer(text):
        target = page.parent / link[1] if link[1] else page
        if not target.exists() or link[2] and link[2] not in anchors(target):
            yield link.start(), f"the link {link[0][1:]} leads nowhere"
    for name in NAME.finditer(text):
        if name[0] not in known_names:
            yield name.start(), f"no source has the name {name[0]}"


def main():
    sources = [*ROOT.glob("*/include/actionctl/*.h"), *ROOT.glob("tests/**/*.[ch]")]
    known_names = {name for source in sources for name in NAME.findall(source.read_text())}
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    errors = []
    for page in pages:
        for offset, fault in faults(page, known_names):
            if fault:
                line = page.read_text().count("\n", 0, offset) + 1
                errors.append(f"{page.relative_to(ROOT)}:{line}: error: {fault}")
    print(*errors, f"{len(pages)} pages, {len(errors)} faults", sep="\n")
    if parameters.PAGE.read_text() != parameters.page(sys.argv[1]):
        sys.exit(f"docs/parameters.md is out of date: run python3 tests/docs/parameters.py {sys.argv[1]}")
    if cheat_sheet.PAGE.read_text() != cheat_sheet.page():
        sys.exit("docs/cheat-sheet.md is out of date: run python3 tests/docs/cheat_sheet.py")
    sys.exit(bool(errors))


main()
