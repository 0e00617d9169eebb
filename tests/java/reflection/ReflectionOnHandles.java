// jdk: 21+

import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.Stream;
import support.Action;
import support.Assembly;
import support.Namespace;

/** Since JDK 18, Method, Constructor and Field work through method handles. */
public class ReflectionOnHandles {
  static final Object[] NONE = {};
  static final long CONSTANT = Long.parseLong("7");

  static class Subject {
    volatile double number;
    final String text = String.valueOf(1);

    Subject() {}

    Subject(RuntimeException thrown) {
      throw thrown;
    }

    static void raise(RuntimeException thrown) {
      throw thrown;
    }

    static int length(String text) {
      return text.length();
    }

    static String many(byte a, short b, char c, int d, long e, float f, double g, Object... rest) {
      return "" + a + b + c + d + e + f + g + Arrays.toString(rest);
    }

    static Throwable trace() {
      return new Throwable();
    }

    static Class<?> caller() {
      return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    }

    static int forever(Method self) throws ReflectiveOperationException {
      return (int) self.invoke(null, self);
    }
  }

  static Method method(String name) {
    return Stream.of(Subject.class.getDeclaredMethods()).filter(one -> one.getName().equals(name)).findAny().get();
  }

  /** The library reads the trace to tell the callee's exceptions from those of its own conversions. */
  static void failing(String label, Action action) {
    try {
      show(label, action.run());
    } catch (Throwable t) {
      show(label, t.getClass(), t.getCause() == null ? null : t.getCause().getClass());
    }
  }

  static void exceptions() {
    for (RuntimeException thrown : List.of(new NullPointerException(), new ClassCastException())) {
      failing("made outside", () -> method("raise").invoke(null, thrown));
      failing("constructor", () -> Subject.class.getDeclaredConstructor(RuntimeException.class).newInstance(thrown));
    }
    failing("null inside", () -> method("length").invoke(null, (Object) null));
    failing("wrong argument", () -> method("length").invoke(null, 1));
    failing("null receiver", () -> String.class.getMethod("length").invoke(null));
    failing("null for a primitive", () -> Math.class.getMethod("abs", int.class).invoke(null, (Object) null));
    failing("narrowing", () -> Math.class.getMethod("abs", int.class).invoke(null, 1L));
    failing("null inside the JDK", () -> String.class.getMethod("concat", String.class).invoke("", (Object) null));
    failing("null in a native", () -> Thread.class.getMethod("holdsLock", Object.class).invoke(null, (Object) null));
    failing("cast inside the JDK", () -> Comparable.class.getMethod("compareTo", Object.class).invoke("", 1));
    failing("widening", () -> method("many").invoke(null, (byte) 1, (byte) 2, 'c', 'd', 5, 6L, 7f, new String[] {"r"}));
  }

  static void overflow() {
    try {
      Subject.forever(method("forever"));
    } catch (ReflectiveOperationException | StackOverflowError e) {
      Throwable cause = e;
      while (cause instanceof InvocationTargetException) {
        cause = cause.getCause();
      }
      show("endless", cause.getClass());
    }
  }

  static void callers() throws Throwable {
    Method lookup = MethodHandles.class.getMethod("lookup");
    Method invoke = Method.class.getMethod("invoke", Object.class, Object[].class);
    MethodHandle invoker = MethodHandles.lookup().unreflect(invoke).asFixedArity();
    show("direct", lookup.invoke(null), method("caller").invoke(null));
    show("twice", invoke.invoke(lookup, null, NONE), invoke.invoke(method("caller"), null, NONE));
    show("through a handle", invoker.invoke(lookup, null, NONE));
    show("forName", Class.class.getMethod("forName", String.class).invoke(null, "ReflectionOnHandles$Subject"));

    // These have no variant that is told its caller, so the library calls them from a class of its own making.
    Field hidden = ReflectionOnHandles.class.getDeclaredField("CONSTANT");
    Field foreign = String.class.getDeclaredField("hash");
    Method get = Field.class.getMethod("get", Object.class);
    failing("own field", () -> get.invoke(hidden, (Object) null));
    failing("foreign field", () -> get.invoke(foreign, ""));
    failing("logger", () -> ((Logger) Logger.class.getMethod("getLogger", String.class).invoke(null, "a")).getName());
    MethodType setter = MethodType.methodType(boolean.class);
    show("bound", MethodHandles.lookup().findVirtual(Field.class, "trySetAccessible", setter).invoke(foreign));
    attempt("unbound", () -> MethodHandles.publicLookup().unreflect(lookup));
  }

  static void fields() throws ReflectiveOperationException {
    Subject subject = Subject.class.getDeclaredConstructor().newInstance();
    Field number = Subject.class.getDeclaredField("number");
    Field text = Subject.class.getDeclaredField("text");
    Field constant = ReflectionOnHandles.class.getDeclaredField("CONSTANT");
    number.setChar(subject, 'a');
    attemptWithMessage("narrowed", () -> number.getFloat(subject));
    attemptWithMessage("wrong holder", () -> number.get("other"));
    attempt("no holder", () -> number.get(null));
    for (Field field : List.of(text, constant)) {
      for (boolean isAccessible : new boolean[] {false, true}) {
        field.setAccessible(isAccessible);
        attemptWithMessage("final", () -> {
          field.set(subject, field == text ? "changed" : 8L);
          return field.get(subject);
        });
      }
    }
    show("widened", number.get(subject), constant.getDouble(null));
  }

  /** A method with too many parameters for a handle is left to the VM. */
  static void tooWide() throws Throwable {
    Assembly made = Assembly.aClass("Wide", "java/lang/Object")
        .method("static f(" + "I".repeat(255) + ")I", "iload 254, ireturn, max 1 255");
    Method wide = new Namespace(made).loadClass("Wide").getDeclaredMethods()[0];
    show("too wide", wide.invoke(null, Stream.iterate(0, i -> i + 1).limit(255).toArray()));
    attempt("too few", () -> wide.invoke(null, 1));
  }

  public static void main(String[] args) throws Throwable {
    Method trace = method("trace");
    // A handle gets code of its own after some hundred calls.
    for (int i = 0; i <= 1_200; i++) {
      Throwable made = (Throwable) trace.invoke(null);
      if (i % 600 == 0) {
        show("trace", (Object[]) made.getStackTrace());
      }
    }
    exceptions();
    Thread small = new Thread(null, ReflectionOnHandles::overflow, "small", 256 << 10);
    small.start();
    small.join();
    callers();
    fields();
    tooWide();
  }
}
