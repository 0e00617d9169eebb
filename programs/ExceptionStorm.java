import com.sun.squawk.VM;

/** Counts the throws and the bytes behind four ways of failing, including the throws that the source does not show. */
public class ExceptionStorm {
  private static final int ROUNDS = 20_000;
  private static final RuntimeException REUSED = new IllegalStateException("reused");

  private static int cleanups;

  public static void main(String[] args) {
    System.out.println("Failure                Caught   Throws  Bytes each");
    storm("parsing a bad number", () -> Integer.parseInt("twelve"));
    storm("indexing past the end", () -> args[args.length] = "");
    storm("a reused exception", () -> failBelow(0));
    storm("through three finallys", () -> failBelow(3));
  }

  private static void storm(String name, Runnable failure) {
    int thrown = VM.Stats.getThrowCount();
    long bytes = VM.Stats.getBytesAllocatedTotal();
    int caught = 0;
    for (int i = 0; i < ROUNDS; i++) {
      try {
        failure.run();
      } catch (RuntimeException e) {
        caught++;
      }
    }
    thrown = VM.Stats.getThrowCount() - thrown;
    bytes = VM.Stats.getBytesAllocatedTotal() - bytes;
    System.out.printf("%-22s %6d %8d %11d%n", name, caught, thrown, bytes / ROUNDS);
  }

  /** A finally block catches the exception and throws it again, so each level adds a throw. */
  private static void failBelow(int levels) {
    if (levels == 0) {
      throw REUSED;
    }
    try {
      failBelow(levels - 1);
    } finally {
      cleanups++;
    }
  }
}
