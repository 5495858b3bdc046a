"""Running WebAssembly in processes of its own, so that a program that brings one down fails alone."""
