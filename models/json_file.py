"""A JSON object with one long list, a piece at a time. Read whole, 16 MB can take a gigabyte of memory."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from models.pace import Pace, paced
from rules.refusal import Invalid

#: A value is looked for in this many characters, and then in the most that one may have.
WINDOWS = (2**13, 2**20)
MOST_KEYS = 50
_SPACE = re.compile(r"[\s\ufeff]*")
_DECODER = json.JSONDecoder()


class JsonFile:
    """`values` has the members that are wanted. One list is long, and `items` reads it when it is needed."""

    def __init__(self, content: bytes, wanted: tuple[str, ...], long_list: str, most_items: int) -> None:
        self.values: dict[str, Any] = {}
        #: Where each item of the long list begins. It is None if there is no such list.
        self.starts: list[int] | None = None
        self._text, self._at, self._pace = _decoded(content), 0, Pace()
        if not self._next_is("{"):
            raise Invalid("file_empty" if self._at == len(self._text) else "file_not_export", "file")
        for count, _ in enumerate(self._members("}")):
            if not isinstance(key := self._value(), str) or not self._next_is(":"):
                raise self._broken()
            if key == long_list and self._next_is("["):
                self.starts = [self._skip_value() for _ in islice(self._members("]"), most_items + 1)]
                if len(self.starts) > most_items:
                    return
            elif key in wanted:
                self.values[key] = self._value()
            else:
                self._skip_value()
            if count > MOST_KEYS:
                raise Invalid("file_not_export", "file")
        if self._skip_space() < len(self._text):
            raise self._broken()

    def items(self) -> Iterator[Any]:
        for start in self.starts or ():
            self._at = start
            yield self._value()

    def _members(self, closer: str) -> Iterator[None]:
        """Stops at each member of a list or an object, for the caller to read."""
        more = not self._next_is(closer)
        while more:
            yield
            more = self._next_is(",")
            if not (more or self._next_is(closer)):
                raise self._broken()

    def _skip_space(self) -> int:
        self._at = spaces.end() if (spaces := _SPACE.match(self._text, self._at)) else self._at
        return self._at

    def _next_is(self, mark: str) -> bool:
        found = self._text.startswith(mark, self._skip_space())
        self._at += found
        return found

    def _skip_value(self) -> int:
        start = self._at
        self._value()
        return start

    def _value(self) -> Any:
        self._pace.rest()
        start = self._skip_space()
        for window in WINDOWS:
            try:
                value, length = _DECODER.raw_decode(self._text[start : start + window])
            except json.JSONDecodeError as error:
                self._at = start + error.pos
            except (RecursionError, ValueError):
                raise Invalid("file_not_export", "file") from None
            else:
                self._at = start + length
                return value
        # No export has a value that runs on past the last window.
        raise Invalid("file_not_export", "file") if self._at > start + WINDOWS[-1] // 2 else self._broken()

    def _broken(self) -> Invalid:
        if self._text.count("{") > self._text.count("}"):
            return Invalid("file_cut_off", "file")
        return Invalid("file_broken", "file", line=1 + self._text.count("\n", 0, self._at))


def written(head: Mapping[str, Any], long_list: str, items: Iterable[object]) -> bytes:
    """An object whose last member is the long list."""
    listed = ", ".join(json.dumps(item, ensure_ascii=False) for item in paced(items))
    text = f'{json.dumps(head, ensure_ascii=False)[:-1]}, "{long_list}": [{listed}]}}'
    return text.encode(errors="backslashreplace")


def _decoded(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        if error.end >= len(content):
            raise Invalid("file_cut_off", "file") from None
        raise Invalid("file_encoding" if re.match(rb"\s*{", content) else "file_not_export", "file") from None
