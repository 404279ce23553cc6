"""Run notebooks afresh, several at a time."""

import os
import re
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from nwod.article.stage import PUBLISHING
from nwod.errors import PublishError
from nwod.publish.kernel import OwnKernelOnly

CELL_SECONDS = 600
_MOST_KERNELS = 4


def cell_error(path: Path, index: int, cell: NotebookNode, problem: str) -> PublishError:
    first_line = cell.source.strip().partition("\n")[0]
    return PublishError(f"{path.name}, cell {index + 1} ({first_line[:70]}) failed: {problem}")


def without_colour(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def run_all(
    paths: Sequence[Path], report: Callable[[str], None], *, publishing: bool
) -> dict[Path, NotebookNode]:
    notebooks = {path: _read(path) for path in paths}
    environment = {key: value for key, value in os.environ.items() if key != PUBLISHING}
    if publishing:
        environment[PUBLISHING] = "1"
    stop = Event()
    with ThreadPoolExecutor(min(_MOST_KERNELS, os.cpu_count() or 1)) as workers:
        # Explorers take most of the time, so the chapter with most of them must not start last.
        queue = sorted(paths, key=lambda path: -_explorers(notebooks[path]))
        jobs = {workers.submit(_run, p, notebooks[p], environment, stop): p for p in queue}
        try:
            for done, job in enumerate(as_completed(jobs), 1):
                report(f"[{done}/{len(jobs)}] {jobs[job].name} ({job.result():.0f} s)")
        finally:
            stop.set()
            workers.shutdown(cancel_futures=True)
    return notebooks


def _explorers(notebook: NotebookNode) -> int:
    return sum("explore(" in cell.get("source", "") for cell in notebook.cells)


def _read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (
        ValueError,
        AttributeError,
        TypeError,
        AssertionError,
        nbformat.ValidationError,
    ) as error:
        raise PublishError(
            f"{path.name} is not a notebook that Jupyter can read ({str(error)[:80]}): "
            "repair it, or move it out of the folder"
        ) from None
    return notebook


def _run(path: Path, notebook: NotebookNode, environment: dict[str, str], stop: Event) -> float:
    """Fill in the notebook's outputs, and return the seconds taken."""
    started, current = time.monotonic(), 0

    def starting(cell: NotebookNode, cell_index: int) -> None:
        nonlocal current
        current = cell_index
        if stop.is_set():
            raise PublishError("stopped")

    def failure(problem: str) -> PublishError:
        return cell_error(path, current, notebook.cells[current], without_colour(problem))

    def finished(cell: NotebookNode, **_: object) -> None:
        # An error while displaying a result leaves the cell itself looking successful.
        for output in cell.outputs:
            if output.output_type == "error":
                raise failure(f"{output.ename}: {output.evalue}\n" + "\n".join(output.traceback))

    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=OwnKernelOnly()),
        timeout=CELL_SECONDS,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        force_raise_errors=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": str(path.parent.resolve())}},
        on_cell_start=starting,
        on_cell_executed=finished,
    )
    try:
        client.execute(env=environment, cleanup_kc=True)
    except CellExecutionError as error:
        raise failure(f"{error.ename}: {error.evalue}") from None
    except CellTimeoutError:
        raise failure(f"it ran for over {CELL_SECONDS} seconds") from None
    except DeadKernelError:
        raise failure("Python stopped while running it") from None
    return time.monotonic() - started
