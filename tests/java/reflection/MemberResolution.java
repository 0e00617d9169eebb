// gc-stress-1: on
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.concurrent.Callable;

/** What a method handle lookup resolves to, and how it fails. */
public class MemberResolution {
  interface Named {
    default String name() { return "default"; }
    private String secret() { return "secret"; }
    static String make() { return "static"; }
    String missing();
  }

  abstract static class Base implements Named {
    static long counter = 5;
    final String fixed() { return "final"; }
    String kind() { return "base"; }
  }

  static class Middle extends Base {
    public String missing() { return "supplied"; }
    String kind() { return "middle"; }
  }

  static class Leaf extends Middle {
    static Lookup lookup() { return MethodHandles.lookup(); }
    String kind() { return "leaf"; }
  }

  static void show(Lookup lookup, Callable<MethodHandle> find, Object... arguments) {
    try {
      MethodHandle handle = find.call();
      System.out.println(lookup.revealDirect(handle) + " -> " + handle.invokeWithArguments(arguments));
    } catch (Throwable e) {
      System.out.println(e.getClass() + (e.getCause() == null ? "" : " from " + e.getCause().getClass()));
    }
  }

  public static void main(String[] args) throws Throwable {
    Lookup own = Leaf.lookup();
    Leaf leaf = new Leaf();
    var text = methodType(String.class);
    for (Class<?> type : new Class<?>[] {Named.class, Base.class, Leaf.class}) {
      for (String name : new String[] {"name", "secret", "make", "missing", "fixed", "kind"}) {
        System.out.println(type.getSimpleName() + "." + name);
        show(own, () -> own.findVirtual(type, name, text), leaf);
        show(own, () -> own.findStatic(type, name, text));
        show(own, () -> own.findSpecial(type, name, text, Leaf.class), leaf);
        show(own, () -> own.unreflect(type.getDeclaredMethod(name)), leaf);
      }
    }
    show(own, () -> own.findVirtual(Named.class, "getClass", methodType(Class.class)), leaf);
    show(own, () -> own.findVirtual(Named.class, "equals", methodType(boolean.class, Object.class)), leaf, leaf);
    show(own, () -> own.findConstructor(Leaf.class, methodType(void.class, int.class)));
    show(own, () -> own.findConstructor(Base.class, methodType(void.class)));
    show(own, () -> own.findStaticSetter(Leaf.class, "counter", long.class), 6L);
    show(own, () -> own.findStaticGetter(Leaf.class, "counter", long.class));
    show(own, () -> own.findGetter(Leaf.class, "counter", long.class), leaf);
    show(own, () -> own.findStaticGetter(Leaf.class, "counter", int.class));
    show(own, () -> own.findVirtual(String.class, "isLatin1", methodType(boolean.class)), "");
    MethodHandle clone = MethodHandles.publicLookup().findVirtual(int[].class, "clone", methodType(Object.class));
    System.out.println(clone.invoke(new int[1]).getClass());
  }
}
