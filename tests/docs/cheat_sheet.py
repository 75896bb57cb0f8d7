"""Writes docs/cheat-sheet.md: each public header's first sentence, and its functions."""
import re
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "cheat-sheet.md"
LIBRARIES = {"actionctl": "actionctl", "physics": "actionctl-physics", "stage": "actionctl-stage"}
FUNCTION = re.compile(r"((?:^///.*\n)*)^ACTL_API\s[^;(]*?(\w+)\([^;]*\);", re.MULTILINE)

INTRODUCTION = """# Cheat sheet

This page lists every public function by header. Each header describes its functions in full.
`<actionctl/actionctl.h>` includes all the core's headers except `inspect.h`.
"""


def entry(header):
    text = header.read_text()
    functions = FUNCTION.findall(text)
    for comment, name in functions:
        if not comment:
            raise SystemExit(f"{header}: error: {name} has no comment")
    if not functions:
        return ""
    opening = " ".join(line[2:].strip() for line in re.match(r"(?://.*\n)+", text)[0].splitlines())
    sentence = re.match(r".*?\.(?= |$)", opening)[0]
    link = f"**[{header.name}](../{header.relative_to(ROOT).as_posix()})**"
    names = ", ".join(f"`{name}`" for _, name in functions)
    paragraphs = [f"{link} {sentence}", names]
    return "".join(f"\n{textwrap.fill(p, 105, break_on_hyphens=False)}\n" for p in paragraphs)


def page():
    text = INTRODUCTION
    for folder, library in LIBRARIES.items():
        headers = sorted((ROOT / folder / "include" / "actionctl").glob("*.h"))
        text += f"\n## {library}\n" + "".join(entry(h) for h in headers if h.name != "box2d.h")
    return text + "\n## actionctl-box2d\n" + entry(ROOT / "physics/include/actionctl/box2d.h")


if __name__ == "__main__":
    PAGE.write_text(page())
