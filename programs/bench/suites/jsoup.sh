#!/usr/bin/env bash
# Builds jsoup and its tests from Debian's source package, unless the folder has them, and prints their class path.
# It also lists in build.txt enough sources for a long build: jsoup's, and Commons Lang's.
#
#   jsoup.sh JAVAC FOLDER
set -euo pipefail

javac=$1 folder=$2
libraries=$(printf ':/usr/share/java/%s.jar' gson jsr305 servlet-api jetty9-{http,io,security,server,servlet,util} \
  junit-jupiter-{api,engine,params} junit-platform-{commons,console,engine,launcher,reporting} opentest4j apiguardian-api picocli)

# With lists of its own, so that it needs no privilege.
fetch() {
  mkdir -p lists/partial
  # shellcheck disable=SC2016  # These are apt's variables.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >sources.list
  local own=(-o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=- -o "Dir::State::lists=$PWD/lists"
    -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
  apt-get "${own[@]}" -qq update
  apt-get "${own[@]}" -qq source "$@"
}

build() {
  find jsoup-*/src/{main,test}/java -name '*.java' >sources.txt
  "$javac" -nowarn -encoding UTF-8 --release 17 -cp "${libraries#:}" -d unfinished @sources.txt
  cp -r jsoup-*/src/test/resources/* unfinished
  mv unfinished classes
}

mkdir -p "$folder"
cd "$folder"
if [[ ! -d classes ]]; then
  fetch jsoup
  build
fi >&2
if [[ ! -f build.txt ]]; then
  fetch libcommons-lang3-java
  find jsoup-*/src/{main,test}/java libcommons-lang3-*/src/main/java -name '*.java' >unfinished.txt
  mv unfinished.txt build.txt
fi >&2
echo -n "$PWD/classes$libraries"
