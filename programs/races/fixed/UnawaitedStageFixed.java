import java.util.concurrent.CompletableFuture;

/** UnawaitedStage, corrected. The caller waits for the last stage. */
public class UnawaitedStageFixed {
  private static volatile int recorded;

  public static void main(String[] args) {
    CompletableFuture<Integer> answer = CompletableFuture.supplyAsync(() -> 42);
    answer.thenAccept(value -> recorded = value).join();
    if (recorded != 42) {
      System.err.println("nothing was recorded");
      System.exit(3);
    }
  }
}
