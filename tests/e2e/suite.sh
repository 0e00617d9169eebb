# shellcheck shell=bash disable=SC2154,SC2034
# What the cases of `peep test` share.

readonly jars=/usr/share/java
jars_named() { printf "$jars/%s.jar\n" "$@" | paste -sd:; }
platform=$(jars_named junit-platform-{launcher,engine,commons} opentest4j apiguardian-api)
jupiter=$platform:$(jars_named junit-jupiter-{api,engine,params})
vintage=$(jars_named junit-vintage-engine junit4 hamcrest)
mockito=$(jars_named mockito-core byte-buddy byte-buddy-agent objenesis)
libraries=$jupiter

# compile builds the sources under src/ and test/ afresh.
compile() {
  rm -rf classes
  find src test -name '*.java' -print0 |
    xargs -0 "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 --release 17 -Xlint:all,-path,-classfile -Werror -cp "$libraries" -d classes
  (cd src && find . -name '*.txt' -exec cp --parents {} ../classes \;)
}

# gate STATUS ARGUMENT... Byte Buddy may be older than the JDK.
gate() { exits "$1" "$peep" test -Dnet.bytebuddy.experimental=true -cp "$PWD/classes:$libraries" "${@:2}"; }

# verdicts prints those of the last --json that are not "unchanged", on one line.
verdicts() { jq -r '[.tests[] | select(.verdict != "unchanged") | "\(.verdict) \(.name)"] | join(", ")' out; }

# counts_of TEST prints its counts in the baseline.
counts_of() { grep -F "$1 objects=" peep-baseline.txt | sed 's/.* objects=/objects=/'; }

# count_of TEST COUNT
count_of() { counts_of "$1" | tr ' ' '\n' | sed -n "s/^$2=//p"; }

# small_suite writes and compiles a class small.SmallTest, whose members are on standard input.
small_suite() {
  mkdir -p src test/small
  {
    echo 'package small; import java.util.*; import org.junit.jupiter.api.*; import org.junit.jupiter.params.*;' \
      'import org.junit.jupiter.params.provider.*; class SmallTest { static Object kept;'
    cat
    echo '}'
  } >test/small/SmallTest.java
  compile
}

# edit FILE SED-SCRIPT recompiles too. The script must change something.
edit() {
  cp "$1" unedited
  sed -i "$2" "$1"
  ! cmp -s "$1" unedited || fail "$2 does not change $1"
  compile
}
