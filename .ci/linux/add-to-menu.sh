#!/bin/sh
# Adds Parlour to your applications menu. It runs from this folder, so put the folder where it will stay first.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
# A desktop entry escapes twice: once for the quoted argument, and once for the value.
program=$(printf '%s' "$here/parlour/parlour" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/parlour.svg" "$data/icons/hicolor/scalable/apps/"
{
    grep -v '^Exec=' "$here/parlour.desktop"
    printf 'Exec="%s" %%F\n' "$program"
} > "$data/applications/parlour.desktop"
echo "Parlour is in your menu. To take it out, delete $data/applications/parlour.desktop"
