"""The `nwod` command."""

import argparse
import io
import signal
import sys
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from nwod.cli import chapters
from nwod.errors import PublishError
from nwod.publish import sources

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


def _home() -> Path:
    """The folder that holds `notebooks`. JupyterLab's terminal opens one level further in."""
    inside = Path.cwd().name == sources.FOLDER and sources.in_folder(Path())
    return Path("..") if inside and not Path(sources.FOLDER).is_dir() else Path()


def _publish(output: Path | None, reuse: bool) -> None:
    from nwod.publish.build import publish
    from nwod.publish.reuse import FOLDER

    own, output = _home() / sources.FOLDER, output or _home() / "site"
    notebooks = sources.in_folder(own) if own.is_dir() else sources.shipped()
    if not notebooks:
        raise PublishError(
            f"{own}/ holds no notebook: run `nwod lab` to copy the article there, "
            "or publish from another folder"
        )
    publish(notebooks, output, _say, partial(_say, file=sys.stderr), _home() / FOLDER, reuse)
    _say(f"Done. Open {output / 'index.html'}")


def _lab(options: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    own = _home() / sources.FOLDER
    folder = chapters.ReadersFolder(own)
    _report(folder, folder.update())
    if outdated := folder.outdated():
        _say(
            f"These have newer versions: {_names(outdated)}.\n"
            "`nwod update` takes them all, and `nwod update NAME` takes one. "
            f"Your own copies are kept, in {own / chapters.KEPT}."
        )
    front = "".join(f"/{path.name}" for path in sources.in_folder(own)[:1])
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={_home().resolve()}",
            "--ServerApp.kernel_spec_manager_class=nwod.publish.kernel.OwnKernelOnly",
            f"--LabApp.default_url=/lab/tree/{quote(sources.FOLDER + front)}",
            *options,
        ]
    )


def _update(names: list[str]) -> None:
    folder = chapters.ReadersFolder(_home() / sources.FOLDER)
    changes = folder.update(names, every=not names)
    _report(folder, changes)
    if not changes:
        _say("Nothing was changed.")
    if absent := folder.absent():
        _say(f"Renamed or deleted: {_names(absent)}. `nwod update NAME` brings one back.")


def _names(paths: Iterable[Path]) -> str:
    return ", ".join(path.name for path in paths)


def _report(folder: chapters.ReadersFolder, changes: Sequence[chapters.Change]) -> None:
    if added := [change.new for change in changes if not change.old]:
        _say(f"Copied to {added[0].parent}: {_names(added)}.")
    if plain := [kept for _, old, kept in changes if old and kept and not old.edited]:
        _say(f"Replaced {len(plain)} that you had not edited. The old are in {plain[0].parent}.")
    for new, old, kept in changes:
        if old and old.edited:
            _say(f"You had edited {old.path.name}: yours is now {kept}, and {new.name} is new.")
    for path in folder.blocked():
        _say(f"{path} is a file of your own. Rename it to get the chapter of that name.")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A file's name may hold letters that a Windows console's encoding lacks.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    parser = _parser()
    arguments, others = parser.parse_known_args(argv)
    if arguments.command != "lab":
        # jsonschema would spend seconds loading this optional grammar, which no notebook needs.
        sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
        # So that `kill` clears up as Ctrl-C does, which a background job starts out ignoring.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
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
