import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** What the collections of small concurrent programs share. */
class ThreadedCases {
  interface Work {
    void run() throws Exception;
  }

  /** Keeps its failure for the joiner, since an uncaught one would leave the exit status at 0. */
  static final class Actor extends Thread {
    private final Work work;
    private Throwable failure;

    Actor(String name, Work work) {
      super(name);
      this.work = work;
    }

    @Override
    public void run() {
      try {
        work.run();
      } catch (Throwable e) {
        failure = e;
      }
    }

    void finish() throws InterruptedException {
      join();
      if (failure instanceof Error error) {
        throw error;
      }
      if (failure != null) {
        throw new IllegalStateException(getName(), failure);
      }
    }
  }

  static void startAll(Actor... actors) {
    for (Actor actor : actors) {
      actor.start();
    }
  }

  static void together(Actor... actors) throws InterruptedException {
    startAll(actors);
    for (Actor actor : actors) {
      actor.finish();
    }
  }

  static void writerAndReader(Work writer, Work reader) throws InterruptedException {
    together(new Actor("writer", writer), new Actor("reader", reader));
  }

  static void pair(Work first, Work second) throws InterruptedException {
    together(new Actor("first", first), new Actor("second", second));
  }

  /** An int with every access mode. */
  static final class Cell {
    private static final VarHandle VALUE;

    static {
      try {
        VALUE = MethodHandles.lookup().findVarHandle(Cell.class, "value", int.class);
      } catch (ReflectiveOperationException e) {
        throw new ExceptionInInitializerError(e);
      }
    }

    int value;

    int getPlain() {
      return (int) VALUE.get(this);
    }

    void setPlain(int next) {
      VALUE.set(this, next);
    }

    int getOpaque() {
      return (int) VALUE.getOpaque(this);
    }

    void setOpaque(int next) {
      VALUE.setOpaque(this, next);
    }

    int getAcquire() {
      return (int) VALUE.getAcquire(this);
    }

    void setRelease(int next) {
      VALUE.setRelease(this, next);
    }

    int getVolatile() {
      return (int) VALUE.getVolatile(this);
    }

    void setVolatile(int next) {
      VALUE.setVolatile(this, next);
    }

    boolean compareAndSet(int expected, int next) {
      return VALUE.compareAndSet(this, expected, next);
    }

    int getAndAdd(int delta) {
      return (int) VALUE.getAndAdd(this, delta);
    }
  }

  /** Runs the public method that the argument names, or with none lists them. */
  static void runCase(Class<?> cases, String[] args) throws Throwable {
    if (args.length == 0) {
      Arrays.stream(cases.getDeclaredMethods())
          .filter(method -> Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0)
          .map(Method::getName)
          .sorted()
          .forEach(System.out::println);
      return;
    }
    try {
      cases.getMethod(args[0]).invoke(null);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
