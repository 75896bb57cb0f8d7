"""usage: make_page.py OUTPUT MODULE_JS CHARACTERS_FOLDER

Writes page.html as one file, with its style, its scripts, the WebAssembly and the characters inside.
"""
import json
import re
import sys
from pathlib import Path

here = Path(__file__).parent
output, module, folder = map(Path, sys.argv[1:])


def read(path):
    # A moveset may have Latin-1 in its comments.
    return path.read_text(encoding="utf-8-sig", errors="replace")


def script(path):
    # HTML would end the script at these, or miss its end. In a JavaScript string, \x3c is "<".
    return re.sub(r"<(?=/script|!--)", r"\\x3c", read(path), flags=re.IGNORECASE)


characters = [{"name": path.stem, "text": read(path)}
              for path in [here / "hero.actl", *sorted(folder.glob("*.actl"))]]
parts = {
    "page.css": read(here / "page.css"),
    "characters": json.dumps(characters).replace("<", "\\u003c"),
    "module": script(module),
    "draw.js": script(here / "draw.js"),
    "page.js": script(here / "page.js"),
}
# One pass, so that a part's own text is never taken for a marker.
page = re.sub(r"@([\w.]+)@", lambda marker: parts[marker[1]], read(here / "page.html"))
output.write_text(page, encoding="utf-8")
