"""Counts the tests of a build folder's last `meson test`, and names those that were skipped."""
import json
import re
import sys
from pathlib import Path

CLOSING = re.compile(r"Synthesis: Tested: \d+ \| Passing: (\d+) \| Failing: (\d+).*")
SKIP = re.compile(r"^\[SKIP\] (.*)", re.MULTILINE)
FAIL = re.compile(r"^\[FAIL\] (\S*):", re.MULTILINE)

passed = failed = 0
skipped = []
for line in Path(sys.argv[1], "meson-logs", "testlog.json").read_text().splitlines():
    test = json.loads(line)
    output = test.get("stdout", "") + test.get("stderr", "")
    good = test["result"] in ("OK", "EXPECTEDFAIL")
    closing = CLOSING.search(output)
    skipped += [f"{test['name']}: {skip}" for skip in SKIP.findall(output)]
    for failure in FAIL.findall(output):
        print(f"Failed {test['name']}: {failure}")
    if closing:
        print(f"{test['name']}: {closing[0]}")
        passed += int(closing[1])
        # Criterion counts a test that leaks as passing, and only its exit status tells.
        failed += max(int(closing[2]), not good)
    elif test["result"] == "SKIP":
        skipped.append(f"{test['name']}: {output.strip()}")
    else:
        passed += good
        failed += not good
for skip in skipped:
    print("Skipped", skip)
print(f"{passed} passed, {failed} failed, {len(skipped)} skipped")
