"""Tell utterance ids from words, such as "COVID-19" or "2024", in the same place on each line."""

import re
from collections.abc import Sequence
from typing import Literal

from polywer_plugins.readers.common.speakers import NUMBERED_SPEAKER

_UNLIKE_ANY_WORD = re.compile(
    r"""
      (?=.*\d)\S*[^\W_]_+[^\W_]\S*                                # spk1_0042
    |  .+\.(?:wav|flac|mp3|mp4|m4a|ogg|opus|sph|webm|pcm|aac)   # clips/12.wav
    | (?:utt(?:erance)?|seg(?:ment)?|sample|clip|audio|rec|row|sent|spkr?|id)[-.]?\d[\w.-]*
    | (?!\d{3}-\d{3}-\d{4}$|\d{4}-\d\d-\d\d$)\d{2,}-\d{3,}-\d{4,}  # 1089-134686-0000
    | (?=(?:\D*\d){5})[a-z\d.-]*[a-z][-.]?\d{4}[a-z\d.-]*          # BAC009S0002W0122
    | [\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CODE = re.compile(r"(?=.*[\d_-])[\w./\\#:-]+", re.ASCII)
_NUMBER = re.compile(r"(\d{1,18})[.):]?")
_SPOKEN_NUMBER = re.compile(r"[\d.,:/-]+|\d+(?:st|nd|rd|th|s)|\d+-[a-z-]+", re.IGNORECASE)
_SPEAKER_AND_SENTENCE = re.compile(r"[a-z]+\d+-[a-z]+\d+", re.IGNORECASE)  # fadg0-si1279
_SERIAL = re.compile(r"\d+|(?<=-)[a-zA-Z]+$")
_LONGEST = 300


def may_be_id(token: str) -> bool:
    return len(token) <= _LONGEST and bool(_CODE.fullmatch(token) or _is_plainly_id(token))


def evidence(tokens: Sequence[str], with_text: int) -> Literal["strong", "weak"] | None:
    """How strongly the tokens, one from each line, look like ids. `with_text` lines hold more."""
    count = len(tokens)
    if 2 * len(set(tokens)) <= count and count > 2:
        return None
    if count and 3 * sum(map(_is_plainly_id, tokens)) >= 2 * count:
        return "strong"
    if count > 1 and all("_" in token.strip("_") and not _is_speaker(token) for token in tokens):
        return "strong"
    codes = [token for token in tokens if may_be_id(token) and not _is_speaker(token)]
    if count < 2 or len(codes) < 0.9 * count or 2 * with_text < count:
        return None
    numbers = [int(found[1]) for token in codes if (found := _NUMBER.fullmatch(token))]
    if len(numbers) == len(codes):
        padded = len(set(map(len, codes))) == 1 and all(code.startswith("0") for code in codes)
        return "weak" if padded or _count_lines(numbers) else None
    if count < 20 and any(_SPOKEN_NUMBER.fullmatch(code) for code in codes):
        return None
    one_pattern = len({_SERIAL.sub("0", code) for code in codes}) == 1
    if one_pattern and not any(":" in code for code in codes):
        return "weak"
    if all(map(_SPEAKER_AND_SENTENCE.fullmatch, codes)):
        return "weak"
    lettered = sum(not _SPOKEN_NUMBER.fullmatch(code) for code in codes)
    return "weak" if count >= 8 and 2 * lettered > count else None


def _count_lines(numbers: Sequence[int]) -> bool:
    """Whether the numbers run as line numbers do, perhaps shuffled or with a few gaps."""
    if len(numbers) >= 20 and list(numbers) == sorted(set(numbers)):
        return True
    spread = max(numbers) - min(numbers) + 1
    return spread <= 1.5 * len(set(numbers)) and (min(numbers) <= 1 or len(numbers) >= 5)


def _is_plainly_id(token: str) -> bool:
    return (
        len(token) <= _LONGEST
        and bool(_UNLIKE_ANY_WORD.fullmatch(token))
        and not _is_speaker(token)
    )


def _is_speaker(token: str) -> bool:
    name = token.strip("[]():")
    return name.lower().startswith("speaker") and bool(NUMBERED_SPEAKER.fullmatch(name))
