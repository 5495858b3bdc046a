"""The style sheets of a report's HTML. Qt reads all but the browser's."""

_SHARED = """
p { margin-top: 1px; margin-bottom: 1px; white-space: pre-wrap; }
img { max-width: 100%; }
h3 { font-size: 10.5pt; margin-top: 4px; margin-bottom: 2px; }
table.card, table.beside { margin-top: 0; margin-bottom: 0; }
td.sum { font-weight: bold; }
td.beside { padding: 0; }
table.notice { margin-top: 5px; }
td.notice { padding: 5px 8px; background-color: #fdf5d8; border: 1px solid #d9c47a; }
td.form { padding: 7px 5px; border: 1px solid #777; }
td.name { padding: 3px 6px; border: 1px solid #222; font-weight: bold; }
td.number, td.score { font-size: 9pt; color: #555; line-height: 12px; -qt-line-height-type: fixed; }
td.number { padding: 0; }
td.ball { padding: 1px 0; border: 1px solid #222; }
td.total { padding: 1px 0 0 0; border-left: 1px solid #222; border-right: 1px solid #222;
  font-size: 12pt; font-weight: bold; }
td.score { padding: 0; border-left: 1px solid #222; border-right: 1px solid #222;
  border-bottom: 1px solid #222; }
td.cell { padding: 3px 0; border: 1px solid #fff; }
"""

ROOMY = (
    """
body { font-family: "Segoe UI", "Helvetica Neue", "DejaVu Sans", sans-serif; font-size: 9.5pt; color: #111; }
h1 { font-size: 18pt; margin-top: 0; margin-bottom: 2px; }
h2 { font-size: 12.5pt; margin-top: 10px; margin-bottom: 4px; }
table { border-collapse: collapse; margin-top: 2px; margin-bottom: 6px; }
th { background-color: #e9ece9; padding: 3px 5px; border-bottom: 1px solid #444; }
td.row, td.shaded, td.sum { padding: 3px 5px; border-bottom: 1px solid #ccc; }
"""
    + _SHARED
)

# Arial and its look-alikes have one set of widths, so that a sheet breaks at the same places on every system.
COMPACT = (
    """
body { font-family: Arial, Helvetica, "Liberation Sans", sans-serif; font-size: 9pt; color: #111; }
h1 { font-size: 18pt; color: #17543f; margin-top: 0; margin-bottom: 1px; }
h2 { font-size: 11pt; color: #17543f; margin-top: 2px; margin-bottom: 2px; }
table { border-collapse: collapse; margin-top: 0; margin-bottom: 0; }
th { background-color: #cfe3d9; color: #123f30; padding: 1px 3px; vertical-align: bottom; }
td.row, td.shaded, td.sum { padding: 0 3px; }
td.ruled { border-left: 1px solid #b5c6bd; }
td.inner, th.inner { padding-left: 8px; }
th, td.row, td.shaded, td.sum { line-height: 14px; -qt-line-height-type: fixed; }
td.shaded { background-color: #f0f3f1; }
td.sum { background-color: #e2ede7; }
"""
    + _SHARED
)

IN_BROWSER = """
body { max-width: 52em; margin: 2em auto; padding: 0 1em; background: #fff; print-color-adjust: exact; }
section { margin-top: 1em; break-inside: avoid; }
section.page { break-before: page; }
nav { display: none; }
@media screen and (max-width: 860px) {
  body { margin: 1em auto; padding: 0 0.6em; font-size: 10.5pt; }
  section { overflow-x: auto; }
  .minor { display: none; }
  .unbroken { white-space: nowrap; }
  th.unbroken { width: 1%; }
  nav { display: flex; flex-wrap: wrap; gap: 0.4em; margin-top: 0.8em; }
  nav a { padding: 0.5em 0.8em; border-radius: 1.2em; background: #e2ede7; color: #123f30; text-decoration: none; }
  table.beside, table.beside > tbody { display: block; }
  table.beside > tbody > tr { display: flex; flex-wrap: wrap; gap: 0.8em; }
  td.beside { flex: 1 1 100%; min-width: 0; overflow-x: auto; }
  table.narrow td.beside { flex-basis: 45%; }
  td.gutter, td.beside:empty { display: none; }
}
"""

COMPACT_IN_BROWSER = """
body { max-width: 70em; font-variant-numeric: tabular-nums; }
section { margin-top: 0.7em; }
@media screen {
  body { font-size: 10.5pt; }
  h1 { font-size: 1.9em; }
  h2 { font-size: 1.25em; margin-top: 1.2em; margin-bottom: 0.3em; }
  th { font-size: 0.9em; }
  td.row, td.shaded, td.sum, th { padding-top: 4px; padding-bottom: 4px; line-height: normal; }
}
@media screen and (max-width: 860px) { td.unbroken, th.unbroken { padding-left: 5px; padding-right: 3px; } }
@media print { body { margin: 0; padding: 0; max-width: none; } }
"""
