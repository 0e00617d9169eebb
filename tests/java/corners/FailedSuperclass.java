import static support.Output.attempt;
import static support.Output.attemptWithMessage;

import java.lang.reflect.Array;

/** A class whose superclass failed to initialise can still be inspected, but not used. */
public class FailedSuperclass {
  static class Broken {
    static int value = Integer.parseInt("broken");
  }

  static class Heir extends Broken {
    static int own = 1;

    static int call() {
      return 2;
    }
  }

  public static void main(String[] args) {
    attempt("superclass", () -> Broken.value);
    attempt("methods", () -> Heir.class.getDeclaredMethods());
    attempt("fields", () -> Heir.class.getDeclaredFields());
    attempt("constructors", () -> Heir.class.getDeclaredConstructors());
    attempt("array", () -> Array.newInstance(Heir.class, 1));
    for (int round = 0; round < 2; round++) {
      attemptWithMessage("field", () -> Heir.class.getDeclaredField("own").get(null));
      attemptWithMessage("method", () -> Heir.class.getDeclaredMethod("call").invoke(null));
      attemptWithMessage("constructor", () -> Heir.class.getDeclaredConstructor().newInstance());
      attemptWithMessage("by name", () -> Class.forName(Heir.class.getName()));
      attemptWithMessage("directly", () -> Heir.call());
    }
  }
}
