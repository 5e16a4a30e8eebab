"""The process that converts one page, so that no document can end the program that asked for it."""

import os
import sys

# It loads the native half alone, from its file, as importing the package would take longer than most pages do.
_PROGRAM = """\
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
loader = ExtensionFileLoader("_native", sys.argv[1])
native = loader.create_module(ModuleSpec("_native", loader, origin=sys.argv[1]))
loader.exec_module(native)
native.serve_as_worker()
"""


def worker_command(native_file: str) -> list[str]:
    """Empty where this is no ordinary interpreter. In a frozen or embedded one, `sys.executable` is the host itself."""
    name = os.path.basename(sys.executable or "").lower()
    if getattr(sys, "frozen", False) or not name.startswith(("python", "pypy")):
        return []
    return [sys.executable, "-I", "-S", "-c", _PROGRAM, native_file]
