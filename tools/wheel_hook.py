"""Puts the compiled kernels into the wheel, so that the first run is as quick as any other.

The wheel still suits any platform: one that it has no code for compiles its own on first use.
"""

import os
import subprocess
import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KernelHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._kernels = tempfile.TemporaryDirectory()
        if version == "editable":  # Its kernels follow the source, as that is edited.
            return
        script = os.path.join(self.root, "tools", "build_kernels.py")
        environment = os.environ | {"NUMBA_CACHE_DIR": self._kernels.name}
        if subprocess.run([sys.executable, script], env=environment).returncode:
            self.app.display_warning("some kernels are left to be compiled on first use")
        build_data["force_include"][self._kernels.name] = "pysolve/search/jit/prebuilt"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._kernels.cleanup()
