"""The steps of publishing, in order."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nwod.errors import PublishError
from nwod.publish import sources
from nwod.publish.folder import SiteFolder
from nwod.publish.pages import SHARED, Page, make_page, page_names, site_files
from nwod.publish.reuse import Runs


def publish(
    paths: Sequence[Path],
    output: Path,
    report: sources.Report,
    warn: sources.Report,
    cache: Path,
    reuse: bool = False,
) -> None:
    """Nothing is written until every notebook has run and every page is ready."""
    notebooks = {path: sources.read(path) for path in paths}
    for path in [path for path, notebook in notebooks.items() if sources.is_empty(notebook)]:
        report(f"Skipped {path.name}, which is empty")
        del notebooks[path]
    if not notebooks:
        raise PublishError(f"every notebook in {paths[0].parent} is empty: write a cell in one")
    site, names = SiteFolder(output), page_names(notebooks)
    site.check([*SHARED, *names.values()])
    runs, stale = Runs(cache, paths[0].parent, output), {}
    for path, notebook in notebooks.items():
        warnings = runs.restore(path, notebook) if reuse else None
        if warnings is None:
            stale[path] = notebook
        for warning in warnings or ():
            warn(warning)
    report(f"Running {len(stale)} of {len(notebooks)} notebooks from {paths[0].parent}")

    def page(path: Path) -> Page:
        return make_page(path, names[path], notebooks[path], warn)

    pages = {}
    if stale:
        # Jupyter's client is slow to load.
        from nwod.publish.run import run_all

        def finished(path: Path, warnings: list[str]) -> None:
            runs.keep(path, stale[path], warnings)
            for warning in warnings:
                warn(warning)

        with ThreadPoolExecutor(1) as meanwhile:
            unchanged = meanwhile.map(page, [path for path in notebooks if path not in stale])
            run_all(stale, report, finished, publishing=True)
            pages = {made.path: made for made in unchanged}
    site.write(site_files([pages.get(path) or page(path) for path in notebooks]))
