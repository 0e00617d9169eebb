import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/** Objects whose ages, uses and escapes are known. */
public class Lived {
  static Object sink;
  static Object[] brief;
  static Object[] lasting;
  static int sum;

  record Point(int x, int y) {}

  static final class Box {
    Point content;
  }

  /** A round allocates 112 + 112 / 2 + 112 / 20 bytes. */
  static void ages() {
    brief = new Object[2000];
    lasting = new Object[30_000];
    for (int i = 0; i < 600_000; i++) {
      sink = new byte[100]; // at once
      if (i % 2 == 0) brief[i / 2 % brief.length] = new short[50]; // brief
      if (i % 20 == 0) lasting[i / 20] = new char[50]; // lasting
    }
    brief = lasting = null;
  }

  /** The first list has died by the time of the second, though no collection need have come between them. */
  static void peak() {
    List<byte[]> first = new ArrayList<>();
    for (int i = 0; i < 4000; i++) first.add(new byte[988]); // high
    for (int i = 0; i < 1000; i++) sink = new byte[988];
    sum += first.size();
    List<byte[]> second = new ArrayList<>();
    for (int i = 0; i < 1000; i++) second.add(new byte[988]); // low
    sink = second;
  }

  /** Each array is let go of by a native method, after 1,000 kB. The weak reference's died at once. */
  static void natives() {
    long[] cached = new long[10]; // cleared
    var soft = new SoftReference<>(cached);
    long[] seen = new long[10]; // weakly held
    var weak = new WeakReference<>(seen);
    brief = new Object[1];
    brief[0] = new long[10]; // overwritten
    for (int i = 0; i < 1000; i++) sink = new byte[988];
    soft.clear();
    weak.clear();
    Array.set(brief, 0, null);
  }

  /** A soft referent may stay unused for a second per free megabyte. */
  static void soft() throws InterruptedException {
    long[] cached = new long[10]; // softly held
    var soft = new SoftReference<>(cached);
    cached = null;
    System.gc();
    System.gc();
    System.out.println(soft.refersTo(null) ? "cleared" : "kept");
    Thread.sleep(100_000);
    while (!soft.refersTo(null)) {
      for (int i = 0; i < 1000; i++) sink = new byte[988];
      System.gc();
      sum++;
    }
    System.out.println(sum);
  }

  static Box wrap(Point point) {
    Box box = new Box();
    box.content = point;
    return box;
  }

  static List<Point> newList() {
    return new ArrayList<>(2);
  }

  static List<Point> newListFromFurther() {
    return newList();
  }

  static void addTo(List<Point> list) {
    list.add(new Point(0, 0)); // into the caller's list
  }

  static Point make(int i) {
    return new Point(i, i); // returned
  }

  static int length(Point point) {
    return point.x + point.y;
  }

  static void fill(Box box, int i) {
    box.content = new Point(i, i); // into the caller's
  }

  static void uses(int i) {
    sum += length(new Point(i, i)); // passed down
    sum += make(i).x;
    sink = new Point(i, i); // unread
    Point published = new Point(i, i); // published
    sink = published;
    sum += published.x;
    Box box = new Box();
    fill(box, i);
    sum += box.content.x;
    sum += wrap(new Point(i, i)).content.x; // wrapped by a callee
    List<Point> list = newListFromFurther();
    list.add(new Point(i, i)); // in a callee's list
    addTo(list);
    int[] either = new int[i % 2 == 0 ? 1000 : 4]; // either size
    sum += either[0];
    int[] fixed = new int[4]; // fixed array
    sum += fixed[0];
    int[] sized = new int[3 + i % 2]; // sized array
    sum += sized[0];
    Box outer = new Box();
    outer.content = new Point(i, i); // within a published one
    sink = outer;
    int[] source = new int[4]; // copied from
    int[] target = new int[4]; // copied to
    System.arraycopy(source, 0, target, 0, 4);
    try {
      if (i % 100 == 0) throw new IllegalStateException(); // thrown
    } catch (IllegalStateException expected) {
      sum++;
    }
  }

  public static void main(String[] args) throws InterruptedException {
    switch (args[0]) {
      case "ages" -> ages();
      case "soft" -> soft();
      case "peak" -> peak();
      case "natives" -> natives();
      case "uses" -> {
        for (int i = 0; i < 5000; i++) uses(i);
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
  }
}
