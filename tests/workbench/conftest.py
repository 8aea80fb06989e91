import pytest
from workbench.serving import Page, Server

OURS = ("http://127.0.0.1:", "blob:http://127.0.0.1:", "file:", "data:", "about:")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(cwd=tmp_path_factory.mktemp("bench")) as running:
        yield running


@pytest.fixture
def page(browser):
    """Fails the test if the page raises an error, or asks anything of another host."""
    context, problems = browser.new_context(has_touch=True), []
    tab = context.new_page()
    tab.on("pageerror", lambda error: problems.append(error))
    tab.on("request", lambda r: r.url.startswith(OURS) or problems.append(r.url))
    yield Page(tab)
    context.close()
    assert problems == []
