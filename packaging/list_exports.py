#!/usr/bin/env python3
"""Prints a DLL's module-definition file: every ACTL_API function in a folder of headers."""
import re
import sys
from pathlib import Path

print("EXPORTS")
for header in sorted(Path(sys.argv[1]).glob("*.h")):
    # The Box2D back end is a static library of its own.
    if header.name != "box2d.h":
        text = header.read_text(encoding="utf-8")
        for name in re.findall(r"^ACTL_API\s[^;(]*?(\w+)\(", text, re.MULTILINE):
            print(f"    {name}")
