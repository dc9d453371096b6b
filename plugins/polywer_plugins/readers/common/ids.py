"""Tells utterance ids from words, such as "COVID-19" or "2024", in the same place on each line."""

import re
from collections.abc import Sequence

from polywer.plugin import Unspoken
from polywer_plugins.readers.common.label_forms import is_numbered_speaker

AUDIO_SUFFIXES = "wav|flac|mp3|mp4|m4a|ogg|opus|sph|webm|pcm|aac"
AUDIO_FILE = rf".+\.(?:{AUDIO_SUFFIXES})"

_UNLIKE_ANY_WORD = re.compile(
    AUDIO_FILE
    + r"""
    | (?=.*\d)\S*[^\W_]_+[^\W_]\S*                                # spk1_0042
    | (?:utt(?:erance)?|seg(?:ment)?|sample|clip|audio|rec|row|sent|spkr?|id)[-.]?\d[\w.-]*
    | (?!\d{3}-\d{3}-\d{4}$|\d{4}-\d\d-\d\d$)\d{2,}-\d{3,}-\d{4,}  # 1089-134686-0000
    | (?=(?:\D*\d){5})[a-z\d.-]*[a-z][-.]?\d{4}[a-z\d.-]*          # BAC009S0002W0122
    | [\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}
    """,
    re.VERBOSE | re.IGNORECASE,
)
# What an id may be: ASCII, with a digit, an underscore or a hyphen.
_CODE = re.compile(r"(?=.*[\d_-])[\w./\\#:-]+", re.ASCII)
_NUMBER = re.compile(r"(\d{1,18})[.):]?")
_SPOKEN_NUMBER = re.compile(r"[\d.,:/-]+|\d+(?:st|nd|rd|th|s)|\d+-[a-z-]+", re.IGNORECASE)
_SPEAKER_AND_SENTENCE = re.compile(r"[a-z]+\d+-[a-z]+\d+", re.IGNORECASE)  # fadg0-si1279
# Call signs, flight and order numbers, and telephone numbers.
_SAID_CODE = re.compile(
    r"(?!utt|seg|spk|id|rec|row)[a-z]{1,3}-?[1-9]\d{2,8}[a-z]{0,2}|0\d{1,3}-\d{3,4}-\d{4}",
    re.IGNORECASE,
)
# Such as 1990s, COVID-19 and 24-hour.
_USUAL_IN_SPEECH = re.compile(r"[1-9][\d.:/-]*[^\W\d]*|[^\W\d]+-?\d\d?|\d+-\D+")
_CLOCK = re.compile(r"\d+:\d\d.*")
_SERIAL = re.compile(r"\d+|(?<=-)[a-zA-Z]+$")
_LONGEST = 300


def may_be_id(token: str) -> bool:
    return len(token) <= _LONGEST and bool(_CODE.fullmatch(token) or _is_plainly_id(token))


def are_certain(tokens: Sequence[str]) -> bool:
    """Whether the tokens, one from each line, can only be ids."""
    count = len(tokens)
    if count < 2 or (2 * len(set(tokens)) <= count and count > 2):
        return False
    plain = sum(_is_plainly_id(token) and not _SAID_CODE.fullmatch(token) for token in tokens)
    underscored = all("_" in token.strip("_") and not _is_speaker(token) for token in tokens)
    return 3 * plain >= 2 * count or underscored


def likelihood(tokens: Sequence[str], with_text: int) -> Unspoken | None:
    """How likely it is that the tokens, one from each line, are ids. None if they cannot be.

    `with_text` is the number of lines that hold more than the token.
    """
    count = len(tokens)
    if are_certain(tokens):
        return Unspoken.LIKELY
    if count == 1:
        return _likelihood_of_one(tokens[0], with_text)
    codes = [token for token in tokens if may_be_id(token) and not _is_speaker(token)]
    codes = [code for code in codes if not _CLOCK.fullmatch(code)]
    if not codes or len(codes) < 0.9 * count or 2 * with_text < count:
        return None
    if len(set(tokens)) < 0.8 * count:
        return None  # speakers, as in "S1", or call signs
    if _are_a_series(codes):
        return Unspoken.LIKELY
    with_digits = {code for code in codes if any(map(str.isdigit, code))}
    if len(with_digits) < 0.9 * count:
        return None
    if count >= 8:
        return Unspoken.LIKELY if count >= 100 else Unspoken.PROBABLE
    return Unspoken.UNLIKELY if all(map(_USUAL_IN_SPEECH.fullmatch, codes)) else Unspoken.POSSIBLE


def are_likely(tokens: Sequence[str], with_text: int) -> bool:
    """Whether the tokens are ids, where the file's format has a place for them."""
    found = likelihood(tokens, with_text) or Unspoken.UNLIKELY
    return found > Unspoken.UNLIKELY or all(map(_is_plainly_id, tokens))


def _likelihood_of_one(token: str, with_text: int) -> Unspoken | None:
    if _SAID_CODE.fullmatch(token):
        return Unspoken.UNLIKELY if with_text else None
    if _is_plainly_id(token):
        return Unspoken.LIKELY
    is_code = may_be_id(token) and re.fullmatch(r"0\d{3,}|[a-zA-Z]+\d+-\d+", token)
    return Unspoken.POSSIBLE if is_code and with_text else None


def _are_a_series(codes: Sequence[str]) -> bool:
    """Whether they are numbers that count, or codes that differ only in their numbers."""
    numbers = [int(found[1]) for token in codes if (found := _NUMBER.fullmatch(token))]
    if len(numbers) == len(codes):
        padded = len(set(map(len, codes))) == 1 and all(code.startswith("0") for code in codes)
        listed = (
            len(codes) > 2 and not codes[0].isdigit() and max(numbers) - min(numbers) < len(codes)
        )
        return (padded and max(numbers) < 100 * len(codes)) or listed or _are_line_numbers(numbers)
    if len(codes) < 20 and any(_SPOKEN_NUMBER.fullmatch(code) for code in codes):
        return False
    if len({_SERIAL.sub("0", code) for code in codes}) == 1 and ":" not in codes[0]:
        # Call signs and order numbers have one pattern too, but do not count up.
        last = [int(runs[-1][:18]) for code in codes if (runs := re.findall(r"\d+", code))]
        said = all(map(_SAID_CODE.fullmatch, codes))
        return not said or max(last) - min(last) < 10 * len(codes)
    return all(map(_SPEAKER_AND_SENTENCE.fullmatch, codes))


def _are_line_numbers(numbers: Sequence[int]) -> bool:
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
    return name.lower().startswith("speaker") and is_numbered_speaker(name)
