"""Accuracy on English text with an OBO ontology: HPO mentions in GSC+, and negation in the NegEx kit."""

from common import Command, Setup, cost, output, score, setup, table

TASKS = [
    ("HPO mentions in GSC+", "concepts", "en/gscplus-dev.jsonl", "obo/hp.obo"),
    ("negation in the NegEx kit", "negation", "en/negex-dev.jsonl", "en/negex-dev.obo"),
]


def row(given: Setup, name: str, what: str, texts: str, ontology: str) -> list[str]:
    data = given.data / "data"
    parse: Command = [given.binary, "parse", "--lang", "en", "--format", "jsonl"]
    command: Command = [*parse, "--ontology", data / ontology, data / texts]
    scores, spent = score(given, what, data / texts, output(command)), cost(command)
    measures = [f"{scores[measure]:.3f}" for measure in ("precision", "recall", "f1")]
    return [name, *measures, f"{spent.wall_seconds:.2f} s", f"{spent.megabytes:.0f} MB"]


def main() -> None:
    given = setup(__doc__)
    table(["work", "precision", "recall", "F1", "time", "memory"], [row(given, *task) for task in TASKS])


if __name__ == "__main__":
    main()
