import static support.Output.show;

/** An assignment used as a value makes javac emit each form of dup. */
public class AssignmentValues {
  static long total;
  int word;
  long wide;
  double real;
  Object object;

  public static void main(String[] args) {
    AssignmentValues o = new AssignmentValues();
    int[] ints = {1, 2};
    long[] longs = {1L << 40, 2};
    double[] doubles = {0.5, 2};
    Object[] objects = {"a", "b"};
    int i = args.length;
    long n = i + (1L << 33);

    show("dup_x1", o.word = i + 5, o.word++, ++o.word, o.object = "x", o.word = i);
    show(
        "dup_x2",
        ints[i] = 7,
        ints[i]++,
        --ints[i + 1],
        ints[i] *= ints[i + 1] = 3,
        objects[i] = objects[1] = o.object);
    show("dup2", total = n, total++, ++total, n = total = n * 2);
    show("dup2_x1", o.wide = n, o.wide++, --o.wide, o.real = 1.5, o.real++, o.wide += o.word = 9);
    show("dup2_x2", longs[i] = n, longs[i]++, longs[i + 1] <<= 35, doubles[i]--, doubles[i + 1] /= doubles[i] = 4);
    show("mixed", doubles[i] = o.real = longs[i] = o.wide = ints[i] = o.word = i = 1);
    show("afterwards", o.word, o.wide, o.real, total, ints, longs, doubles, objects);
  }
}
