#!/bin/sh
# Adds Parlour to your applications menu, and has it open leagues and marks. With --remove, undoes that.
# Parlour runs from this folder, so put the folder where it will stay first.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/parlour.desktop
icon=$data/icons/hicolor/scalable/apps/parlour.svg
kind=$data/mime/packages/parlour.xml
mkdir -p "${entry%/*}" "${icon%/*}" "${kind%/*}"

case "${1:-}" in
    "")
        cp "$here/parlour.svg" "$icon"
        cp "$here/parlour.xml" "$kind"
        # A desktop entry escapes twice: once for the quoted argument, and once for the value.
        program=$(printf '%s' "$here/parlour/parlour" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
        # By way of sh, since GNOME drops an entry whose program has a % in its path.
        # shellcheck disable=SC2016
        script='"exec \\"\\$0\\" \\"\\$@\\""'
        {
            grep -v '^Exec=' "$here/parlour.desktop"
            printf 'Exec=sh -c %s "%s" %%F\n' "$script" "$program"
        } > "$entry"
        outcome="Parlour is in your menu, and opens .league and .marks files. To undo this, run: $0 --remove"
        ;;
    --remove)
        rm -f "$entry" "$icon" "$kind"
        outcome="Parlour is out of your menu. Your files and settings are where they were."
        ;;
    *)
        echo "Usage: $0 [--remove]" >&2
        exit 2
        ;;
esac

if ! { update-mime-database "$data/mime" && update-desktop-database "$data/applications"; }; then
    echo "Opening .league files with a double-click needs shared-mime-info and desktop-file-utils." >&2
fi
echo "$outcome"
