"""C++ in, a run out: Parlour's own compiler, its library, and an engine that offers a program nothing of the host."""
