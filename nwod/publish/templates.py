"""The site's markup, kept in files beside this one."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader

HERE = Path(__file__).parent

_TEMPLATES = Environment(loader=FileSystemLoader(HERE), autoescape=True)
# The order of an explorer's controls says which frame is which.
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}


def render(name: str, **values: object) -> str:
    return _TEMPLATES.get_template(name).render(values)
