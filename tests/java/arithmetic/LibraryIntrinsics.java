// gc-stress: 20000
import static support.Output.attempt;
import static support.Output.show;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import support.Digest;

/** The library's loops that Peep treats as native, on inputs of every small length and at odd offsets. */
public class LibraryIntrinsics {
  static final Random RANDOM = new Random(1);

  static byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  static void add(Digest digest, byte[] bytes) {
    digest.add(bytes.length);
    for (byte one : bytes) digest.add(one);
  }

  static Digest hashes(String algorithm) throws GeneralSecurityException, CloneNotSupportedException {
    Digest digest = new Digest();
    MessageDigest hash = MessageDigest.getInstance(algorithm);
    for (int length = 0; length < 300; length++) {
      hash.update(bytes(length + 3), 3, length);
      MessageDigest copy = (MessageDigest) hash.clone();
      add(digest, hash.digest(bytes(length % 131)));
      add(digest, copy.digest());
    }
    return digest;
  }

  static AlgorithmParameterSpec parameters(String transformation, int length) {
    if (transformation.contains("ECB")) return null;
    if (transformation.contains("GCM")) return new GCMParameterSpec(128, bytes(1 + length % 20));
    byte[] start = bytes(transformation.startsWith("DES") ? 8 : 16);
    Arrays.fill(start, length % 8, start.length, (byte) -1); // so that a counter carries
    return new IvParameterSpec(start);
  }

  static Digest ciphers(String transformation, int keyLength) throws GeneralSecurityException {
    Digest digest = new Digest();
    Cipher forth = Cipher.getInstance(transformation);
    Cipher back = Cipher.getInstance(transformation);
    for (int length = 0; length < 100; length++) {
      SecretKeySpec key = new SecretKeySpec(bytes(keyLength), transformation.split("/")[0]);
      AlgorithmParameterSpec parameters = parameters(transformation, length);
      forth.init(Cipher.ENCRYPT_MODE, key, parameters);
      back.init(Cipher.DECRYPT_MODE, key, parameters);
      byte[] plain = bytes(length);
      byte[] secret = new byte[length + 40];
      int split = RANDOM.nextInt(length + 1);
      int end = 1 + forth.update(plain, 0, split, secret, 1);
      end += forth.doFinal(plain, split, length - split, secret, end);
      add(digest, secret);
      // In place, a little forward or back.
      int at = length % 3;
      int count = back.doFinal(secret, 1, end - 1, secret, at);
      digest.add(Arrays.equals(plain, Arrays.copyOfRange(secret, at, at + count)) ? 1 : 0);
    }
    return digest;
  }

  static Digest base64(Base64.Encoder encoder, Base64.Decoder decoder) {
    Digest digest = new Digest();
    for (int length = 0; length < 200; length++) {
      byte[] text = encoder.encode(bytes(length));
      add(digest, text);
      add(digest, decoder.decode(text));
      if (length == 0) continue;
      text[RANDOM.nextInt(text.length)] = (byte) RANDOM.nextInt();
      try {
        add(digest, decoder.decode(text));
      } catch (IllegalArgumentException error) {
        digest.add(error.getMessage().hashCode());
      }
    }
    return digest;
  }

  static String text(int length, char rare) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < length; i++) text.append(RANDOM.nextInt(12) == 0 ? rare : 'a');
    return text.toString();
  }

  static Digest strings(char rare) {
    Digest digest = new Digest();
    for (int length = 0; length < 400; length++) {
      String one = text(length % 40, rare);
      String other = text(RANDOM.nextInt(40), rare);
      int from = RANDOM.nextInt(one.length() + 1);
      digest.add(one.compareTo(other), one.hashCode(), one.indexOf(rare, from), one.indexOf('a', from));
      digest.add(Arrays.hashCode(one.toCharArray()), new String(one.toCharArray()).equals(one) ? 1 : 0);
      digest.add(new StringBuilder("\u20ac").append(one).substring(1).hashCode(), one.substring(from).hashCode());
      add(digest, one.getBytes(java.nio.charset.StandardCharsets.UTF_8));
      add(digest, one.getBytes(java.nio.charset.StandardCharsets.US_ASCII));
    }
    return digest;
  }

  static Digest numbers() {
    Digest digest = new Digest();
    for (int length = 1; length < 90; length++) {
      BigInteger one = new BigInteger(bytes(length));
      BigInteger other = new BigInteger(1, bytes(1 + RANDOM.nextInt(90))).setBit(0);
      add(digest, one.multiply(other).toByteArray());
      add(digest, one.modPow(BigInteger.valueOf(65537), other).toByteArray());
      digest.add(Integer.reverseBytes(one.intValue()), Long.reverseBytes(one.longValue()));
      digest.add(Arrays.hashCode(bytes(length)), Arrays.hashCode(RANDOM.ints(length).toArray()));
      digest.add(Arrays.hashCode(new short[] {one.shortValue(), other.shortValue(), -1}));
    }
    return digest;
  }

  public static void main(String[] args) throws Exception {
    for (String algorithm : "MD5 SHA-1 SHA-224 SHA-256 SHA-384 SHA-512 SHA-512/256".split(" ")) {
      show(algorithm, hashes(algorithm));
    }
    for (String mode : "ECB/PKCS5Padding CBC/PKCS5Padding CTR/NoPadding GCM/NoPadding CFB/NoPadding".split(" ")) {
      for (int keyLength = 16; keyLength <= 32; keyLength += 8) show(mode, keyLength, ciphers("AES/" + mode, keyLength));
    }
    show("the same modes of another cipher", ciphers("DES/CBC/PKCS5Padding", 8), ciphers("DES/CTR/NoPadding", 8));
    show("base64", base64(Base64.getEncoder(), Base64.getDecoder()));
    show("for URLs", base64(Base64.getUrlEncoder().withoutPadding(), Base64.getUrlDecoder()));
    show("for mail", base64(Base64.getMimeEncoder(), Base64.getMimeDecoder()));
    show("strings", strings('b'), strings('\u00e9'), strings('\u0161'), strings('\u6100'));
    attempt("characters past the end", () -> {
      "\u20ac\u20ac".getChars(0, 2, new char[2], 1);
      return null;
    });
    show("numbers", numbers());
  }
}
