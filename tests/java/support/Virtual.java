// jdk: 21+
package support;

/** Starts virtual threads. */
public final class Virtual {
  private Virtual() {}

  /** An exception that escapes the body ends the whole test with status 1. */
  public static Thread start(Threads.Body body) {
    return Thread.startVirtualThread(
        () -> {
          try {
            body.run();
          } catch (Throwable t) {
            t.printStackTrace();
            Runtime.getRuntime().halt(1);
          }
        });
  }

  public static void run(Threads.Body body) throws InterruptedException {
    start(body).join();
  }

  /** Returns it once it is in that state. */
  public static Thread startUntil(Thread.State state, Threads.Body body) {
    Thread thread = start(body);
    while (thread.getState() != state) {
      Threads.nap();
    }
    return thread;
  }
}
