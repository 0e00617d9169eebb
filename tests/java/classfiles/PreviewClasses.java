// gc-stress: off

import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.util.List;
import support.Assembly;
import support.ChildVm;
import support.Namespace;

/** A JDK runs its own preview classes if it is asked to, and never another's, nor any class that is too new. */
public class PreviewClasses {
  static final int PREVIEW = 0xFFFF;

  static void tryVersions() {
    int newest = 44 + Runtime.version().feature();
    for (int major : new int[] {55, 56, newest - 1, newest, newest + 1}) {
      for (int minor : new int[] {0, 1, PREVIEW}) {
        Assembly made = new Assembly(minor << 16 | major).run("ldc ran, areturn");
        attemptWithMessage(major + "." + minor, () -> new Namespace(made).run("T"));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      tryVersions();
      return;
    }
    for (List<String> flags : List.of(List.<String>of(), List.of("--enable-preview"))) {
      Process child = ChildVm.start(flags, PreviewClasses.class, "child");
      // Peep adds its advice on the standard error.
      child.inputReader().lines().filter(line -> !line.startsWith("peep: ")).forEach(System.out::println);
      show(flags.toString(), child.waitFor());
    }
  }
}
