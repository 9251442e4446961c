"""What the benchmarks share: their flags, the cost of a command, the independent scorer, and tables."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Setup:
    binary: Path
    data: Path
    peers: Path | None


@dataclass(frozen=True)
class Cost:
    wall_seconds: float
    cpu_seconds: float
    megabytes: float


def setup(description: str | None) -> Setup:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/ontolens")
    parser.add_argument("--data", type=Path, required=True, help="the folder with data/, score.py and peers/")
    parser.add_argument("--peers", type=Path, help="where the peers are installed; without it they are left out")
    flags = parser.parse_args()
    return Setup(flags.binary.resolve(), flags.data.resolve(), flags.peers and flags.peers.resolve())


def output(command: Command) -> str:
    """What a command prints. Its messages are shown only if it fails, so that they do not bury the tables."""
    done = subprocess.run(command, check=False, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(f"{done.stderr}failed: {' '.join(map(str, command))}")
    return done.stdout


def cost(command: Command, runs: int = 5, cwd: Path | None = None, codes: Sequence[int] = (0,)) -> Cost:
    """The median run by wall time, from process start, with its output thrown away."""
    costs = []
    with tempfile.NamedTemporaryFile("r") as report:
        for _ in range(runs):
            # A child of this process would report this process's peak memory if that were greater.
            timed: Command = ["time", "--quiet", "--format=%M", "--output", report.name, *command]
            start = time.perf_counter()
            process = subprocess.Popen(timed, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
            if os.waitstatus_to_exitcode(status) not in codes:
                raise SystemExit(f"failed: {' '.join(map(str, command))}")
            costs.append(Cost(wall, usage.ru_utime + usage.ru_stime, int(Path(report.name).read_text()) / 1024))
    return sorted(costs, key=lambda it: it.wall_seconds)[runs // 2]


def race(ours: Callable[[], float], peers: dict[str, Callable[[], float]], rounds: int) -> None:
    """Prints rates. A shared machine's speed drifts, so the two take turns, and each turn gives a ratio."""
    rows = []
    for name, peer in peers.items():
        pairs = [(ours(), peer()) for _ in range(rounds)]
        ratios = sorted(own / other for own, other in pairs)
        rates = [f"{statistics.median(side):,.1f}" for side in zip(*pairs, strict=True)]
        rows.append([name, *rates, f"{statistics.median(ratios):.1f}", f"{ratios[0]:.1f} to {ratios[-1]:.1f}"])
    table(["peer", "ours per CPU-second", "the peer's", "median ratio", "range"], rows)


def score(given: Setup, what: str, gold: Path, parsed: str) -> dict[str, float]:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(parsed)
        file.flush()
        printed = output([sys.executable, given.data / "score.py", what, gold, file.name])
    scores: dict[str, float] = json.loads(printed.splitlines()[-1])
    return scores


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
