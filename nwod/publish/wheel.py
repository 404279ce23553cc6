"""The running package as a wheel, so that a site needs nothing else to be run again."""

import base64
import hashlib
import io
from importlib.metadata import distribution, version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from nwod.publish import sources

VERSION = version("nwod")
NAME = f"nwod-{VERSION}-py3-none-any.whl"


def wheel() -> bytes:
    """With the files that pyproject.toml puts in one. An installed copy has no pyproject.toml."""
    package, about = Path(__file__).parent.parent, f"nwod-{VERSION}.dist-info"
    paths = {
        path.relative_to(package.parent).as_posix(): path
        for path in sorted(package.rglob("[!.]*"))
        if path.is_file() and path.suffix not in (".pyc", ".ipynb")
    }
    paths |= {f"nwod/{sources.FOLDER}/{path.name}": path for path in sources.shipped()}
    for path in sorted((package / "cli" / "jupyter").rglob("*.json")):
        paths[f"nwod-{VERSION}.data/data/etc/{path.relative_to(package / 'cli').as_posix()}"] = path
    files = {name: path.read_bytes() for name, path in paths.items()}
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{about}/{name}"] = str(distribution("nwod").read_text(name)).encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{about}/RECORD"] = "".join([*record, f"{about}/RECORD,,\n"]).encode()
    with ZipFile(out := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return out.getvalue()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
