"""Fixtures for every part: real server processes, databases, mail servers and a browser."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, find_chromium, record_faults
from tests.support.post_office import Dovecot, PostOffice
from tests.support.postgres import Postgres
from tests.support.server import Server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), options=["--most-new-tables", "10000"]) as running:
        yield running


@pytest.fixture
def server(tmp_path):
    """A server of this test's own, which it may kill and start again. Most tests can use `shared_server`."""
    with Server(tmp_path / "server") as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot() as running:
        yield running


@pytest.fixture
def office(dovecot):
    with PostOffice(dovecot) as running:
        yield running


@pytest.fixture
def clock():
    """For a hall. It stands still until a test changes `clock.now`."""
    return SimpleNamespace(now=1_800_000_000.0)


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, its event loop keeps other tests from starting their own."""
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture
def new_page(browser):
    """Each call is another person's browser, with its own storage. A script error on any page fails the test."""
    contexts, faults = [], []

    def open_page(viewport=DESKTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        record_faults(contexts[-1], faults)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _never_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _never_skipped((yield))


def _never_skipped(report):
    """The test command installs all that the tests need, so a skip could only hide a fault."""
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
    return report
