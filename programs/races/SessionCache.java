import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** A concurrent map does not make a look-up and the insertion that follows it one step. */
public class SessionCache {
  private static final Map<String, Integer> sessions = new ConcurrentHashMap<>();
  private static final AtomicInteger opened = new AtomicInteger();

  private static void logIn(String user) {
    if (!sessions.containsKey(user)) {
      sessions.put(user, opened.incrementAndGet());
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread first = new Thread(() -> logIn("ada"), "first");
    Thread second = new Thread(() -> logIn("ada"), "second");
    first.start();
    second.start();
    first.join();
    second.join();
    assert opened.get() == 1 : opened + " sessions for one user";
  }
}
