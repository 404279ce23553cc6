"""The examples in the manual run, and print what they say."""

import doctest
import re
import tomllib

import pytest
from browsing import ROOT

from nwod import Distribution, RollTable, article, simulate
from nwod import __all__ as public


@pytest.mark.parametrize("name", ["README.md", "docs/api.md"])
def test_examples(name):
    text = (ROOT / name).read_text(encoding="utf-8").replace("```", "\n")
    example = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted and not result.failed


def test_the_example_explorer_runs(capsys):
    text = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], {})
    assert "4 dice succeed 76.0% of the time" in capsys.readouterr().out


def test_every_public_name_is_in_the_manual():
    manual = " ".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    methods = [name for name in dir(Distribution) + dir(RollTable) if not name.startswith("_")]
    names = [*public, *simulate.__all__, *article.__all__, *methods]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", manual)] == []


def test_pip_and_conda_pin_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["test"]
    pins = {pin.replace("==", "=") for pin in wanted if "==" in pin}
    conda = set(re.findall(r"- (\w+=[\d.]+)", (ROOT / "environment.yml").read_text()))
    assert pins and pins == {pin for pin in conda if not pin.startswith("python=")}
