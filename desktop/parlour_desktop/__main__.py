import gc
import sys

from parlour_desktop.shell.system import advice_on_display, advice_on_libraries


def tune_interpreter() -> None:
    # Large games make many small objects and no cycles, and each full collection is a pause in the window.
    gc.set_threshold(50_000, 20, 100)
    # Qt gives up Python's lock at nearly every call, and a busy worker must hand it back soon.
    sys.setswitchinterval(0.0002)


def main() -> int:
    tune_interpreter()
    try:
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
    sys.exit(main())
