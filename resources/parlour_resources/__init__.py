"""Icons, samples and the manual, wherever Parlour is installed."""

from importlib.resources import files
from pathlib import Path

_HERE = files(__name__)


def icon(name: str) -> str:
    """The icon's SVG source."""
    return (_HERE / "icons" / f"{name}.svg").read_text("utf-8")


def sample(name: str) -> str:
    return (_HERE / "samples" / name).read_text("utf-8")


def sample_folder(name: str) -> Path:
    return Path(str(_HERE / "samples" / name))


def manual_page(name: str) -> str:
    """A page of docs/manual, which the build copies into a package of its own."""
    return (files("parlour_manual") / name).read_text("utf-8")
