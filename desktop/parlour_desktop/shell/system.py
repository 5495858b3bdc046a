"""What Qt needs of a Linux system. Without it Qt aborts, and blames xcb-cursor whatever is missing."""

import os
import sys

BASE_LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
XCB_LIBRARIES = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def missing_libraries_message() -> str:
    needed = BASE_LIBRARIES | (XCB_LIBRARIES if _uses_xcb() else {})
    missing = [library for library in needed if sys.platform == "linux" and not _can_load_library(library)]
    if not missing:
        return ""
    packages = " ".join(needed[library] for library in missing)
    return (
        f"Parlour needs system libraries that this machine lacks: {', '.join(missing)}.\n"
        f"On Debian or Ubuntu, install them with:\n\n    sudo apt install {packages}"
    )


def display_problem_message() -> str:
    if not _uses_xcb():
        return ""
    # The bundle brings its own xcb libraries.
    if not getattr(sys, "frozen", False) and (advice := missing_libraries_message()):
        return advice
    if not os.environ.get("DISPLAY"):
        return "Parlour needs a display for its window. Without one, parlour-cli gives the same results."
    return ""


def _uses_xcb() -> bool:
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    return sys.platform == "linux" and (os.environ.get("QT_QPA_PLATFORM") or default) == "xcb"


def _can_load_library(library: str) -> bool:
    import ctypes

    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
