// gc-stress-1: on
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;

/** Method.invoke and Constructor.newInstance before the library generates accessors, and member lookup's failures. */
public class ReflectiveCalls {
  interface Greeter {
    default String greet() { return "default"; }
    private String secret() { return "interface's"; }
  }

  static class Base implements Greeter {
    private String name() { return "base"; }
    String kind() { return "base"; }
  }

  static class Derived extends Base {
    private String name() { return "derived"; }
    String kind() { return "derived"; }
    public String secret() { return "class's"; }
  }

  abstract static class Abstract {}

  static class Broken {
    static { if (true) throw new IllegalStateException("broken"); }
    static void run() {}
  }

  static class BelowBroken extends Broken {
    int field;
  }

  static String sum(long a, float b, double c, int d) { return a + " " + b + " " + c + " " + d; }
  static char fail(Object unused) { throw new ArithmeticException("inside"); }

  static void show(Callable<?> action) {
    try {
      System.out.println(action.call());
    } catch (Throwable e) {
      System.out.println(e + (e.getCause() == null ? "" : " from " + e.getCause().getClass()));
    }
  }

  public static void main(String[] args) throws Exception {
    Method sum = ReflectiveCalls.class.getDeclaredMethod("sum", long.class, float.class, double.class, int.class);
    show(() -> sum.invoke(null, 'a', Long.MAX_VALUE, 0.1f, (byte) -1));
    show(() -> sum.invoke("ignored", 1, 2, 3, 4));
    show(() -> sum.invoke(null, 1, 2.0, 3, 4));
    show(() -> sum.invoke(null, null, 2, 3, 4));
    show(() -> sum.invoke(null, "1", 2, 3, 4));
    show(() -> sum.invoke(null, 1));
    show(() -> sum.invoke(null, (Object[]) null));
    show(() -> ReflectiveCalls.class.getDeclaredMethod("fail", Object.class).invoke(null, 1));

    show(() -> Base.class.getDeclaredMethod("name").invoke(new Derived()));
    show(() -> Base.class.getDeclaredMethod("kind").invoke(new Derived()));
    show(() -> Base.class.getDeclaredMethod("kind").invoke("other"));
    show(() -> Greeter.class.getDeclaredMethod("greet").invoke(new Derived()));
    show(() -> Greeter.class.getDeclaredMethod("secret").invoke(new Derived()));
    show(() -> Object.class.getMethod("getClass").invoke(new int[0]));
    show(() -> Abstract.class.getDeclaredConstructor().newInstance());

    show(() -> Broken.class.getDeclaredMethod("run").invoke(null));
    show(() -> BelowBroken.class.getDeclaredField("field"));
    show(() -> BelowBroken.class.getDeclaredConstructor().newInstance());

    MethodHandle handle = MethodHandles.constant(int.class, 1);
    show(() -> MethodHandle.class.getMethod("invoke", Object[].class).invoke(handle, (Object) new Object[0]));
    show(() -> MethodHandle.class.getMethod("invokeExact", Object[].class).invoke(handle, (Object) new Object[0]));
  }
}
