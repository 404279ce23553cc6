"""Notebooks to a static site that works offline."""

from collections.abc import Callable, Sequence
from pathlib import Path

from nwod.publish.folder import SiteFolder
from nwod.publish.pages import assets, page_names, pages
from nwod.publish.run import run_all


def publish(notebooks: Sequence[Path], output: Path, report: Callable[[str], None]) -> None:
    """Nothing is written until every notebook has run and every page is ready."""
    site, shared = SiteFolder(output), assets()
    site.check([*shared, *page_names(notebooks).values()])
    site.write(shared | pages(run_all(notebooks, report, publishing=True)))
