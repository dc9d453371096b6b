"""Times reading each format: python -m tests.benchmarks.reading [UTTERANCES] [FORMAT...]

Each utterance has ten words and takes two seconds, so 18,000 of them are ten hours. JSON is on one
line, as the services send it. The figure is the best of three, in CPU seconds.
"""

import json
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import polywer
from tests import format_samples, input_files
from tests.benchmarks.scaling import FILES
from tests.input_files import lines, write

WORDS = "we went to the market, and I bought Ana's 25 fresh rolls for $3.50 on a cold morning"
# The properties that Word gives a paragraph and a run of a transcript from Teams.
WORD_PARAGRAPH = (
    '<w:p><w:pPr><w:spacing w:line="300"/></w:pPr><w:r><w:rPr><w:b/><w:sz w:val="24"/></w:rPr>'
    '<w:t>{name}   {time}</w:t></w:r><w:r><w:rPr><w:sz w:val="24"/></w:rPr><w:br/>'
    "<w:t>{text}</w:t></w:r></w:p>"
)


def sentences(count):
    chance, words = random.Random(0), WORDS.split()
    return [" ".join(chance.choices(words, k=10)).capitalize() + "." for _ in range(count)]


def by_turn(template, texts):
    return lines(
        template.format(
            number=number,
            name=turn.name,
            text=turn.text,
            time=time.strftime("%H:%M:%S", time.gmtime(turn.start)),
        )
        for number, turn in enumerate(format_samples.turns_of(texts), 1)
    )


def by_word(template, texts):
    words = (word for turn in format_samples.turns_of(texts) for word in turn.words)
    return lines(template.format(word) for word in words)


def whisper(texts):
    segments = [
        turn.times("start", "end")
        | {"text": f" {turn.text}"}
        | {"words": [{"word": f" {w.text}"} | w.times("start", "end") for w in turn.words]}
        for turn in format_samples.turns_of(texts)
    ]
    return json.dumps({"text": "".join(each["text"] for each in segments), "segments": segments})


def seglst(texts):
    return json.dumps(
        [
            {"session_id": "call", "speaker": turn.name, "words": turn.text}
            | turn.times("start_time", "end_time")
            for turn in format_samples.turns_of(texts)
        ]
    )


def writers():
    """Each file's name, and a function that writes texts in its format."""
    found = {f"plain.{suffix}": make for suffix, make in FILES.items()}
    for name, (_, make) in (format_samples.SERVICES | format_samples.TIMED_FILES).items():
        found[name] = partial(make, indent=None)
    return found | {
        "lhotse": format_samples.lhotse,
        "icefall": lambda texts: format_samples.icefall(texts, texts),
        "whisper": whisper,
        "seglst": seglst,
        "confidences.ctm": partial(by_word, "call A {0.start} 0.1 {0.text} 0.{0.end:.0f}"),
        "nlp": lambda texts: (
            "token|speaker|ts|endTs|punctuation|case|tags\n"
            + by_word("{0.text}|{0.speaker}|{0.start}|{0.end}||LC|[]", texts)
        ),
        "labels.txt": partial(by_turn, "[{time}] {name}: {text}"),
        "otter.txt": partial(by_turn, "{name}  {time}\n{text}\n"),
        "numbered.txt": partial(by_turn, "{number}. {text}"),
        "labels.md": partial(by_turn, "- **{name}** ({time}): *{text}*"),
        "table.md": lambda texts: (
            "Time | Speaker | Text\n-|-|-\n" + by_turn("{time} | {name} | {text}", texts)
        ),
        "teams.docx": lambda texts: input_files.docx(by_turn(WORD_PARAGRAPH, texts)),
        "labels.srt": partial(by_turn, "{number}\n{time},000 --> {time},900\n{name}: {text}\n"),
    }


def seconds_to_read(path):
    start = time.process_time()
    polywer.read(path)
    return time.process_time() - start


def main(count=10_000, *names):
    texts = sentences(int(count))
    with tempfile.TemporaryDirectory() as folder:
        for name, make in writers().items():
            if name in names or not names:
                path = write(Path(folder), name, make(texts))
                best = min(seconds_to_read(path) for _ in range(3))
                print(f"{name:16}{path.stat().st_size / 1e6:6.1f} MB{best:7.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
