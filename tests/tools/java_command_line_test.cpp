#include "tools/launcher/java_command_line.h"

#include <catch2/catch.hpp>

namespace peep::tools {
namespace {

using Words = std::vector<std::string>;

RunArguments split(const Words& arguments) {
  return split_run_arguments(arguments, [](const std::string& word) { return word == "--report"; });
}

TEST_CASE("Peep's options and the launcher's may be mixed") {
  const RunArguments run =
      split({"-Xmx64m", "--report", "r.json", "-cp", "lib", "--stats", "--add-opens", "a/b=c", "Main"});
  CHECK(run.peep == Words{"--report", "r.json", "--stats"});
  CHECK(run.java.words() == Words{"-Xmx64m", "-cp", "lib", "--add-opens", "a/b=c", "Main"});
  CHECK(run.java.program == Words{"Main"});
}

TEST_CASE("the program's own arguments are never Peep's") {
  Words java = GENERATE(Words{"Main"}, Words{"-jar", "app.jar"}, Words{"Main.java"}, Words{"-m", "app/Main"},
                        Words{"--module", "app"}, Words{"--module=app"}, Words{"@arguments"});
  java.insert(java.end(), {"--stats", "--", "--help", ""});
  const RunArguments run = split(java);
  CHECK(run.peep.empty());
  CHECK(run.java.words() == java);
}

TEST_CASE("everything after the separator is the launcher's") {
  const RunArguments run = split({"--stats", "--", "--help", "Main"});
  CHECK(run.peep == Words{"--stats"});
  CHECK(run.java.words() == Words{"--help", "Main"});
}

TEST_CASE("a long option that the launcher does not know is left for Peep to judge") {
  const RunArguments run = split({"--stat", "--enable-preview", "--class-path=lib", "--report=r.json", "Main"});
  CHECK(run.peep == Words{"--stat", "--report=r.json"});
  CHECK(run.java.words() == Words{"--enable-preview", "--class-path=lib", "Main"});
}

TEST_CASE("an option that lacks its value is passed on as it is") {
  CHECK(split({"--report"}).peep == Words{"--report"});
  CHECK(split({"-cp"}).java.words() == Words{"-cp"});
}

TEST_CASE("only the name of what to run makes a source launch") {
  CHECK(split({"-ea", "Main.java"}).java.runs_source_file());
  CHECK_FALSE(split({"--source", "17", "script"}).java.runs_source_file());
  CHECK_FALSE(split({"Main", "Other.java"}).java.runs_source_file());
  CHECK_FALSE(split({"-cp", "lib.java", "Main"}).java.runs_source_file());
  CHECK_FALSE(split({"-jar", "app.java"}).java.runs_source_file());
  CHECK_FALSE(split({}).java.runs_source_file());
}

TEST_CASE("the last class path wins") {
  JavaCommandLine java = split({"-cp", "a", "-ea", "--class-path=b=c", "Main", "-cp", "d"}).java;
  CHECK(java.take_class_path() == "b=c");
  CHECK(java.words() == Words{"-ea", "Main", "-cp", "d"});
  CHECK_FALSE(java.take_class_path());
}

}  // namespace
}  // namespace peep::tools
