"""ELAN's annotation format, EAF."""

from collections.abc import Iterator
from itertools import islice

from polywer.plugin import Segment, Source
from polywer_plugins.readers.common import tiers, xml_tree
from polywer_plugins.readers.common.times import time_in
from polywer_plugins.readers.common.xml_tree import Element

_Span = tuple[float | None, float | None]


def read(source: Source) -> Iterator[Segment]:
    root = xml_tree.parse(source, "ANNOTATION_DOCUMENT")
    elements = list(root.all("TIER"))
    annotations = [list(_annotations(element)) for element in elements]
    spans = _spans(source, root, [each for own in annotations for each in own])
    found = {}
    for element, own in zip(elements, annotations, strict=True):
        segments = []
        last: _Span = (None, None)
        for annotation in own:
            start, end = spans.get(annotation.attributes.get("ANNOTATION_ID"), (None, None))
            # The parts of a subdivision need have no times of their own.
            last = (last[0] if start is None else start, end)
            text = " ".join(annotation.text().split())
            segments.append(Segment(text, None, *last, line=annotation.line))
        name = element.attributes.get("TIER_ID", "")
        found[name] = tiers.Tier(name, segments, element.attributes.get("PARTICIPANT") or None)
    hidden = frozenset(
        name
        for element in elements
        if (parent := found.get(element.attributes.get("PARENT_REF", "\0")))
        and _annotates(found[name := element.attributes.get("TIER_ID", "")], parent)
    )
    return tiers.speech(source, list(found.values()), hidden)


def _annotates(tier: tiers.Tier, parent: tiers.Tier) -> bool:
    """A dependent tier describes its parent, unless the parent only numbers the utterances."""
    only_numbers = parent.describes or not parent.segments
    return not (only_numbers and (tier.is_transcription or tier.is_of_words))


def _annotations(tier: Element) -> Iterator[Element]:
    for wrapper in tier.all("ANNOTATION"):
        yield from (child for child in wrapper.children if isinstance(child, Element))


def _spans(source: Source, root: Element, annotations: list[Element]) -> dict[str | None, _Span]:
    """Each annotation's times: those of its slots, or of the annotation that it refers to."""
    times = {
        slot.attributes.get("TIME_SLOT_ID"): time_in(source, value, slot.line, 1000)
        for order in islice(root.all("TIME_ORDER"), 1)
        for slot in order.all("TIME_SLOT")
        if (value := slot.attributes.get("TIME_VALUE"))
    }
    spans: dict[str | None, _Span] = {}
    referring: dict[str | None, list[str | None]] = {}
    for annotation in annotations:
        own = annotation.attributes
        if "ANNOTATION_REF" in own:
            referring.setdefault(own["ANNOTATION_REF"], []).append(own.get("ANNOTATION_ID"))
        else:
            span = times.get(own.get("TIME_SLOT_REF1")), times.get(own.get("TIME_SLOT_REF2"))
            spans[own.get("ANNOTATION_ID")] = span
    waiting = list(spans)
    for key in waiting:
        for child in referring.pop(key, ()):
            spans[child] = spans[key]
            waiting.append(child)
    return spans
