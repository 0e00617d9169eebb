// gc-stress-1: on
import static support.Output.show;

import java.util.List;
import support.Detour;
import support.elsewhere.Foreign;

/** A package-private method is overridden only from its own package, or through a method that widens it. */
public class PackagePrivateOverriding {
  static class Namesake extends Foreign {
    String local() {
      return "Namesake.local";
    }
  }

  static class Below extends Namesake {
    @Override
    String local() {
      return "Below.local";
    }
  }

  static class Transitive extends Foreign.Opened {
    @Override
    public String local() {
      return "Transitive.local";
    }
  }

  public static void main(String[] args) {
    for (Foreign o :
        List.of(new Foreign(), new Namesake(), new Below(), new Transitive(), new Detour(), new Foreign.Returned())) {
      show(o.getClass().getSimpleName(), o.callLocal());
    }
    for (Namesake o : List.of(new Namesake(), new Below())) {
      show("through Namesake", o.local());
    }
    for (Detour o : List.of(new Detour(), new Foreign.Returned())) {
      show("through Detour", o.local());
    }
  }
}
