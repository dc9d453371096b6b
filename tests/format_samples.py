"""Writes texts as each speech service, caption format and annotation tool would.

Text n (from 1) is said from second 2n for a second, by Ana and Ben in turn.
"""

import json
import struct
from typing import NamedTuple
from xml.sax.saxutils import escape


class Turn(NamedTuple):
    text: str
    start: float
    end: float
    speaker: int

    @property
    def name(self):
        return ("Ana", "Ben")[self.speaker]

    @property
    def words(self):
        parts = self.text.split()
        edges = [round(self.start + n / len(parts), 2) for n in range(len(parts) + 1)]
        return [Turn(part, edges[n], edges[n + 1], self.speaker) for n, part in enumerate(parts)]

    @property
    def bare(self):
        return self.text.strip('.,;"').lower()

    def times(self, start, end, unit=1):
        return {start: round(self.start * unit, 2), end: round(self.end * unit, 2)}

    def lasting(self, start, duration, unit):
        return {start: round(self.start * unit), duration: round((self.end - self.start) * unit)}


def _words(turns):
    return [word for turn in turns for word in turn.words]


def _whole(turns):
    return " ".join(turn.text for turn in turns)


def _clock(seconds):
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def aws(turns):
    items = [
        {"start_time": str(w.start), "end_time": str(w.end), "type": "pronunciation"}
        | {"alternatives": [{"content": w.bare}], "speaker_label": f"spk_{w.speaker}"}
        for w in _words(turns)
    ]
    results = {"transcripts": [{"transcript": _whole(turns)}], "items": items}
    return {"jobName": "call", "status": "COMPLETED", "results": results}


def azure(turns):
    def ticks(each):
        return each.lasting("offsetInTicks", "durationInTicks", 10**7)

    phrases = [
        {"recognitionStatus": "Success", "channel": 0, "speaker": t.speaker + 1, **ticks(t)}
        | {"nBest": [{"display": t.text, "words": [{"word": w.bare, **ticks(w)} for w in t.words]}]}
        for t in turns
    ]
    return {"recognizedPhrases": phrases}


def deepgram(turns):
    words = [
        {"word": w.bare, "punctuated_word": w.text, "speaker": w.speaker} | w.times("start", "end")
        for w in _words(turns)
    ]
    best = {"transcript": _whole(turns), "words": words}
    return {"results": {"channels": [{"alternatives": [best, {"transcript": "no"}]}]}}


def speechmatics(turns):
    results = [
        {"type": "word", "alternatives": [{"content": w.text, "speaker": f"S{w.speaker + 1}"}]}
        | w.times("start_time", "end_time")
        for w in _words(turns)
    ]
    return {"format": "2.9", "job": {"id": "a1"}, "results": results}


def ibm(turns):
    def best(turn):
        stamps = [[w.text, w.start, w.end] for w in turn.words]
        return {"transcript": f"{turn.text} ", "timestamps": stamps}

    return {
        "result_index": 0,
        "results": [{"final": True, "alternatives": [best(turn)]} for turn in turns],
        "speaker_labels": [w.times("from", "to") | {"speaker": w.speaker} for w in _words(turns)],
    }


def google(turns):
    def word(w):
        return {"startTime": f"{w.start}s", "endTime": f"{w.end}s", "word": w.text}

    results = [{"transcript": t.text, "words": [word(w) for w in t.words]} for t in turns]
    results.append({"words": [word(w) | {"speakerTag": w.speaker + 1} for w in _words(turns)]})
    return {"results": [{"alternatives": [result]} for result in results]}


def revai(turns):
    def elements(turn):
        for w in turn.words:
            yield {"type": "text", "value": w.text} | w.times("ts", "end_ts")
            yield {"type": "punct", "value": " "}

    return {"monologues": [{"speaker": t.speaker, "elements": list(elements(t))} for t in turns]}


def gladia(turns):
    utterances = [
        {"text": t.text, "speaker": t.speaker, "channel": 0, **t.times("start", "end")}
        | {"words": [{"word": f" {w.text}", **w.times("start", "end")} for w in t.words]}
        for t in turns
    ]
    transcription = {"full_transcript": _whole(turns), "utterances": utterances}
    return {"id": "a1", "status": "done", "result": {"transcription": transcription}}


def elevenlabs(turns):
    words = [
        {"text": text, "type": kind, "speaker_id": f"speaker_{w.speaker}"} | w.times("start", "end")
        for w in _words(turns)
        for text, kind in ((w.text, "word"), (" ", "spacing"))
    ]
    return {"language_code": "eng", "text": _whole(turns), "words": words}


def openai(turns):
    segments = [
        {"type": "transcript.text.segment", "id": f"seg_{n}", "text": t.text, "speaker": t.name}
        | t.times("start", "end")
        for n, t in enumerate(turns)
    ]
    return {"text": "\n".join(f"{t.name}: {t.text}" for t in turns), "segments": segments}


def assemblyai(turns):
    words = [
        {"text": w.text, "speaker": "AB"[w.speaker]} | w.times("start", "end", 1000)
        for w in _words(turns)
    ]
    about = {"id": "a1", "status": "completed", "audio_url": "call.wav", "utterances": None}
    return about | {"text": _whole(turns), "words": words}


def vosk(turns):
    return [
        {"result": [{"word": w.text, **w.times("start", "end")} for w in t.words], "text": t.text}
        for t in turns
    ]


def youtube_json(turns):
    events = [
        t.lasting("tStartMs", "dDurationMs", 1000) | {"segs": [{"utf8": t.text}]} for t in turns
    ]
    return {"wireMagic": "pb3", "events": [{"tStartMs": 0, "id": 1}, *events]}


def sbv(turns):
    return "".join(f"{_clock(t.start)}.000,{_clock(t.end)}.000\n{t.text}\n\n" for t in turns)


def ass(turns):
    fields = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
    return f"[Script Info]\nScriptType: v4.00+\n\n[Events]\nFormat: {fields}\n" + "".join(
        f"Dialogue: 0,{_clock(t.start)}.00,{_clock(t.end)}.00,Main,{t.name},0,0,0,,{t.text}\n"
        for t in turns
    )


def ttml(turns):
    body = "".join(
        f'<p begin="{t.start}s" end="{_clock(t.end)}.000" agent="{t.name}">{escape(t.text)}</p>\n'
        for t in turns
    )
    return f'<tt xmlns="http://www.w3.org/ns/ttml">\n<body><div>\n{body}</div></body></tt>\n'


def sami(turns):
    body = "".join(
        f"<SYNC Start={t.start}000><P Class=ENCC>{escape(t.text)}\n"
        f"<SYNC Start={t.end}000><P Class=ENCC>&nbsp;\n"
        for t in turns
    )
    return f"<SAMI>\n<HEAD><TITLE>A call</TITLE></HEAD>\n<BODY>\n{body}</BODY></SAMI>\n"


def scc_pairs(text):
    """Without parity bits, which decoders ignore. CEA-608 has é in place of the backslash."""
    return (text.replace("é", "\\") + "\0" * (len(text) % 2)).encode().hex(" ", 2)


def scc(turns):
    return "Scenarist_SCC V1.0\n\n" + "".join(
        f"{_clock(t.start)};02\t9425 9425 94ad 94ad 9470 9470 {scc_pairs(t.text)}\n\n"
        for t in turns
    )


def stl_block(start, text, extension=0xFF, comment=0):
    times = (bytes([at // 3600, at // 60 % 60, at % 60, 0]) for at in (start, start + 1))
    return struct.pack("3xBx4s4s2xB", extension, *times, comment) + text.ljust(112, b"\x8f")


def stl_header(table=b"00", programme=b"00000000"):
    return ((b"850STL25.011" + table).ljust(256) + programme).ljust(1024)


def stl(turns):
    blocks = (stl_block(t.start, t.text.encode().replace("é".encode(), b"\xc2e")) for t in turns)
    return stl_header() + b"".join(blocks)


def lrc(turns):
    lines = (f"[{t.start // 60:02}:{t.start % 60:02}.00]{t.text}\n" for t in turns)
    return "[ti:A call]\n" + "".join(lines)


def youtube_xml(turns):
    body = "".join(f'<text start="{t.start}" dur="1">{escape(t.text)}</text>\n' for t in turns)
    return f'<?xml version="1.0" encoding="utf-8" ?><transcript>\n{body}</transcript>\n'


def textgrid_of(tiers):
    """`tiers` maps names to turns."""
    text = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\nxmax = 99999\n'
    parts = [f"{text}tiers? <exists>\nsize = {len(tiers)}\nitem []:\n"]
    for number, (name, turns) in enumerate(tiers.items(), 1):
        parts.append(f'  item [{number}]:\n    class = "IntervalTier"\n    name = "{name}"\n')
        parts.append(f"    xmin = 0\n    xmax = 99999\n    intervals: size = {len(turns)}\n")
        for n, t in enumerate(turns, 1):
            quoted = t.text.replace('"', '""')
            parts.append(f"    intervals [{n}]:\n      xmin = {t.start}\n      xmax = {t.end}\n")
            parts.append(f'      text = "{quoted}"\n')
    return "".join(parts)


def textgrid(turns):
    return textgrid_of({name: [t for t in turns if t.name == name] for name in ("Ana", "Ben")})


def elan(turns, more=""):
    slots = "".join(
        f'<TIME_SLOT TIME_SLOT_ID="t{at}" TIME_VALUE="{at}000"/>\n'
        for t in turns
        for at in (t.start, t.end)
    )
    tiers = "".join(
        f'<TIER TIER_ID="{name}" PARTICIPANT="{name}">\n'
        + "".join(
            f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a{t.start}" '
            f'TIME_SLOT_REF1="t{t.start}" TIME_SLOT_REF2="t{t.end}"><ANNOTATION_VALUE>'
            f"{escape(t.text)}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>\n"
            for t in turns
            if t.name == name
        )
        + "</TIER>\n"
        for name in ("Ana", "Ben")
    )
    body = f"<TIME_ORDER>\n{slots}</TIME_ORDER>\n{tiers}{more}"
    return f"<ANNOTATION_DOCUMENT>\n{body}</ANNOTATION_DOCUMENT>\n"


def chat(turns):
    lines = (f"*{t.name.upper()}:\t{t.text} \x15{t.start}000_{t.end}000\x15\n" for t in turns)
    return "@UTF8\n@Begin\n@Languages:\teng\n" + "".join(lines) + "@End\n"


def turns_of(texts):
    return [Turn(text, 2 * n, 2 * n + 1, (n - 1) % 2) for n, text in enumerate(texts, 1)]


def _writer(make, indent=1):
    def write(texts, indent=indent):
        made = make(turns_of(texts))
        is_file = isinstance(made, str | bytes)
        return made if is_file else json.dumps(made, indent=indent, ensure_ascii=False)

    return write


_SERVICES = (aws, azure, deepgram, speechmatics, ibm, google, revai, gladia, elevenlabs, openai)
# Each format's file name, and how to write a list of texts in it.
SERVICES = {make.__name__: ("a.json", _writer(make)) for make in (*_SERVICES, assemblyai, vosk)}
TIMED_FILES = {
    make.__name__.replace("_", "-"): (f"a.{suffix}", _writer(make))
    for make, suffix in {
        sbv: "sbv",
        ass: "ass",
        ttml: "xml",
        sami: "smi",
        scc: "scc",
        stl: "stl",
        lrc: "lrc",
        youtube_xml: "xml",
        youtube_json: "json3",
        textgrid: "TextGrid",
        elan: "eaf",
        chat: "cha",
    }.items()
}


def lhotse(texts):
    cuts = [
        {"id": f"cut_{n}", "start": t.start, "duration": 1, "type": "MonoCut"}
        | {
            "supervisions": [
                {
                    "id": f"utt_{n}",
                    "recording_id": "call",
                    "start": 0,
                    "duration": 1,
                    "text": t.text,
                }
            ]
        }
        for n, t in enumerate(turns_of(texts), 1)
    ]
    return "".join(json.dumps(cut, ensure_ascii=False) + "\n" for cut in cuts)


def icefall(references, hypotheses):
    return "".join(
        f"utt_{n}:\tref={one.split()}\nutt_{n}:\thyp={other.split()}\n"
        for n, (one, other) in enumerate(zip(references, hypotheses, strict=True), 1)
    )
