// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.show;

import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Capture of every type, each kind of method reference, and the adaptations that the metafactory makes. */
public class Lambdas {
  interface Marker {}

  static class Base {
    String name() {
      return "base";
    }
  }

  static class Derived extends Base {
    int calls;

    @Override
    String name() {
      return "derived";
    }

    List<Supplier<Object>> suppliers() {
      return List.of(this::name, super::name, () -> ++calls, this::secret);
    }

    private long secret() {
      return 1L << 40;
    }
  }

  static Supplier<Object> capture(byte a, long b, char c, double d, boolean e, float f, int[] g) {
    return () -> List.of(a, b, c, d, e, f, g[0]);
  }

  static Runnable stateless() {
    return () -> {};
  }

  public static void main(String[] args) {
    show("captured", capture((byte) -1, Long.MIN_VALUE, 'c', 0.5, true, -0f, new int[] {7}).get());
    new Derived().suppliers().forEach(supplier -> show("bound", supplier.get()));
    Function<Base, String> unbound = Base::name;
    Function<String, StringBuilder> constructor = StringBuilder::new;
    IntFunction<long[]> array = long[]::new;
    UnaryOperator<int[]> cloner = int[]::clone;
    show(
        "references",
        unbound.apply(new Derived()),
        constructor.apply("made"),
        array.apply(2),
        cloner.apply(new int[1]));
    ToDoubleFunction<Integer> widening = Long::signum;
    Function<String, List<String>> varargs = Arrays::asList;
    show("adapted", widening.applyAsDouble(-9), varargs.apply("one"));
    attempt("unboxing null", () -> widening.applyAsDouble(null));
    IntFunction<IntFunction<IntUnaryOperator>> curried = a -> b -> c -> 100 * a + 10 * b + c;
    Object marked = (Runnable & Marker) () -> {};
    show("others", curried.apply(1).apply(2).applyAsInt(3), marked instanceof Marker, stateless() == stateless());
    show(
        "stream",
        IntStream.range(0, 2_000)
            .parallel()
            .boxed()
            .collect(Collectors.groupingBy(n -> n % 3, TreeMap::new, Collectors.summingLong(n -> n))));
  }
}
