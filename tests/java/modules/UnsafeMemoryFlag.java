// jdk: 25+
// gc-stress: off

import static support.Output.attempt;
import static support.Output.show;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import support.ChildVm;

/** --sun-misc-unsafe-memory-access, whose default is to warn. */
public class UnsafeMemoryFlag {
  /** By reflection, since javac's warning about the class cannot be suppressed. */
  static Object useUnsafe() throws Throwable {
    Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    try {
      return instance.getType().getMethod("arrayIndexScale", Class.class).invoke(instance.get(null), long[].class);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  static void runWith(List<String> flags) throws Exception {
    Process child = ChildVm.start(flags, UnsafeMemoryFlag.class, "child");
    child.inputReader().lines().forEach(System.out::println);
    show(flags.toString(), child.waitFor());
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      attempt("first", UnsafeMemoryFlag::useUnsafe);
      attempt("second", UnsafeMemoryFlag::useUnsafe);
      return;
    }
    runWith(List.of());
    for (String value : List.of("allow", "debug", "deny")) {
      runWith(List.of("--sun-misc-unsafe-memory-access=" + value));
    }
    Process refused = ChildVm.start(List.of("--sun-misc-unsafe-memory-access=other"), UnsafeMemoryFlag.class, "child");
    show("another value", refused.waitFor());
  }
}
