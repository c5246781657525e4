"""The values in a text of JSON. Numbers stay as they were written."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lm import progress
from lm.corpus.formats.decimals import Decimals
from lm.errors import InputError
from lm.parallel import blocks

_BETWEEN_VALUES = re.compile(r"[\s,\x1e\ufeff]*")


def _stoppable(record: dict[str, Any]) -> dict[str, Any]:
    progress.checkpoint()
    return record


def decoder_for(decimals: Decimals) -> json.JSONDecoder:
    return json.JSONDecoder(
        object_hook=_stoppable, parse_float=decimals.seen, parse_int=str, parse_constant=lambda _: None, strict=False
    )


def values_in(text: str, decimals: Decimals, between: re.Pattern[str] = _BETWEEN_VALUES) -> Iterator[Any]:
    """The one value of a JSON file, or the many of JSON Lines."""
    decoder, position = decoder_for(decimals), 0
    for block in progress.steps(blocks(len(text))):
        while (position := between.match(text, position).end()) < block.stop:  # type: ignore[union-attr]
            try:
                value, position = decoder.raw_decode(text, position)
            except json.JSONDecodeError as error:
                place = f"line {error.lineno:,}, column {error.colno:,}"
                raise InputError(f"It is not valid JSON at {place}. Correct it, or export it again.") from error
            yield value


def holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def at(value: Any, *keys: str) -> Any:
    """What stands under these keys, one inside the other, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
