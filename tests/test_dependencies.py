"""pyproject.toml and environment.yml describe the same course."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]


def test_both_lists_hold_the_same_packages_and_lower_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *from_conda, from_pip = environment["dependencies"]
    with_uv = {
        "python" + project["project"]["requires-python"],
        *project["project"]["dependencies"],
        *project["dependency-groups"]["dev"],
    }
    with_conda = {*from_conda, *from_pip["pip"]}
    assert all(">=" in requirement for requirement in with_uv)
    assert with_conda - with_uv == {"jupyter", "pip", "--editable ."}
    assert {name.split(">")[0] for name in with_uv - with_conda} == {"ruff", "mypy"}
