import java.io.FileInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Digests and ciphers. A line that ends in `bulk N` has Nettle handle that many bytes. */
public final class Hashing {
    private static final byte[] BYTES = new byte[256];
    private static final SecretKeySpec KEY = new SecretKeySpec(new byte[16], "AES");

    private Hashing() {}

    private static void withNoDescriptors() throws GeneralSecurityException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        List<FileInputStream> kept = new ArrayList<>();
        try {
            while (true) kept.add(new FileInputStream("/dev/null"));
        } catch (IOException expected) {
            System.out.println(digest.digest(new byte[] {'a', 'b', 'c'})[0]);
        }
    }

    private static void eachKind() throws GeneralSecurityException {
        MessageDigest md5 = MessageDigest.getInstance("MD5");
        MessageDigest sha1 = MessageDigest.getInstance("SHA-1");
        MessageDigest sha512 = MessageDigest.getInstance("SHA-512"); // a digest
        md5.update(BYTES, 0, 64); // bulk 64
        sha1.update(BYTES, 0, 192); // bulk 192
        sha512.update(BYTES); // bulk 256

        byte[] secret = new byte[300];
        Cipher single = Cipher.getInstance("AES/ECB/NoPadding");
        Cipher chained = Cipher.getInstance("AES/CBC/NoPadding");
        Cipher sealed = Cipher.getInstance("AES/GCM/NoPadding");
        single.init(Cipher.DECRYPT_MODE, KEY);
        chained.init(Cipher.ENCRYPT_MODE, KEY, new IvParameterSpec(new byte[16]));
        sealed.init(Cipher.ENCRYPT_MODE, KEY, new GCMParameterSpec(128, new byte[12]));
        sealed.update(BYTES, 0, 16, secret);
        single.update(BYTES, 0, 48, secret); // bulk 48
        chained.update(BYTES, 0, 80, secret); // bulk 80
        // Encrypted, and then hashed.
        sealed.update(BYTES, 0, 96, secret); // bulk 192
    }

    public static void main(String[] args) throws GeneralSecurityException {
        if (args.length > 0) {
            withNoDescriptors();
        } else {
            eachKind();
        }
    }
}
