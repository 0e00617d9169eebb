// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.attemptWithMessage;
import static support.Output.show;

import java.nio.ByteBuffer;
import support.NativeLibrary;

/** C reads and writes fields, arrays, strings and direct buffers. */
public class JniData {
  boolean z = true;
  byte b = -2;
  char c = '\uffee';
  short s = -300;
  int i = -70000;
  long j = -(1L << 40);
  float f = -1.5f;
  double d = -1e100;
  Object l = "own";

  static boolean zShared = false;
  static byte bShared = 3;
  static char cShared = 'c';
  static short sShared = 301;
  static int iShared = 70001;
  static long jShared = 1L << 41;
  static float fShared = 2.25f;
  static double dShared = 1e-100;
  static Object lShared = "shared";

  static native void swapFields(JniData self);
  static native boolean[] reverseBoolean(boolean[] three);
  static native byte[] reverseByte(byte[] three);
  static native char[] reverseChar(char[] three);
  static native short[] reverseShort(short[] three);
  static native int[] reverseInt(int[] three);
  static native long[] reverseLong(long[] three);
  static native float[] reverseFloat(float[] three);
  static native double[] reverseDouble(double[] three);
  static native void readRegion(int[] array, int start, int count);
  static native Object[] filled(int length, Class<?> type, Object value);
  static native Object exchange(Object[] array, int index, Object value);
  static native String copyString(String string);
  static native int utfLength(String string);
  static native String substring(String string, int start, int count, boolean asUtf);
  static native ByteBuffer secondHalf(ByteBuffer buffer);

  static void fields() {
    JniData self = new JniData();
    swapFields(self);
    show("own", self.z, self.b, self.c, self.s, self.i, self.j, self.f, self.d, self.l);
    show("shared", zShared, bShared, (int) cShared, sShared, iShared, jShared, fShared, dShared, lShared);
  }

  static void arrays() {
    show("boolean", reverseBoolean(new boolean[] {true, true, false}));
    show("byte", reverseByte(new byte[] {-2, -2, 3}));
    show("char", reverseChar(new char[] {'\uffee', '\uffee', 'c'}));
    show("short", reverseShort(new short[] {-300, -300, 301}));
    show("int", reverseInt(new int[] {-70000, -70000, 70001}));
    show("long", reverseLong(new long[] {-(1L << 40), -(1L << 40), 1L << 41}));
    show("float", reverseFloat(new float[] {-1.5f, -1.5f, 2.25f}));
    show("double", reverseDouble(new double[] {-1e100, -1e100, 1e-100}));
    for (int[] region : new int[][] {{3, 0}, {2, 2}, {-1, 1}, {0, -1}, {Integer.MAX_VALUE, 2}}) {
      attemptWithMessage("region", () -> {
        readRegion(new int[3], region[0], region[1]);
        return region;
      });
    }
    attempt("filled", () -> filled(2, String.class, "x"));
    attemptWithMessage("negative length", () -> filled(-1, String.class, null));
    String[] texts = {"old"};
    show("exchange", exchange(texts, 0, "new"), texts);
    attemptWithMessage("past the end", () -> exchange(texts, 1, null));
    attemptWithMessage("wrong class", () -> exchange(texts, 0, 1));
    attemptWithMessage("wrong class of row", () -> exchange(new int[1][][], 0, "x"));
  }

  static void strings() {
    for (String text : new String[] {"", "plain", "caf\u00e9\0", "\u20ac\ud83d\ude00\ud800"}) {
      show("string", text.equals(copyString(text)), utfLength(text));
      for (boolean asUtf : new boolean[] {false, true}) {
        attempt("region", () -> substring(text, 1, 3, asUtf).equals(text.substring(1, 4)));
      }
    }
  }

  public static void main(String[] args) {
    NativeLibrary.load();
    fields();
    arrays();
    strings();
    ByteBuffer whole = ByteBuffer.allocateDirect(8);
    show("buffers", secondHalf(whole).put((byte) 9), whole.get(4), secondHalf(ByteBuffer.allocate(8)));
  }
}
