"""Builds the engine for the wheel. The wheel holds machine code but suits any Python 3."""

from __future__ import annotations

import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LIBRARY = "libteamAB.so"


class EngineHook(BuildHookInterface[Any]):
    """Puts the shared library beside the module."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        subprocess.run(["make", f"build/{LIBRARY}"], cwd=checkout, check=True)
        build_data["force_include"][str(checkout / "build" / LIBRARY)] = f"othello/{LIBRARY}"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_")
