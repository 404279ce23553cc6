"""`nwod lab` and `nwod update` in a folder that belongs to its reader."""

import io
import json
import subprocess
import tarfile

import pytest
from browsing import NOTEBOOKS, ROOT, contents, nwod
from bs4 import BeautifulSoup
from conftest import missing

from nwod.cli import chapters, main
from nwod.cli.chapters import ReadersFolder
from nwod.errors import PublishError
from nwod.publish.sources import title_of


def names(paths):
    return [path.name for path in paths]


@pytest.fixture
def first_release(tmp_path):
    """A folder as version 0.1's `nwod lab` left it."""
    archive = subprocess.run(
        ["git", "archive", "9b1fa2d", "notebooks"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        missing("this needs the project's git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(tmp_path, filter="data")
    return tmp_path / "notebooks"


def test_a_chapter_that_is_edited_renamed_or_deleted_stays_so(tmp_path):
    assert names(ReadersFolder(tmp_path).add_new()) == names(NOTEBOOKS)
    edited, renamed, deleted = (tmp_path / path.name for path in NOTEBOOKS[1:4])
    edited.write_text("my notes")
    renamed.rename(tmp_path / "mine.ipynb")
    deleted.unlink()
    before, folder = contents(tmp_path), ReadersFolder(tmp_path)
    assert (folder.add_new(), folder.outdated(), contents(tmp_path)) == ([], [], before)
    assert folder.update([deleted.name]) == [(deleted, None)] and deleted.exists()


def test_a_checkout_is_left_alone():
    folder = ReadersFolder(ROOT / "notebooks")
    assert (folder.add_new(), folder.outdated()) == ([], [])
    assert not (ROOT / "notebooks" / chapters.RECORD).exists()


def test_a_damaged_record_or_a_wrong_name_is_explained(tmp_path):
    with pytest.raises(PublishError, match="no shipped chapter is called nonsense: choose from 00"):
        ReadersFolder(tmp_path).update(["01-one-die", "nonsense.ipynb"])
    assert contents(tmp_path) == {}
    (tmp_path / chapters.RECORD).write_text(json.dumps({"chapters": 3}))
    with pytest.raises(PublishError, match="is damaged: delete it"):
        ReadersFolder(tmp_path)


def test_lab_adds_new_chapters_to_an_old_folder_and_update_keeps_the_old(
    first_release, monkeypatch, capsys
):
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda options: None)
    monkeypatch.chdir(first_release)
    (first_release / "04-variants.ipynb").unlink()
    before = contents(first_release)
    assert main(["lab"]) == 0
    after, said = contents(first_release), capsys.readouterr().out
    assert after.items() >= before.items()
    assert after.keys() - before.keys() == {
        chapters.RECORD,
        "09-house-rules.ipynb",
        "10-fights.ipynb",
    }
    assert all(name in said for name in before) and "`nwod update` takes them all" in said

    assert main(["update"]) == 0
    assert contents(first_release / chapters.KEPT) == before
    current = {p.name: p.read_bytes() for p in NOTEBOOKS if p.name != "04-variants.ipynb"}
    assert {p.name: p.read_bytes() for p in chapters.in_folder(first_release)} == current
    assert ReadersFolder(first_release).outdated() == []


def test_an_old_folder_with_the_new_chapters_publishes_each_once(first_release):
    ReadersFolder(first_release).add_new()
    result = nwod(first_release.parent, "publish")
    assert (result.returncode, result.stderr) == (0, "")
    front = BeautifulSoup(
        (first_release.parent / "site" / "index.html").read_bytes(), "html.parser"
    )
    pages = [link["href"] for link in front.select(".menu:not(.sections) a")]
    assert sorted(map(title_of, pages[1:])) == sorted(title_of(p.name) for p in NOTEBOOKS[1:])
    assert "83.2%" in front.select_one("#calculator").text
