"""Russian complaints: accuracy by the independent scorer, and speed and memory beside spaCy."""

import json
import random
import statistics
import tempfile
from pathlib import Path

from common import Command, Setup, cost, output, race, score, setup, table

REPEATS = 20


def main() -> None:
    given = setup(__doc__)
    accuracy(given)
    with tempfile.TemporaryDirectory() as scratch:
        speed(given, Path(scratch))
        scaling(given, Path(scratch))


def parse(given: Setup, *arguments: str | Path) -> Command:
    return [given.binary, "parse", "--lang", "ru", "--quiet", *arguments]


def spacy(given: Setup, environment: str, *arguments: str | Path) -> str:
    assert given.peers
    return output([given.peers / environment / "bin/python", given.data / "peers/spacy_peer.py", *arguments])


def accuracy(given: Setup) -> None:
    rows = []
    for part in ("check", "dev"):
        gold = given.data / f"data/ru/gold-{part}.jsonl"
        for strategy in ("ontological", "paper"):
            trees, facts = (
                score(given, what, gold, output(parse(given, "--strategy", strategy, "--format", form, gold)))
                for what, form in (("trees", "conllu"), ("facts", "jsonl"))
            )
            own = json.loads(output([given.binary, "eval", "--lang", "ru", "--strategy", strategy, "-f", "json", gold]))
            mine = (own[strategy]["uas"], own[strategy]["findings"]["f1"], own[strategy]["facts"]["f1"])
            theirs = (trees["uas"], facts["findings_f1"], facts["facts_f1"])
            if any(abs(a - b) > 1e-4 for a, b in zip(mine, theirs, strict=True)):
                raise SystemExit(f"eval gives {mine}, and the independent scorer {theirs}")
            figures = (trees["uas"], trees["exact_trees"], facts["findings_f1"], facts["absent_f1"], facts["facts_f1"])
            rows.append([part, f"`{strategy}`", *(f"{it:.3f}" for it in figures)])
        if given.peers:
            trees = score(given, "trees", gold, spacy(given, "spacy-ru", "conllu", "ru_core_news_lg", gold))
            rows.append(
                [part, "spaCy `ru_core_news_lg`", f"{trees['uas']:.3f}", f"{trees['exact_trees']:.3f}", "", "", ""]
            )
    table(["set", "parser", "UAS", "exact trees", "findings F1", "absent F1", "facts F1"], rows)


def speed(given: Setup, scratch: Path) -> None:
    corpus = given.data / "data/ru/complaints.jsonl"
    lines = corpus.read_text(encoding="utf-8").splitlines(keepends=True)
    repeated = scratch / "repeated.jsonl"
    repeated.write_text("".join(lines) * REPEATS, encoding="utf-8")
    once, many = (cost(parse(given, "--format", "jsonl", path)) for path in (corpus, repeated))
    rates = {
        "ontolens, one pass": len(lines) / once.cpu_seconds,
        f"ontolens, {REPEATS} passes": REPEATS * len(lines) / many.cpu_seconds,
    }
    table(["parser", "complaints per CPU-second"], ([name, f"{it:,.0f}"] for name, it in rates.items()))
    if given.peers:
        peers = {
            "spaCy's parser": lambda: float(spacy(given, "spacy-ru", "parser", "ru_core_news_lg", corpus)),
            "spaCy's PhraseMatcher": lambda: float(spacy(given, "spacy-de", "matcher", "ru", repeated)),
        }
        command = parse(given, "--format", "jsonl", repeated)
        race(lambda: REPEATS * len(lines) / cost(command, runs=3).cpu_seconds, peers, rounds=5)

    found = sum(
        bool(json.loads(line)["findings"]) for line in output(parse(given, "--format", "jsonl", corpus)).splitlines()
    )
    on_one: Command = ["taskset", "--cpu-list", "0", *parse(given, "--format", "jsonl", "--jobs", "1", repeated)]
    on_all = parse(given, "--format", "jsonl", repeated)
    gain = statistics.median(cost(on_one, runs=1).wall_seconds / cost(on_all, runs=1).wall_seconds for _ in range(7))
    text = cost(parse(given, "--text", "Сильная боль в пояснице при ходьбе, тошноты нет"), runs=15)
    table(
        ["measure", "result"],
        [
            ["complaints with a finding", f"{found / len(lines):.1%}"],
            [f"all {len(lines):,} complaints", f"{once.wall_seconds:.2f} s, {once.megabytes:.0f} MB"],
            ["one `--text`, from process start", f"{text.wall_seconds * 1000:.0f} ms"],
            ["two cores against one", f"{gain:.2f} times as fast"],
        ],
    )


def scaling(given: Setup, scratch: Path) -> None:
    """Each record is new, with the clauses of several complaints and a typo, so that no cache is flattered."""
    corpus = (given.data / "data/ru/complaints.jsonl").read_text(encoding="utf-8")
    texts = [json.loads(line)["text"] for line in corpus.splitlines()]
    clauses = [clause.strip() for text in texts for clause in text.split(",") if len(clause.strip()) > 3]
    chance = random.Random(1)

    def varied(count: int) -> str:
        text = ", ".join(chance.choices(clauses, k=count))
        at = chance.randrange(len(text))
        return text[:at] + chance.choice("абвгдеиклмнопрсту") + text[at + 1 :]

    inputs = {f"{count:,} varied records": [varied(4) for _ in range(count)] for count in (100_000, 1_000_000)}
    inputs |= {f"one record of {count:,} words": [" ".join(varied(count).split()[:count])] for count in (5_000, 50_000)}
    inputs |= {
        f"a list of {count:,} packed terms": [
            f"Боли в {'шейном, грудном, ' * (count // 2)}поясничном отделе позвоночника"
        ]
        for count in (500, 5_000)
    }
    rows = []
    for name, records in inputs.items():
        path = scratch / "records.jsonl"
        path.write_text(
            "".join(json.dumps({"text": it}, ensure_ascii=False) + "\n" for it in records), encoding="utf-8"
        )
        spent = cost(parse(given, "--format", "jsonl", path), runs=1)
        rows.append([name, f"{spent.wall_seconds:.2f}", f"{spent.cpu_seconds:.2f}", f"{spent.megabytes:.0f}"])
    table(["input", "seconds", "CPU-seconds", "MB"], rows)


if __name__ == "__main__":
    main()
