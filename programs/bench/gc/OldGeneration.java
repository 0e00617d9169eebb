/** Gives each partial collection the same survivors, beside an old generation of the given MiB. */
public class OldGeneration {
  private static final int LINKS_PER_MIB = (1 << 20) / 32;
  private static final int SURVIVORS = 4000;
  private static final int STEPS = 6_000_000;

  record Link(Link next, long index, long square) {}

  public static void main(String[] args) {
    long links = Long.parseLong(args[0]) * LINKS_PER_MIB;
    Link old = null;
    for (long i = 0; i < links; i++) {
      old = new Link(old, i, i * i);
    }
    System.gc();

    int[][] recent = new int[SURVIVORS][];
    for (int step = 0; step < STEPS; step++) {
      int slot = step % SURVIVORS;
      if (step >= SURVIVORS && recent[slot][0] != step - SURVIVORS) {
        throw new AssertionError("a survivor is damaged at step " + step);
      }
      recent[slot] = new int[61];
      recent[slot][0] = step;
    }

    for (long i = links - 1; i >= 0; i--, old = old.next) {
      if (old.index != i || old.square != i * i) {
        throw new AssertionError("link " + i + " is damaged");
      }
    }
  }
}
