"""Checks with clang-cl each file of the libraries and the tool that a native build compiles.

usage: clang_cl.py BUILD_FOLDER HEADER_FOLDER...

Wine's headers stand in for Microsoft's.
"""
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("actionctl", "physics", "stage", "tools")
WINE = Path("/usr/include/wine/wine")

build = Path(sys.argv[1])
compiler = ["clang", "--driver-mode=cl", "--target=x86_64-pc-windows-msvc", "/Zs", "/std:c17", "/W4",
            "/WX", "-Wvla", "-D_UCRT", f"/FI{ROOT}/packaging/msvc.h"]
for folder in [WINE / "msvcrt", WINE / "windows", *sys.argv[2:]]:
    compiler += ["/imsvc", str(folder)]


def flags_of(command):
    """The macros and header folders of a gcc command."""
    for word in shlex.split(command):
        if word.startswith(("-I", "-D")):
            yield word
        elif word.startswith("-isystem"):
            yield "/imsvc" + word.removeprefix("-isystem")


flags = {}
for entry in json.loads((build / "compile_commands.json").read_text()):
    path = (build / entry["file"].replace("os_posix.c", "os_windows.c")).resolve()
    if path.relative_to(ROOT).parts[0] in FOLDERS:
        flags[path] = list(flags_of(entry["command"]))


def passes(path):
    return subprocess.run([*compiler, *flags[path], "--", path], cwd=build).returncode == 0


with ThreadPoolExecutor(os.cpu_count()) as pool:
    results = list(pool.map(passes, flags))
print(f"clang-cl: {sum(results)} of {len(results)} files have no warnings.")
sys.exit(not results or not all(results))
