"""The German parser: tags, chunks, full parses and attachment, and its speed beside spaCy."""

import json
import tempfile
from functools import partial
from pathlib import Path

from common import Command, Setup, cost, output, race, setup, table


def main() -> None:
    given = setup(__doc__)
    data = given.data / "data/de"
    letters = [data / "gold-dev.jsonl", data / "gold-check.jsonl"]
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "letters.jsonl")
        corpus.write_bytes(b"".join(path.read_bytes() for path in letters))
        runs: list[tuple[str, str, list[str | Path]]] = [
            ("RUB, STTS", "tag", ["--treebank", *sorted(data.glob("rub/stts/*"))]),
            ("RUB, chunks", "chunk", ["--treebank", *sorted(data.glob("rub/chunks/*"))]),
            ("UD GSD test", "attachment", ["--treebank", data / "treebanks/de_gsd-ud-test.conllu"]),
            ("the gold letters", "", ["--letters", corpus]),
        ]
        rows = []
        for name, wanted, flags in runs:
            scores = json.loads(output([given.binary, "eval", "--lang", "de", "--format", "json", *flags]))
            rows += [[name, key.replace("_", " "), f"{it['value']:.4f}"] for key, it in scores.items() if wanted in key]
        table(["set", "measure", "result"], rows)
        speed(given, corpus)


def speed(given: Setup, corpus: Path) -> None:
    count = len(corpus.read_bytes().splitlines())

    def ours(form: str) -> float:
        return count / cost([given.binary, "parse", "--lang", "de", "--format", form, corpus]).cpu_seconds

    # One has the relations and only the trees that it needs, and the other has every tree.
    forms = ("jsonl", "conllu")
    table(["format", "letters per CPU-second, with start-up"], [[form, f"{ours(form):.1f}"] for form in forms])
    if given.peers:
        peer: Command = [given.peers / "spacy-de/bin/python", given.data / "peers/spacy_peer.py", "parser"]
        for form in forms:
            name = f"spaCy `de_core_news_sm`, against `{form}`"
            race(partial(ours, form), {name: lambda: float(output([*peer, "de_core_news_sm", corpus]))}, rounds=7)


if __name__ == "__main__":
    main()
