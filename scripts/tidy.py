"""Runs clang-tidy once on each file of a build folder, on all processors."""
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

build = Path(sys.argv[1])
commands = {}
for entry in json.loads((build / "compile_commands.json").read_text()):
    # The compiler's warnings are a check of their own, which leaves the tests out.
    entry["command"] = entry["command"].replace(" -Werror ", " ")
    commands[os.path.normpath(Path(entry["directory"], entry["file"]))] = entry
database = build / "tidy"
database.mkdir(exist_ok=True)
(database / "compile_commands.json").write_text(json.dumps(list(commands.values())))


def passes(path):
    run = subprocess.run(["clang-tidy", "--quiet", "-p", database, path], capture_output=True,
                         text=True, errors="replace")
    if run.returncode:
        print(run.stdout or run.stderr, end="", flush=True)
    return run.returncode == 0


with ThreadPoolExecutor(os.cpu_count()) as pool:
    results = list(pool.map(passes, sorted(commands)))
print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
sys.exit(not all(results))
