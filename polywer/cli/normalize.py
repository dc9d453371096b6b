"""polywer normalize"""

import argparse

from polywer.cli import inputs, settings
from polywer.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser)
    settings.add_arguments(parser)


def run(args: argparse.Namespace) -> None:
    report = inputs.score_inputs(args, settings.scorer_maker(args), True)
    for result in report:
        for utterance in result.utterances:
            print(printable(utterance.reference), printable(utterance.hypothesis), sep="\n")
