"""The rules, file formats, reports and command line of Parlour. Nothing here imports Qt."""

__version__ = "0.3.0"
