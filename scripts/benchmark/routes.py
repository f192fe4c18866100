"""Each route that needs no seat, with the largest input and with a tenth of it."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from rules.game_log import MAX_ENTRIES
from scripts.benchmark import largest
from scripts.benchmark.heavy import JSON, seconds
from scripts.benchmark.report import Report
from scripts.benchmark.tables import Script
from scripts.benchmark.wire import Client
from tests.running import Server

AT_A_TABLE = (
    *("", "/results", "/log", "/screen", "/invite", "/entry?entry=7", "/bgstats", "/qr.svg"),
    *("/card.png", "/results.png", "/export.json", "/export.csv", "/export.xlsx"),
)
IN_A_CLUB = (
    *("", "/members", "/members/1", "/members/1?all", "/results", "/screen", "/table", "/card.png"),
    *("/export.json", "/export.csv", "/export.xlsx"),
    *(f"/results/10000{page}" for page in ("", "/result.png", "/bgstats")),
    *(f"/seasons/5000{page}" for page in ("", "/season.png", "/season.html")),
)
#: A route that is quicker than this is not judged, as its time is mostly chance.
NOTICED_SECONDS = 0.25
#: These give a rank to each member in each season, so ten times the club is a hundred times the job.
BY_MEMBERS_AND_SEASONS = ("a club: as JSON", "a club: /export.xlsx")

#: A path, a body and headers.
Request = tuple[str, object, str]


def _tools(share: float) -> Iterator[tuple[str, Request]]:
    many = round(500 * share)
    for path, query in (
        ("/rallyman/plan", f"edition=gt&road={largest.road(Random(1), share)}"),
        ("/rallyman/odds", f"edition=gt&dice={'+'.join('G' * many)}"),
        ("/rallyman/corner", f"inner={'9' * many}"),
        ("/heat/corner", f"speed=30&engine=9&gear=4&limits={','.join('3' * many)}"),
        (
            "/heat/risk",
            f"speed=3&stress={round(10 * share)}&limits=5&engine=3&boost=true",
        ),
        ("/join", f"code={'A' * many}"),
    ):
        yield path, (f"{path}?{query}", None, "")


async def _requests(client: Client, share: float) -> dict[str, Request]:
    long = json.dumps(Script.after(2).repeated(round(MAX_ENTRIES * share))).encode()
    files = {"a long log": long, "many races": largest.championship(share), "a club": largest.club(share)}
    requests = dict(_tools(share))
    for name, file in files.items():
        is_a_club, code = name == "a club", (await client.api("/import", file))["code"]
        home = f"/c/{code}" if is_a_club else f"/t/{code}"
        requests[f"{name}: /import"] = ("/import", file, "")
        requests[f"{name}: as JSON"] = (home, None, JSON)
        for page in IN_A_CLUB if is_a_club else AT_A_TABLE:
            requests[f"{name}: {page or '/'}"] = (home + page, None, "")
    return requests | {"/": ("/", None, "")}


async def _quickest(client: Client, request: Request) -> float:
    """A club is renamed before each try. That drops its cached standings, which only a small club fits in."""
    path, took = request[0], []
    for attempt in range(2):
        if path.startswith("/c/"):
            await client.ask(f"/c/{path.split('/')[2]}/name", {"name": f"Try {attempt}"}, headers="")
        took.append(await seconds(client, *request))
    return min(took)


async def open_routes(folder: Path, report: Report) -> None:
    took: dict[str, list[float]] = {}
    for share in (0.1, 1):
        with Server(folder / str(share)) as server:
            client = Client(server.port)
            for name, request in (await _requests(client, share)).items():
                took.setdefault(name, []).append(await _quickest(client, request))
    for name, (tenth, whole) in took.items():
        print(f"  {name}: {tenth * 1000:.0f} and {whole * 1000:.0f} ms")
    growth = {
        name: whole / tenth / (100 if name in BY_MEMBERS_AND_SEASONS else 10)
        for name, (tenth, whole) in took.items()
        if whole > NOTICED_SECONDS
    }
    worst = max(growth, key=growth.__getitem__)
    report.target(f"The steepest route's time against its job ({worst}), times", growth[worst], 2)
