"""Relations in German letters, learned government in Russian, and how many deleted terms `learn terms` finds."""

import json
import random
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import Any

from common import ROOT, Command, Setup, cost, output, score, setup, table

DECLARATION = re.compile(r"(\s*(?:symptom|factor|disease|value|normal) )([^=#]*?)\s*(?:=([^#]*))?(?:#.*)?")
MORE_SYNONYMS = re.compile(r"(\s*)()=([^#]*)(?:#.*)?")
REFERENCE = re.compile(r"(\s*(?:use|is|implies|head|tail|part|frame|match|group|characteristic|values|as) )(.*)")
FREQUENT = 5
DRAWS = 200


@contextmanager
def copy_of(language: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(shutil.copytree(ROOT / "rules" / language, Path(folder) / language))


def parse(given: Setup, project: Path, *flags: str | Path) -> str:
    return output([given.binary, "parse", "--project", project, *flags])


def records(printed: str) -> list[Any]:
    return [json.loads(line) for line in printed.split("\n") if line]


def learn_relations(given: Setup, project: Path) -> Command:
    corpus = [given.data / "data/de" / name for name in ("wikipedia-medicine.jsonl", "gold-dev.jsonl")]
    flags: Command = ["--project", project, "--seeds", project / "relationen/seeds.csv", "--min-support=15"]
    return [given.binary, "learn", "relations", *flags, "--corpus", *corpus]


def learn_russian(given: Setup, what: str, project: Path) -> Command:
    return [given.binary, "learn", what, "--project", project, "--corpus", given.data / "data/ru/complaints.jsonl"]


def relations(given: Setup) -> None:
    gold, rows = given.data / "data/de/gold-check.jsonl", []
    written = ["lokal", "unbekannt", "ausnahmen"]
    for name, left_out in [("local", ["gelernt"]), ("learned", written), ("combined", [])]:
        with copy_of("de") as project:
            for stem in left_out:
                (project / f"relationen/{stem}.rules").unlink()
            scores = score(given, "relations", gold, parse(given, project, "--format=jsonl", gold))
        rows.append([name, *(f"{scores[key]:.3f}" for key in ("precision", "recall", "f1"))])
    table(["German relation rules", "precision", "recall", "F1"], rows)


def government(given: Setup) -> None:
    gold = given.data / "data/ru/gold-check.jsonl"

    def row(name: str, project: Path) -> list[str]:
        trees = score(given, "trees", gold, parse(given, project, "--format=conllu", gold))
        facts = score(given, "facts", gold, parse(given, project, "--format=jsonl", gold))
        return [name, f"{trees['uas']:.3f}", f"{facts['facts_f1']:.3f}"]

    with copy_of("ru") as project:
        rows = [row("written", project)]
        for path in project.rglob("*.rules"):
            path.write_text(re.sub(r"(?m)^attach .*\n(?:[ \t]+.*\n)*", "", path.read_text("utf-8")), "utf-8")
        rows.append(row("none", project))
        output([*learn_russian(given, "government", project), "--output", project / "learned.rules"])
        rows.append(row("learned", project))
    table(["Russian attach rules", "UAS", "facts F1"], rows)


def declared(line: str) -> tuple[str, str, list[str]] | None:
    """What stands before a line's name, the name, and its synonyms."""
    match = DECLARATION.fullmatch(line) or MORE_SYNONYMS.fullmatch(line)
    return match and (match[1], match[2], [it.strip() for it in (match[3] or "").split("|") if it.strip()])


class Terms:
    """Tells which of a pack's terms a text has, by an ontology in which each is a symptom of its own."""

    def __init__(self, given: Setup, folder: Path) -> None:
        paths = sorted(ROOT.glob("rules/ru/**/*.onto"))
        lines = (line for path in paths for line in path.read_text("utf-8").splitlines())
        labels = (label for found in map(declared, lines) if found for label in [found[1], *found[2]] if label)
        self.given, self.folder = given, folder
        self.all = sorted({label.lower().replace("ё", "е"): label for label in labels}.values())
        (folder / "ontolens.toml").write_text('language = "ru"\nextends = []\n')
        (folder / "flat.onto").write_text("".join(f"symptom {term}\n" for term in self.all), "utf-8")

    def counts(self, corpus: Path) -> Counter[str]:
        parsed = records(parse(self.given, self.folder, "--format=jsonl", corpus))
        return Counter(finding["concept"] for record in parsed for finding in record["findings"])

    def spelt_by(self, texts: Sequence[str]) -> set[str]:
        """The terms that one of the texts is, in whole."""
        path = self.folder / "texts.txt"
        path.write_text("\n".join(texts), "utf-8")
        parsed = records(parse(self.given, self.folder, "--format=jsonl", "--lines", path))
        found = ((finding, len(record["text"])) for record in parsed for finding in record["findings"])
        return {finding["concept"] for finding, length in found if finding["spans"] == [[0, length]]}


def delete(project: Path, terms: Sequence[str]) -> None:
    """A deleted name gives way to one that no text has, so that the concept and the paths to it remain."""
    aliases = {term.lower(): f"Qx{number}" for number, term in enumerate(terms)}
    for path in [*project.rglob("*.onto"), *project.rglob("*.rules")]:
        lines = []
        for line in path.read_text("utf-8").splitlines():
            if path.suffix == ".onto" and (found := declared(line)):
                start, name, synonyms = found
                kept = " | ".join(it for it in synonyms if it.lower() not in aliases)
                line = start + aliases.get(name.lower(), name) + (f"{' ' * bool(name)}= {kept}" if kept else "")
            elif reference := REFERENCE.fullmatch(line):
                segments = re.split(r"(\s*[/|:<>=]\s*)", reference[2])
                line = reference[1] + "".join(aliases.get(it.lower(), it) for it in segments)
            lines.append(line)
        path.write_text("\n".join(lines) + "\n", "utf-8")


def terms(given: Setup) -> None:
    """A deleted term that the pack still reads, as another form of a synonym or as a unit, counts as missed."""
    shares = []
    with tempfile.TemporaryDirectory() as folder:
        known = Terms(given, Path(folder))
        counts = known.counts(given.data / "data/ru/complaints.jsonl")
        frequent = sorted(term for term, count in counts.items() if count >= FREQUENT)
        for draw in range(1, DRAWS + 1):
            deleted = random.Random(draw).sample(frequent, len(frequent) // 10)
            with copy_of("ru") as project:
                delete(project, deleted)
                flags = ["--format=jsonl", f"--limit={2 * len(deleted)}"]
                listed = output([*learn_russian(given, "terms", project), *flags])
            back = known.spelt_by([row["term"] for row in records(listed)]).intersection(deleted)
            shares.append(len(back) / len(deleted))
    row = [DRAWS, len(deleted), *(f"{summary(shares):.1%}" for summary in (mean, min, max))]
    table(["draws", "terms deleted", "back in a list twice as long", "least", "most"], [row])


def times(given: Setup) -> None:
    commands = {
        "relations": learn_relations(given, ROOT / "rules/de"),
        **{what: learn_russian(given, what, ROOT / "rules/ru") for what in ("government", "terms")},
    }
    table(["learn", "seconds"], [[what, f"{cost(it, runs=1).wall_seconds:.1f}"] for what, it in commands.items()])


if __name__ == "__main__":
    arguments = setup(__doc__)
    for measure in (relations, government, terms, times):
        measure(arguments)
