"""A report in the three lines of Kaldi's compute-wer, which its recipes parse."""

from polywer.errors import SettingsError
from polywer.scoring.results import Report


def kaldi_lines(report: Report) -> tuple[list[str], list[str]]:
    """The lines, and the signatures of the scores in them.

    The label is %WER whatever the unit, as it is when Kaldi scores characters. Where there are
    several results, each is named at the end of its lines, as in the output of best_wer.sh.
    """
    lines, signatures = [], []
    for result in report:
        score = result.scores.get("wer", result.primary)
        if not score.has_counts or score.rate != score.errors / (score.length or 1):
            raise SettingsError(f"--format kaldi needs an error rate, which {score.metric} is not.")
        missing = next(
            (each.get("missing") for each in report.inputs if each.get("system") == result.system),
            None,
        )
        absent = missing["hypotheses"] if missing else 0
        wrong = sum(utterance[score.metric].errors > 0 for utterance in result.utterances)
        name = f" {result.system} {result.test_set}" if len(report) > 1 else ""
        lines += [
            f"%WER {100 * score.rate:.2f} [ {score.errors} / {score.length}, {score.insertions} "
            f"ins, {score.deletions} del, {score.substitutions} sub ]"
            f"{' [PARTIAL]' if absent else ''}{name}",
            f"%SER {100 * wrong / score.utterances:.2f} [ {wrong} / {score.utterances} ]{name}",
            f"Scored {score.utterances} sentences, {absent} not present in hyp.",
        ]
        signatures.append(score.signature)
    return lines, list(dict.fromkeys(signatures))
