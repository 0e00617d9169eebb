import static support.Output.attempt;
import static support.Output.show;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;

/** Every place an annotation is stored in a class file, and dynamic proxies. */
public class AnnotationsAndProxies {
  @Retention(RetentionPolicy.RUNTIME)
  @Repeatable(Tags.class)
  @interface Tag {
    String value();
  }

  @Retention(RetentionPolicy.RUNTIME)
  @interface Tags {
    Tag[] value();
  }

  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
  @interface Unit {
    int value();
  }

  @Retention(RetentionPolicy.CLASS)
  @interface Unseen {}

  @Retention(RetentionPolicy.RUNTIME)
  @Inherited
  @interface Everything {
    byte b() default -1;

    char c() default 'c';

    long l() default 1L << 40;

    float f() default 0.5f;

    double d() default Double.NaN;

    boolean z() default true;

    String text() default "nul\0 \u20ac \ud83d\udc26";

    Class<?> type() default int[].class;

    Thread.State state() default Thread.State.NEW;

    Tag tag() default @Tag("inner");

    int[] numbers() default {1, 2};
  }

  @Everything(l = -5, numbers = 7, type = void.class)
  @Tag("one")
  @Tag("two")
  @Unseen
  static class Marked<@Unit(1) T> extends @Unit(2) Object {
    @Tag("field")
    List<@Unit(3) String> names;

    @Tag("constructor")
    Marked(@Tag("argument") int n) {}

    @Tag("method")
    @Unit(4)
    int measure(int plain, @Tag("second") @Unit(5) long marked) {
      return 0;
    }
  }

  static class Heir extends Marked<String> {
    Heir() {
      super(0);
    }
  }

  @Everything
  static class Defaults {}

  @Everything(b = -1)
  static class SameAsDefaults {}

  record Pair(@Tag("component") int left) {}

  static String tag(AnnotatedElement e) {
    return Arrays.stream(e.getAnnotationsByType(Tag.class)).map(Tag::value).toList().toString();
  }

  static int unit(AnnotatedElement e) {
    return e.getAnnotation(Unit.class).value();
  }

  public interface Service {
    long add(byte a, long b, double c);

    int broken(Object answer);

    void raise(Throwable t) throws IOException;

    default String greet(String name) {
      return name + add((byte) 1, 2, 3);
    }
  }

  interface Private {
    int number();
  }

  public static void main(String[] args) throws Exception {
    Everything e = Marked.class.getAnnotation(Everything.class),
        d = Defaults.class.getAnnotation(Everything.class),
        same = SameAsDefaults.class.getAnnotation(Everything.class);
    for (Everything x : List.of(e, d)) {
      show(
          "values",
          x.b()
              + " "
              + x.c()
              + " "
              + x.l()
              + " "
              + x.f()
              + " "
              + x.d()
              + " "
              + x.z()
              + " "
              + x.type()
              + " "
              + x.state()
              + " "
              + x.tag().value()
              + " "
              + Arrays.toString(x.numbers()));
    }
    show("text", Arrays.toString(d.text().codePoints().toArray()));
    d.numbers()[0] = 99;
    show(
        "equality",
        d.equals(same) + " " + (d.hashCode() == same.hashCode()) + " " + d.equals(e) + " " + d.tag().hashCode());
    show(
        "class",
        tag(Marked.class)
            + " "
            + Marked.class.getAnnotations().length
            + " "
            + Marked.class.isAnnotationPresent(Unseen.class));
    show(
        "inherited",
        e.equals(Heir.class.getAnnotation(Everything.class))
            + " "
            + tag(Heir.class)
            + " "
            + Heir.class.getDeclaredAnnotations().length);
    Field names = Marked.class.getDeclaredField("names");
    Method measure = Marked.class.getDeclaredMethod("measure", int.class, long.class);
    Constructor<?> make = Marked.class.getDeclaredConstructor(int.class);
    show("members", tag(names) + tag(make) + tag(measure) + tag(Pair.class.getRecordComponents()[0]));
    show(
        "parameters", tag(make.getParameters()[0]) + tag(measure.getParameters()[0]) + tag(measure.getParameters()[1]));
    show(
        "type uses",
        unit(Marked.class.getTypeParameters()[0])
            + " "
            + unit(Marked.class.getAnnotatedSuperclass())
            + " "
            + unit(((AnnotatedParameterizedType) names.getAnnotatedType()).getAnnotatedActualTypeArguments()[0])
            + " "
            + unit(measure.getAnnotatedReturnType())
            + " "
            + unit(measure.getAnnotatedParameterTypes()[1]));

    ClassLoader loader = AnnotationsAndProxies.class.getClassLoader();
    InvocationHandler handler =
        (proxy, method, a) ->
            switch (method.getName()) {
              case "add" -> (Byte) a[0] + (Long) a[1] + ((Double) a[2]).longValue();
              case "broken" -> a[0];
              case "raise" -> throw (Throwable) a[0];
              case "greet" -> InvocationHandler.invokeDefault(proxy, method, a);
              case "toString" -> method.getDeclaringClass().getName() + " " + a;
              default -> 17;
            };
    Service s = (Service) Proxy.newProxyInstance(loader, new Class<?>[] {Service.class, Runnable.class}, handler);
    show("proxy calls", s.add((byte) -1, 1L << 33, 2.9) + " " + s.greet("sum ") + " " + s + " " + s.hashCode());
    show(
        "proxy class",
        Proxy.isProxyClass(s.getClass())
            + " "
            + (s instanceof Runnable)
            + " "
            + (Proxy.getInvocationHandler(s) == handler));
    for (Object answer : new Object[] {3, 4L, null}) {
      attempt("handler returns " + answer, () -> s.broken(answer));
    }
    for (Throwable t : List.of(new IOException(), new IllegalStateException(), new InterruptedException())) {
      attempt(
          "handler throws " + t.getClass().getSimpleName(),
          () -> {
            s.raise(t);
            return null;
          });
    }
    attempt(
        "package-private interface",
        () -> ((Private) Proxy.newProxyInstance(loader, new Class<?>[] {Private.class}, handler)).number());
    attempt("not an interface", () -> Proxy.newProxyInstance(loader, new Class<?>[] {Object.class}, handler));
  }
}
