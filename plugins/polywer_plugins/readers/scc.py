"""Scenarist's SCC: the byte pairs of CEA-608 captions, one pair a frame.

Only the first channel, CC1, is read. Text is taken as it is sent, so a row that rolls up or stays
on screen is read once.
"""

import re
from collections.abc import Iterator

from ttconv.scc.codes.extended_characters import SccExtendedCharacter
from ttconv.scc.codes.special_characters import SccSpecialCharacter
from ttconv.scc.codes.standard_characters import SCC_STANDARD_CHARACTERS_MAPPING

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import cues

_LINE = re.compile(r"(\d\d):(\d\d):(\d\d)([:;.,])(\d\d)((?:\s+[\da-fA-F]{4})*)")
_FRAME_SECONDS = 1001 / 30000
_WITHOUT_PARITY = bytes(byte & 0x7F for byte in range(256))
# A run of text, or one command. Commands are sent twice in case one is lost.
_PIECES = re.compile(rb"((?:[^\x01-\x1f].)+)|(..)(?:\2)?", re.DOTALL)
_STANDARD = dict.fromkeys(range(0x20)) | SCC_STANDARD_CHARACTERS_MAPPING
_SPECIAL = {code.get_values()[0]: code.get_unicode_value() for code in SccSpecialCharacter}
_EXTENDED = {code.get_values()[0]: code.get_unicode_value() for code in SccExtendedCharacter}

_LOAD, _BACKSPACE, _PAINT, _ERASE_SHOWN = 0x20, 0x21, 0x29, 0x2C
_NEW_ROW, _ERASE_LOADED, _SHOW = 0x2D, 0x2E, 0x2F
_ROLL_UP, _TEXT_SERVICE = (0x25, 0x26, 0x27), (0x2A, 0x2B)


def read(source: Source) -> Iterator[Segment]:
    decoder = _Decoder()
    for number, line in enumerate(source.lines(), 1):
        if not (line := line.strip()) or line.startswith("Scenarist_SCC"):
            continue
        if not (found := _LINE.fullmatch(line)):
            raise source.error("the line should be a timecode and groups of 4 hex digits.", number)
        minutes = 60 * int(found[1]) + int(found[2])
        frame = 30 * (60 * minutes + int(found[3])) + int(found[5])
        if found[4] != ":":
            # Drop-frame timecode skips two numbers a minute, except in every tenth.
            frame -= 2 * (minutes - minutes // 10)
        pairs = bytes.fromhex("".join(found[6].split())).translate(_WITHOUT_PARITY)
        for piece in _PIECES.finditer(pairs):
            decoder.line, decoder.time = number, (frame + piece.start() // 2) * _FRAME_SECONDS
            if piece[1]:
                decoder.write(piece[1].decode("ascii").translate(_STANDARD))
            else:
                decoder.command(*piece[2])
    return cues.speech(source, decoder.finish())


class _Decoder:
    def __init__(self) -> None:
        self.line, self.time = 0, 0.0
        self._found: list[cues.Cue] = []
        self._cue: cues.Cue | None = None  # the one that is being written
        self._row = (0, 0)
        self._is_own_channel = self._is_caption = True
        self._is_loading = False  # a pop-on caption is written off screen, and then shown

    def write(self, text: str, *, erase: int = 0) -> None:
        if not (self._is_own_channel and self._is_caption and (text or erase)):
            return
        if self._cue is None:
            self._cue = cues.Cue(self.line, self.time, None, [""])
            if not self._is_loading:
                self._end_shown()
        row = self._cue.lines[-1]
        self._cue.lines[-1] = row[: len(row) - erase] + text

    def command(self, first: int, second: int) -> None:
        self._is_own_channel = 0x10 <= first <= 0x17
        code = first << 8 | second
        if not self._is_own_channel:
            return
        if second >= 0x40:
            self._move_to((first, second & 0x20))
        elif code in _SPECIAL:
            self.write(_SPECIAL[code])
        elif code in _EXTENDED:
            # It replaces the plain character that is sent before it, for older decoders.
            self.write(_EXTENDED[code], erase=1)
        elif first in (0x14, 0x15):
            self._control(second)
        elif self._cue and (first == 0x11 or (first == 0x17 and second <= 0x23)):
            self.write(" ")  # a change of style takes up a space, as a tab does

    def finish(self) -> list[cues.Cue]:
        self._close()
        return self._found

    def _control(self, code: int) -> None:
        if code in (_LOAD, _PAINT, *_ROLL_UP):
            if self._is_loading != (code == _LOAD):
                self._close()
            self._is_caption, self._is_loading = True, code == _LOAD
        elif code in _TEXT_SERVICE:
            self._is_caption = False
        elif code == _BACKSPACE:
            self.write("", erase=1)
        elif code == _ERASE_LOADED and self._is_loading:
            self._cue = None
        elif code == _SHOW:
            self._end_shown()
            if self._cue and self._is_loading:
                self._cue.start = self.time
            self._close()
        elif code in (_NEW_ROW, _ERASE_SHOWN):
            if not self._is_loading:
                self._close()
            if code == _ERASE_SHOWN:
                self._end_shown()

    def _move_to(self, row: tuple[int, int]) -> None:
        if self._cue and row == self._row:
            self.write(" ")
        elif self._cue:
            self._cue.lines.append("")
        self._row = row

    def _close(self) -> None:
        if self._cue:
            self._found.append(self._cue)
        self._cue = None

    def _end_shown(self) -> None:
        if self._found and self._found[-1].end is None:
            self._found[-1].end = self.time
