"""The nights that `scripts/record` keeps, in one folder for each stored format."""

import gzip
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True)
class Recording:
    folder: Path

    def __str__(self):
        return self.folder.name

    def read(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())

    @property
    def version(self):
        return int(self.folder.name.removeprefix("format-"))

    @cached_property
    def results(self):
        return json.loads(self.read("results.json"))

    @property
    def nights(self):
        return self.results["nights"]

    def export(self, night):
        return json.loads(self.read(f"{night}.json"))


RECORDINGS = [Recording(path) for path in sorted((Path(__file__).parents[1] / "recorded").glob("format-*"))]
