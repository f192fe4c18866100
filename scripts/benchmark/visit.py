"""A slow phone's first visit to a table of each game, in Chromium: its bytes, and how soon it answers."""

import asyncio
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from httpx import Response
from playwright.async_api import Browser, async_playwright

from scripts.benchmark.report import Report
from tests import programs
from tests.running import Server

VISITS = 7
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
CPU_SLOWDOWN = 4
#: By this name the page is on plain HTTP, as at a real table. No other name is looked up.
ARGUMENTS = ["--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]

#: A script's `load` event comes just after it has run. The first script holds all the page's modules, and
#: imports htmx. That starts from a timer, so the clock is read from a later one.
NOTE_WHEN_SCRIPTS_RUN = """
  window.ran = {};
  document.addEventListener("load", ({ target }) => {
    if (target === document.scripts[0]) setTimeout(() => (ran.first = performance.now()));
  }, true);
"""
#: A browser paints nothing until it has the style sheets.
USABLE_AT = (
    """() => Math.max(performance.getEntriesByName("first-contentful-paint")[0].startTime, ran.first)"""
)

#: A task that is posted from an animation frame runs once that frame has been painted.
TIME_TO_PRICES = """async () => {
  const tapped = performance.now();
  document.querySelector("#corner-2").click();
  do await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  while (!/2/.test(document.querySelector("#speed-5 small").textContent));
  return performance.now() - tapped;
}"""


@dataclass(frozen=True)
class Visit:
    #: The page is styled and painted, and all its scripts are running.
    usable_ms: float
    #: As compressed and with headers, including the stream's first view.
    size: int
    requests: int


def headers_size(reply: Response) -> int:
    return sum(len(name + b": " + value + b"\r\n") for name, value in reply.headers.raw)


async def visit(browser: Browser, server: Server, game: str) -> Visit:
    """A driver with nothing in the browser's cache opens the demo's table."""
    phone = await browser.new_context(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
    page = await phone.new_page()
    # This takes the seat outside the browser, which gets only the cookie.
    with closing(server.phone().client) as client:
        path = client.get(f"/demo/{game}").headers["Location"]
        await phone.add_cookies([{"name": "phone", "value": client.cookies["phone"], "url": server.name}])
        # A phone fetches these, and a headless browser may not. So they are counted here, and blocked below.
        extras = [client.get(f"/static/{name}") for name in ("icon.svg", "app.webmanifest")]
    extra_size = sum(reply.num_bytes_downloaded + headers_size(reply) for reply in extras)

    sizes: dict[str, int] = {}

    def count(request: str, size: int, is_total: bool = False) -> None:
        sizes[request] = size if is_total else sizes.get(request, 0) + size

    devtools = await phone.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda it: count(it["requestId"], it["encodedDataLength"], True))
    devtools.on("Network.eventSourceMessageReceived", lambda it: count("stream", len(it["data"].encode())))
    await devtools.send("Network.enable")
    await devtools.send("Network.setBlockedURLs", {"urls": ["*/icon.svg*", "*/app.webmanifest*"]})
    await devtools.send("Network.emulateNetworkConditions", NETWORK)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    await page.add_init_script(NOTE_WHEN_SCRIPTS_RUN)
    await page.goto(server.name + path)
    await page.wait_for_selector("body[data-link=live]")
    await page.evaluate("document.fonts.ready.then(() => {})")
    usable = await page.evaluate(USABLE_AT)
    await phone.close()
    return Visit(usable, sum(sizes.values()) + extra_size, len(sizes) + len(extras))


async def prices(browser: Browser, server: Server) -> list[float]:
    """The milliseconds from a tap on a Heat corner until its prices are painted, on the same slow phone."""
    phone = await browser.new_context(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
    page, host = await phone.new_page(), server.phone().open("heat").join("red")
    host.log("start")
    await phone.add_cookies([{"name": "phone", "value": host.client.cookies["phone"], "url": server.name}])
    await page.goto(f"{server.name}/t/{host.code}")
    await page.wait_for_selector("body[data-link=live]")
    devtools = await phone.new_cdp_session(page)
    await devtools.send("Network.enable")
    await devtools.send("Network.emulateNetworkConditions", NETWORK)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    times = []
    for _ in range(VISITS):
        times.append(await page.evaluate(TIME_TO_PRICES))
        await page.wait_for_selector("form.turn:not(.changed)")
        await page.evaluate("document.querySelector('#corner-2').click()")
        await page.wait_for_selector("form.turn:not(.changed)")
    await phone.close()
    return times


async def first_visits(folder: Path, report: Report) -> None:
    chromium = await asyncio.to_thread(programs.chromium)
    with Server(folder / "data", "--demo") as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=chromium, args=ARGUMENTS)
            for game in ("rallyman", "heat"):
                # The first visit only warms up the server, which compiles its templates then.
                _, *visits = [await visit(browser, server, game) for _ in range(VISITS + 1)]
                usable = [one.usable_ms for one in visits]
                print(f"  {game}: {visits[0].requests} requests")
                print(f"  {game}: usable after {min(usable):.0f} ms at best, median {median(usable):.0f} ms")
                report.target(f"A first visit to {game}, kB", max(one.size for one in visits) / 1e3, 100)
                report.target(f"A first visit to {game} is usable, best of {VISITS}, s", min(usable) / 1e3, 1)
            report.target(
                "A corner's prices are shown, median, ms", median(await prices(browser, server)), 100
            )
            await browser.close()
