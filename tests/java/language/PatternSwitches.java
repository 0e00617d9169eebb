// jdk: 21+

import static support.Output.attemptWithMessage;
import static support.Output.ownFrames;
import static support.Output.show;

import java.util.Arrays;
import java.util.List;

/** Switches on types, records, sealed types and enums, which link through SwitchBootstraps. */
public class PatternSwitches {
  sealed interface Term permits Constant, Sum, Product, Unit {}

  record Constant(long value) implements Term {}

  record Sum(Term left, Term right) implements Term {}

  record Product(Term left, Term right) implements Term {}

  enum Unit implements Term {
    ZERO,
    ONE {}
  }

  record Pair<A, B>(A first, B second) {}

  record Faulty(int value) {
    @Override
    public int value() {
      throw new IllegalStateException("in the accessor");
    }
  }

  static String describe(Object value) {
    return switch (value) {
      case null -> "null";
      case Integer i when i > 9 -> "large " + i;
      case Integer i -> "small " + i;
      case String s when s.isEmpty() -> "empty";
      case CharSequence text -> "text " + text;
      case int[] numbers -> "ints " + numbers.length;
      case Object[] objects -> "objects " + objects.length;
      case Pair(String a, Pair(Integer b, var c)) -> "nested " + a + b + c;
      case Pair(var a, var b) -> "pair " + a + b;
      case Faulty(int unused) -> "unreachable";
      case Unit unit -> "unit " + unit;
      default -> "other";
    };
  }

  static long evaluate(Term term) {
    return switch (term) {
      case Unit.ZERO -> 0;
      case Unit.ONE -> 1;
      case Constant(long value) -> value;
      case Sum(Term left, Term right) -> evaluate(left) + evaluate(right);
      case Product(Unit left, Term right) when left == Unit.ZERO -> 0;
      case Product(Term left, Term right) -> evaluate(left) * evaluate(right);
    };
  }

  static String ofState(Thread.State state) {
    return switch (state) {
      case null -> "none";
      case NEW, TERMINATED -> "idle";
      case Thread.State other when other.name().endsWith("WAITING") -> "waits";
      case Thread.State other -> "busy " + other;
    };
  }

  static String ofConstants(String text, Character letter) {
    String first = switch (text) {
      case "Aa" -> "one";
      case String other when other.hashCode() == "Aa".hashCode() -> "its namesake";
      case null, default -> "neither";
    };
    return first + switch (letter) {
      case 'a' -> " a";
      case Character other when other > 'm' -> " late";
      default -> " early";
    };
  }

  static Term tree(int depth) {
    if (depth == 0) {
      return Unit.ONE;
    }
    return depth % 3 == 0 ? new Product(new Constant(depth), tree(depth - 1))
        : new Sum(tree(depth - 1), new Sum(new Product(Unit.ZERO, null), tree(depth - 1)));
  }

  public static void main(String[] args) {
    for (Object value : Arrays.asList(null, 3, 30, "", "a", new StringBuilder("b"), new int[2], new String[3],
        new Pair<>("x", new Pair<>(1, null)), new Pair<>("x", null), new Pair<>(1, 2), Unit.ONE, 1.5)) {
      show("described", describe(value));
    }
    try {
      describe(new Faulty(1));
    } catch (MatchException e) {
      show("accessor", e, e.getCause(), ownFrames(e), ownFrames(e.getCause()));
    }
    show("hot", evaluate(tree(16)));
    attemptWithMessage("null term", () -> evaluate(new Sum(Unit.ONE, null)));
    for (Thread.State state : Thread.State.values()) {
      show(state.name(), ofState(state));
    }
    show("no state", ofState(null));
    show("constants", ofConstants("Aa", 'a'), ofConstants("BB", 'z'), ofConstants(null, 'b'));
    for (Object value : List.of(new Pair<>(new Constant(4), "x"), new Pair<>(Unit.ONE, "x"), "x")) {
      show("instanceof", value instanceof Pair(Constant(var number), String text) ? text + number : "no");
    }
  }
}
