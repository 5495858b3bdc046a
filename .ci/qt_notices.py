"""Rewrites licences/Qt-third-parties.txt from an unpacked source of qtbase, since Qt's wheels carry no notices.

python .ci/qt_notices.py QTBASE
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

BUNDLED_MODULES = {"qtcore", "qtgui", "qtdbus", "qtwaylandcompositor"}
# For Android, the web and the JPEG plugin.
NOT_BUNDLED = {"android-native-style", "android-gradle-wrapper", "dejayvu", "libjpeg"}


def as_list(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def notices(qtbase: Path) -> Iterator[tuple[str, str]]:
    """Each part's name and copyright, and its terms."""
    for path in sorted(qtbase.glob("src/**/qt_attribution.json")):
        parts = json.loads(path.read_text("utf-8"), strict=False)
        for part in parts if isinstance(parts, list) else [parts]:
            if part["QDocModule"] in BUNDLED_MODULES and part["Id"] not in NOT_BUNDLED:
                own = [path.parent / name for name in as_list(part.get("LicenseFiles") or part.get("LicenseFile", []))]
                files = own or [qtbase / "LICENSES" / f"{part['LicenseId']}.txt"]
                heading = "\n    ".join([f"{part['Name']} ({part['LicenseId']})", *as_list(part["Copyright"])])
                yield heading, "\n\n".join(file.read_text("utf-8").strip("\n") for file in files)


def main(qtbase: Path) -> None:
    headings = defaultdict(list)
    for heading, terms in notices(qtbase):
        headings[terms].append(heading)
    (version,) = re.findall(r'QT_REPO_MODULE_VERSION "(.*)"', (qtbase / ".cmake.conf").read_text("utf-8"))
    sections = [f"Other people's code inside Qt, as the source of Qt {version} records it."]
    sections += ["\n".join(names) + f"\n\n{terms}" for terms, names in headings.items()]
    text = f"\n\n{'=' * 100}\n\n".join(sections) + "\n"
    (Path(__file__).parent / "licences/Qt-third-parties.txt").write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
