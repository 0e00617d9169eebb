// gc-stress-1: on
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.util.Arrays;

/** A clone has its original's contents and class, but its own identity and lock. */
public class Clones {
  static class Sheep implements Cloneable {
    final byte age = (byte) "abc".length();
    long wool = 1L << 50;
    int[] shared = {1};

    @Override
    public Sheep clone() throws CloneNotSupportedException {
      return (Sheep) super.clone();
    }
  }

  static class Lamb extends Sheep {
    double weight = 2.5;
  }

  static class Goat {
    Object copy() throws CloneNotSupportedException {
      return clone();
    }
  }

  public static void main(String[] args) throws Exception {
    Sheep original = new Lamb();
    int hash = original.hashCode();
    int sameHash = 0;
    synchronized (original) {
      original.wait(1);
      Lamb copy = (Lamb) original.clone();
      show("object", copy.age, copy.wool, copy.weight, copy.shared == original.shared, Thread.holdsLock(copy));
      for (int i = 0; i < 10; i++) {
        sameHash += original.clone().hashCode() == hash ? 1 : 0;
      }
    }
    show("hash is copied", sameHash == 10);
    attemptWithMessage("not cloneable", () -> new Goat().copy());

    long[][] rows = {{1, -1}, null};
    long[][] copy = rows.clone();
    copy[1] = rows[0].clone();
    copy[0][0] = 5;
    show("shallow", rows, copy, copy.getClass());
    show(
        "widths",
        new byte[] {1, 2, 3}.clone(),
        new char[] {'a'}.clone(),
        new double[] {0.5}.clone(),
        new int[0].clone());
    Object[] strings = new String[] {"a"};
    attemptWithMessage("keeps its element type", () -> strings.clone()[0] = 1);
    attemptWithMessage("copyOf checks elements", () -> Arrays.copyOf(strings, 2, Integer[].class));
  }
}
