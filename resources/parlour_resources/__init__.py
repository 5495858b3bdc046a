"""Icons, samples and the manual, wherever Parlour is installed."""

from importlib.resources import files


def icon(name: str) -> str:
    """The icon's SVG source."""
    return (files(__name__) / "icons" / f"{name}.svg").read_text("utf-8")


def sample(name: str) -> str:
    return (files(__name__) / "samples" / name).read_text("utf-8")


def manual_page(name: str) -> str:
    """A page of docs/manual, which the build copies into a package of its own."""
    return (files("parlour_manual") / name).read_text("utf-8")
