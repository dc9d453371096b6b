import copy
import json
import random

import pytest

import polywer
from polywer.values.joined import join
from tests.format_samples import SERVICES, TIMED_FILES
from tests.input_files import REFERENCES, json_lines, texts, write
from tests.shared_data import DATA, needs_data


@pytest.fixture
def read(tmp_path):
    def segments(*messages):
        content = "\n".join(json.dumps(message, indent=1) for message in messages)
        return list(polywer.read(write(tmp_path, "a.json", content)))

    return segments


def heard(segments):
    return [(s.text, s.start, s.speaker) for s in segments]


def text_of(segments):
    return join(None, segments, ()).reference.replace("\n", " ")


def alternatives(**members):
    return {"alternatives": [members]}


def word(text, start, end=None, name="word", **more):
    return {name: text, "start": start, "end": start + 0.25 if end is None else end, **more}


@pytest.mark.parametrize("name", SERVICES)
def test_times_and_speakers_reach_the_metrics(tmp_path, name):
    reference = write(tmp_path, "r.ass", TIMED_FILES["ass"][1](REFERENCES))
    hypothesis = write(tmp_path, "h.json", SERVICES[name][1](REFERENCES))
    metrics = ["timing"] if name == "vosk" else ["timing", "cpwer", "tcpwer"]
    (result,) = polywer.score_files(reference, hypothesis, locale="en", metrics=metrics)
    assert [result[metric].rate for metric in metrics] == [0] * len(metrics)
    assert result["timing"].figures["estimated"] == 0


def aws_item(content, start=None, **more):
    times = {} if start is None else {"start_time": str(start), "end_time": str(start + 0.25)}
    kind = "punctuation" if start is None else "pronunciation"
    return {"type": kind, **times, **alternatives(content=content), **more}


def google_word(text, start, **more):
    return {"word": text, "startOffset": f"{start}s", "endOffset": f"{start + 0.25}s", **more}


def speechmatics_word(content, start, kind="word", speaker="UU", **more):
    times = {"start_time": start, "end_time": start + 0.25}
    return {"type": kind, **times, **alternatives(content=content, speaker=speaker), **more}


GOOGLE_V2 = {"results": [alternatives(transcript="Hi.", words=[google_word("Hi.", 1)])]}
AWS_OLD_SPEAKERS = [{"speaker_label": "spk_1", "items": [{"start_time": "1.00"}]}]
AWS_ITEMS = [{"Content": "Hi", "StartTime": 1, "EndTime": 2, "Speaker": "0"}, {"Content": "."}]
TURN = {"type": "Turn", "turn_order": 0, "end_of_turn": True}
GLADIA = {"text": "Hi.", "start": 1, "end": 2, "channel": 0, "words": [word(" Hi.", 1)]}
SCRIBE = {"text": "Hi.", "words": [word("Hi.", 1, name="text", type="word")]}
# Each says "Hi." at second 1, and has this speaker.
VARIANTS = {
    "aws with speakers listed apart": (
        "spk_1",
        {
            "results": {
                "transcripts": [{"transcript": "Hi."}],
                "speaker_labels": {"segments": AWS_OLD_SPEAKERS},
                "items": [aws_item("Hi", 1), aws_item(".")],
            }
        },
    ),
    "aws stream": (
        "0",
        {"Transcript": {"Results": [{"IsPartial": True, "Alternatives": [{"Transcript": "H"}]}]}},
        {
            "Transcript": {
                "Results": [{"Alternatives": [{"Transcript": "Hi.", "Items": AWS_ITEMS}]}]
            }
        },
    ),
    "aws call analytics": (
        "AGENT",
        {"Transcript": [{"Content": "Hi.", "BeginOffsetMillis": 1000, "ParticipantRole": "AGENT"}]},
    ),
    "google operation": (None, {"name": "7", "done": True, "response": GOOGLE_V2}),
    "google batch": (None, {"results": {"gs://a": {"inlineResult": {"transcript": GOOGLE_V2}}}}),
    "google in python": (
        None,
        {
            "results": [
                alternatives(
                    transcript="Hi.", words=[{"word": "Hi.", "start_time": "1s", "speaker_tag": 0}]
                )
            ]
        },
    ),
    "google with labels from 0": (
        "0",
        {"results": [alternatives(words=[google_word("Hi.", 1, speakerLabel="0")])]},
    ),
    "google stream": (
        None,
        {"results": [alternatives(transcript="High") | {"stability": 0.1}]},
        {"results": [GOOGLE_V2["results"][0] | {"isFinal": True}]},
    ),
    "azure fast": (
        "2",
        {
            "combinedPhrases": [{"text": "Hi."}],
            "phrases": [{"text": "Hi.", "speaker": 2, "offsetMilliseconds": 1000}],
        },
    ),
    "azure real-time": (
        "Guest-1",
        {"RecognitionStatus": "InitialSilenceTimeout", "Offset": 0},
        {"Text": "high", "Offset": 10**7},
        {"RecognitionStatus": 0, "DisplayText": "Hi.", "Offset": 10**7, "SpeakerId": "Guest-1"},
    ),
    "deepgram stream": (
        None,
        {"type": "Metadata"},
        {"is_final": False, "channel": alternatives(transcript="high")},
        {"is_final": True, "channel": alternatives(transcript="Hi.", words=[word("hi", 1)])},
    ),
    "deepgram flux": (
        None,
        {"type": "TurnInfo", "event": "EagerEndOfTurn", "transcript": "Hi"},
        {"type": "TurnInfo", "event": "EndOfTurn", "transcript": "Hi.", "audio_window_start": 1},
    ),
    "assemblyai stream": (
        "B",
        {"type": "Begin", "id": "a1"},
        TURN | {"transcript": "hi"},
        TURN
        | {"transcript": "Hi.", "speaker_label": "A", "words": [word("Hi.", 1000, name="text")]},
        {"type": "SpeakerRevision", "revisions": [{"turn_order": 0, "speaker_label": "B"}]},
    ),
    "speechmatics stream": (
        None,
        {"message": "RecognitionStarted", "id": "a1"},
        {"message": "AddPartialTranscript", "results": [speechmatics_word("High", 1)]},
        {"message": "AddTranscript", "results": [speechmatics_word("Hi", 1)]},
        {"message": "AddTranscript", "results": [speechmatics_word(".", 2, "punctuation")]},
    ),
    "rev stream": (
        None,
        {"type": "connected", "id": "a1"},
        {"type": "partial", "elements": [{"type": "text", "value": "high"}]},
        {
            "type": "final",
            "elements": [
                {"type": "text", "value": "Hi.", "ts": 1},
                {"type": "unknown", "value": "<inaudible>"},
            ],
        },
    ),
    "gladia live": (
        None,
        {"type": "transcript", "data": {"is_final": False, "utterance": GLADIA}},
        {"type": "transcript", "data": {"is_final": True, "utterance": GLADIA}},
        {"type": "post_final_transcript", "data": {"transcription": {"utterances": [GLADIA]}}},
    ),
    "elevenlabs webhook": (None, {"data": {"transcription": SCRIBE}}),
    "elevenlabs stream": (
        None,
        {"message_type": "partial_transcript", "text": "High"},
        {"message_type": "committed_transcript", "text": "Hi."},
        {"message_type": "committed_transcript_with_timestamps", **SCRIBE},
    ),
    "ibm stream": (
        "3",
        {"state": "listening"},
        {"result_index": 0, "results": [alternatives(transcript="high") | {"final": False}]},
        {
            "result_index": 0,
            "results": [
                alternatives(
                    transcript="%HESITATION Hi. ", timestamps=[["%HESITATION", 0, 1], ["Hi", 1, 2]]
                )
            ],
        },
        {"speaker_labels": [{"from": 1.0, "to": 2, "speaker": 3}]},
    ),
    "openai stream": (
        "A",
        {"type": "transcript.text.segment", "text": " Hi.", "start": 1, "end": 2, "speaker": "A"},
        {"type": "transcript.text.done", "text": "A: Hi."},
    ),
    "openai with words": (None, {"text": "Hi.", "words": [word("Hi", 1)]}),
    "vosk": (
        None,
        {"partial": "high"},
        {"text": "Hi.", "result": [word("Hi.", 1)], "n": 1},
        {"text": ""},
    ),
    "vosk-transcriber": (None, {"monologues": [{"terms": [word("Hi.", 1, name="text")]}]}),
    "vosk with alternatives": (
        None,
        {"alternatives": [{"text": "Hi.", "result": [word("Hi.", 1)]}, {"text": "High"}]},
    ),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_variants_and_streams(tmp_path, read, variant):
    speaker, *messages = VARIANTS[variant]
    in_lines = polywer.read(write(tmp_path, "b.jsonl", json_lines(messages)))
    assert heard(read(*messages)) == [("Hi.", 1, speaker)]
    if variant != "openai with words":  # which, in JSON Lines, is a table's row
        assert heard(in_lines) == heard(read(messages)) == [("Hi.", 1, speaker)]


# The left channel speaks, is talked over, and speaks again after a pause.
LEFT, RIGHT = [("one", 1), ("two", 1.25), ("five", 5)], [("three", 1.1), ("four", 1.35)]


def said(channel):
    return " ".join(text for text, _ in channel)


def by_channel(make):
    return [make(number, channel) for number, channel in enumerate((LEFT, RIGHT))]


CHANNELS = {
    "aws": {
        "results": {
            "transcripts": [{"transcript": "one three two four five"}],
            "channel_labels": {
                "channels": by_channel(
                    lambda n, c: {"channel_label": f"ch_{n}", "items": [aws_item(*w) for w in c]}
                )
            },
        }
    },
    "google": {
        "results": by_channel(
            lambda n, c: (
                alternatives(transcript=said(c), words=[google_word(*w) for w in c])
                | {"channelTag": n + 1}
            )
        )
    },
    "deepgram": {
        "results": {
            "channels": by_channel(
                lambda _, c: alternatives(
                    transcript=said(c), words=[word(*w, speaker=0) for w in c]
                )
            )
        }
    },
    "elevenlabs": {
        "transcripts": by_channel(
            lambda _, c: {"text": said(c), "words": [word(*w, name="text", type="word") for w in c]}
        )
    },
    "speechmatics": {
        "results": [
            speechmatics_word(*w, channel=str(w in LEFT))
            for w in sorted(LEFT + RIGHT, key=lambda w: w[1])
        ]
    },
}


@pytest.mark.parametrize("name", CHANNELS)
def test_channels_are_speakers_whose_words_are_not_mixed(read, name):
    segments = read(CHANNELS[name])
    assert text_of(segments) == "one two three four five"
    left, right = segments[0].speaker, segments[2].speaker
    assert left != right
    assert [segment.speaker for segment in segments] == [left, left, right, right, left]


def test_mono_that_was_saved_as_stereo_is_read_once(read):
    channel = alternatives(transcript="hi", words=[word("hi", 1)])
    assert text_of(read({"results": {"channels": [channel, channel]}})) == "hi"


@pytest.mark.parametrize("last", ["", "two", "one two"])
def test_googles_last_result_gives_speakers_and_no_more_words(read, last):
    words = [google_word("one", 1), google_word("two", 2)]
    results = [alternatives(transcript=each["word"], words=[each]) for each in words]
    tagged = [each | {"speakerTag": tag} for tag, each in enumerate(words, 1)]
    results[1 if last == "two" else 2 :] = [alternatives(transcript=last, words=tagged)]
    assert heard(read({"results": results})) == [("one", 1, "1"), ("two", 2, "2")]


def test_the_display_form_takes_the_times_of_the_spoken_words(read):
    spoken = ["pay", "twenty", "five", "dollars", "now"]
    words = [{"Word": w, "Offset": n * 10**7, "Duration": 10**7} for n, w in enumerate(spoken)]
    segments = read({"NBest": [{"Display": "Pay $25 now.", "Words": words}]})
    assert [(s.text, s.start, s.end) for s in segments] == [
        ("Pay", 0, 1),
        ("$25", 1, 4),
        ("now.", 4, 5),
    ]


JAPANESE = "今日は、New Yorkで25度。"
PIECES = ["今日", "は", "New", "York", "で", "2", "5", "度"]


@pytest.mark.parametrize(
    "response",
    [
        {
            "results": [
                alternatives(
                    transcript=JAPANESE,
                    words=[google_word(f"{w}|ヨミ", n) for n, w in enumerate(PIECES)],
                )
            ]
        },
        {
            "text": JAPANESE,
            "words": [word(w, n, name="text", type="word") for n, w in enumerate(PIECES)],
        },
        {
            "text": JAPANESE,
            "chunks": [
                {"text": w, "timestamp": [n, n + 1]}
                for n, w in enumerate(["今日", "は、", "New", " York", "で", "2", "5", "度。"])
            ],
        },
        {
            "metadata": {"language_pack_info": {"word_delimiter": ""}},
            "results": [
                speechmatics_word(w, n)
                for w, n in zip(
                    ["今日", "は、", "New", "York", "で", "25", "度。"],
                    [0, 1, 2, 3, 4, 5, 7],
                    strict=True,
                )
            ],
        },
    ],
)
def test_words_without_spaces_have_times_and_gain_no_spaces(read, response):
    segments = read(response)
    assert text_of(segments) == JAPANESE
    assert [segment.start for segment in segments] == [0, 1, 2, 3, 4, 5, 7]


def test_a_sound_event_goes_and_the_same_words_spoken_stay(read):
    kinds = [("music", "word"), (" ", "spacing"), ("music", "audio_event"), ("on", "word")]
    words = [word(text, n, name="text", type=kind) for n, (text, kind) in enumerate(kinds)]
    assert heard(read({"text": "music music on", "words": words})) == [
        ("music", 0, None),
        ("on", 3, None),
    ]


def test_whisperx_segments_are_not_run_together(read):
    segments = [word(" One.", 0, name="text"), word("Two.", 1, name="text")]
    assert text_of(read({"segments": segments})) == "One. Two."


def test_a_response_to_silence_is_an_empty_transcript(read):
    assert heard(read({"results": {"transcripts": [{"transcript": ""}], "items": []}})) == [
        ("", None, None)
    ]


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ([{"status": "error", "audio_url": "a", "text": None, "error": "no audio"}], "no audio"),
        ([{"id": "a", "kind": "pre-recorded", "status": "queued"}], "'queued'"),
        ([{"name": "7", "metadata": {"@type": "x/google.cloud.speech.v1.Y"}}], "not done"),
        ([{"RecognitionStatus": "Error"}], "'Error'"),
        ([{"partial": "hi"}], "only interim"),
        ([{"partial": "hi"}, {"text": "hi", "by": "me"}], "another kind"),
        ([CHANNELS["aws"], CHANNELS["aws"]], "2 responses"),
        ([{"monologues": [{"elements": [{"value": "a", "ts": "soon"}]}]}], "not a time"),
    ],
)
def test_what_is_no_finished_transcript_is_refused(read, messages, cause):
    with pytest.raises(polywer.InputError, match=cause):
        read(*messages)


def test_responses_with_ids_are_rows_of_a_table(read):
    rows = [{"id": key, "status": "completed", "audio_url": "a", "text": "hi"} for key in "ab"]
    assert [segment.id for segment in read(rows)] == ["a", "b"]


def test_a_manifest_of_one_row_with_timed_words_is_a_table(tmp_path):
    words = [word("hi", 0, 1, name="text", confidence=1)]
    row = {"audio_filepath": "a.wav", "text": "hi", "words": words}
    assert polywer.read(write(tmp_path, "a.jsonl", json_lines([row])))[0].id == "a.wav"


def places(value):
    for key in range(len(value)) if isinstance(value, list) else list(value):
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places(value[key])


RESPONSES = {
    name: json.loads(make(["One, two.", "Three."])) for name, (_, make) in SERVICES.items()
}
RESPONSES |= {name: list(messages) for name, (_, *messages) in VARIANTS.items()}
RESPONSES |= {f"{name} with channels": response for name, response in CHANNELS.items()}


@pytest.mark.parametrize("name", RESPONSES)
def test_values_of_the_wrong_type_give_words_or_an_input_error(read, name, rounds=6):
    for seed in range(rounds):
        chance, response = random.Random(seed), copy.deepcopy(RESPONSES[name])
        holder, key = chance.choice(list(places(response)))
        holder[key] = chance.choice([None, True, "", "x", -1, 1e308, [], [1], [[]], {}, [{}]])
        try:
            assert all(isinstance(segment.text, str) for segment in read(response))
        except polywer.InputError as error:
            assert "a.json" in str(error)


@needs_data
def test_real_responses_give_their_speech():
    responses = sorted((DATA / "formats").glob("*.json"))
    expected = {path: path.with_suffix(".expected.txt") for path in responses}
    checked = [path for path in responses if expected[path].exists()]
    assert len(checked) > 10
    for path in checked:
        spoken = expected[path].read_text(encoding="utf-8").split()
        assert text_of(list(polywer.read(path))).split() == spoken, path.name


def test_googles_repeated_words_are_read_once_even_if_the_first_has_no_speaker(tmp_path):
    response = json.loads(SERVICES["google"][1](["Good morning.", "We ship."]))
    del response["results"][-1]["alternatives"][0]["words"][0]["speakerTag"]
    assert texts(tmp_path, "a.json", json.dumps(response)) == ["Good", "morning.", "We", "ship."]
