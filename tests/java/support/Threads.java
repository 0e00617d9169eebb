package support;

/** Starts threads and waits for them to get somewhere, without depending on the clock. */
public final class Threads {
  /** A thread's work. */
  public interface Body {
    void run() throws Exception;
  }

  private Threads() {}

  /** Starts a thread. An exception that escapes its body ends the whole test with status 1. */
  public static Thread start(Body body) {
    Thread thread =
        new Thread(
            () -> {
              try {
                body.run();
              } catch (Throwable t) {
                t.printStackTrace();
                Runtime.getRuntime().halt(1);
              }
            });
    thread.start();
    return thread;
  }

  public static void awaitState(Thread thread, Thread.State state) {
    while (thread.getState() != state) {
      Thread.yield();
    }
  }
}
