// agent: on
// java-flags: -Xint
// gc-stress: 500
import static support.Output.show;

import java.lang.instrument.ClassFileTransformer;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import support.Agent;
import support.Classes;
import support.Hits;
import support.Rewriting;

/** Redefines the classes that the VM knows best. HotSpot's compilers would keep their own versions of some methods. */
public class JdkRedefinition {
  static final int TURNS = 4000;
  static final CountDownLatch FINALIZED = new CountDownLatch(1);
  static Object sink;
  static int number;

  static class Finalizable {
    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
      FINALIZED.countDown();
    }
  }

  static class Plain {}

  static void count(Runnable change, int turn) {
    if (turn == TURNS - 5) {
      change.run();
      Hits.count = 0;
    }
  }

  static void constructors(Runnable change) {
    for (int i = 0; i < TURNS; i++) {
      count(change, i);
      sink = new Object();
      sink = new Plain();
    }
  }

  static void maxima(Runnable change) {
    for (int i = 0; i < TURNS; i++) {
      count(change, i);
      number = Math.max(i, 3);
    }
  }

  static void repeat(Runnable change, IntConsumer work) {
    for (int i = 0; i < TURNS; i++) {
      count(change, i);
      work.accept(i);
    }
  }

  static Runnable hitting(Class<?> type, String method) {
    byte[] file = Rewriting.withHit(Rewriting.fileOf(type), method);
    return () -> Agent.redefine(type, file);
  }

  static void finish(String label, Class<?> type) {
    int hits = Hits.count;
    Agent.redefine(type, Rewriting.fileOf(type));
    show(label, hits);
  }

  static int coldMaximum() {
    return Math.max(number, 1);
  }

  /** The VM makes methods of its own for this class. */
  static void methodHandles() throws Throwable {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    show("before", (int) lookup.findVirtual(String.class, "length", MethodType.methodType(int.class)).invokeExact("ab"));
    for (int i = 0; i < 2; i++) {
      Agent.redefine(MethodHandle.class, Rewriting.edited(Rewriting.fileOf(MethodHandle.class), node -> {}));
    }
    MethodHandle hash = lookup.findVirtual(Object.class, "hashCode", MethodType.methodType(int.class));
    show("after", (int) MethodHandles.filterReturnValue(hash, MethodHandles.identity(int.class)).invoke("ab"));
  }

  public static void main(String[] args) throws Throwable {
    Agent.instrumentation.appendToBootstrapClassLoaderSearch(Agent.jarOf("support/Hits", Classes.bytesOf("support/Hits")));
    // While there is a transformer, the module of a redefined class is let to read the boot path's classes.
    Agent.instrumentation.addTransformer(new ClassFileTransformer() {});
    Hits.watched = Thread.currentThread();
    show("on the boot path", Hits.class.getClassLoader());

    constructors(hitting(Object.class, "<init>()V"));
    finish("Object's constructor", Object.class);
    Hits.count = 0;
    constructors(() -> {});
    show("and restored", Hits.count);
    sink = new Finalizable();
    sink = null;
    while (!FINALIZED.await(10, TimeUnit.MILLISECONDS)) {
      System.gc();
    }

    Object plain = new Plain();
    repeat(hitting(Object.class, "equals(Ljava/lang/Object;)Z"), i -> number = plain.equals(sink) ? 1 : 0);
    finish("Object.equals", Object.class);
    repeat(hitting(String.class, "isEmpty()Z"), i -> number = "text".isEmpty() ? 1 : 0);
    finish("String.isEmpty", String.class);
    repeat(hitting(String.class, "hashCode()I"), i -> number = "text".hashCode());
    finish("String.hashCode", String.class);

    coldMaximum();
    maxima(hitting(Math.class, "max(II)I"));
    coldMaximum();
    finish("Math.max", Math.class);
    int[] numbers = new int[4];
    repeat(hitting(Arrays.class, "fill([II)V"), i -> Arrays.fill(numbers, i));
    finish("Arrays.fill", Arrays.class);
    show("filled", numbers);
    methodHandles();
  }
}
