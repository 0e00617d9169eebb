# shellcheck shell=bash disable=SC2154
# The example and the Maven snippet of docs/regressions.md, as they stand there.
# JDKs by default: one

PATH=$(dirname "$peep"):$JAVA_HOME/bin:$PATH
readonly repository=/usr/share/maven-repo

# block HEADING LANGUAGE prints the blocks of that language in a section.
block() { sed -n "/^#* $1\$/,/^##/p" "$here/../../docs/regressions.md" | sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/p" | grep -v '^```'; }

test_worked_example() {
  mkdir programs
  cp -r "$programs/budget" programs
  exits 0 bash -e -c "$(block 'Build the tests' sh && block 'Make the baseline' sh)"
  exits 1 bash -e -c "$(block 'Build the tests' sh && block 'Catch a regression' sh)"
  equal "$(block 'Catch a regression' text | tail -n 1)" "$(tail -n 1 err)"
  has out '^  Orders.java:16 +shop.Orders.parse +2 .* edited$'
}

# version_of GROUP-FOLDER/ARTIFACT prints the one that Debian has.
version_of() { basename "$(printf '%s\n' "$repository/$1"/[0-9]* | sort -V | tail -n 1)"; }

plugin() {
  echo "<plugin><artifactId>maven-$1-plugin</artifactId>" \
    "<version>$(version_of "org/apache/maven/plugins/maven-$1-plugin")</version></plugin>"
}

# module NAME XML
module() {
  mkdir -p "$1"
  echo "<project><modelVersion>4.0.0</modelVersion><artifactId>$1</artifactId>" \
    "<parent><groupId>shop</groupId><artifactId>all</artifactId><version>1</version></parent>${2:-}</project>" >"$1/pom.xml"
}

# source_file MODULE main|test CLASS MEMBERS
source_file() {
  mkdir -p "$1/src/$2/java"
  echo "public class $3 { $4 }" >"$1/src/$2/java/$3.java"
}

maven() { exits "$1" mvn --batch-mode --offline -Dmaven.repo.local="$scratch/repository" -DskipTests verify "${@:2}"; }

test_maven_with_three_modules() {
  cp -rs "$repository" repository
  mkdir 'a project'
  cd 'a project' || return
  cat >pom.xml <<EOF
<project>
  <modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>all</artifactId><version>1</version>
  <packaging>pom</packaging>
  <modules><module>core</module><module>untested</module><module>app</module></modules>
  <properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-engine</artifactId><version>debian</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins>$(plugin resources && plugin compiler && plugin surefire && plugin jar)</plugins></build>
  <profiles>$(block Maven xml | sed "s/>1.9.1</>debian</; s/>3.1.0</>$(version_of org/codehaus/mojo/exec-maven-plugin)</")</profiles>
</project>
EOF
  module core
  source_file core main Core 'public static long[] row() { return new long[1]; } public static long[] table() { return new long[8]; }'
  source_file core test CoreTest '@org.junit.jupiter.api.Test void makesARow() { Core.row(); }'
  module untested
  source_file untested main Untested ''
  module app '<dependencies><dependency><groupId>shop</groupId><artifactId>core</artifactId><version>1</version></dependency></dependencies>'
  source_file app test AppTest '@org.junit.jupiter.api.Test void makesATable() { Core.table(); }'

  maven 0 -Dpeep.args=--update
  equal "$(grep -o '^[A-Za-z#]* objects=1 bytes=[0-9]*' ./*/peep-baseline.txt | paste -sd,)" \
    './app/peep-baseline.txt:AppTest#makesATable objects=1 bytes=80,./core/peep-baseline.txt:CoreTest#makesARow objects=1 bytes=24'

  sed -i 's/long\[8\]/long[9]/' core/src/main/java/Core.java
  maven 1 -T 2 -Dpeep.args=--jobs=2
  has out '^Within the budget: none of 1 test'
  cat out err >both
  has both 'AppTest#makesATable grew past the budget: bytes from 80 to 88; see Core.table\(Core.java:1\)'
  has app/target/peep.xml '<failure type="grew"'
}
