"""build.py replaces a site whole, leaves other folders alone, and repeats no slow step."""

import subprocess
import sys

import pytest

from tooling import site
from tooling.cache import refresh
from tooling.chromium import find_chromium
from tooling.project import ROOT, BuildError


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_overlapping_builds_leave_the_same_site_as_one_alone(tmp_path):
    site.build_site(tmp_path / "alone")
    # -S hides every installed package, as on a fresh machine.
    command = [sys.executable, "-S", ROOT / "build.py", "--out", "shared"]
    builds = [subprocess.Popen(command, cwd=tmp_path) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    assert contents(tmp_path / "shared") == contents(tmp_path / "alone")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["alone", "shared"]


def test_a_failed_build_leaves_the_earlier_site(tmp_path, monkeypatch):
    def fail(_):
        raise BuildError("no runtime")

    site.build_site(tmp_path / "site")
    before = contents(tmp_path)
    monkeypatch.setattr(site, "write_runtime", fail)
    with pytest.raises(BuildError, match="no runtime"):
        site.build_site(tmp_path / "site")
    assert contents(tmp_path) == before


def test_a_folder_of_other_files_is_not_replaced(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Theo")
    with pytest.raises(BuildError, match="not a built site"):
        site.build_site(tmp_path)
    assert (tmp_path / "letter.txt").read_text() == "Dear Theo"


def test_a_step_runs_again_only_when_its_input_changes(tmp_path):
    source, runs = tmp_path / "source", []
    for text in ["one", "one", "two", "two", "one"]:
        source.write_text(text)
        refresh(tmp_path, [source], lambda: runs.append(source.read_text()))
    assert runs == ["one", "two", "one"]


def test_a_wrong_browser_setting_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("SABLE_CHROMIUM", str(tmp_path / "absent"))
    with pytest.raises(BuildError, match=r"SABLE_CHROMIUM is .*absent"):
        find_chromium()
