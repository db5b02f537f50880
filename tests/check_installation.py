"""The course, installed outside the checkout, read-only, in an awkward folder.

This builds and installs packages, so it needs uv, git and a network, and runs only
when it is named: `uv run pytest -n0 tests/check_installation.py`.
"""

import os
import shutil
import stat
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import course_lab, run_all
from tests.support.lesson import NUMBERS, path_of

ROOT = Path(__file__).parents[1]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def state(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_course_works(source, tmp_path, browser, monkeypatch):
    home = tmp_path / "线性 回归"
    home.mkdir()
    monkeypatch.chdir(home)
    if source == "wheel":
        run("uv", "build", "--quiet", "--out-dir", home, ROOT)
        (package,) = home.glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}"
    run("uv", "venv", "--quiet", "env")
    install = (
        "uv",
        "pip",
        "install",
        "--quiet",
        "--link-mode=copy",
        "--compile-bytecode",
    )
    run(*install, "--python", "env", package)
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    course = shutil.which("course", path=scripts)
    (installed,) = (home / "env").glob("[Ll]ib/**/course_utils")
    for path in installed.rglob("*"):
        path.chmod(path.stat().st_mode & ~stat.S_IWUSR)
    before = state(installed)  # an administrator could write there all the same

    for command in "slides", "site", "copy":
        words = (
            [command, "我的 课"] if command == "copy" else [command, "--out", command]
        )
        run(course, *words, env=os.environ | ASCII_LOCALE)
    assert len([*home.glob("slides/*.slides.html")]) == len(NUMBERS)
    assert "變異數" in (home / "site" / "glossary.html").read_text(encoding="utf-8")
    assert (home / "我的 课" / path_of("02").name).stat().st_mode & stat.S_IWUSR

    with (
        course_lab(home / "我的 课", command=[course]) as url,
        browser.new_page() as page,
    ):
        page.goto(url(f"lab/tree/{path_of('13').name}"))
        run_all(page)
        expect(page.locator("[data-mime-type$=stderr]")).to_have_count(0)
    assert [*home.glob("我的 课/*predictions*.xlsx")]
    assert state(installed) == before
