import static support.Output.show;

/** A local, field or element is overwritten while its old value is still on the operand stack. */
public class StoresUnderLoads {
  static int counter;
  int field;
  StoresUnderLoads next;

  static int bump() {
    return ++counter;
  }

  static void ints(int a, int b) {
    show("a + (a = 3)", a + (a = 3), a);
    show("(a = 5) + a", (a = 5) + a);
    show("increments", a++ + a++, ++a * a--, a - ++a, a);
    a += a += a *= 2;
    show("compound", a);
    a = a++;
    show("a = a++", a);
    a = b + 0 * (b = a);
    show("swap", a, b);
    a ^= b ^= a ^= b;
    show("broken xor swap", a, b);
    show("large increments", b + (b += 200) + (b -= 40000) + b);
    show("comparisons", a < (a = 9), a++ == a, a-- > a);
    show("stored on one path", a + (b < 0 ? (a = 100) : 1) + a, a + (b > 0 ? (a = 200) : 1) + a);
    int copy = b = a + 1;
    b++;
    show("chained", copy, b);
    show("deep", a + (a + (a + (a++ + (a + (a = 0))))));
  }

  static void wide(long a, double d, float f) {
    show("long", a + (a = 1L << 40), a++ - --a, a << (a = 2), a < (a = 7));
    show("double", d * (d = 0.5), d++ + d++, d > (d = Double.NaN));
    show("float", f - (f = 8), f-- * f);
  }

  static void arrays(int i) {
    int[] x = {0, 0, 0, 0};
    int[] original = x;
    x[i] = i = 2;
    x[i++] = i++;
    x[--i] += i--;
    show("indices", x, i);
    x[0] = (x = new int[] {7, 8})[1];
    show("array replaced", original, x);
    show("element overwritten", x[0] + (x[0] = 1) + x[0]++ + x[0], x[(x = original)[2] - 2]);
  }

  static void references(String s) {
    show("receiver", s.concat(s = "new"), s == (s = "newer"));
    StoresUnderLoads node = new StoresUnderLoads();
    StoresUnderLoads first = node;
    node.next = node = new StoresUnderLoads();
    show("linked", first.next == node, node.next);
    show("field", node.field + (node.field = 4) + node.field++ + (node = first).field);
    show("static", counter + bump() + counter, counter += bump());
  }

  /** A failed operation must not have written its destination. */
  static void failures(int zero, int[] empty, Object text) {
    int a = 1;
    Integer boxed = 5;
    try {
      a = a++ / zero;
    } catch (ArithmeticException e) {
      show("after a division", a);
    }
    try {
      a = empty[a = 7];
    } catch (ArrayIndexOutOfBoundsException e) {
      show("after a load", a);
    }
    try {
      boxed = (Integer) text;
    } catch (ClassCastException e) {
      show("after a cast", boxed);
    }
    try {
      empty = new int[zero - 1];
    } catch (NegativeArraySizeException e) {
      show("after an allocation", empty);
    }
  }

  public static void main(String[] args) {
    ints(1, 2);
    wide(-5, 3, 2);
    arrays(1);
    references("old");
    failures(0, new int[0], "text");
  }
}
