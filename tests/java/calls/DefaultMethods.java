// gc-stress-1: on
import static support.Output.show;

import java.util.List;
import java.util.function.Supplier;

/** Selection among default methods, class methods, bridges and super calls. */
public class DefaultMethods {
  interface Top {
    default String name() {
      return "Top " + secret();
    }

    private String secret() {
      return "secret";
    }

    static String shared() {
      return "static";
    }
  }

  interface Left extends Top {
    @Override
    default String name() {
      return "Left, " + Top.super.name();
    }
  }

  interface Right extends Top {}

  interface Rival {
    default String name() {
      return "Rival";
    }
  }

  interface Abstracted extends Top {
    @Override
    String name();
  }

  static class Plain implements Top {}

  static class Diamond implements Right, Left {}

  static class Refined extends Plain implements Left {}

  static class Provider {
    public String name() {
      return "Provider";
    }
  }

  static class ClassWins extends Provider implements Left {}

  static class Chooses implements Left, Rival {
    @Override
    public String name() {
      return Rival.super.name() + ", " + Left.super.name();
    }
  }

  static class CallsSuper extends Refined {
    @Override
    public String name() {
      return "super is " + super.name();
    }
  }

  interface Bridged extends Supplier<CharSequence> {
    @Override
    default String get() {
      return "bridged";
    }
  }

  public static void main(String[] args) {
    Abstracted lambda = () -> "lambda";
    for (Top top :
        List.of(new Plain(), new Diamond(), new Refined(), new ClassWins(), new Chooses(), new CallsSuper(), lambda)) {
      show("through Top", top.name());
    }
    for (Plain plain : List.of(new Plain(), new Refined(), new CallsSuper())) {
      show("through Plain", plain.name());
    }
    Right right = new Diamond();
    Supplier<?> supplier = new Bridged() {};
    show("others", right.name(), Top.shared(), supplier.get());
  }
}
