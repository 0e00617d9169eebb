#!/usr/bin/env bash
# Unpacks the class files that Peep expects anything of, into one folder for each module.
#
#   extract.sh JDK API-JAR FOLDER
set -euo pipefail
jdk=$1 api=$2 folder=$3

rm -rf "$folder"
mkdir -p "$folder/peep.api"
"$jdk/bin/jimage" extract --dir "$folder" --include 'regex:/(java\.(base|instrument|logging|management|xml)|jdk\.(attach|management|management\.agent|incubator\.foreign|zipfs))/.*\.class' \
  "$jdk/lib/modules"
cd "$folder/peep.api"
"$jdk/bin/jar" --extract --file "$api"
