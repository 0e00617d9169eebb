import static support.Output.attempt;
import static support.Output.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import support.elsewhere.Foreign;

/** References and handles to protected methods that are inherited from another package. */
public class ProtectedMethodReference extends Foreign {
  static class Overrider extends ProtectedMethodReference {
    @Override
    protected String guarded() {
      return "Overrider.guarded";
    }
  }

  List<Supplier<String>> references() {
    return List.of(this::guarded, super::guarded, Foreign::guardedStatic);
  }

  public static void main(String[] args) throws Throwable {
    Function<ProtectedMethodReference, String> unbound = ProtectedMethodReference::guarded;
    MethodType type = MethodType.methodType(String.class);
    MethodHandle handle = MethodHandles.lookup().findVirtual(Foreign.class, "guarded", type);
    for (ProtectedMethodReference o : List.of(new ProtectedMethodReference(), new Overrider())) {
      show("called", o.references().stream().map(Supplier::get).toList(), unbound.apply(o), handle.invoke(o));
    }
    show("the receiver is narrowed", handle.type());
    attempt("another receiver", () -> handle.invoke(new Foreign()));
    attempt("from outside", () -> MethodHandles.publicLookup().findVirtual(Foreign.class, "guarded", type));
  }
}
