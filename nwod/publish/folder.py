"""Write the site into a folder without harming anything else there."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from nwod.errors import PublishError

# File name -> SHA-256 of what was written there.
MANIFEST = ".nwod-site.json"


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
            listed = dict(json.loads(manifest.read_bytes())["files"])
        except (ValueError, KeyError, TypeError):
            raise PublishError(
                f"{manifest} is damaged, so the site's own files cannot be told from yours: "
                "publish to another folder, or move the old site away"
            ) from None
        return {name: digest for name, digest in listed.items() if Path(name).name == name}

    def check(self, names: Iterable[str]) -> None:
        """Refuse a folder where publishing would replace someone else's file."""
        nearest = next(path for path in (self._path, *self._path.parents) if path.exists())
        if not nearest.is_dir():
            raise PublishError(f"{nearest} is a file: name a folder to publish to")
        written = self._written()
        for name in names:
            target = self._path / name
            if target.is_dir() or (target.exists() and name not in written):
                raise PublishError(
                    f"{target} is in the way, and nwod did not write it: "
                    "move it, or publish to another folder"
                )

    def write(self, files: Mapping[str, bytes]) -> None:
        self.check(files)
        before, now = self._written(), {name: _digest(data) for name, data in files.items()}
        self._path.mkdir(parents=True, exist_ok=True)
        # Everything is on disk before anything is replaced, so a full disk spoils nothing.
        with TemporaryDirectory(prefix=".nwod-", dir=self._path) as temporary:
            staging = Path(temporary)

            def record(listed: dict[str, str]) -> None:
                (staging / MANIFEST).write_text(json.dumps({"version": 1, "files": listed}))
                (staging / MANIFEST).replace(self._path / MANIFEST)

            for name, content in files.items():
                (staging / name).write_bytes(content)
            record(before | now)
            for name in files:
                (staging / name).replace(self._path / name)
            for name in before.keys() - now.keys():
                stale = self._path / name
                if stale.is_file() and _digest(stale.read_bytes()) == before[name]:
                    stale.unlink()
            record(now)
