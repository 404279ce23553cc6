"""The browser's code and styles, and the names under which figures reach them."""

from pathlib import Path

# Set in the kernel by `nwod publish`, which reads figures under their own MIME type.
PUBLISHING = "NWOD_PUBLISHING"
FIGURE_TYPE = "application/vnd.nwod.figure+json"
# In the metadata of a widget that nwod made, which has a still picture beside it.
HAS_STILL = "nwod-still"
WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"


def built(name: str) -> str:
    """One of the bundles that `make web` writes."""
    return (Path(__file__).parent / "built" / name).read_text(encoding="utf-8")
