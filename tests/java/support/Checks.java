package support;

import java.util.List;
import java.util.Objects;

/** Assertions for the tests that HotSpot cannot judge. A failure is printed, and the test goes on. */
public final class Checks {
  private static int passed;
  private static int failed;

  private Checks() {}

  public static void expect(String label, boolean holds) {
    tally(holds, label, "false", "true");
  }

  public static void expectEqual(String label, long actual, long expected) {
    tally(actual == expected, label, actual, expected);
  }

  public static void expectEqual(String label, Object actual, Object expected) {
    tally(Objects.equals(actual, expected), label, actual, expected);
  }

  public static void expectBetween(String label, long actual, long least, long most) {
    tally(least <= actual && actual <= most, label, actual, List.of(least, "to", most));
  }

  /** Ends the test with the line that the runner looks for, or with status 1. */
  public static void finish() {
    System.out.println(failed == 0 ? passed + " checks passed" : failed + " checks failed");
    System.exit(failed == 0 ? 0 : 1);
  }

  private static void tally(boolean holds, String label, Object actual, Object expected) {
    if (holds) {
      passed++;
    } else {
      failed++;
      System.err.println("FAILED " + label + ": got " + actual + ", expected " + expected);
    }
  }
}
