import builtins
import gc
import sys

from parlour_desktop.shell.system import advice_on_display, advice_on_libraries


def tune_interpreter() -> None:
    # A collection is a pause in the window, so the young are searched a few at a time, and the old hardly ever.
    gc.set_threshold(10_000, 1, 2_000)
    # Qt gives up Python's lock at nearly every call, and a busy worker must hand it back soon.
    sys.setswitchinterval(0.0002)


def load_qt() -> None:
    """PySide6 reads the source of every later import, for the sake of `from __feature__`, which Parlour never uses."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def main() -> int:
    tune_interpreter()
    gc.disable()  # until the window is up: what the start makes is no garbage
    try:
        load_qt()
        from parlour_desktop.shell.app import run
    except ImportError:
        if not (advice := advice_on_libraries()):
            raise
    else:
        if not (advice := advice_on_display()):
            return run(sys.argv)
    print(advice, file=sys.stderr)
    return 1


if __name__ == "__main__":
    if sys.argv[1:] == ["--worker"]:
        from parlour_core.workers import serve

        sys.exit(serve())
    sys.exit(main())
