"""EBU STL (EBU Tech 3264): a header of 1,024 bytes, and blocks of 128. `line` is the block's."""

import re
import struct
from collections.abc import Iterator

from ttconv.stl import iso6937

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import cues

_SIGNATURE = re.compile(rb"...STL(\d\d)\.01", re.DOTALL)
_HEADER_BYTES = 1024
# Extension number, time in, time out, comment flag and text.
_BLOCK = struct.Struct("3xBx4s4s2xB112s")
_LAST_EXTENSION = 0xFF
_RESERVED_EXTENSIONS = range(0xF0, 0xFF)  # and user data
_ENCODINGS = {b"01": "iso8859-5", b"02": "iso8859-6", b"03": "iso8859-7", b"04": "iso8859-8"}
_NEW_ROW, _UNUSED = b"\x8a", b"\x8f"
# A teletext code for a colour or a box takes up a space. A code for italics does not.
_CONTROLS = bytes.maketrans(bytes(range(0x20)), b" " * 0x20)
_STYLES = bytes(range(0x80, 0xA0))


def read(source: Source) -> Iterator[Segment]:
    with source.open() as stream:
        header, blocks = stream.read(_HEADER_BYTES), stream.read()
    signature = _SIGNATURE.match(header)
    if not signature or len(header) < _HEADER_BYTES or len(blocks) % _BLOCK.size:
        raise source.error("this is not a valid EBU STL file. Is it cut short? Copy it again.")
    rate = int(signature[1]) or 25
    programme = header[256:264]
    pairs = [programme[at : at + 2] for at in range(0, 8, 2)]
    origin = _time(bytes(map(int, pairs)), rate) if programme.isdigit() else 0.0
    found, written = [], b""
    for number, block in enumerate(_BLOCK.iter_unpack(blocks), 1):
        extension, start, end, is_comment, text = block
        if is_comment or extension in _RESERVED_EXTENSIONS:
            continue
        written += text.partition(_UNUSED)[0]
        if extension == _LAST_EXTENSION:
            rows = [_decoded(row, header[12:14]) for row in written.split(_NEW_ROW) if row]
            found.append(cues.Cue(number, _time(start, rate), _time(end, rate), rows))
            written = b""
    if written:
        raise source.error("the last subtitle is unfinished. Is the file cut short?")
    # Broadcast timecode often starts at 10:00:00. A subtitle before that only names the programme.
    aired = [cue for cue in found if (cue.start or 0.0) >= origin]
    if len(found) - len(aired) > 1 or not aired:
        return cues.speech(source, found)
    for cue in aired:
        cue.start, cue.end = (cue.start or 0.0) - origin, (cue.end or 0.0) - origin
    return cues.speech(source, aired)


def _time(timecode: bytes, rate: int) -> float:
    hours, minutes, seconds, frames = timecode
    return 3600 * hours + 60 * minutes + seconds + frames / rate


def _decoded(row: bytes, table: bytes) -> str:
    row = row.translate(_CONTROLS, _STYLES)
    if row.isascii() or table in _ENCODINGS:
        return row.decode(_ENCODINGS.get(table, "ascii"), "replace")
    # The standard has the dollar sign at A4, where ttconv has the general sign of currency.
    text: str = iso6937.decode(row.replace(b"\xa4", b"$"), "replace")[0]
    return text
