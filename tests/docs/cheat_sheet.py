"""Writes docs/cheat-sheet.md from the first sentence of each public function's comment."""
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs" / "cheat-sheet.md"
LIBRARIES = {"actionctl": "actionctl", "physics": "actionctl-physics", "stage": "actionctl-stage"}
FUNCTION = re.compile(r"((?:^///.*\n)*)^ACTL_API\s[^;(]*?(\w+)\(([^;]*)\);", re.MULTILINE)

INTRODUCTION = """# Cheat sheet

Every public function, by header. The headers have the types and the full contracts.
`<actionctl/actionctl.h>` includes all of the core's but `inspect.h`.
"""


def row(header, comment, name, parameters):
    text = " ".join(line[3:].strip() for line in comment.splitlines())
    if not text:
        raise SystemExit(f"{header}: error: {name} has no comment")
    sentence = re.match(r".*?\.(?= [A-Z`]|$)|.*", text)[0].replace("|", "\\|")
    names = re.findall(r"(\w+)(?:\[\w*\])?\s*(?:,|$)", parameters)
    return f"| `{name}({', '.join(n for n in names if n != 'void')})` | {sentence} |\n"


def page():
    text = INTRODUCTION
    for folder, library in LIBRARIES.items():
        for header in sorted((ROOT / folder / "include" / "actionctl").glob("*.h")):
            rows = [row(header, *found) for found in FUNCTION.findall(header.read_text())]
            if rows:
                owner = "actionctl-box2d" if header.name == "box2d.h" else library
                text += f"\n## {header.name} ({owner})\n\n| Function | |\n|---|---|\n{''.join(rows)}"
    return text


if __name__ == "__main__":
    PAGE.write_text(page())
