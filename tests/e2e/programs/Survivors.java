/** Fills the nursery from within inlined calls, with survivors enough to make it grow, and prints the heap's state. */
public class Survivors {
  static final Object[] kept = new Object[6000];
  static int next;

  static void keep(Object one, Object other) {
    kept[next++ % kept.length] = new long[4];
    assert one != other;
  }

  static void pass(Object one, Object other) {
    keep(one, other);
    assert one != other;
  }

  public static void main(String[] args) {
    Object one = new Object();
    Object other = new Object();
    for (int i = 0; i < 5_000_000; i++) {
      pass(one, other);
    }
    System.out.println(Runtime.getRuntime().freeMemory() + " " + Runtime.getRuntime().totalMemory());
  }
}
