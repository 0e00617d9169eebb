import static support.Output.show;
import static support.Threads.awaitState;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Stack traces and StackWalker. Only the frames of this file are printed. */
@SuppressWarnings("serial")
public class StackTraces {
  static List<String> own(StackTraceElement[] trace) {
    return Arrays.stream(trace)
        .filter(e -> "StackTraces.java".equals(e.getFileName()))
        .map(e -> (e.getMethodName().startsWith("lambda$") ? "lambda" : e.getMethodName()) + ":" + e.getLineNumber())
        .toList();
  }

  static void trace(String label, Runnable r) {
    try {
      r.run();
    } catch (Throwable t) {
      show(label, own((t.getCause() == null ? t : t.getCause()).getStackTrace()));
    }
  }

  static class Custom extends RuntimeException {
    Custom() {
      this(0);
    }

    Custom(int n) {
      super();
    }
  }

  static class Bare extends RuntimeException {
    Bare() {
      super(null, null, false, false);
    }
  }

  static class Fragile {
    Fragile() {
      throw new Custom();
    }
  }

  static class Unready {
    static int value = divide(1, 0);
  }

  static Throwable make() {
    return new Custom();
  }

  static void refill(Throwable t) {
    t.fillInStackTrace();
  }

  static int divide(int a, int b) {
    int sum = a + b;
    return sum / b;
  }

  static <T> T down(int depth, Supplier<T> bottom) {
    return depth == 0 ? bottom.get() : down(depth - 1, bottom);
  }

  static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

  public static class Callee {
    public static Class<?> caller() {
      return WALKER.getCallerClass();
    }

    public static List<String> names() {
      return WALKER.walk(s -> s.map(StackFrame::getMethodName).toList());
    }

    static String describe(long a, String[] b) {
      StackFrame f = WALKER.walk(s -> s.findFirst()).get();
      return f.getDeclaringClass()
          + " "
          + f.getMethodName()
          + f.getDescriptor()
          + " "
          + f.getMethodType()
          + " "
          + f.getFileName()
          + ":"
          + f.getLineNumber()
          + " "
          + f.isNativeMethod();
    }
  }

  static class Caller {
    static Class<?> ask() {
      return Callee.caller();
    }
  }

  static void rest(CountDownLatch until) {
    try {
      until.await();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public static void main(String[] args) throws Exception {
    Throwable made = make();
    show("taken at construction", own(made.getStackTrace()));
    refill(made);
    show("refilled", own(made.getStackTrace()));
    show("not writable", new Bare().getStackTrace().length);
    trace("division", () -> divide(1, 0));
    trace(
        "null array",
        () -> {
          int[] none = null;
          none[0]++;
        });
    trace("constructor", () -> new Fragile());
    trace("static initializer", () -> Unready.value++);
    trace(
        "rethrow keeps the origin",
        () -> {
          try {
            divide(1, 0);
          } catch (ArithmeticException e) {
            throw e;
          }
        });
    trace("through the library", () -> List.of(0).forEach(n -> divide(1, n)));
    try {
      Integer.parseInt("x");
    } catch (NumberFormatException e) {
      show("library frame", e.getStackTrace()[0].getModuleName());
    }
    StackTraceElement top = new Throwable().getStackTrace()[0];
    show(
        "element",
        top.getClassName()
            + " "
            + top.getMethodName()
            + " "
            + top.getFileName()
            + " "
            + top.getModuleName()
            + " "
            + top.isNativeMethod());
    show("deep trace", down(200, () -> own(new Throwable().getStackTrace()).size()));
    show("current thread", own(Thread.currentThread().getStackTrace()));

    show("walker frame", Callee.describe(1, args));
    Predicate<StackFrame> isDown = f -> f.getMethodName().equals("down");
    long frames = down(500, () -> WALKER.walk(s -> s.filter(isDown).count()));
    show("walker sees every frame", frames);
    Function<Stream<StackFrame>, List<Integer>> collecting =
        s -> s.filter(isDown).skip(40).limit(2).peek(f -> System.gc()).map(StackFrame::getLineNumber).toList();
    List<Integer> lines = down(100, () -> WALKER.walk(collecting));
    show("walker across a collection", lines);
    show("caller", Caller.ask());
    show("caller through reflection", Callee.class.getMethod("caller").invoke(null));
    show("reflection frames are hidden", Callee.class.getMethod("names").invoke(null));
    try {
      StackWalker.getInstance().getCallerClass();
    } catch (UnsupportedOperationException e) {
      show("caller needs the option", true);
    }
    Stream<StackFrame> escaped = WALKER.walk(s -> s);
    try {
      escaped.count();
    } catch (IllegalStateException e) {
      show("stream is closed after the walk", true);
    }

    CountDownLatch release = new CountDownLatch(1);
    Thread other = new Thread(() -> rest(release));
    show("unstarted thread", other.getStackTrace().length);
    other.start();
    awaitState(other, Thread.State.WAITING);
    show("parked thread", own(other.getStackTrace()) + " " + own(Thread.getAllStackTraces().get(other)));
    release.countDown();
    other.join();
    show("finished thread", other.getStackTrace().length);
  }
}
