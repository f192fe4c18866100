"""Starting WebKitGTK and Firefox. The test's server is their only proxy, so they can reach nothing else."""

import socket
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests import programs
from tests.engines.desktop import running
from tests.running import missing, reserved_port, until

# The browser's own controls would keep the window wider than a phone.
SLIM = "* { min-width: 0; margin: 0; padding: 0; font-size: 1px; }"
FIREFOX = {
    "network.proxy.allow_hijacking_localhost": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.manage-offline-status": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "app.update.auto": False,
    "dom.push.connection.enabled": False,
    "intl.accept_languages": "en",
    "ui.useOverlayScrollbars": 1,
}


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def driven(command, options, server, environment):
    """The driver is started here, as Selenium would look for one on the internet."""
    only_way_out = f"127.0.0.1:{server.port}"
    options.proxy = Proxy({"httpProxy": only_way_out, "sslProxy": only_way_out})
    log = Path(environment["HOME"]) / "browser.log"
    with reserved_port() as port, running([*command, f"--port={port}"], log, env=environment) as program:
        until(lambda: listening(port) or program.poll() is not None, 60)
        assert program.poll() is None, log.read_text()
        url = f"http://127.0.0.1:{port}"
        direct = ClientConfig(url, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=120)
        driver = webdriver.Remote(RemoteConnection(client_config=direct), options=options)
        try:
            yield driver
        finally:
            with suppress(WebDriverException):
                driver.quit()


def webkit(server, environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = programs.webkit() or missing("WebKitGTK's driver")
    options.add_argument("--automation")
    style = Path(environment["HOME"]) / ".config" / "gtk-3.0" / "gtk.css"
    style.parent.mkdir(parents=True, exist_ok=True)
    style.write_text(SLIM)
    # With no graphics card, drawing on the processor is far quicker than imitating one.
    plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
    return driven(["WebKitWebDriver"], options, server, environment | plain)


@contextmanager
def firefox(server, environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = programs.firefox() or missing("Firefox")
    geckodriver = programs.geckodriver() or missing("geckodriver")
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in FIREFOX.items():
        options.set_preference(name, value)
    with reserved_port() as port:
        command = [geckodriver, f"--websocket-port={port}", f"--profile-root={environment['HOME']}"]
        with driven(command, options, server, environment) as driver:
            yield driver
