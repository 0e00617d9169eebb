// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import support.NativeLibrary;

/** Java calls C: arguments in registers and on the stack, mangled names, registration and locking. */
public class JniArguments {
  static native String many(byte b, double d1, char c, float f1, short s, double d2, int i, float f2, long j,
      double d3, boolean z, float f3, String text, double d4, float f4, double d5, float f5);
  static native float sum(int a, int b, int c, int d, int e, float f);
  static native boolean truth(int value);
  static native int overloaded(int value);
  static native int overloaded(String[] texts, long value);
  static native int odd_name$é();
  static native int registered(int value);
  static native int bind(String name);
  static native int unbind();
  static synchronized native void runLocked(Runnable task);

  static int notNative(int value) {
    return value;
  }

  static void recurse() {
    runLocked(JniArguments::recurse);
  }

  public static void main(String[] args) {
    attemptWithMessage("before loading", () -> truth(1));
    NativeLibrary.load();
    show("many", many((byte) -1, 1.5, '\uffff', 2.5f, (short) -2, 3.5, -3, 4.5f, 1L << 40, 5.5, true, 6.5f, "four",
        7.5, 8.5f, 9.5, 10.5f));
    show("sum", sum(1, 2, 3, 4, 5, 0.5f));
    show("truth", truth(0), truth(2), truth(256));
    show("names", overloaded(0), overloaded(null, 0), odd_name$é());

    show("bound", bind("registered"), registered(21));
    attempt("bind a missing method", () -> bind("missing"));
    attemptWithMessage("bind a Java method", () -> bind("notNative"));
    show("unbound", unbind());
    attemptWithMessage("after that", () -> registered(21));

    runLocked(() -> show("locked inside", Thread.holdsLock(JniArguments.class)));
    attempt("endless recursion", () -> {
      recurse();
      return null;
    });
    show("locked outside", Thread.holdsLock(JniArguments.class));
  }
}
