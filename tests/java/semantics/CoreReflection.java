import static support.Output.attempt;
import static support.Output.show;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Class metadata, and reflective calls and field access with their conversions and checks. */
public class CoreReflection {
  protected abstract static class Shelf<T extends Comparable<T>> implements Iterable<T> {
    public static final int LIMIT = 9;
    protected transient volatile Map<String, ? super T[]> index;

    public abstract <E extends Exception> List<T> take(int n, String... names) throws E, java.io.IOException;
  }

  static class Box {
    static long total = 5;
    private final char mark;
    byte small;
    double ratio;
    String name;

    private Box(char mark) {
      this.mark = mark;
      if (mark == '!') {
        throw new IllegalStateException();
      }
    }

    static double add(long a, float b, double c) {
      return a + b + c;
    }

    public String kind() {
      return "box";
    }

    short negative() {
      return -2;
    }

    void fail() throws Exception {
      throw new java.io.IOException();
    }
  }

  static class Crate extends Box {
    Crate() {
      super('c');
    }

    @Override
    public String kind() {
      return "crate";
    }
  }

  class Inner {}

  enum Size {
    SMALL {},
    LARGE
  }

  public static void main(String[] args) throws Exception {
    class Local {}
    for (Class<?> c :
        List.of(
            int.class,
            void.class,
            int[][].class,
            Shelf[].class,
            Shelf.class,
            Inner.class,
            Local.class,
            Size.class,
            Map.Entry.class)) {
      show(
          c.getTypeName().replaceAll("\\d", ""),
          c.getSimpleName()
              + " | "
              + c.getCanonicalName()
              + " | "
              + Modifier.toString(c.getModifiers() & 7)
              + " | "
              + c.getSuperclass()
              + " | "
              + c.getDeclaringClass()
              + " | "
              + c.isMemberClass()
              + " "
              + c.isLocalClass()
              + " "
              + c.isEnum()
              + " | "
              + c.getNestHost().getSimpleName());
    }
    show(
        "anonymous",
        new Object() {}.getClass().getEnclosingMethod().getName()
            + " "
            + Size.SMALL.getClass().isAnonymousClass()
            + " "
            + Size.SMALL.getDeclaringClass());
    show(
        "members",
        Arrays.stream(CoreReflection.class.getDeclaredClasses()).map(Class::getSimpleName).sorted().toList());
    show(
        "generic class",
        Shelf.class.toGenericString()
            + " "
            + Shelf.class.getGenericInterfaces()[0]
            + " "
            + Shelf.class.getTypeParameters()[0].getBounds()[0]);
    show("generic field", Shelf.class.getDeclaredField("index").toGenericString());
    Method take = Shelf.class.getMethod("take", int.class, String[].class);
    show(
        "generic method",
        take.toGenericString() + " " + take.isVarArgs() + " " + Arrays.toString(take.getExceptionTypes()));
    show("public methods", Arrays.stream(Shelf.class.getMethods()).map(Method::getName).distinct().sorted().toList());
    show(
        "array interfaces",
        Arrays.toString(int[].class.getInterfaces())
            + " "
            + Object.class.isAssignableFrom(Runnable.class)
            + " "
            + long.class.isAssignableFrom(int.class));
    for (String name : List.of("[[I", "[Ljava.lang.String;", "int", "java/lang/String", "[V", "")) {
      attempt("forName '" + name + "'", () -> Class.forName(name));
    }

    Constructor<Box> make = Box.class.getDeclaredConstructor(char.class);
    Box box = make.newInstance('b');
    attempt("constructor throws", () -> make.newInstance('!'));
    attempt("abstract class", () -> Shelf.class.getDeclaredConstructor().newInstance());
    Method add = Box.class.getDeclaredMethod("add", long.class, float.class, double.class),
        kind = Box.class.getMethod("kind");
    attempt("arguments widen", () -> add.invoke(null, 'a', (byte) -1, 0.5f));
    attempt("arguments do not narrow", () -> add.invoke(null, 1, 2.0, 3));
    attempt(
        "null for a primitive",
        () -> {
          try {
            return add.invoke(null, null, 1, 1);
          } catch (IllegalArgumentException | NullPointerException e) {
            return "refused";
          }
        });
    attempt("too few arguments", () -> add.invoke(null, 1));
    attempt("virtual dispatch", () -> kind.invoke(new Crate()));
    attempt("wrong receiver", () -> kind.invoke("text"));
    attempt("null receiver", () -> kind.invoke(null));
    attempt(
        "result is boxed",
        () -> {
          Object r = Box.class.getDeclaredMethod("negative").invoke(box);
          return r + " " + r.getClass();
        });
    attempt(
        "target throws",
        () -> {
          try {
            return Box.class.getDeclaredMethod("fail").invoke(box);
          } catch (InvocationTargetException e) {
            return e.getCause().getClass();
          }
        });
    attempt(
        "many calls",
        () -> {
          double sum = 0;
          for (int i = 0; i < 50; i++) {
            sum += (Double) add.invoke(null, i, i, i) + make.newInstance('a').mark;
          }
          return sum;
        });
    attempt("missing method", () -> Box.class.getMethod("negative"));

    Field small = Box.class.getDeclaredField("small"),
        ratio = Box.class.getDeclaredField("ratio"),
        mark = Box.class.getDeclaredField("mark"),
        limit = Shelf.class.getField("LIMIT");
    attempt(
        "fields widen",
        () -> {
          small.setByte(box, (byte) -3);
          ratio.set(box, 7);
          return small.getLong(box) + " " + box.ratio + " " + Box.class.getDeclaredField("total").get(null);
        });
    attempt(
        "fields do not narrow",
        () -> {
          small.setInt(box, 1);
          return null;
        });
    attempt(
        "wrong reference type",
        () -> {
          Box.class.getDeclaredField("name").set(box, 1);
          return null;
        });
    attempt(
        "final field",
        () -> {
          mark.setChar(box, 'x');
          return box.mark;
        });
    attempt(
        "final field made accessible",
        () -> {
          mark.setAccessible(true);
          mark.setChar(box, 'x');
          return mark.get(box);
        });
    attempt(
        "static final field",
        () -> {
          limit.setAccessible(true);
          show("  constant", limit.get(null));
          limit.setInt(null, 1);
          return null;
        });
    attempt("private constructor elsewhere", () -> Math.class.getDeclaredConstructor().newInstance());
    attempt("closed package", () -> Math.class.getDeclaredConstructor().trySetAccessible());
    show(
        "modules",
        String.class.getModule().getName()
            + " "
            + int[].class.getModule().getName()
            + " "
            + CoreReflection.class.getModule().isNamed());
  }
}
