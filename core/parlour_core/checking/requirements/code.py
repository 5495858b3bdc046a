"""A program's source, parsed."""


class Code:
    pass
