import com.sun.squawk.VM;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds a leak: take a marker object, do some work, collect, and list what is younger than the marker and still there.
 *
 * <p>With any argument it then goes on leaking slowly, so that {@code peep why PID Session} has something to watch.
 */
public class Leak {
  record Session(int id, byte[] buffer) {}

  private static final Map<Integer, Session> openSessions = new HashMap<>();

  public static void main(String[] args) throws InterruptedException {
    VM.Stats.initHeapStats();
    System.out.println("Left behind by 1000 requests:");
    serve(0); // What the first request loads is not a leak.

    Object marker = new Object();
    int id = 1;
    while (id <= 1000) {
      serve(id++);
    }
    System.gc();
    VM.Stats.printHeapStats(marker, false);

    if (args.length > 0) {
      System.out.println("Still leaking. Try: peep why " + ProcessHandle.current().pid() + " Session");
      while (true) {
        serve(id++);
        Thread.sleep(10);
      }
    }
  }

  private static void serve(int id) {
    openSessions.put(id, new Session(id, new byte[1000]));
    boolean rejected = id % 10 == 9;
    if (rejected) {
      return; // The bug: this path forgets to close the session.
    }
    openSessions.remove(id);
  }
}
