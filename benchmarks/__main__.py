"""`make bench`: every figure in docs/performance.md, from one run."""

import os
import platform
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks import numerics, sliders
from tests.browsing import NO_BROWSER, ROOT, chromium_path


def build_site(site):
    started, before = time.perf_counter(), os.times()
    command = [sys.executable, "-m", "nwod", "publish", site]
    subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    taken, after = time.perf_counter() - started, os.times()
    busy = sum(after[2:4]) - sum(before[2:4])
    size = sum(path.stat().st_size for path in site.iterdir())
    print(f"| Site size | {size / 1e6:.1f} MB | 8 MB |")
    front = sum((site / name).stat().st_size for name in ("index.html", "nwod.css", "nwod.js"))
    print(f"| Front page, with all that it loads | {front / 1e3:.0f} KB | 200 KB |")
    print(f"| Maths font | {(site / 'maths.woff').stat().st_size / 1e3:.0f} KB | 150 KB |")
    print(f"| Site build | {taken:.0f} s, {busy / taken:.1f} cores busy | about 120 s |")


def main():
    if not chromium_path():
        sys.exit(NO_BROWSER)
    print(
        f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, "
        f"Python {platform.python_version()}, icepool {version('icepool')}, "
        f"dyce {version('dyce')}, JupyterLab {version('jupyterlab')}\n"
    )
    numerics.against_peers()
    print()
    numerics.as_questions_grow()
    print()
    with TemporaryDirectory() as release:
        numerics.against_the_release(release)
    print("\n| Measure | Result | Target |\n|---|---|---|")
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build_site(Path(scratch) / "site")
        browser = playwright.chromium.launch(executable_path=chromium_path())
        sliders.in_jupyterlab(browser, Path(scratch))
        sliders.on_the_page(browser, Path(scratch) / "site")


if __name__ == "__main__":
    main()
