"""A class: who handed in what, the document that keeps their marks, and the ways that marks get out."""

SUFFIX = ".marks"
