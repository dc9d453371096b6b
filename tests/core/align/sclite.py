"""Runs NIST's sclite as a peer."""

import re
import shutil
import subprocess

import pytest

needs_sclite = pytest.mark.skipif(not shutil.which("sctk"), reason="sctk is not installed")


def sclite_counts(references, hypotheses, folder):
    """(hits, substitutions, deletions, insertions) for each pair of trn lines."""
    for name, lines in (("ref", references), ("hyp", hypotheses)):
        text = "".join(f"{line} (s_{index})\n" for index, line in enumerate(lines))
        (folder / name).write_text(text, encoding="ascii")
    command = "sctk sclite -r ref trn -h hyp trn -i spu_id -o pra stdout"
    report = subprocess.run(command.split(), cwd=folder, capture_output=True, text=True, check=True)
    found = re.findall(r"id: \(s_(\d+)\)\nScores: \(#C #S #D #I\) (.*)", report.stdout)
    scores = {int(index): tuple(map(int, numbers.split())) for index, numbers in found}
    return [scores[index] for index in range(len(references))]
