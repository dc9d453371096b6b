"""Opens number data that was written against the forms of polywer 0.1.0.

Every form was a pattern then, and many that a locale had of its own have since been shared or
dropped. A folder keeps its meaning in three ways:

- What it names or changes, and its parent no longer has, comes back as it was.
- A form that it defines is its own, even if a shared form has since taken the name.
- Where one of its patterns was the first to fit, today's shapes give way to it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any
from zlib import crc32

from .data import switched_on, texts
from .patterns import SHARED_PIECES

Data = Mapping[str, Any]

# Definitions that do nothing until something names them.
_NAMED_SECTIONS = ("words", "tables", "spellers", "pieces")
_GROUP = re.compile(r"\{(?:\d+-)?(\w+)|(?<=[*#@])(\w+)|\(\?P?<(\w+)>|<(\w+):")
_REFERENCE = re.compile(r"(?<!\(\?)(?<!\(\?P)[<:][!?]?(\w+)[>}]")
# From this order on, the shared forms take any number at all.
_CATCH_ALL = 800
# Rules of the speller `number`, and the shared ones that have taken over their work.
_SUCCESSORS = {
    "half": "n_and_a_half",
    "just_half": "one_half",
    "millions": "point_millions",
    "billions": "point_billions",
}


def migrate(inherited: Data, own: Data, former: Data) -> Data:
    """The data that a folder's own is to be merged over.

    Args:
        inherited: what its parent has today.
        own: the folder's data.
        former: the parent's forms and pieces in 0.1.0, and whatever else it has lost since.
    """
    own_forms = own.get("forms", {})
    if "shapes" in own or any(form and "written" in form for form in own_forms.values()):
        return inherited
    data = deepcopy({"pieces": {}, **inherited})
    _make_room(data["forms"], own_forms, former["forms"])
    restored = _forms_to_restore(data, own, former)
    _restore_forms(data["forms"], restored, former["forms"])
    rules = _restore_rules(data, own, former)
    read = _give_way(data, own_forms, restored, former["forms"])
    _restore_names(data, [own, rules, read, [data["forms"][name] for name in restored]], former)
    _follow_respelled_keys(data["tables"], own.get("tables", {}))
    # The step `signs` now writes ≈ for the tilde of ~5.
    if tilde := own.get("tables", {}).get("signs", {}).get("~"):
        data["tables"]["signs"]["≈"] = tilde
    return data


def _make_room(forms: dict[str, Any], own_forms: Data, former_forms: Data) -> None:
    """Takes away what would change the meaning of the folder's own patterns."""
    for name, form in switched_on(own_forms).items():
        if name not in former_forms and _is_whole(form) and _is_shape(forms.get(name)):
            del forms[name]
        elif "pattern" in form and _is_shape(forms.get(name)) and former_forms.get(name):
            forms[name]["starts"] = former_forms[name].get("starts", "[0-9]")
        # The folder has said where letters are a numeral.
        if "roman>" in form.get("pattern", "") and _is_shape(forms.get("roman_anywhere")):
            forms["roman_anywhere"] = False


def _restore_forms(forms: dict[str, Any], restored: set[str], former_forms: Data) -> None:
    # A newer form that is `like` another reads a part of what that one's pattern did.
    for name in switched_on(forms).keys() - former_forms.keys():
        if _is_shape(forms[name]) and forms[name].get("like") in restored:
            forms[name] = False
    for name in restored:
        is_padded = bool(forms.get(name) and forms[name].get("padded"))
        forms[name] = {**former_forms[name], **({"padded": True} if is_padded else {})}
    # A form that is used only through `also` may have lost the form that named it.
    for form in switched_on(forms).values():
        form.setdefault("order", 0)


def _is_whole(form: Any) -> bool:
    """Whether a folder defines a form, and does not only change one."""
    return bool(form and form.keys() & {"pattern", "starts"} and form.keys() & {"say", "like"})


def _is_shape(form: Any) -> bool:
    return bool(form and form.get("written") and not form.get("pattern"))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _strings(item)


def _expanded(value: Any, *definitions: Data) -> tuple[set[str], str]:
    """The names that some data uses, directly or through `definitions`, and all of that text."""
    names: set[str] = set()
    found = list(_strings(value))
    for text in found:
        for name in set(_REFERENCE.findall(text)) - names:
            names.add(name)
            found += _strings([each.get(name) for each in definitions])
    return names, " ".join(found)


def _groups(form: Any, data: Data) -> set[str]:
    """The groups that a form catches or says."""
    sections = (data.get(section, {}) for section in ("shapes", "pieces", "words"))
    return {"".join(group) for group in _GROUP.findall(_expanded(form, *sections)[1])}


def _linked_forms(form: Any) -> set[str]:
    return set(_strings([form.get(key) for key in ("like", "also", "also_loose")] if form else []))


def _forms_to_restore(data: Data, own: Data, former: Data) -> set[str]:
    """The lost forms that the folder changes or names, and those that read what it changes."""
    forms, own_forms = switched_on(former["forms"]), own.get("forms", {})
    lost = forms.keys() - data["forms"].keys()
    changed = lost & own_forms.keys()
    pieces = {**SHARED_PIECES, **former["pieces"]}
    # What the folder changes and today's forms never read. A piece may stand for a shape.
    unread = {name for s in _NAMED_SECTIONS for name in own.get(s, {}).keys() - data[s].keys()}
    unread -= data["shapes"].keys() & SHARED_PIECES.keys()
    restored = set(changed)
    for name, form in forms.items():
        today = data["forms"].get(name)
        if today is False or today == form:
            continue
        names = _expanded(form, pieces, former.get("words", {}))[0]
        # In a pattern, a table's key ends where the piece `letter` does not go on.
        needs_unread = unread & (names | {"letter"} if names & data["tables"].keys() else names)
        lost_groups = _groups(form, {**former, "pieces": pieces}) - _groups(today, data)
        needs_lost_group = lost_groups & _groups(own_forms.get(name), own)
        if needs_unread or needs_lost_group or changed & _linked_forms(form):
            restored.add(name)
    # These were looked for in a text, and now only serve newer forms, which may have to give way.
    helpers = {name for name in forms.keys() - lost if not (data["forms"][name] or {}).get("order")}
    revived = lost | {name for name in helpers if forms[name].get("order") and data["forms"][name]}
    linking = [*own_forms.values(), *(forms[name] for name in restored)]
    for form in linking:
        for name in _linked_forms(form) & revived - restored:
            restored.add(name)
            linking.append(forms[name])
    return restored


def _restore_rules(data: Data, own: Data, former: Data) -> list[Any]:
    """Brings back the lost rules that the folder changes, and returns them."""
    restored = []
    for name, speller in own.get("spellers", {}).items():
        lost = former.get("spellers", {}).get(name, {}).get("rules", {})
        changed = speller.get("rules", {}) if name in data["spellers"] else {}
        for rule in lost.keys() & changed.keys():
            rules = data["spellers"][name].setdefault("rules", {})
            rules.pop(_SUCCESSORS.get(rule), None)
            restored.append(rules.setdefault(rule, lost[rule]))
    return restored


def _restore_names(data: Data, users: list[Any], former: Data) -> None:
    """Brings back the lost definitions that `users` change or name, and those that these name."""
    own = users[0]
    changed = {name for section in _NAMED_SECTIONS for name in own.get(section, {})}
    for user in users:
        names = changed.union(*(re.findall(r"\w+", text) for text in _strings(user)))
        for section in _NAMED_SECTIONS:
            for name in sorted(names & former.get(section, {}).keys() - data[section].keys()):
                # The parent's own version of a shared piece would displace today's shape.
                if section != "pieces" or name not in SHARED_PIECES:
                    data[section][name] = former[section][name]
                    users.append(former[section][name])


def _follow_respelled_keys(tables: Data, own_tables: Data) -> None:
    """Lets a change to the entry "km|kms" reach the one that is now called "km"."""
    for name, changes in own_tables.items():
        table = tables.get(name)
        if not isinstance(table, dict) or not isinstance(changes, dict):
            continue
        for key in [key for key in changes if key not in table and _is_change(changes[key])]:
            spellings = key.split("|")
            for present in [each for each in table if set(each.split("|")) & set(spellings)]:
                entry = table.pop(present)
                table.setdefault(key, entry)
                if others := [each for each in present.split("|") if each not in spellings]:
                    table["|".join(others)] = entry


def _is_change(entry: Any) -> bool:
    return entry is False or (isinstance(entry, dict) and "say" not in entry)


def _give_way(data: Data, own_forms: Data, restored: set[str], former_forms: Data) -> list[str]:
    """Keeps each pattern's place among the forms. Returns the former patterns that this reads."""
    forms, read = data["forms"], []
    for name in sorted({*own_forms, *restored}):
        # A restored form that the folder switches off still keeps its successors away.
        form = {**(forms.get(name) or {}), **(own_forms.get(name) or {})}
        order = form.get("order") or (forms.get(name) or {}).get("order", 0)
        if not form.get("pattern") or not order or (name in former_forms and order >= _CATCH_ALL):
            continue
        # 1万2000 matches 12000 by its value, which only `amount` works out.
        if name == "scaled" and _is_shape(forms.get("amount")):
            forms["amount"]["order"] = min(forms["amount"]["order"], order - 1)
        fits = _define(data["pieces"], form["pattern"])
        for other, shaped in forms.items():
            before = former_forms.get(other) or {}
            is_from_a_newer_folder = before and "pattern" not in before
            if other in (name, "amount") or not _is_shape(shaped) or is_from_a_newer_folder:
                continue
            blocker = fits
            if 0 < before.get("order", 0) <= order:
                # It came first, but only for the texts that its pattern took.
                shaped["order"] = before["order"] if shaped["order"] > order else shaped["order"]
                read.append(before["pattern"])
                took = _define(data["pieces"], before["pattern"])
                blocker = _define(data["shapes"], f"<?{fits}><!{took}>")
            elif not shaped["order"] or (before.get("order") and shaped["order"] > order):
                continue
            shaped["written"] = [f"<!{blocker}>({shape})" for shape in texts(shaped["written"])]
    return read


def _define(definitions: dict[str, Any], text: str) -> str:
    """Adds a piece or a shape under a name that no locale uses, and returns the name."""
    name = f"_{crc32(text.encode()):x}"
    definitions[name] = text
    return name
