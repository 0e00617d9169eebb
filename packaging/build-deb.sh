#!/usr/bin/env bash
# Makes a Debian package from a build of the target `product`, and prints its path.
#
#   build-deb.sh BUILD_DIR OUTPUT_DIR
set -euo pipefail
umask 022

here=$(dirname "$(realpath "$0")")
build_dir=$(realpath "$1")
output_dir=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The layout that dpkg-shlibdeps expects of a source package.
root=debian/peep
mkdir -p $root/DEBIAN
touch debian/control
DESTDIR=$work/$root cmake --install "$build_dir" --prefix /usr --strip >/dev/null

# Where Debian's conventions differ from a plain installation.
share=$root/usr/share
gzip -9 --no-name $share/man/man1/peep.1
mv $share/zsh/{site-functions,vendor-completions}
cat $share/doc/peep/LICENSE <(echo) $share/doc/peep/NOTICES >$share/doc/peep/copyright

version=$($root/usr/bin/peep --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
libraries=$(dpkg-shlibdeps -O --warnings=0 $root/usr/bin/peep $root/usr/lib/peep/{libjvm.so,peep-monitor})
sed -e "s/@VERSION@/$version/; s/@ARCHITECTURE@/$architecture/; s/@LIBRARIES@/${libraries#shlibs:Depends=}/" \
  -e "s/@SIZE@/$(du -sk $root/usr | cut -f1)/" "$here/control.in" >$root/DEBIAN/control
(cd $root && find usr -type f -print0 | sort --zero-terminated | xargs -0 md5sum >DEBIAN/md5sums)

package=$output_dir/peep_${version}_$architecture.deb
dpkg-deb --root-owner-group --build $root "$package" >/dev/null
echo "$package"
