"""Which files of a build only the checking of source needs. The single file lacks them, and an install may."""

import re
from pathlib import PurePath

_CHECKER = re.compile(r"parlour_checker|parlour-engine(\.exe)?|wasmtime|elftools|tree_sitter\w*")


def is_checkers(name: PurePath) -> bool:
    """`name` is a path from the top of the build."""
    return any(_CHECKER.fullmatch(part) for part in name.parts)
