import static support.Output.attempt;
import static support.Output.show;

import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import support.Classes;

/** Loader namespaces, lazy resolution, hidden classes, and the errors raised when class files disagree. */
public class LoadersAndLinkage {
  public static class Counter implements Supplier<Object> {
    static int count;

    public Object get() {
      return ++count;
    }
  }

  public static class Part {
    public static int fieldA = 1;
    public int fieldB;

    public static int callA() {
      return 2;
    }

    public int callB() {
      return 3;
    }
  }

  public interface Duty {
    int dutyA();
  }

  public static class Worker implements Duty {
    public int dutyA() {
      return 4;
    }
  }

  public static class Parent {}

  public static final class Closed {}

  public interface Facade {}

  public static class Child extends Parent {}

  public static class User implements IntFunction<Object> {
    public Object apply(int n) {
      return switch (n) {
        case 1 -> Part.fieldA;
        case 2 -> Part.callA();
        case 3 -> ((Duty) new Worker()).dutyA();
        case 4 -> new Child() != null;
        default -> "nothing resolved";
      };
    }
  }

  static byte[] bytes(String name) {
    return Classes.bytesOf("LoadersAndLinkage$" + name);
  }

  /**
   * Defines its own copy of each nested class. One of them is missing, or has a name replaced by another of equal
   * length.
   */
  static class Isolated extends ClassLoader {
    final String target, from, to;

    Isolated(String target, String from, String to) {
      super("isolated", null);
      this.target = target;
      this.from = from;
      this.to = to;
    }

    Isolated() {
      this("", null, null);
    }

    Class<?> define(String name, byte[] b) {
      return defineClass(name, b, 0, b.length);
    }

    Class<?> nested(String name) throws ClassNotFoundException {
      return Class.forName("LoadersAndLinkage$" + name, false, this);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      String simple = name.substring(name.indexOf('$') + 1);
      if (!name.startsWith("LoadersAndLinkage$") || simple.equals(target) && from == null) {
        throw new ClassNotFoundException(name);
      }
      String text = new String(bytes(simple), StandardCharsets.ISO_8859_1);
      return define(
          name, (simple.equals(target) ? text.replace(from, to) : text).getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  static Object count(Class<?> c) throws Exception {
    return ((Supplier<?>) c.getConstructor().newInstance()).get();
  }

  static void use(String label, int n, Isolated loader) throws Exception {
    IntFunction<?> user = (IntFunction<?>) loader.nested("User").getConstructor().newInstance();
    attempt(label, () -> user.apply(n));
    attempt("  again", () -> user.apply(n));
  }

  public static void main(String[] args) throws Exception {
    Isolated one = new Isolated(), two = new Isolated();
    Class<?> first = one.nested("Counter"), second = two.nested("Counter");
    show(
        "one name, two classes",
        (first == second) + " " + first.getName().equals(second.getName()) + " " + (first == one.nested("Counter")));
    show("separate statics", count(first) + " " + count(first) + " " + count(second) + " " + Counter.count);
    attempt("cast between namespaces", () -> (Counter) first.getConstructor().newInstance());
    show(
        "loaders",
        (first.arrayType().getClassLoader() == one)
            + " "
            + (first.getModule() == one.getUnnamedModule())
            + " "
            + int[].class.getClassLoader()
            + " "
            + (one.loadClass("java.lang.String") == String.class));
    attempt("defined twice", () -> one.define(null, bytes("Counter")));
    attempt("wrong name", () -> one.define("Other", bytes("Part")));
    attempt("reserved package", () -> one.define("java.lang.Part", bytes("Part")));
    attempt("truncated", () -> one.define(null, Arrays.copyOf(bytes("Part"), 60)));
    attempt(
        "bad magic",
        () -> {
          byte[] b = bytes("Part");
          b[0] = 0;
          return one.define(null, b);
        });
    attempt(
        "future version",
        () -> {
          byte[] b = bytes("Part");
          b[6] = 9;
          return one.define(null, b);
        });
    attempt("unknown class", () -> one.loadClass("Nowhere"));
    for (int n = 1; n <= 4; n++) {
      use("intact " + n, n, new Isolated());
    }
    use("missing class, unused", 0, new Isolated("Part", null, null));
    use("missing class, used", 1, new Isolated("Part", null, null));
    use("missing superclass", 4, new Isolated("Parent", null, null));
    use("missing field", 1, new Isolated("Part", "fieldA", "fieldZ"));
    use("missing method", 2, new Isolated("Part", "callA", "callZ"));
    use("field is not static", 1, new Isolated("User", "fieldA", "fieldB"));
    use("method is not static", 2, new Isolated("User", "callA", "callB"));
    use("method not implemented", 3, new Isolated("Worker", "dutyA", "dutyZ"));
    attempt("superclass is an interface", () -> new Isolated("Child", "$Parent", "$Facade").nested("Child"));
    attempt(
        "superclass is final",
        () -> {
          try {
            return new Isolated("Child", "$Parent", "$Closed").nested("Child");
          } catch (LinkageError e) {
            return "refused";
          }
        });

    Class<?> hidden =
        MethodHandles.lookup()
            .defineHiddenClass(bytes("Counter"), true, MethodHandles.Lookup.ClassOption.NESTMATE)
            .lookupClass();
    show(
        "hidden class",
        hidden.isHidden()
            + " "
            + hidden.getName().startsWith("LoadersAndLinkage$Counter/")
            + " "
            + hidden.getNestHost()
            + " "
            + count(hidden)
            + " "
            + Counter.count);
    attempt("hidden class by name", () -> Class.forName(hidden.getName()));
  }
}
