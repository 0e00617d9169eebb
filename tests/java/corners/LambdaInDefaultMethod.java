import static support.Output.show;

import java.util.List;
import java.util.function.Supplier;

/** The lambda's body is a private method of the interface, called on a class that only inherits from it. */
public class LambdaInDefaultMethod {
  interface Greeter {
    String name();

    default Supplier<String> greeting(long times) {
      return () -> times + " hellos to " + name();
    }

    default Supplier<Supplier<String>> nested() {
      return () -> this::whisper;
    }

    private String whisper() {
      return "psst, " + name();
    }
  }

  interface Polite extends Greeter {}

  abstract static class Base implements Polite {}

  static class Heir extends Base {
    @Override
    public String name() {
      return "heir";
    }

    public String whisper() {
      return "a namesake";
    }
  }

  public static void main(String[] args) {
    for (Polite greeter : List.<Polite>of(new Heir(), () -> "lambda")) {
      show("inherited", greeter.greeting(1L << 33).get(), greeter.nested().get().get());
    }
  }
}
