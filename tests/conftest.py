import os
import shutil
import signal

import pytest

# The channel drives an ordinary Firefox through WebDriver BiDi. Firefox 153 lacks a command that
# Playwright 1.66 sends, and works with 1.62.
BROWSERS = {
    "chromium": (["chromium", "chromium-browser", "chrome"], {}),
    "firefox": (["firefox", "firefox-esr"], {"channel": "moz-firefox"}),
}


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would the processes that the tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def table_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSOLVE_CACHE", str(tmp_path_factory.mktemp("tables")))
        yield


@pytest.fixture
def lp(tmp_path):
    """Writes a rule file, and gives its path."""

    def write(text, name="edit.lp"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return str(path)

    return write


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium, or its Firefox if `TEST_BROWSER=firefox` is set."""
    playwright = pytest.importorskip("playwright.sync_api")
    name = os.environ.get("TEST_BROWSER", "chromium")
    programs, settings = BROWSERS[name]
    path = next(filter(None, map(shutil.which, programs)), None)
    if path is None:
        pytest.skip(f"{name} is not installed")
    with playwright.sync_playwright() as driver:
        yield getattr(driver, name).launch(executable_path=path, **settings)
