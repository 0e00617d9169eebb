// gc-stress: 20000
import static support.Output.attempt;
import static support.Output.show;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import support.Digest;

/** Calls whose usual targets have been inlined behind guards, and which then get others, null, or an exception. */
public class ChangingTargets {
  // Enough for a call to be sampled, and then to fail its guards until it is sampled again.
  static final int PHASE = 40_000;

  interface Op {
    int apply(int x);
  }

  static class Base implements Op {
    int bias = 3;

    @Override
    public int apply(int x) {
      return 1000 / x + bias;
    }
  }

  static class Heir extends Base {}

  static class OtherHeir extends Base {}

  static class Doubler extends Base {
    @Override
    public int apply(int x) {
      return 2 * x;
    }
  }

  record Adder(int step) implements Op {
    @Override
    public int apply(int x) {
      return x + step;
    }
  }

  static int applyOne(Op op, int x) {
    return op.apply(x);
  }

  static Digest applyAll(Op... ops) {
    Digest digest = new Digest();
    for (int i = 0; i < PHASE; i++) digest.add(applyOne(ops[i % ops.length], i + 1));
    return digest;
  }

  static int negate(int x) {
    return -x;
  }

  static int invert(int x) {
    return 1000 / x;
  }

  static int invokeOne(MethodHandle handle, Op op, int x) throws Throwable {
    return (int) handle.invokeExact(op, x);
  }

  static Digest invokeAll(Op op, MethodHandle... handles) throws Throwable {
    Digest digest = new Digest();
    for (int i = 0; i < PHASE; i++) digest.add(invokeOne(handles[i % handles.length], op, i + 1));
    return digest;
  }

  static int addTo(VarHandle handle, Base base, int x) {
    return (int) handle.getAndAdd(base, x);
  }

  static List<String> traceOf(support.Action action) {
    try {
      return List.of("gave " + action.run());
    } catch (Throwable thrown) {
      return Arrays.stream(thrown.getStackTrace())
          .filter(call -> call.getClassName().startsWith("ChangingTargets"))
          .map(call -> call.getMethodName() + ":" + call.getLineNumber())
          .toList();
    }
  }

  public static void main(String[] args) throws Throwable {
    Op lambda = x -> x ^ 5;
    show("two classes", applyAll(new Doubler(), new Adder(1)));
    show("one method of three classes", applyAll(new Base(), new Heir(), new OtherHeir()));
    show("a throw in it", traceOf(() -> applyOne(new Heir(), 0)));
    show("five classes", applyAll(new Base(), new Doubler(), new Adder(2), lambda, new Heir()));
    show("one class again", applyAll(lambda));
    attempt("no receiver", () -> applyOne(null, 1));

    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodType onInt = MethodType.methodType(int.class, int.class);
    MethodHandle byInterface = lookup.findVirtual(Op.class, "apply", onInt);
    MethodType type = byInterface.type();
    MethodHandle byClass = lookup.findVirtual(Base.class, "apply", onInt).asType(type);
    MethodHandle negate = MethodHandles.dropArguments(lookup.findStatic(ChangingTargets.class, "negate", onInt), 0, Op.class);
    MethodHandle invert = lookup.findStatic(ChangingTargets.class, "invert", onInt);
    MethodHandle filtered = MethodHandles.filterReturnValue(negate, invert);
    MutableCallSite site = new MutableCallSite(filtered);
    MethodHandle throughSite = site.dynamicInvoker();

    show("a call site", invokeAll(lambda, throughSite));
    show("a throw beneath it", traceOf(() -> invokeOne(throughSite, lambda, 0)));
    site.setTarget(byClass);
    show("its new target", invokeAll(new Base(), throughSite), invokeAll(new Doubler(), throughSite));
    attempt("a receiver of the wrong class", () -> invokeOne(throughSite, lambda, 1));
    attempt("a handle's receiver is null", () -> invokeOne(throughSite, null, 1));
    show("three handles", invokeAll(new Heir(), byInterface, negate, filtered));
    attempt("no handle", () -> invokeOne(null, lambda, 1));
    attempt("a handle of another type", () -> invokeOne(invert, lambda, 1));

    VarHandle bias = lookup.findVarHandle(Base.class, "bias", int.class);
    Base base = new Base();
    for (int i = 0; i < PHASE; i++) addTo(bias, base, i);
    show("a variable", base.bias);
    attempt("no holder", () -> addTo(bias, null, 1));
    attempt("a handle for other holders", () -> addTo(MethodHandles.arrayElementVarHandle(int[].class), base, 1));
  }
}
