#!/bin/sh
# deb.sh BUILD: packs a built kumite as BUILD/kumite_VERSION_ARCHITECTURE.deb.
set -eu
build=$1 work=$1/deb root=$1/deb/root
umask 022
rm -rf "$work"
sh harness/install/install.sh "$build" "$root" /usr > /dev/null

# dpkg keeps its own list of the files.
rm "$root/usr/share/kumite/manifest"
strip --strip-unneeded "$root/usr/bin/kumite" "$root/usr/lib/kumite/tetromino.so"
strip --strip-debug "$root/usr/lib/libkumite-games.a"
gzip -9n "$root/usr/share/man/man1/kumite.1"

# dpkg-shlibdeps insists on a debian/control, even an empty one.
mkdir "$work/debian" "$root/DEBIAN"
: > "$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O root/usr/bin/kumite)

cat > "$root/DEBIAN/control" << END
Package: kumite
Version: $("$build/kumite" --version | cut -d ' ' -f 2)
Architecture: $(dpkg --print-architecture)
Maintainer: The kumite authors
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, gnuplot-nox | gnuplot, fonts-dejavu-core
Suggests: gcc (>= 4:16), libc6-dev, make, pkg-config, bash-completion
Section: devel
Priority: optional
Description: compare, tune and explain rule-and-weight game agents
 Plays game agents against each other, tunes their weights, stores every match
 in SQLite and plots the results. Other games plug in as shared libraries or as
 external programs.
END
dpkg-deb --root-owner-group --build "$root" "$build"
