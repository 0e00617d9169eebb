import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes and reads binary records through VarHandle views of an array, and through heap and direct buffers. */
public class Views {
  private static final int ROUNDS = 300 * Integer.getInteger("scale", 1);
  private static final int RECORDS = 1_000;
  private static final int RECORD_BYTES = 12;

  private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  static long throughHandles(byte[] bytes, int round) {
    for (int i = 0; i < RECORDS; i++) {
      INTS.set(bytes, i * RECORD_BYTES, i);
      LONGS.set(bytes, i * RECORD_BYTES + 4, (long) round * i);
    }
    long sum = 0;
    for (int at = 0; at < bytes.length; at += RECORD_BYTES) {
      sum += (int) INTS.get(bytes, at) + (long) LONGS.get(bytes, at + 4);
    }
    return sum;
  }

  static long throughBuffer(ByteBuffer buffer, int round) {
    buffer.clear();
    for (int i = 0; i < RECORDS; i++) {
      buffer.putInt(i).putLong((long) round * i);
    }
    long sum = 0;
    for (buffer.flip(); buffer.hasRemaining(); ) {
      sum += buffer.getInt() + buffer.getLong();
    }
    return sum;
  }

  public static void main(String[] args) {
    byte[] bytes = new byte[RECORDS * RECORD_BYTES];
    ByteBuffer heap = ByteBuffer.allocate(bytes.length);
    ByteBuffer direct = ByteBuffer.allocateDirect(bytes.length);

    long start = System.nanoTime();
    long checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
      checksum += throughHandles(bytes, round) + throughBuffer(heap, round) + throughBuffer(direct, round);
    }
    System.out.println("Views " + checksum + " " + (System.nanoTime() - start));
  }
}
