// jdk: 25
// preview: on

import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import support.Classes;
import support.Threads;

/** A class that javac has marked as needing preview features: primitive patterns and stable values. */
public class PreviewFeatures {
  static final StableValue<String> LATE = StableValue.of();

  static String narrowest(double value) {
    return switch (value) {
      case byte b -> "byte " + b;
      case int i -> "int " + i;
      case float f -> "float " + f;
      case double d -> "double " + d;
    };
  }

  static String late() {
    return LATE.orElse("unset");
  }

  static void stableValues() throws InterruptedException {
    // Hot code must not take the empty value for a constant.
    for (int i = 0; i < 5_000; i++) {
      late();
    }
    show("late", late(), LATE.trySet("set"), LATE.trySet("again"), late());

    AtomicInteger calls = new AtomicInteger();
    Supplier<Integer> once = StableValue.supplier(() -> {
      Threads.nap();
      return calls.incrementAndGet();
    });
    for (Thread thread : List.of(Threads.start(once::get), Threads.start(once::get), Threads.start(once::get))) {
      thread.join();
    }
    show("computed once", once.get(), calls);

    List<Integer> squares = StableValue.list(4, i -> i * i);
    show("list", squares.get(2), List.copyOf(squares));
    StableValue<Object> cyclic = StableValue.of();
    attemptWithMessage("recursive", () -> cyclic.orElseSet(() -> cyclic.orElseSet(Object::new)));
  }

  public static void main(String[] args) throws InterruptedException {
    show("minor version", Classes.bytesOf("PreviewFeatures")[5] & 0xFF);
    for (double value : new double[] {1, 300, 0.5, 0.1, -0.0, Double.NaN, 1L << 40}) {
      show("narrowest", narrowest(value));
    }
    stableValues();
  }
}
