"""Turns the plain data of the lower layers into the public classes that extend it."""

from dataclasses import fields
from typing import Any, TypeVar

Public = TypeVar("Public")


def publish(public: type[Public], plain: Any, **changes: Any) -> Public:
    """A dataclass's fields in its subclass `public`, with `changes` in place of some."""
    return public(**{field.name: getattr(plain, field.name) for field in fields(plain)} | changes)
