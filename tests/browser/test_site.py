"""Every page of the site, opened from a file with the network off."""

from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from course_utils import exercises, locations
from tests.support.lesson import NUMBERS
from tests.support.pages import RAW_TEX, assert_slider_moves, opened

LESSONS = [f"{path.stem}.html" for path in locations.lessons()]
PAGES = ["index.html", "glossary.html", "answers.html", *LESSONS]
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
    "resultTypes": ["violations"],
}


@cache
def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.mark.parametrize("name", PAGES)
def test_page_is_sound_and_accessible_on_a_phone(browser, site, name):
    with opened(browser, site / name, width=375, height=700) as page:
        assert page.evaluate(RAW_TEX) == []
        assert page.locator("details[open]").count() == 0
        if name in LESSONS:
            assert_slider_moves(page.locator(".course-explore").first)
            option = page.locator(".course-quiz details").first
            option.locator("summary").press("Enter")
            expect(option.locator("p")).to_be_visible()
        page.evaluate(
            "document.querySelectorAll('details').forEach(d => d.open = true)"
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        report = Axe().run(page, options=WCAG)
        assert report.violations_count == 0, report.generate_report()


def test_no_link_is_broken(site):
    for name in PAGES:
        for link in read(site / name).select("a"):
            file, _, anchor = unquote(link["href"]).partition("#")
            assert (site / (file or name)).is_file(), (name, link)
            assert not anchor or read(site / (file or name)).find(id=anchor), (
                name,
                link,
            )


def test_previous_and_next_walk_the_course(site):
    for before, after in zip(LESSONS, LESSONS[1:]):
        assert read(site / before).select_one("[rel=next]")["href"] == after
        assert read(site / after).select_one("[rel=prev]")["href"] == before


def test_the_answer_key_has_every_answer(site):
    key = read(site / "answers.html").main.text
    for number in NUMBERS:
        for exercise in exercises.exercises_of(number).values():
            assert exercise.solution_source in key
        for question in exercises.questions_of(number).values():
            (right,) = [option for option in question.options if option.right]
            assert f"{right.text}Right. {right.why}".replace("`", "") in key


def test_it_works_from_a_subfolder_of_a_static_host(browser, site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        with browser.new_page() as page:
            page.goto(f"http://127.0.0.1:{server.server_port}/{site.name}/")
            page.get_by_role("link", name="02 · Least squares", exact=True).click()
            assert_slider_moves(page.locator(".course-explore").first)
        server.shutdown()
