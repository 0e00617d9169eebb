/** Fills tables in a static initialiser, through its class's own static fields and methods. */
public class StaticInitializer {
  static class Tables {
    static final int[] CRC = new int[Integer.getInteger("scale", 1) << 18];
    static final int[] SMALLEST_FACTOR = new int[Integer.getInteger("scale", 1) << 21];
    static long total;

    static int shift(int crc) {
      return (crc & 1) != 0 ? 0xEDB88320 ^ crc >>> 1 : crc >>> 1;
    }

    static {
      for (int i = 0; i < CRC.length; i++) {
        CRC[i] = i;
        for (int bit = 0; bit < 16; bit++) {
          CRC[i] = shift(CRC[i]);
        }
        total += CRC[i];
      }
      for (int n = 2; n < SMALLEST_FACTOR.length; n++) {
        if (SMALLEST_FACTOR[n] == 0) {
          for (int multiple = n; multiple < SMALLEST_FACTOR.length; multiple += n) {
            if (SMALLEST_FACTOR[multiple] == 0) {
              SMALLEST_FACTOR[multiple] = n;
            }
          }
        }
        total += SMALLEST_FACTOR[n];
      }
    }
  }

  public static void main(String[] args) {
    long start = System.nanoTime();
    long checksum = Tables.total;
    System.out.println("StaticInitializer " + checksum + " " + (System.nanoTime() - start));
  }
}
