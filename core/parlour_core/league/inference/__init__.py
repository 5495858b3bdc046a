"""The rules that explain plain samples of figures. It knows no sheet."""
