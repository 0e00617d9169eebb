import java.util.concurrent.CompletableFuture;

/** The caller waits for the future, and not for the stage that records its result. */
public class UnawaitedStage {
  private static volatile int recorded;

  public static void main(String[] args) {
    CompletableFuture<Integer> answer = CompletableFuture.supplyAsync(() -> 42);
    answer.thenAccept(value -> recorded = value);
    answer.join();
    if (recorded != 42) {
      System.err.println("nothing was recorded");
      System.exit(3);
    }
  }
}
