"""Sliders: from key press to new picture in real JupyterLab, and the cost to build."""

import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Locator

from course_utils.plots import output
from tests.support.browser import chromium, course_lab, run_all

from . import scene
from .measure import compare, header, race

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}

# The clock starts at the key event. It stops once the picture has changed, any new
# image is decoded, and the browser has rendered the frame that shows it.
TIME_NEXT_REPAINT = """cell => { window.repaint = new Promise(done => {
  const layer = cell.querySelector(".course-picture div")?.shadowRoot;
  const state = () => layer?.innerHTML ?? cell.querySelector("img")?.src;
  const before = state();
  let start;
  const once = {capture: true, once: true};
  addEventListener("keydown", key => start = key.timeStamp, once);
  const watcher = new MutationObserver(async () => {
    if (!state() || state() === before) return;
    watcher.disconnect();
    if (!layer) await cell.querySelector("img").decode();
    requestAnimationFrame(() => {
      const {port1, port2} = new MessageChannel();
      port1.onmessage = () => done(performance.now() - start);
      port2.postMessage(0);
    });
  });
  watcher.observe(layer ?? cell, {subtree: true, childList: true, attributes: true});
}); }"""


def repaint_milliseconds(cell: Locator, handle: str) -> float:
    cell.locator("img").wait_for()
    cell.scroll_into_view_if_needed()
    cell.locator(handle).focus()
    page, times = cell.page, []
    for _ in scene.SLOPES[1:]:
        page.wait_for_timeout(200)
        cell.evaluate(TIME_NEXT_REPAINT)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.repaint"))
    return median(times)


def repaint() -> list[float]:
    source = Path(scene.__file__).read_text(encoding="utf-8")
    cells = [new_code_cell(code) for code in (source, "ours()", "with_interact()")]
    with (
        TemporaryDirectory() as name,
        course_lab(Path(name)) as url,
        chromium() as browser,
    ):
        nbformat.write(
            new_notebook(cells=cells, metadata=KERNEL), Path(name, "s.ipynb")
        )
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.goto(url("lab/tree/s.ipynb"))
        run_all(page)
        outputs = page.locator(".jp-Cell-outputArea")
        return [
            repaint_milliseconds(outputs.nth(1), "input:enabled"),
            repaint_milliseconds(outputs.nth(2), ".noUi-handle"),
        ]


def main() -> None:
    header("What", "Ours", "Peer", "Ratio")
    compare("Slider to repaint, against `interact`", *repaint(), "ms")
    with patch.object(output, "display") as display:
        times = race(scene.ours, scene.with_jshtml)
    compare("Building a slider, against `to_jshtml`", *times, "s")
    sizes = len(json.dumps(display.call_args.args[0])), len(scene.with_jshtml())
    compare("Its stored size", sizes[0] / 1e3, sizes[1] / 1e3, "kB", "smaller")
