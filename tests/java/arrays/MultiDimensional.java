// gc-stress-1: on
// gc-stress: 50

import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.lang.reflect.Array;
import java.util.Arrays;

/** Arrays of arrays: partial and empty dimensions, negative sizes, and collections in the middle of building one. */
public class MultiDimensional {
  public static void main(String[] args) {
    int zero = args.length;
    show("shapes", new int[2][3], new boolean[1][2][1], new String[2][1][], new double[2][zero][5], new long[zero][4]);
    show(
        "classes",
        new int[1][1][1][].getClass(),
        (new Runnable[1][1][1])[0].getClass(),
        (new char[1][1])[0].getClass());
    attemptWithMessage("negative first", () -> new int[zero - 1][2]);
    attemptWithMessage("negative last", () -> new int[2][zero - 2]);
    attemptWithMessage("negative behind zero", () -> new int[zero][zero - 3]);
    attemptWithMessage("reflective", () -> Array.newInstance(short[].class, 2, 1));
    attempt("most dimensions", () -> Array.newInstance(int.class, new int[255]).getClass().getName().length());
    attempt("too many dimensions", () -> Array.newInstance(int[].class, new int[255]));

    long[][][] cube = new long[20][30][7];
    long next = 0;
    for (long[][] plane : cube) {
      for (long[] row : plane) {
        for (int i = 0; i < row.length; i++) {
          row[i] += next++;
        }
      }
    }
    show("every row is its own", Arrays.deepHashCode(cube), cube[19][29]);
  }
}
