// gc-stress-1: on
import static support.Output.show;

import java.lang.reflect.Array;
import java.util.List;

/** System.arraycopy: overlap in both directions for each width, partial copies, and each of its complaints. */
public class ArrayCopies {
  static void copy(Object from, int fromIndex, Object to, int toIndex, int length) {
    try {
      System.arraycopy(from, fromIndex, to, toIndex, length);
      show("copied", new Object[] {to});
    } catch (NullPointerException e) {
      show("refused", e.getClass());
    } catch (RuntimeException e) {
      show("refused", e, to);
    }
  }

  static Object numbered(Class<?> type) {
    Object array = Array.newInstance(type, 40);
    for (int i = 0; i < 40; i++) {
      Array.set(array, i, type == char.class ? (Object) (char) ('A' + i) : (Object) (byte) i);
    }
    return array;
  }

  public static void main(String[] args) {
    for (Class<?> type :
        List.of(byte.class, char.class, short.class, int.class, float.class, long.class, double.class, Object.class)) {
      for (int length : new int[] {0, 1, 3, 8, 17, 37}) {
        Object array = numbered(type);
        copy(array, 0, array, 3, length);
        copy(array, 2, array, 1, length);
      }
    }
    for (Object array : new Object[] {new int[3], new boolean[3], new String[3], new int[3][]}) {
      copy(array, -1, array, 0, 1);
      copy(array, 0, array, -1, 1);
      copy(array, 0, array, 0, -1);
      copy(array, 2, array, 0, 2);
      copy(array, 0, array, 2, 2);
      copy(array, 3, array, 3, 0);
      copy(array, 4, array, 0, 0);
      copy(array, 1, array, 1, Integer.MAX_VALUE);
    }
    copy(null, 0, new int[1], 0, 0);
    copy(new int[1], 0, null, 0, 0);
    copy("text", 0, new int[1], 0, 0);
    copy(new int[1], 0, "text", 0, 0);
    copy(new int[1], 0, new long[1], 0, 0);
    copy(new byte[1], 0, new boolean[1], 0, 1);
    copy(new int[1], 0, new Object[1], 0, 1);
    copy(new Object[1], 0, new int[1], 0, 1);
    copy(new String[] {"a", null}, 0, new CharSequence[2], 0, 2);
    copy(new Object[] {"a", null, 3, "d"}, 0, new String[] {"w", "x", "y", "z"}, 0, 4);
    copy(new Integer[] {null, 1}, 0, new String[] {"x", "y"}, 0, 2);
  }
}
