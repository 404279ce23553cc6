"""The `nwod` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from nwod.cli import chapters
from nwod.errors import PublishError

_OWN_NOTEBOOKS = Path("notebooks")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nwod", description="The exact odds of New World of Darkness dice, as an article."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    publish = commands.add_parser(
        "publish",
        help="build the article as a static site",
        description="Run the notebooks afresh and write the article as a static site. It uses "
        "./notebooks if there is such a folder, and otherwise the notebooks that come with nwod.",
    )
    publish.add_argument(
        "output", nargs="?", default="site", type=Path, help="the folder to write (default: site)"
    )
    commands.add_parser(
        "lab",
        help="open the article in JupyterLab",
        description="Copy the notebooks to ./notebooks and open them in JupyterLab. A notebook "
        "that is already there is never overwritten.",
        epilog="Any other option goes to JupyterLab, such as --no-browser or --port=8890.",
    )
    return parser


def _publish(output: Path) -> None:
    from nwod.publish import publish

    own = _OWN_NOTEBOOKS.is_dir()
    notebooks = chapters.in_folder(_OWN_NOTEBOOKS) if own else chapters.shipped()
    if not notebooks:
        raise PublishError(
            f"{_OWN_NOTEBOOKS}/ holds no notebook: run `nwod lab` to copy the article there, "
            "or publish from another folder"
        )
    print(f"Running {len(notebooks)} notebooks from {notebooks[0].parent}", flush=True)
    publish(notebooks, output, lambda line: print(line, flush=True))
    print(f"Done. Open {output / 'index.html'}")


def _lab(options: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    for copy in chapters.copy_missing(_OWN_NOTEBOOKS):
        print(f"Copied {copy}", flush=True)
    front = chapters.in_folder(_OWN_NOTEBOOKS)[0]
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={Path.cwd()}",
            "--ServerApp.kernel_spec_manager_class=nwod.publish.kernel.OwnKernelOnly",
            f"--LabApp.default_url=/lab/tree/{quote(front.as_posix())}",
            *options,
        ]
    )


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments, others = parser.parse_known_args(argv)
    try:
        if arguments.command == "lab":
            _lab(others)
        else:
            _publish(parser.parse_args(argv).output)
    except (PublishError, OSError) as error:
        print(f"nwod {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"nwod {arguments.command}: interrupted", file=sys.stderr)
        return 130
    return 0
