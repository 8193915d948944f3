#!/bin/sh
# texts.sh install|uninstall SOURCE TARGET FOLDER...: copies the text files in these folders of
# SOURCE to the same places under TARGET, or removes them there. They are picked by name, which
# leaves out what a build inside the source tree has made.
set -eu
job=$1 source=$2 target=$3
shift 3

files=$(cd "$source" && find "$@" -type f \( -name '*.[ch]' -o -name '*.cl' -o -name '*.md' -o \
    -name '*.py' -o -name '*.sh' -o -name '*.svg' -o -name '*.yaml' -o -name '*.yml' \))

printf '%s\n' "$files" | while IFS= read -r file; do
    if [ "$job" = uninstall ]; then
        rm -f "$target/$file"
    else
        [ -d "$target/${file%/*}" ] || $MKDIR_P "$target/${file%/*}"
        $INSTALL_DATA "$source/$file" "$target/$file"
    fi
done
