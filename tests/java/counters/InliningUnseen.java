import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import support.Checks;
import support.Classes;

/** What a class loader or the collector sees of an exception's way out does not depend on whether a call is inlined. */
public class InliningUnseen {
  static final int HOT = 3000;

  public static class Catcher implements IntUnaryOperator {
    static int divide(int divisor) {
      return 100 / divisor;
    }

    static int relay(int divisor) {
      return divide(divisor);
    }

    @Override
    public int applyAsInt(int divisor) {
      // The verifier need not load this one class, so the first exception does.
      try {
        return relay(divisor);
      } catch (Throwable thrown) {
        return -1;
      }
    }
  }

  static class Witness extends ClassLoader {
    final List<String> callers = new ArrayList<>();

    IntUnaryOperator newCatcher() throws ReflectiveOperationException {
      byte[] bytes = Classes.bytesOf("InliningUnseen$Catcher");
      return (IntUnaryOperator) defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
    }

    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
      if (name.equals("java.lang.Throwable")) {
        for (StackTraceElement call : new Throwable().getStackTrace()) {
          if (call.getClassName().endsWith("$Catcher")) callers.add(call.getMethodName() + ":" + call.getLineNumber());
        }
      }
      return super.loadClass(name);
    }
  }

  static List<String> callersOfLoaderAfter(int calls) throws Exception {
    Witness loader = new Witness();
    IntUnaryOperator catcher = loader.newCatcher();
    for (int i = 0; i < calls; i++) catcher.applyAsInt(1);
    catcher.applyAsInt(0);
    return loader.callers;
  }

  static WeakReference<Object> watched;
  static boolean wasKept;

  static RuntimeException failure() {
    System.gc();
    wasKept = watched.get() != null;
    return new IllegalStateException();
  }

  static void require(boolean condition) {
    if (!condition) throw failure();
  }

  static void relayRequire(boolean condition) {
    require(condition);
  }

  static Object useAfterCall(boolean condition) {
    Object local = new Object();
    if (!condition) watched = new WeakReference<>(local);
    relayRequire(condition);
    return local;
  }

  static boolean keepsCallersLocalAfter(int calls) {
    for (int i = 0; i < calls; i++) useAfterCall(true);
    try {
      useAfterCall(false);
      return false;
    } catch (IllegalStateException expected) {
      return wasKept;
    }
  }

  public static void main(String[] args) throws Exception {
    List<String> cold = callersOfLoaderAfter(0);
    Checks.expectEqual("only the handler's method asks for its class", cold.size(), 1);
    Checks.expectEqual("and so it is when its callees are inlined", callersOfLoaderAfter(HOT), cold);

    Checks.expect("a caller's local is kept while its callee throws", keepsCallersLocalAfter(0));
    Checks.expect("and so it is when that callee is inlined", keepsCallersLocalAfter(HOT));
    Checks.finish();
  }
}
