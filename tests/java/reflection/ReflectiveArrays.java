// gc-stress-1: on
import static support.Output.attemptWithMessage;

import java.lang.reflect.Array;

/** java.lang.reflect.Array: every widening, and every refusal. */
public class ReflectiveArrays {
  static final Object[] VALUES = {true, (byte) -1, 'a', (short) -2, -3, (1L << 53) + 1, 1.5f, 2.5, "text", null};
  static final Class<?>[] TYPES = {
    boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class, String.class
  };

  public static void main(String[] args) {
    for (Class<?> type : TYPES) {
      Object array = Array.newInstance(type, 1);
      for (Object value : VALUES) {
        attemptWithMessage(type + " <- " + value, () -> { Array.set(array, 0, value); return array; });
      }
      attemptWithMessage("get", () -> Array.get(array, 0));
      attemptWithMessage("getBoolean", () -> Array.getBoolean(array, 0));
      attemptWithMessage("getChar", () -> Array.getChar(array, 0));
      attemptWithMessage("getShort", () -> Array.getShort(array, 0));
      attemptWithMessage("getLong", () -> Array.getLong(array, 0));
      attemptWithMessage("getFloat", () -> Array.getFloat(array, 0));
      attemptWithMessage("setByte", () -> { Array.setByte(array, 0, (byte) -7); return array; });
      attemptWithMessage("setFloat", () -> { Array.setFloat(array, 0, 0.25f); return array; });
      attemptWithMessage("get", () -> Array.get(array, 1));
      attemptWithMessage("set", () -> { Array.set(array, -1, null); return array; });
    }
    attemptWithMessage("getLength", () -> Array.getLength(null));
    attemptWithMessage("getLength", () -> Array.getLength("text"));
    attemptWithMessage("getInt", () -> Array.getInt("text", 0));
    attemptWithMessage("newInstance", () -> Array.newInstance(void.class, 1));
    attemptWithMessage("newInstance", () -> Array.newInstance(null, 1));
    attemptWithMessage("newInstance", () -> Array.newInstance(int.class, -1));
    attemptWithMessage("newInstance", () -> Array.newInstance(int[].class, 2, 1));
    attemptWithMessage("newInstance", () -> Array.newInstance(int.class, 0, -4));
    attemptWithMessage("newInstance", () -> Array.newInstance(int.class, new int[0]));
    attemptWithMessage("newInstance", () -> Array.newInstance(int[].class, new int[255]));
    attemptWithMessage("newInstance",
        () -> Array.newInstance(Array.newInstance(int.class, new int[255]).getClass(), 1));
  }
}
