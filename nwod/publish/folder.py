"""Write the site into a folder without harming anything else there."""

import hashlib
import json
import re
import secrets
import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile

from nwod.errors import PublishError

# File name -> SHA-256 of what was written there.
MANIFEST = ".nwod-site.json"
_STAGING = ".nwod-"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def _written(self) -> dict[str, str]:
        manifest = self._path / MANIFEST
        if not manifest.exists():
            return {}
        try:
            listed = json.loads(manifest.read_bytes())["files"]
            if not all(isinstance(digest, str) for digest in listed.values()):
                raise ValueError
            return {name: digest for name, digest in listed.items() if self._holds(name)}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise PublishError(
                f"{manifest} is damaged, so the site's own files cannot be told from yours: "
                "publish to another folder, or move the old site away"
            ) from None

    def _holds(self, name: str) -> bool:
        return (self._path / name).parent.resolve().is_relative_to(self._path.resolve())

    def _is_ours(self, name: str, written: Iterable[str]) -> bool:
        """Where the disk ignores case, a file of ours answers to other spellings too."""
        spellings = (self._path / other for other in written if other.lower() == name.lower())
        return any(path.exists() and path.samefile(self._path / name) for path in spellings)

    def check(self, names: Iterable[str]) -> None:
        """Refuse a folder that cannot be written, or that has someone else's file in the way."""
        nearest = next(path for path in (self._path, *self._path.parents) if path.exists())
        if not nearest.is_dir():
            raise PublishError(f"{nearest} is a file: name a folder to publish to")
        try:
            TemporaryFile(dir=nearest).close()
        except OSError as error:
            raise PublishError(
                f"{nearest} cannot be written to ({error.strerror}): change its permissions, "
                "or publish to another folder"
            ) from None
        written = self._written()
        for name in names:
            target = self._path / name
            foreign = target.exists() and not self._is_ours(name, written)
            if target.is_dir() or foreign or not self._holds(name):
                raise PublishError(
                    f"{target} is in the way, and nwod did not write it: "
                    "move it, or publish to another folder"
                )

    def write(self, files: Mapping[str, bytes]) -> None:
        self.check(files)
        before, now = self._written(), {name: _digest(data) for name, data in files.items()}
        self._path.mkdir(parents=True, exist_ok=True)
        self._clear_staging()
        # Everything is on disk before anything is replaced, so a full disk spoils nothing.
        with ExitStack() as afterwards:
            # On Windows, files from a TemporaryDirectory would stay private to their owner.
            (staging := self._path / f"{_STAGING}{secrets.token_hex(4)}").mkdir()
            afterwards.callback(shutil.rmtree, staging)

            def record(listed: dict[str, str]) -> None:
                (staging / MANIFEST).write_text(json.dumps({"version": 1, "files": listed}))
                (staging / MANIFEST).replace(self._path / MANIFEST)

            for number, content in enumerate(files.values()):
                (staging / str(number)).write_bytes(content)
            record(before | now)
            # The old go first, since one may be a new file's name in other capitals.
            for name in before.keys() - now.keys():
                self._remove_if_unchanged(name, before[name])
            for number, name in enumerate(files):
                (self._path / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / str(number)).replace(self._path / name)
            record(now)

    def _clear_staging(self) -> None:
        """Remove what a run that was killed left behind."""
        for path in self._path.iterdir():
            if re.fullmatch(rf"{re.escape(_STAGING)}[a-z0-9_]{{8}}", path.name) and path.is_dir():
                shutil.rmtree(path, ignore_errors=True)

    def _remove_if_unchanged(self, name: str, digest: str) -> None:
        stale = self._path / name
        if stale.is_file() and _digest(stale.read_bytes()) == digest:
            stale.unlink()
            with suppress(OSError):
                for folder in Path(name).parents[:-1]:
                    (self._path / folder).rmdir()
