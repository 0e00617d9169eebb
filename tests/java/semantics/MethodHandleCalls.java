import static support.Output.attempt;
import static support.Output.show;

import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MutableCallSite;
import java.util.Arrays;
import java.util.List;

/** Every kind of direct method handle, exact and converting calls, combinators and call sites. */
public class MethodHandleCalls {
  static class Base {
    String name() {
      return "base";
    }
  }

  static class Thing extends Base {
    static String label = "static";
    long size;

    Thing(long size) {
      this.size = size;
    }

    @Override
    String name() {
      return "thing";
    }

    private int secret() {
      return 11;
    }

    static Lookup own() {
      return lookup();
    }
  }

  static class Lazy {
    static {
      show("  Lazy", "initialized");
    }

    static int one() {
      return 1;
    }
  }

  static int divide(int a, int b) {
    return a / b;
  }

  static boolean isZero(int a, int b) {
    return b == 0;
  }

  static String mix(byte a, long b, float c, double d, char e, Object f) {
    return a + " " + b + " " + c + " " + d + " " + e + " " + f;
  }

  public static void main(String[] args) throws Throwable {
    Lookup l = lookup();
    Class<?> here = MethodHandleCalls.class;
    MethodHandle divide = l.findStatic(here, "divide", methodType(int.class, int.class, int.class)),
        name = l.findVirtual(Base.class, "name", methodType(String.class));
    Thing thing = (Thing) l.findConstructor(Thing.class, methodType(void.class, long.class)).invokeExact(1L << 40);
    show("static", (int) divide.invokeExact(17, 5) + " " + divide.type());
    show("virtual", (String) name.invokeExact((Base) thing) + " " + name.invoke(new Base()));
    show("special", Thing.own().findSpecial(Base.class, "name", methodType(String.class), Thing.class).invoke(thing));
    show("interface", l.findVirtual(CharSequence.class, "length", methodType(int.class)).invoke("four"));
    show("private nestmate", l.findVirtual(Thing.class, "secret", methodType(int.class)).invoke(thing));
    l.findSetter(Thing.class, "size", long.class).invoke(thing, -3);
    show(
        "fields",
        l.findGetter(Thing.class, "size", long.class).invoke(thing)
            + " "
            + l.findStaticGetter(Thing.class, "label", String.class).invoke());
    MethodHandle one = l.findStatic(Lazy.class, "one", methodType(int.class));
    show("lookup does not initialize", one.type());
    show("call does", one.invoke());
    MethodHandle mix =
        l.unreflect(
            here.getDeclaredMethod("mix", byte.class, long.class, float.class, double.class, char.class, Object.class));
    show("mixed arguments", (String) mix.invokeExact((byte) -1, Long.MIN_VALUE, 1.5f, -0.0, 'x', (Object) null));
    show("converted arguments", mix.invokeWithArguments((byte) 1, 2, 3, 4, 'y', 6));
    show(
        "revealed",
        l.revealDirect(name).getName()
            + " "
            + MethodHandleInfo.referenceKindToString(l.revealDirect(name).getReferenceKind()));
    attempt("exact with another return type", () -> (long) divide.invokeExact(4, 2));
    attempt("converting return type", () -> (long) divide.invoke(Integer.valueOf(4), (short) 2));
    attempt("no narrowing", () -> divide.invoke(4L, 2));
    attempt("failed cast", () -> name.invoke((Object) "text"));
    attempt("null receiver", () -> name.invoke((Base) null));
    attempt("exception passes through", () -> divide.invoke(1, 0));
    attempt("missing method", () -> l.findStatic(here, "divide", methodType(void.class)));
    attempt("missing field", () -> l.findGetter(Thing.class, "size", int.class));
    attempt("instance method as static", () -> l.findStatic(Base.class, "name", methodType(String.class)));
    attempt("no access", () -> publicLookup().findStatic(here, "divide", divide.type()));

    MethodHandle minusOne = dropArguments(constant(int.class, -1), 0, int.class, int.class);
    MethodHandle guarded =
        guardWithTest(l.findStatic(here, "isZero", methodType(boolean.class, int.class, int.class)), minusOne, divide);
    show("guard", (int) guarded.invokeExact(8, 0) + " " + (int) guarded.invokeExact(8, 2));
    show(
        "catch",
        (int)
            catchException(divide, ArithmeticException.class, dropArguments(minusOne, 0, ArithmeticException.class))
                .invokeExact(1, 0));
    show("permute", (int) permuteArguments(divide, divide.type(), 1, 0).invokeExact(2, 10));
    show("filter and insert", (int) filterReturnValue(divide, insertArguments(divide, 0, 100)).invokeExact(20, 5));
    show("spread", (int) divide.asSpreader(int[].class, 2).invokeExact(new int[] {9, 3}));
    show("varargs", l.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke("a", 2, 3.0));
    show(
        "loop",
        (int)
            countedLoop(
                    constant(int.class, 3),
                    constant(int.class, 1000),
                    dropArguments(insertArguments(divide, 1, 2), 1, int.class))
                .invokeExact());
    MutableCallSite site = new MutableCallSite(divide);
    MethodHandle dynamic = site.dynamicInvoker();
    int sum = 0;
    for (int i = 0; i < 400; i++) {
      if (i == 300) {
        site.setTarget(minusOne);
      }
      sum += (int) dynamic.invokeExact(6, 2);
    }
    show("retargeted call site", sum);
  }
}
