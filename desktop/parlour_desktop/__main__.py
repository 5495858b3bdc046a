import builtins
import gc
import sys

from parlour_desktop.shell.system import display_problem_message, missing_libraries_message


def tune_interpreter() -> None:
    # A collection is a pause in the window, so the young are searched a few at a time, and the old hardly ever.
    gc.set_threshold(10_000, 1, 2_000)
    # Qt gives up Python's lock at nearly every call, and a busy worker must hand it back soon.
    sys.setswitchinterval(0.0002)


def load_qt_without_import_hook() -> None:
    """Import Qt, and drop its unused `__feature__` hook, which reads every later import's source."""
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def main() -> int:
    tune_interpreter()
    gc.disable()  # until the window is up: what the start makes is no garbage
    try:
        load_qt_without_import_hook()
        from parlour_desktop.shell.app import run
    except ImportError:
        if not (advice := missing_libraries_message()):
            raise
    else:
        if not (advice := display_problem_message()):
            return run(sys.argv)
    print(advice, file=sys.stderr)
    return 1


if __name__ == "__main__":
    if sys.argv[1:] == ["--worker"]:
        from parlour_core.workers import serve

        sys.exit(serve())
    sys.exit(main())
