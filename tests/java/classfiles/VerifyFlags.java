// gc-stress: off

import static support.Output.attempt;
import static support.Output.show;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import support.Assembly;
import support.ChildVm;
import support.Classes;

/** Which classes each form of the flag has checked: the application's, and those of -Xbootclasspath/a. */
public class VerifyFlags {
  static final String OBJECT = "java/lang/Object";
  static final String UNLOCK = "-XX:+UnlockDiagnosticVMOptions ";
  static final List<String> NAMES = List.of("Duplicate", "IllTyped", "BelowFinal");

  static void tryClasses(Path folder) {
    for (String name : NAMES) {
      attempt("+ boot " + name, () -> Class.forName(name, true, null));
      attempt("+ own " + name, () -> {
        Class<?> type = new Classes.Loader().define(Files.readAllBytes(folder.resolve(name + ".class")));
        return Class.forName(name, true, type.getClassLoader());
      });
    }
  }

  public static void main(String[] args) throws Exception {
    Path folder = Files.createDirectories(Path.of("appended"));
    if (args.length > 0) {
      tryClasses(folder);
      return;
    }
    for (Assembly made : List.of(Assembly.aClass("Duplicate", OBJECT).field(0, "f", "I").field(0, "f", "I"),
        Assembly.aClass("IllTyped", OBJECT).run("iconst_1, areturn"),
        Assembly.aClass("BelowFinal", "java/lang/String"))) {
      Files.write(folder.resolve(made.name + ".class"), made.writer.toByteArray());
    }
    for (String flags : List.of("-Ddefault", "-Xverify", "-Xverify:all", "-noverify", "-Xverify:none -Xverify:remote",
        "-Xverify:all -Xverify:remote", "-Xverify:all -Xverify:none", UNLOCK + "-XX:-BytecodeVerificationRemote",
        UNLOCK + "-Xverify:none -XX:+BytecodeVerificationLocal")) {
      List<String> all = new ArrayList<>(List.of(flags.split(" ")));
      all.add("-Xbootclasspath/a:" + folder);
      Process child = ChildVm.start(all, VerifyFlags.class, "child");
      // The other lines are the VMs' own warnings.
      List<String> lines = child.inputReader().lines().filter(line -> line.startsWith("+")).toList();
      show(flags, child.waitFor(), lines);
    }
  }
}
