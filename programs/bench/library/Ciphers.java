import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts and decrypts messages of 16 KiB with AES in three modes. */
public class Ciphers {
  private static final int MESSAGES = 60 * Integer.getInteger("scale", 1);

  static AlgorithmParameterSpec parameters(String mode, int message) {
    byte[] nonce = ByteBuffer.allocate(mode.equals("GCM") ? 12 : 16).putInt(message).array();
    return mode.equals("GCM") ? new GCMParameterSpec(128, nonce) : new IvParameterSpec(nonce);
  }

  public static void main(String[] args) throws GeneralSecurityException {
    byte[] plain = new byte[16 << 10];
    for (int i = 0; i < plain.length; i++) {
      plain[i] = (byte) (i * 31 + (i >> 8));
    }
    SecretKeySpec key = new SecretKeySpec(plain, 7, 32, "AES");
    Cipher.getInstance("AES/CBC/NoPadding"); // Loads the providers.

    long start = System.nanoTime();
    long checksum = 0;
    for (String mode : new String[] {"CBC", "CTR", "GCM"}) {
      Cipher cipher = Cipher.getInstance("AES/" + mode + "/NoPadding");
      for (int message = 0; message < MESSAGES; message++) {
        cipher.init(Cipher.ENCRYPT_MODE, key, parameters(mode, message));
        byte[] secret = cipher.doFinal(plain);
        cipher.init(Cipher.DECRYPT_MODE, key, parameters(mode, message));
        if (!Arrays.equals(cipher.doFinal(secret), plain)) {
          throw new AssertionError(mode + " has changed message " + message);
        }
        checksum ^= ByteBuffer.wrap(secret).getLong(secret.length - 8);
      }
    }
    System.out.println("Ciphers " + checksum + " " + (System.nanoTime() - start));
  }
}
