import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;

/** Virtual threads, for programs that are compiled for JDK 17. */
final class Virtual {
  static final ThreadFactory FACTORY;

  static {
    try {
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      FACTORY =
          (ThreadFactory)
              Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this JDK has no virtual threads", e);
    }
  }

  interface Body {
    void run() throws Exception;
  }

  static Thread start(String name, Body body) {
    return start(FACTORY, name, body);
  }

  static Thread start(ThreadFactory factory, String name, Body body) {
    Thread thread =
        factory.newThread(
            () -> {
              try {
                body.run();
              } catch (Exception e) {
                throw new AssertionError(e);
              }
            });
    thread.setName(name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Starts one, and returns once it is in that state. */
  static Thread startUntil(Thread.State state, String name, Body body) {
    return await(state, start(name, body));
  }

  static Thread await(Thread.State state, Thread thread) {
    await(() -> thread.getState() == state);
    return thread;
  }

  static void await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      Thread.yield();
    }
  }
}
