"""`emphasize batch` on 10,000 and 100,000 short texts, all different."""

import json
import tempfile
from pathlib import Path

from benchmarks.measure import EMPHASIZE, dev_texts, process
from emphasize.research.tables import markdown_table


def main():
    texts, rows = dev_texts("semeval20"), []
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        for count in (10_000, 100_000):
            records = ({"text": f"{texts[n % len(texts)]} {n // len(texts)}"} for n in range(count))
            source.write_text("".join(json.dumps(record) + "\n" for record in records))
            elapsed, peak = process([*EMPHASIZE, "batch", source, "-o", output])
            rows.append([count, elapsed, count / elapsed, peak])
    print(markdown_table(["Texts", "Seconds", "Texts a second", "Peak MB"], rows))


if __name__ == "__main__":
    main()
