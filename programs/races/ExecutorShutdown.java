import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The executor can be shut down between the check that it is open and the submission. */
public class ExecutorShutdown {
  private static final ExecutorService pool = Executors.newFixedThreadPool(2);

  private static void log(String message) {
    if (!pool.isShutdown()) {
      pool.execute(() -> System.out.println(message));
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread client = new Thread(() -> log("request"), "client");
    client.start();
    log("closing");
    pool.shutdown();
    client.join();
    boolean hasEnded = pool.awaitTermination(1, TimeUnit.MINUTES);
    assert hasEnded;
  }
}
