import os

import pytest

from tests.support.browser import chromium, find_chromium
from tests.support.lesson import Lesson


@pytest.fixture(scope="module")
def lesson(request):
    """The lesson whose number is in the test module's name, after Run All."""
    return Lesson.numbered(request.path.stem.split("_")[1])


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium or Chrome is on PATH, so the browser tests cannot run.")
    with chromium() as browser:
        yield browser
