"""What each step of the German parser adds to attachment, with a model trained for each."""

import json
import re
import shutil
import tempfile
from pathlib import Path

from common import Setup, output, setup, table

PACK = Path(__file__).parent.parent / "rules/de"

MEASURES = ["attachment_of_chunk_heads", "attachment_of_all_words", "labelled_attachment"]

# The name of each parser, and the kinds of rules that it lacks. None has a rescorer.
PARSERS = {"the PCFG over tags": ["chunk", "repair"], "with chunks": ["repair"], "with repairs": []}


def main() -> None:
    given = setup(__doc__)
    rows = []
    for name, lacking in PARSERS.items():
        with tempfile.TemporaryDirectory() as scratch:
            project = Path(shutil.copytree(PACK, Path(scratch, "de"), ignore=shutil.ignore_patterns("*.model")))
            for keyword in lacking:
                remove_rules(project, keyword)
            train(given, project)
            rows.append([name, *attachment(given, project)])
    rows.append(["with rescoring: the bundled model", *attachment(given, PACK)])
    table(["parser", "chunk heads", "all words", "with functions"], rows)


def remove_rules(project: Path, keyword: str) -> None:
    for path in project.rglob("*.rules"):
        path.write_text(re.sub(rf"(?m)^{keyword} .*\n( +.*\n)*", "", path.read_text("utf-8")), "utf-8")


def train(given: Setup, project: Path) -> None:
    folder = given.data / "data/de/treebanks"
    treebanks = [folder / name for name in ("de_gsd-ud-dev.conllu", "de_pud-ud-test.conllu", "empirist.vrt")]
    flags: list[str | Path] = ["--automatic", folder / "wikipedia-med.spacy.conll", "--output", project / "de.model"]
    output([given.binary, "train", "--project", project, "--no-rescoring", *treebanks, *flags])


def attachment(given: Setup, project: Path) -> list[str]:
    treebank = given.data / "data/de/treebanks/de_gsd-ud-test.conllu"
    scores = json.loads(
        output([given.binary, "eval", "--project", project, "--format", "json", "--treebank", treebank])
    )
    # A parser with no chunks has no chunk heads.
    return [f"{scores[key]['value']:.3f}" if key in scores else "" for key in MEASURES]


if __name__ == "__main__":
    main()
