// exit-status: 42

import static support.Output.show;
import static support.Threads.start;

/** System.exit on any thread runs the hooks and ends the VM, whatever the other threads are doing. */
public class ExitFromThread {
  public static void main(String[] args) throws Exception {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> show("hook", "ran")));
    start(() -> Thread.sleep(Long.MAX_VALUE));
    start(
        () -> {
          while (true) {
            Thread.onSpinWait();
          }
        });
    start(() -> System.exit(42)).join();
    show("main", "must not get here");
  }
}
