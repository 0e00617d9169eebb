import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** SessionCache, corrected. computeIfAbsent opens at most one session for a key. */
public class SessionCacheFixed {
  private static final Map<String, Integer> sessions = new ConcurrentHashMap<>();
  private static final AtomicInteger opened = new AtomicInteger();

  private static void logIn(String user) {
    sessions.computeIfAbsent(user, key -> opened.incrementAndGet());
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
