"""Limits on open streams. Watchers have limits of their own, so they cannot crowd out seated phones."""

from collections import Counter

from rules.refusal import SlowDown

#: All of a table's watchers share this many streams. Each seated phone may have as many again.
STREAMS_A_TABLE = 100
STREAMS_IN_ALL = 5000
WATCHERS_IN_ALL = 3000
#: One network address may have this many watching streams, and as many seated ones.
STREAMS_AN_ADDRESS = 1500

#: The counters that one stream has added to, so that they can be lowered when it closes.
Slot = tuple[tuple[str, ...], ...]


class StreamLimits:
    def __init__(self, streams: int = STREAMS_IN_ALL) -> None:
        self._streams, self._watchers = streams, streams * WATCHERS_IN_ALL // STREAMS_IN_ALL
        self._taken: Counter[tuple[str, ...]] = Counter()

    def take(self, code: str, seated_phone: str | None, network: str) -> Slot:
        kind = "seated" if seated_phone else "watching"
        limits = {
            ("table", code, seated_phone or ""): STREAMS_A_TABLE,
            ("address", kind, network): STREAMS_AN_ADDRESS,
            (kind,): self._streams if seated_phone else self._watchers,
            (): self._streams,
        }
        if any(self._taken[count] >= most for count, most in limits.items()):
            raise SlowDown("too_many_streams")
        self._taken.update(limits.keys())
        return tuple(limits)

    def release(self, slot: Slot) -> None:
        for count in slot:
            self._taken[count] -= 1
            if not self._taken[count]:
                del self._taken[count]
