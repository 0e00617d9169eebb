import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Hashes a large buffer and chains of short messages with MD5, SHA-1, SHA-256 and SHA-512. */
public class Digests {
  private static final int BUFFERS = 8 * Integer.getInteger("scale", 1);
  private static final int LINKS = 20_000 * Integer.getInteger("scale", 1);

  public static void main(String[] args) throws NoSuchAlgorithmException {
    byte[] buffer = new byte[1 << 20];
    for (int i = 0; i < buffer.length; i++) {
      buffer[i] = (byte) (i * 31 + (i >> 8));
    }
    MessageDigest.getInstance("MD5"); // Loads the providers.

    long start = System.nanoTime();
    long checksum = 0;
    for (String algorithm : new String[] {"MD5", "SHA-1", "SHA-256", "SHA-512"}) {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      for (int i = 0; i < BUFFERS; i++) {
        digest.update(buffer);
      }
      byte[] link = digest.digest();
      for (int i = 0; i < LINKS; i++) {
        link = digest.digest(link);
      }
      checksum ^= ByteBuffer.wrap(link).getLong();
    }
    System.out.println("Digests " + checksum + " " + (System.nanoTime() - start));
  }
}
