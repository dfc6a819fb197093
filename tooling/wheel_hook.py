"""Put the built site into the wheel, so that an installed Sable needs no Node. Needs Hatchling."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a checkout serves its own dist/
            return
        sys.path.insert(0, self.root)  # Hatchling loads this file by path, not as part of its package
        from tooling.site import build_site

        # The hook keeps this object, because dropping it deletes the folder before the wheel is written.
        self._scratch = TemporaryDirectory()
        site = Path(self._scratch.name) / "site"
        build_site(site)
        build_data["force_include"][str(site)] = "sable/site"
