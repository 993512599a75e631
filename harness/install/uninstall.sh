#!/bin/sh
# uninstall.sh ROOT: removes the files that install.sh put there, and kumite's own folders once they are empty.
set -eu
manifest=share/kumite/manifest
[ -f "$1/$manifest" ] || { echo "kumite is not installed under $1" >&2 && exit 1; }
cd "$1"
xargs -r -d '\n' rm -f -- < $manifest
rm $manifest
for folder in include/kumite lib/kumite share/kumite share/doc/kumite; do
    [ ! -d $folder ] || find $folder -type d -empty -delete
done
