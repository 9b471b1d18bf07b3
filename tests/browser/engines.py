"""Firefox and WebKit, through WebDriver. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.browser.driver import free_port

# On top of geckodriver's own, which already turn off updates, first-run pages and reports.
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


def program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise FileNotFoundError(f"there is no {names[0]} on the PATH")


def nowhere():
    """A proxy on loopback at which nothing listens, for every address but loopback."""
    closed = f"127.0.0.1:{free_port()}"
    settings = {"httpProxy": closed, "sslProxy": closed, "noProxy": ["127.0.0.1"]}
    return Proxy({"proxyType": "manual", **settings})


@contextmanager
def firefox(dark=False):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.proxy = nowhere()
    for name, value in {**QUIET_FIREFOX, "ui.systemUsesDarkTheme": int(dark)}.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def screen():
    """WebKitGTK has no headless mode. Gives the name of a display that nobody sees."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1400x900x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(dark=False):
    path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.proxy = nowhere()
    with screen() as display:
        desktop = {"DISPLAY": display, "GTK_THEME": "Adwaita:dark" if dark else "Adwaita"}
        service = webdriver.WebKitGTKService(path, env={**os.environ, **desktop})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver
