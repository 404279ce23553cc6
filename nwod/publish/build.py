"""The steps of publishing, in order."""

from collections.abc import Sequence
from pathlib import Path

from nwod.errors import PublishError
from nwod.publish import assets, sources
from nwod.publish.folder import SiteFolder
from nwod.publish.pages import page_names, site_files
from nwod.publish.run import run_all


def publish(
    paths: Sequence[Path], output: Path, report: sources.Report, warn: sources.Report
) -> None:
    """Nothing is written until every notebook has run and every page is ready."""
    notebooks = {path: sources.read(path) for path in paths}
    for path in [path for path, notebook in notebooks.items() if sources.is_empty(notebook)]:
        report(f"Skipped {path.name}, which is empty")
        del notebooks[path]
    if not notebooks:
        raise PublishError(f"every notebook in {paths[0].parent} is empty: write a cell in one")
    site = SiteFolder(output)
    site.check([*assets.NAMES, *page_names(notebooks).values()])
    report(f"Running {len(notebooks)} notebooks from {paths[0].parent}")
    run_all(notebooks, report, warn, publishing=True)
    site.write(site_files(notebooks, warn))
