#!/bin/sh
# install.sh BUILD DESTDIR PREFIX: copies a built kumite to DESTDIR/PREFIX, from the top of the source tree.
# It leaves a list of the files, so that uninstall.sh removes those and no others.
set -eu
build=$1 prefix=$3 root=$2$3
manifest=share/kumite/manifest
umask 022

case $prefix in /*) ;; *) echo "PREFIX must be an absolute path, not '$prefix'" >&2 && exit 2 ;; esac
[ ! -f "$root/$manifest" ] || sh harness/install/uninstall.sh "$root"
install -D -m 644 /dev/null "$root/$manifest"

# put MODE SOURCE TARGET
put() {
    printf '%s\n' "$3" >> "$root/$manifest"
    install -D -m "$1" "$2" "$root/$3"
}

# put_all FOLDER TARGET
put_all() {
    (cd "$1" && find . -type f ! -name '*.db*' ! -name '*.pyc') | sort | while read -r file; do
        put 644 "$1/$file" "$2/${file#./}"
    done
}

package_config() {
    printf 'prefix=%s\n' "$prefix" | sed 's/[^[:alnum:]/=._+-]/\\&/g'
    printf 'Version: %s\n' "$("$build/kumite" --version | cut -d ' ' -f 2)"
    cat harness/install/kumite.pc
}

put 755 "$build/kumite" bin/kumite
put 644 "$build/lib/libkumite-games.a" lib/libkumite-games.a
put 644 "$build/tetromino.so" lib/kumite/tetromino.so
put 644 "$build/kumite.1" share/man/man1/kumite.1
put 644 harness/install/completion.bash share/bash-completion/completions/kumite
package_config | put 644 /dev/stdin lib/pkgconfig/kumite.pc
put_all "$build/include/kumite" include/kumite
for example in games/examples/*; do
    [ "$example" = games/examples/starter ] || put_all "$example" "share/kumite/${example#games/}"
done
put_all docs share/doc/kumite/docs
put 644 LICENSE share/doc/kumite/copyright
for page in *.md; do
    [ ! -f "$page" ] || put 644 "$page" "share/doc/kumite/$page"
done
echo "Installed kumite under $root"
