import sys

from parlour_core.cli import main

if __name__ == "__main__":
    if sys.argv[1:] == ["--worker"]:
        from parlour_core.workers import serve

        sys.exit(serve())
    sys.exit(main())
