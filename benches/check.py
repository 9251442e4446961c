"""How long `check` takes on each bundled pack, and `diff` on the Russian complaints."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, Command, Setup, cost, output, setup, table


def main() -> None:
    given = setup(__doc__)
    rows = []
    for name, command in commands(given):
        spent = cost(command)
        milliseconds = [f"{1000 * seconds:.0f}" for seconds in (spent.wall_seconds, spent.cpu_seconds)]
        rows.append([name, *milliseconds, f"{spent.megabytes:.0f}"])
    table(["command", "wall, ms", "CPU, ms", "peak memory, MB"], rows)


def commands(given: Setup) -> Iterator[tuple[str, Command]]:
    for pack in ["rules/ru", "rules/en", "rules/de"]:
        yield f"`check {pack}`", [given.binary, "check", ROOT / pack]
    with tempfile.TemporaryDirectory() as folder:
        edit_pack(Path(folder))
        corpus = given.data / "data/ru/complaints.jsonl"
        diff: Command = [given.binary, "diff", "HEAD", "--project", folder, "--corpus", corpus]
        counts = json.loads(output([*diff, "--format", "json"]))["corpus"]
        yield f"`diff` over {counts['records']:,} complaints, of which {counts['affected']:,} change", diff


def edit_pack(folder: Path) -> None:
    """Commits the Russian pack, and then takes the synonyms from its pains."""
    shutil.copytree(ROOT / "rules/ru", folder, dirs_exist_ok=True)
    git: Command = ["git", "-C", folder, "-c", "user.name=bench", "-c", "user.email=bench@example.org"]
    for step in [["init", "--quiet"], ["add", "."], ["commit", "--message", "pack"]]:
        output([*git, *step])
    pains = folder / "ontology/symptoms/pain.onto"
    lines = pains.read_text(encoding="utf-8").splitlines()
    pains.write_text("".join(line.split(" = ")[0].rstrip() + "\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
