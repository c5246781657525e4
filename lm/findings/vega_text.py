"""Users' text as Vega must be given it. Where Vega takes a text for code, it logs an error and draws nothing.

A text that Vega would mistake gets a space after it, which does not show.
"""

from collections.abc import Mapping, Sequence
from typing import Any

# No plain JavaScript object can have this key, and Vega groups values in such objects.
_PROTO = "__proto__"
# Vega's expressions take these texts for names, and its tooltips give the last two a meaning.
_TAKEN = {
    *("constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString"),
    *("valueOf", _PROTO, "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__", "if"),
    *("title", "image"),
}


def safe_title(text: str) -> str:
    line = " ".join(text.splitlines())
    return f"{line} " if line in _TAKEN else line


def safe_layer(layer: dict[str, Any], records: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Its `records` stay as they are, and so does the `pick` that a click reports."""
    encoding = {name: _safe_channel(name, channel) for name, channel in layer.get("encoding", {}).items()}
    fields = {field for record in records if _PROTO in record.values() for field in record if record[field] == _PROTO}
    spacing = [
        {"calculate": f"test(/^{_PROTO}$/, datum.{field}) ? datum.{field} + ' ' : datum.{field}", "as": field}
        for field in sorted(fields - {"pick"})
    ]
    return layer | {"encoding": encoding} | ({"transform": spacing + layer.get("transform", [])} if spacing else {})


def _safe_channel(name: str, channel: Any) -> Any:
    if isinstance(channel, list):
        return [_safe_channel(name, each) for each in channel]
    if _PROTO in (domain := (channel.get("scale") or {}).get("domain", [])):
        spaced = [f"{value} " if value == _PROTO else value for value in domain]
        channel = channel | {"scale": channel["scale"] | {"domain": spaced}}
    if name in ("xOffset", "yOffset"):
        channel = {"sort": "ascending"} | channel  # Or Vega-Lite would paste the names of the colours into code.
    if not channel.get("title"):
        return channel
    # Vega-Lite pastes a channel's title into code with only its quotes escaped, so an axis or legend gets its own copy.
    title, guide = safe_title(channel["title"]), "axis" if name in ("x", "y") else "legend"
    if name != "tooltip" and (style := channel.get(guide, {})) is not None:
        channel = channel | {guide: {"title": title} | style}
    return channel | {"title": title.replace("\\", "\\\\")}
