package support;

/** A thread that has got as far as a native method in which it must wait. */
public final class Blocked {
  private final Thread thread;
  private Object outcome;

  private Blocked(Action action) {
    thread = new Thread(() -> {
      try {
        outcome = action.run();
      } catch (Throwable t) {
        outcome = t.getClass().getName();
      }
    });
  }

  /** Starts the action, and returns when it is in the native method of that name. */
  public static Blocked in(String method, Action action) throws InterruptedException {
    Blocked blocked = new Blocked(action);
    blocked.thread.start();
    do {
      Thread.sleep(10);
    } while (blocked.thread.isAlive() && !blocked.isIn(method));
    if (!blocked.thread.isAlive()) {
      throw new AssertionError("did not wait in " + method + ": " + blocked.outcome);
    }
    return blocked;
  }

  public boolean isIn(String method) {
    StackTraceElement[] stack = thread.getStackTrace();
    return stack.length > 0 && stack[0].isNativeMethod() && stack[0].getMethodName().equals(method);
  }

  public void interrupt() {
    thread.interrupt();
  }

  /** Waits for the action's result, or the name of what it throws. */
  public Object outcome() throws InterruptedException {
    thread.join();
    return outcome;
  }
}
