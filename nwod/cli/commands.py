"""The `nwod` command."""

import argparse
import signal
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from nwod.cli import chapters
from nwod.errors import PublishError

_say = partial(print, flush=True)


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
        "output", nargs="?", type=Path, help="the folder to write (default: site, beside notebooks)"
    )
    publish.add_argument(
        "--reuse",
        action="store_true",
        help="run only the notebooks whose code, files or libraries have changed",
    )
    commands.add_parser(
        "lab",
        help="open the article in JupyterLab",
        description="Copy the notebooks to ./notebooks and open them in JupyterLab. A notebook "
        "that is already there is never overwritten, and one that you deleted stays deleted.",
        epilog="Any other option goes to JupyterLab, such as --no-browser or --port=8890.",
    )
    update = commands.add_parser(
        "update",
        help="take the shipped version of chapters",
        description="Copy chapters afresh to ./notebooks. "
        f"Your own copies move to ./notebooks/{chapters.KEPT}.",
    )
    update.add_argument(
        "notebooks", nargs="*", help="file names (default: all that have a newer version)"
    )
    return parser


def _publish(output: Path | None, reuse: bool) -> None:
    # jsonschema would spend seconds loading this optional grammar, which no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from nwod.publish.build import publish
    from nwod.publish.reuse import FOLDER

    # So that `kill` clears up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    own, output = chapters.home() / chapters.FOLDER, output or chapters.home() / "site"
    notebooks = chapters.in_folder(own) if own.is_dir() else chapters.shipped()
    if not notebooks:
        raise PublishError(
            f"{own}/ holds no notebook: run `nwod lab` to copy the article there, "
            "or publish from another folder"
        )
    publish(
        notebooks, output, _say, partial(_say, file=sys.stderr), chapters.home() / FOLDER, reuse
    )
    _say(f"Done. Open {output / 'index.html'}")


def _lab(options: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    own = chapters.home() / chapters.FOLDER
    folder = chapters.ReadersFolder(own)
    for copy in folder.add_new():
        _say(f"Copied {copy}")
    if outdated := folder.outdated():
        _say(
            f"These have newer versions: {', '.join(path.name for path in outdated)}.\n"
            "`nwod update` takes them all, and `nwod update NAME` takes one. "
            f"Your own copies are kept, in {own / chapters.KEPT}."
        )
    front = "".join(f"/{path.name}" for path in chapters.in_folder(own)[:1])
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={chapters.home().resolve()}",
            "--ServerApp.kernel_spec_manager_class=nwod.publish.kernel.OwnKernelOnly",
            f"--LabApp.default_url=/lab/tree/{quote(chapters.FOLDER + front)}",
            *options,
        ]
    )


def _update(names: list[str]) -> None:
    folder = chapters.ReadersFolder(chapters.home() / chapters.FOLDER)
    updated = folder.update(names or [path.name for path in folder.outdated()])
    updated += [(copy, None) for copy in folder.add_new()]
    for copy, kept in updated:
        _say(f"Copied {copy}" + (f", and kept yours as {kept}" if kept else ""))
    if not updated:
        _say("No chapter has a newer version.")


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments, others = parser.parse_known_args(argv)
    try:
        if arguments.command == "lab":
            _lab(others)
        elif arguments.command == "update":
            _update(parser.parse_args(argv).notebooks)
        else:
            _publish(parser.parse_args(argv).output, arguments.reuse)
    except (PublishError, OSError) as error:
        print(f"nwod {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"nwod {arguments.command}: interrupted", file=sys.stderr)
        return 130
    return 0
