"""Runs the DuckDB and Spark recipes of docs/archives.md as they are written. Needs duckdb, pyspark and Java."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from common import ROOT, output, setup, table


def main() -> None:
    given = setup(__doc__)
    page = (ROOT / "docs/archives.md").read_text(encoding="utf-8")
    (cohort,), (job,) = (re.findall(rf"```{language}\n(.*?)```", page, re.S) for language in ("sql", "python"))
    corpus = given.data / "data/en/complaints.jsonl"
    parsed = [
        json.loads(line)
        for line in output([given.binary, "parse", "--lang", "en", "-qf", "jsonl", corpus]).splitlines()
    ]
    with tempfile.TemporaryDirectory() as scratch:

        def run(script: str) -> str:
            environment = os.environ | {
                "PATH": f"{given.binary.parent}:{os.environ['PATH']}",
                "PYSPARK_PYTHON": sys.executable,
                "SPARK_LOCAL_IP": "127.0.0.1",
            }
            return subprocess.check_output([sys.executable, "-c", script], cwd=scratch, env=environment, text=True)

        def query(sql: str) -> list[str]:
            return run(f"import duckdb; print(*(row[0] for row in duckdb.sql({sql!r}).fetchall()))").split()

        Path(scratch, "records.jsonl").write_bytes(corpus.read_bytes())
        output([given.binary, "parse", "--lang", "en", "-q", corpus, "--output", Path(scratch, "findings.csv")])
        picked = query(cohort)
        run(job)
        piped = query("SELECT sum(len(findings)) FROM 'findings.parquet/*.parquet'")

    pains = ((it["id"], f) for it in parsed for f in it["findings"] if f["concept"].startswith("Complaints/Pains/"))
    radiating = {
        record for record, f in pains if f["status"] == "present" and any(v["role"] == "radiation" for v in f["values"])
    }
    findings = sum(len(it["findings"]) for it in parsed)
    if not radiating or set(picked) != radiating or piped != [str(findings)]:
        raise SystemExit("a recipe does not give what `parse` gives")
    table(
        ["recipe", "the same as `parse`"], [["DuckDB", f"{len(picked)} records"], ["Spark", f"{findings:,} findings"]]
    )


if __name__ == "__main__":
    main()
