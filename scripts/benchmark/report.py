"""What a run prints."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median, quantiles


@dataclass
class Report:
    missed: list[str] = field(default_factory=list)

    def times(self, what: str, milliseconds: Iterable[float]) -> float:
        """Prints the median and the 95th percentile, and gives the median."""
        times = list(milliseconds)
        print(
            f"  {what}: {median(times):.1f} / {quantiles(times, n=20)[-1]:.1f} ms over {len(times)}",
            flush=True,
        )
        return median(times)

    def target(self, what: str, figure: float, most: float) -> None:
        print(f"{what}: {figure:.3g} (at most {most}){'' if figure <= most else '  MISSED'}", flush=True)
        self.missed += [what] if figure > most else []
