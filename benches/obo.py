#!/usr/bin/env python3
"""OBO: the editor and `check` on HPO against their peers, and both on generated ontologies of growing size."""

import contextlib
import importlib.util
import random
import re
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

import common

SIZES = [20_000, 200_000]
RUNS = 3


def main() -> None:
    given = common.setup(__doc__)
    hpo = given.data / "data/obo/hp.obo"
    driver = latency_driver(given)
    ours: common.Command = [given.binary, "lsp"]

    sessions = {"ontolens": session(driver, ours, "hp.obo", hpo.read_text(), "is_a: ")}
    checks = {"ontolens": common.cost([given.binary, "check", hpo])}
    if given.peers:
        peer: common.Command = [given.peers / "bin/owl-ms-language-server", "--offline"]
        sessions["owl-ms-language-server"] = session(driver, peer, "hp.omn", driver.manchester(), "    SubClassOf: ")
        checks["fastobo-validator"] = common.cost([given.peers / "bin/fastobo-validator", hpo], codes=(0, 1))
    columns = ["open, ms", "edit, ms", "complete, ms", "MB", "forgives a typo"]
    common.table(["HPO in the editor", *columns], [[name, *row] for name, row in sessions.items()])
    common.table(["checking HPO", "wall, s", "CPU, s", "MB"], [[name, *figures(it)] for name, it in checks.items()])

    rows = []
    for size in SIZES:
        text = generated(size)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "generated.obo")
            path.write_text(text)
            checked = figures(common.cost([given.binary, "check", path], RUNS))
        rows.append([size, *session(driver, ours, "generated.obo", text, "is_a: ")[:4], *checked])
    common.table(["terms", *columns[:4], "check: wall, s", "CPU, s", "MB"], rows)


def figures(cost: common.Cost) -> list[str]:
    return [f"{cost.wall_seconds:.2f}", f"{cost.cpu_seconds:.2f}", f"{cost.megabytes:.0f}"]


def latency_driver(given: common.Setup) -> Any:
    """The independent client, whose `measure` drives any server in the same way."""
    spec = importlib.util.spec_from_file_location("lsp_latency", given.data / "peers/lsp_latency.py")
    assert spec and spec.loader
    driver = importlib.util.module_from_spec(spec)
    # With no flags it measures nothing, and prints an empty result.
    sys.argv[1:], sys.dont_write_bytecode = [], True
    with contextlib.redirect_stdout(None):
        spec.loader.exec_module(driver)
    return driver


def session(driver: Any, command: common.Command, name: str, text: str, keyword: str) -> list[object]:
    """Median times, the server's peak memory, and whether completion forgave a typo."""
    plain = driver.Client
    peaks: list[int] = []

    class Watched(plain):  # type: ignore[misc, valid-type]
        def request(self, method: str, params: object) -> object:
            result = super().request(method, params)
            status = Path(f"/proc/{self.server.pid}/status").read_text()
            peaks.extend(int(kilobytes) // 1024 for kilobytes in re.findall(r"VmHWM:\s+(\d+)", status))
            return result

    driver.Client = Watched
    runs = [driver.measure(command, name, text, keyword) for _ in range(RUNS)]
    driver.Client = plain
    assert all(run["reports_broken_parent"] for run in runs), runs
    times = [statistics.median(run[key] for run in runs) for key in ["open_ms", "edit_ms", "complete_ms"]]
    return [*times, max(peaks), "yes" if runs[0]["forgives_typo"] else "no"]


def generated(size: int) -> str:
    """Stanzas as long as HPO's. Two terms in three have several parents, and one in eight has no definition."""
    chance = random.Random(size)
    syllables = [first + second for first in "bcdfghklmnprstv" for second in "aeiou"]
    words = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(5000)]

    def phrase(length: int) -> str:
        return " ".join(chance.choices(words, k=length))

    names = ["Headache"] + [f"{chance.choice(['Abnormal', 'Absent', 'Short'])} {phrase(3)}" for _ in range(size - 1)]
    stanzas = ["format-version: 1.4\nontology: gen\n"]
    for number, name in enumerate(names):
        lines = ["[Term]", f"id: GEN:{number:07}", f"name: {name}"]
        if number % 8:
            lines.append(f'def: "{phrase(25).capitalize()}." [PMID:{number}]')
        lines += [f'synonym: "{phrase(3)}" EXACT []' for _ in range(chance.randint(0, 3))]
        lines.append(f"xref: UMLS:C{number:07}")
        parents = {chance.randrange(number // 2, number) for _ in range(chance.randint(1, 3) if number else 0)}
        lines += [f"is_a: GEN:{parent:07} ! {names[parent]}" for parent in sorted(parents)]
        stanzas.append("\n".join(lines) + "\n")
    return "\n".join(stanzas)


if __name__ == "__main__":
    main()
