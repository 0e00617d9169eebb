import static support.Output.show;

/** Fields and elements of each width truncate, extend correctly, and leave their neighbours alone. */
@SuppressWarnings("lossy-conversions") // They are under test.
public class NarrowStorage {
  static class Base {
    byte first;
    long wide;
    boolean flag;
  }

  static class Mixed extends Base {
    char letter;
    byte second;
    Object object;
    short half;
    float real;
    volatile double precise;
    int word;
  }

  static byte staticByte;
  static char staticChar;
  static short staticShort;
  static volatile long staticLong;

  public static void main(String[] args) {
    Mixed m = new Mixed();
    for (int value : new int[] {-1, 0x7f, 0x80, 0x8001, 0x12345678}) {
      m.wide = value;
      m.word = ~value;
      m.real = value;
      m.precise = value;
      m.object = value;
      m.flag = value < 0;
      m.first += value;
      m.letter += value;
      m.second >>>= 1;
      m.second ^= value;
      m.half -= value;
      show("fields", m.first, m.wide, m.flag, (int) m.letter, m.second, m.object, m.half, m.real, m.precise, m.word);
      show("statics", staticByte += value, (int) (staticChar += value), staticShort += value, staticLong += value);

      byte[] bytes = {1, 2, 3};
      char[] chars = {1, 2, 3};
      short[] shorts = {1, 2, 3};
      boolean[] flags = {true, true, true};
      bytes[1] += value;
      chars[1] += value;
      shorts[1] += value;
      flags[1] &= value > 0;
      show("elements", bytes, bytes[1] + 0L, (int) chars[1], (int) chars[2], shorts, shorts[1] + 0L, flags);
    }
  }
}
