"""The JSON of speech services. Each service is a module with two functions:

    owns(message)     whether a JSON object is this service's
    speech(messages)  the segments of a response, or of the messages of a stream

A file holds one response, or a stream's messages: in a list, or one after another.
"""

import re
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

from polywer.plugin import Segment, Source, header_score
from polywer_plugins.readers import SERVICES
from polywer_plugins.readers.common import json_values
from polywer_plugins.readers.common.memo import once_per_file
from polywer_plugins.readers.services.channels import merge_channels
from polywer_plugins.readers.services.fields import Json, WrongLayout
from polywer_plugins.readers.services.results import Unfinished


def read(name: str, source: Source) -> Iterator[Segment]:
    service = _module(name)
    objects = list(map(Json, json_values.objects(source)))
    source.memo.clear()  # parsed JSON takes many times the size of its file
    try:
        messages = list(_own_messages(service, objects))
        if not messages:
            raise WrongLayout("it has none of the usual members")
        segments = merge_channels(source, list(service.speech(messages)))
    except WrongLayout as cause:
        raise source.error(
            f"this is not laid out as a response of {SERVICES[name]}: {cause}. Save the response "
            "as it came, or save its text on its own."
        ) from None
    except Unfinished as cause:
        raise source.error(
            f"{SERVICES[name]} gave no finished transcript: {cause}. Fetch the result again."
        ) from None
    # A service that heard nothing has answered, unlike an empty file.
    return iter(segments or [Segment("")])


def _own_messages(service: ModuleType, objects: list[Json]) -> Iterator[Json]:
    """A stream's other messages are passed over, but not one that may hold speech."""
    for message in objects:
        # Exact names, as Azure's interim results have "Text".
        said = message.members.get("text") or message.members.get("transcript")
        if service.owns(message):
            yield message
        elif said and not message.has("type"):
            raise WrongLayout(f"the text {said!r:.40} is in a message of another kind")


@once_per_file
def identify(source: Source) -> str | None:
    """The name of the service that wrote a file, if one did."""
    opening = json_values.opening_objects(source)
    if not opening or _is_table(source, opening):
        return None
    for name in SERVICES:
        if any(map(_module(name).owns, map(Json, opening))):
            return name
    return None


def _is_table(source: Source, opening: list[dict[str, Any]]) -> bool:
    """Rows may have the user's own columns, or be the responses for many clips."""
    row = opening[0]
    strings = [name for name, value in row.items() if isinstance(value, str)]
    texts = {name.lower() for name in strings if header_score([name], source.options)}
    if texts - {"text", "transcript"}:
        return True
    if all(each.keys() == {"text"} for each in opening):
        # Vosk prints such objects one after another, each on several lines.
        return json_values.peek(source) is None or len(json_values.values(source)) == 1
    is_message = Json(row).has("type", "message_type", "recognition_status")
    is_one_of_many = len(opening) > 1 or source.suffix in (".jsonl", ".ndjson")
    keys = "^id$|audio|^key$|^utt|file|path" if is_one_of_many else "^utt|file|path"
    return bool(texts) and not is_message and any(re.search(keys, name) for name in strings)


def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")
