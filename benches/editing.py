"""The server's latency over stdio, on a copy of rules/ru with 500 real complaints open as samples."""

import gc
import json
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import common
from lsp_client import Editor

SAMPLES = 500
ROUNDS = 200


def project(given: common.Setup, folder: Path) -> dict[str, Path]:
    """The samples file, and the largest file of each other kind."""
    shutil.copytree(common.ROOT / "rules/ru", folder, dirs_exist_ok=True)
    records = (given.data / "data/ru/complaints.jsonl").read_text(encoding="utf-8").splitlines()
    texts = ["> " + " ".join(json.loads(line)["text"].split()) for line in random.Random(1).sample(records, SAMPLES)]
    (folder / "real.samples").write_text("\n".join(texts) + "\n", encoding="utf-8")
    ontology = max(folder.rglob("*.onto"), key=lambda path: path.stat().st_size)
    rules = max(folder.rglob("*.rules"), key=lambda path: path.read_text(encoding="utf-8").count("attach "))
    return {"samples": folder / "real.samples", "ontology": ontology, "rules": rules}


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def first_lens(binary: Path, samples: Path) -> float:
    start = time.perf_counter()
    editor = Editor(binary, samples.parent)
    editor.open(samples)
    assert editor.ask("textDocument/codeLens", samples)
    taken = (time.perf_counter() - start) * 1000
    editor.quit()
    return taken


def written_lines(editor: Editor, path: Path) -> list[int]:
    return [at for at, line in enumerate(editor.lines[path]) if line.strip() and "#" not in line]


def refresh(editor: Editor, edited: Path, samples: Path) -> None:
    """Waits for the diagnostics, and for every lens of the samples and of the edited file."""
    editor.ask_at_once("textDocument/codeLens", dict.fromkeys([edited, samples]))
    editor.diagnostics(edited)


def keystroke(editor: Editor, path: Path, line: int, samples: Path, typed: bool) -> None:
    """Types a letter at the end of a line, or takes it back."""
    end = len(editor.lines[path][line])
    editor.replace(path, line, end if typed else end - 1, end, "а" if typed else "")
    refresh(editor, path, samples)


def new_concept(editor: Editor, path: Path, line: int, samples: Path) -> list[float]:
    """The time of each keystroke of a new line that is typed above a value."""
    written = editor.lines[path][line]
    indent = written.removesuffix(written.lstrip())
    editor.replace(path, line, 0, 0, indent + "\n")

    def type_letter(letter: str) -> None:
        end = len(editor.lines[path][line])
        editor.replace(path, line, end, end, letter)
        refresh(editor, path, samples)

    times = [milliseconds(partial(type_letter, letter)) for letter in "value Хрящик = хрящи"]
    editor.replace(path, line, 0, len(editor.lines[path][line]), "")
    return times


def main() -> None:
    given, chance = common.setup(__doc__), random.Random(1)
    # Its pauses are not the server's, and the replies hold no cycles.
    gc.disable()
    times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        files = project(given, Path(folder))
        times["start to the first lens"] = [first_lens(given.binary, files["samples"]) for _ in range(10)]
        editor = Editor(given.binary, Path(folder))
        for path in files.values():
            editor.open(path)
        for kind, path in files.items():
            times[f"keystroke in {kind} to diagnostics and lenses"] = [
                milliseconds(partial(keystroke, editor, path, line, files["samples"], typed))
                for line in chance.choices(written_lines(editor, path), k=ROUNDS // 2)
                for typed in (True, False)
            ]
        values = [at for at, line in enumerate(editor.lines[files["ontology"]]) if line.lstrip().startswith("value ")]
        times["keystroke of a new concept"] = [
            taken
            for line in sorted(chance.sample(values, 10), reverse=True)
            for taken in new_concept(editor, files["ontology"], line, files["samples"])
        ]
        everything = sorted({*Path(folder).rglob("*.onto"), *Path(folder).rglob("*.rules")})
        for path in set(everything) - set(files.values()):
            editor.open(path)
        places = [(path, at) for path in everything for at in written_lines(editor, path)]
        times["keystroke on any line of the pack"] = [
            milliseconds(partial(keystroke, editor, path, line, files["samples"], typed))
            for path, line in chance.choices(places, k=ROUNDS)
            for typed in (True, False)
        ]
        for method in ["completion", "hover", "definition", "references", "codeAction", "semanticTokens/full"]:
            times[method] = []
            for path in chance.choices(list(files.values()), k=ROUNDS * 3):
                line = chance.randrange(len(editor.lines[path]))
                column = chance.randint(0, len(editor.lines[path][line]))
                times[method].append(milliseconds(partial(editor.ask, f"textDocument/{method}", path, line, column)))
        megabytes = editor.megabytes()
        editor.quit()
    quantiles = {name: statistics.quantiles(ms, n=20, method="inclusive") for name, ms in times.items()}
    common.table(["ms", "median", "p95"], [[name, f"{it[9]:.1f}", f"{it[18]:.1f}"] for name, it in quantiles.items()])
    print(f"The server holds {megabytes:.0f} MB.\n")


if __name__ == "__main__":
    main()
