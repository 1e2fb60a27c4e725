import os
import stat

import pytest

from tests.support.site import Site

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Files have no such modes here.")


def open_to_others(folder):
    return sorted(file.name for file in folder.iterdir() if stat.S_IMODE(file.stat().st_mode) & 0o077)


def test_the_sites_files_are_its_owners_alone_in_a_folder_that_the_host_made(tmp_path):
    site = Site(tmp_path)
    site.home.mkdir(mode=0o755)
    assert site.run("adduser", "Ada").returncode == 0
    assert open_to_others(site.home) == []

    for name in ("titanledger.sqlite3", "before-upgrade-1.backup", "hosts-own.txt"):
        (site.home / name).touch()
        (site.home / name).chmod(0o644)
    assert site.run("adduser", "Bo").returncode == 0
    assert open_to_others(site.home) == ["hosts-own.txt"]
