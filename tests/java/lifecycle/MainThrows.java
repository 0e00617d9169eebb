// exit-status: 1

import static support.Output.show;
import static support.Threads.start;

/** When main dies of an exception the VM still waits for the other threads, runs the hooks, and then fails. */
public class MainThrows {
  public static void main(String[] args) {
    Thread main = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> show("hook", "ran")));
    start(
        () -> {
          main.join();
          Thread.sleep(20);
          show("survivor saw main", main.getState());
        });
    throw new IllegalStateException("expected");
  }
}
