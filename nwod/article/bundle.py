"""Join the scripts into one, since a page opened from disk may not import modules."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent

_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
_DECLARED = re.compile(r"^(?:async )?(?:function\*?|const|let|class) (\w+)", re.MULTILINE)


def joined(*entries: Path) -> str:
    """The entries and all that they import, each once and before its first use, in one scope."""
    sources: dict[Path, str] = {}

    def include(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for name in _IMPORT.findall(source):
                include((path.parent / name).resolve())
            sources[path] = re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)

    for entry in entries:
        include(entry.resolve())
    script = "\n".join(sources.values())
    if twice := [name for name, count in Counter(_DECLARED.findall(script)).items() if count > 1]:
        raise ValueError(f"two scripts both declare {twice[0]}: rename one")
    return script


@cache
def widget_module(app: str) -> str:
    """The module that shows one kind of figure in JupyterLab."""
    script = joined(HERE / "scripts" / "widget.js", next(HERE.glob(f"scripts/**/{app}.js")))
    return f"{script}\nexport default {{ render: (view) => renderWidget({app}, view) }};"


@cache
def widget_styles() -> str:
    return "".join((HERE / name).read_text("utf-8") for name in ("lab.css", "figures.css"))
