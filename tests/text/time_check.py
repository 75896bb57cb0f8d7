"""Times `actionctl check` on movesets of 60 actions over 60 facts, from ordinary to contrived.

usage: python3 tests/text/time_check.py build/tools/actionctl
"""
import collections
import itertools
import json
import random
import resource
import subprocess
import sys
import tempfile

FACTS = 60
ACTIONS = 59  # And idle.
dice = random.Random(1)


def conjunction(literals):
    return " && ".join(("" if value else "!") + f"f{fact}" for fact, value in literals)


def term(size):
    return conjunction((fact, dice.random() < 0.5) for fact in dice.sample(range(FACTS), size))


def passives(conditions):
    return [("passive", f"when {condition}") for condition in conditions]


def random_terms(count, size):
    return passives(" || ".join(term(size) for _ in range(count)) for _ in range(ACTIONS))


def with_memory():
    for i in range(ACTIONS):
        phases = "".join(f" phase {{ ticks 3 priority {dice.randrange(ACTIONS)} }}" for _ in "ab")
        yield (dice.choice(["adhoc", "passive"]),
               f"when {term(2)} || within({term(1)}, {dice.randrange(1, 9)}) && vy > {i % 9}"
               f" cooldown 3 phase {{ ticks 2 tags t{i} }}{phases}")


def pigeonholes(holes=7):
    """Idle wins only if eight pigeons fit in seven holes."""
    pigeons = range(holes + 1)
    homeless = [conjunction((p * holes + h, False) for h in range(holes)) for p in pigeons]
    crowded = [" || ".join(f"f{p * holes + h} && f{q * holes + h}" for q in pigeons[p + 1:])
               for h in range(holes) for p in pigeons[:-1]]
    return passives(homeless + crowded)


def parity(degree):
    """Each fact is an edge of a graph, and idle wins only if just one corner has an odd sum."""
    corners = range(2 * FACTS // degree)
    edges = []
    while len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) < FACTS:
        ends = dice.sample([*corners] * degree, 2 * FACTS)
        edges = list(zip(ends[::2], ends[1::2]))
    return passives(
        " || ".join(conjunction(zip((i for i, edge in enumerate(edges) if corner in edge), values))
                    for values in itertools.product([0, 1], repeat=degree)
                    if sum(values) % 2 != (corner == 0))
        for corner in corners)


def moveset(actions):
    lines = [f"fact f{i}" for i in range(FACTS)] + ["passive idle { priority 0 }"]
    lines += [f"{kind} a{i} {{ priority {i + 1} {body} }}" for i, (kind, body) in enumerate(actions)]
    lines += [f"never active(a{dice.randrange(len(actions))}) && {term(1)}" for _ in range(60)]
    return "moveset m {\n" + "\n".join(lines) + "\n}"


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cases = {
        "three facts a condition": random_terms(1, 3),
        "all but two shadowed": random_terms(1, 3)[2:] + passives(["f0", "!f0"]),
        "phases, requests, histories": list(with_memory()),
        "9 terms of 3 facts": random_terms(9, 3),
        "pigeonholes": pigeonholes(),
        "parity of 3": parity(3),
        "11 terms of 4 facts": random_terms(11, 4),
        "parity of 4": parity(4),
        "23 terms of 5 facts": random_terms(23, 5),
    }
    for name, actions in cases.items():
        with tempfile.NamedTemporaryFile("w", suffix=".actl") as file:
            file.write(moveset(actions))
            file.flush()
            start = processor_time()
            run = subprocess.run([sys.argv[1], "check", file.name, "--json"], capture_output=True)
        kinds = collections.Counter(found["kind"] for found in json.loads(run.stdout)["findings"])
        print(f"{name:28} {processor_time() - start:5.2f} s  {dict(kinds)}", flush=True)


main()
