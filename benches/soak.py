"""100,000 random edits and requests on a copy of rules/ru: no request may fail, and memory must stay flat."""

import random
import statistics
import tempfile
from pathlib import Path

import common
from editing import project
from lsp_client import Editor, place

STEPS = 100_000
REPORTS = 10
# Edits come as a person's do, in runs, and the odd file is closed unsaved so that it does not decay into noise.
RUN = 25
MOST_GROWTH = 1.2

PIECES = ["", "", " ", "\n", "\n  ", "/", "*", " | ", " = ", '"', "#", ":", "> ", "😀", "боль ", "value ", "use ", "7"]
AT_A_PLACE = ["hover", "completion", "definition", "references", "documentHighlight", "prepareTypeHierarchy"]
AT_A_PLACE += ["prepareRename", "codeAction", "inlayHint"]
SELDOM = ["rename", "codeLens", "semanticTokens/full", "documentSymbol", "foldingRange", "formatting"]
METHODS = [f"textDocument/{name}" for name in AT_A_PLACE * 10 + SELDOM]
METHODS += ["ontolens/parse"] * 10 + ["ontolens/samples", "ontolens/concepts", "workspace/symbol"]
REFUSED = -32803


def edit(editor: Editor, path: Path, line: int, chance: random.Random) -> None:
    start = chance.randint(0, len(editor.lines[path][line]))
    end = min(start + chance.choice([0, 0, 1, 5]), len(editor.lines[path][line]))
    word = "".join(chance.choices("абвгдеиклмнопрстя", k=chance.randint(1, 9)))
    editor.replace(path, line, start, end, chance.choice([*PIECES, word, word, word]))


def ask(editor: Editor, path: Path, line: int, chance: random.Random) -> None:
    method, params = chance.choice(METHODS), place(path, line, chance.randint(0, len(editor.lines[path][line]) + 2))
    error = editor.reply(method, params).get("error")
    if error and error["code"] != REFUSED:
        raise SystemExit(f"{method} failed on {editor.lines[path][line]!r} at {params['position']}: {error}")


def main() -> None:
    given, chance = common.setup(__doc__), random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        samples = project(given, Path(folder))["samples"]
        files = sorted(path for path in Path(folder).rglob("*") if path.suffix in (".onto", ".rules", ".toml"))
        editor, memory = Editor(given.binary, Path(folder)), []
        for _ in range(STEPS // RUN):
            path = chance.choice([samples, chance.choice(files)])
            if path not in editor.lines:
                editor.open(path)
            near = chance.randrange(len(editor.lines[path]))
            for action in [edit] * 10 + [ask] * (RUN - 10):
                action(editor, path, min(near + chance.randrange(3), len(editor.lines[path]) - 1), chance)
            memory.append(editor.megabytes())
            if path != samples or chance.random() < 0.02:
                editor.close(path)
        editor.quit()
    part = len(memory) // REPORTS
    medians = [statistics.median(memory[at : at + part]) for at in range(0, len(memory), part)]
    common.table(["steps", "MB"], [[f"{STEPS // REPORTS * at:,}", f"{mb:.0f}"] for at, mb in enumerate(medians, 1)])
    if medians[-1] > medians[1] * MOST_GROWTH:
        raise SystemExit("memory grows")


if __name__ == "__main__":
    main()
