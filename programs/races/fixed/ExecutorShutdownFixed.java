import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** ExecutorShutdown, corrected. The submitter treats a rejection as the sign that the executor has closed. */
public class ExecutorShutdownFixed {
  private static final ExecutorService pool = Executors.newFixedThreadPool(2);

  private static void log(String message) {
    try {
      pool.execute(() -> System.out.println(message));
    } catch (RejectedExecutionException e) {
      System.out.println(message);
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
