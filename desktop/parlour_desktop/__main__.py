import sys

from parlour_desktop.system import advice_on_display, advice_on_libraries


def main() -> int:
    try:
        from parlour_desktop.app import run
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
