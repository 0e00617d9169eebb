import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedList;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import peep.Region;

/** Work that runs no bytecode. A line that ends in `bulk N` handles that many elements each time it runs. */
public final class Bulk {
    private static final int[] INTS = new int[1000];
    private static final int[] OTHER_INTS = new int[1000];
    private static final int[] ODD_INTS = new int[1000];
    private static final byte[] BYTES = new byte[300];
    private static final char[] CHARS = new char[200];
    private static final char[] WIDE = new char[200];
    private static final long[] LONGS = new long[70];
    private static final short[] SHORTS = new short[60];
    private static final String[] STRINGS = new String[50];
    private static final Object[] OBJECTS = new Object[50];
    private static final Object[] MIXED = {"a", "b", "c", 4, "e"};
    private static final String TEXT = "a".repeat(40) + "bc" + "a".repeat(58);
    private static final String SAME = new String(TEXT.toCharArray());
    private static final String PLAIN = "a".repeat(100);
    private static final String SHORT = "a".repeat(10);
    private static final ByteBuffer DIRECT = ByteBuffer.allocateDirect(4000);
    private static final String ACCENTED = "\u00e9" + "a".repeat(99);
    private static final BigInteger THIRTY_DIGITS = BigInteger.ONE.shiftLeft(32 * 30 - 1);
    private static final CharsetEncoder ASCII = StandardCharsets.US_ASCII.newEncoder();

    private static final String WIDE_TEXT = "\u20ac".repeat(50);
    private static final String OTHER_WIDE_TEXT = "\u20ac".repeat(20) + "\u21ac";
    private static final char[] OTHER_CHARS = new char[30];
    private static final byte[] SECRET = new byte[300];
    private static final MessageDigest SHA_256;
    private static final Cipher AES;

    static {
        try {
            SHA_256 = MessageDigest.getInstance("SHA-256");
            AES = Cipher.getInstance("AES/CTR/NoPadding");
            AES.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new IvParameterSpec(new byte[16]));
        } catch (GeneralSecurityException error) {
            throw new AssertionError(error);
        }
    }

    private Bulk() {}

    public static void main(String[] args) throws IOException, InterruptedException, GeneralSecurityException {
        switch (args[0]) {
            case "kinds" -> kinds(Integer.parseInt(args[1]));
            case "drain" -> drain(args.length > 1 ? new ArrayList<>() : new LinkedList<>());
            case "regions" -> regions();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    private static void kinds(int rounds) throws IOException, GeneralSecurityException {
        ODD_INTS[20] = 1;
        WIDE[150] = '\u20ac';
        try (OutputStream nowhere = new FileOutputStream("/dev/null")) {
            for (int i = 0; i < rounds; i++) {
                move();
                fill();
                compare();
                convert();
                nowhere.write(BYTES, 0, 250); // bulk 250
                // Each digit by those before it: 0 + 1 + ... + 29.
                THIRTY_DIGITS.multiply(THIRTY_DIGITS); // bulk 435
            }
        }
    }

    private static void move() {
        System.arraycopy(INTS, 5, OTHER_INTS, 0, 900); // bulk 900
        copyBriefly();
        System.arraycopy(STRINGS, 0, OBJECTS, 0, 50); // bulk 50
        System.arraycopy(OBJECTS, 0, STRINGS, 0, 40); // bulk 40
        try {
            System.arraycopy(MIXED, 0, new String[5], 0, 5); // bulk 3
        } catch (ArrayStoreException expected) {
            // The elements before the fourth have moved.
        }
        try {
            System.arraycopy(INTS, 500, OTHER_INTS, 0, 900); // bulk 0
        } catch (IndexOutOfBoundsException expected) {
            // None has.
        }
        LONGS.clone(); // bulk 70
        Arrays.copyOf(STRINGS, 20); // bulk 20
        DIRECT.put(0, BYTES); // bulk 300
        DIRECT.order(ByteOrder.BIG_ENDIAN).asIntBuffer().put(INTS); // bulk 4000
    }

    // Small enough to be inlined.
    private static void copyBriefly() {
        System.arraycopy(INTS, 0, OTHER_INTS, 0, 7); // bulk 7
    }

    private static void fill() {
        Arrays.fill(BYTES, (byte) 0); // bulk 300
        Arrays.fill(SHORTS, (short) 0); // bulk 60
        Arrays.fill(CHARS, 'a'); // bulk 200
        Arrays.fill(INTS, 0); // bulk 1000
        Arrays.fill(LONGS, 0); // bulk 70
        Arrays.fill(BYTES, 10, 40, (byte) 0); // bulk 30
        Arrays.fill(INTS, 10, 90, 0); // bulk 80
        ByteBuffer.allocateDirect(64); // bulk 64
        Arrays.fill(OBJECTS, null); // bulk 0
    }

    private static void compare() {
        TEXT.equals(SAME); // bulk 100
        TEXT.equals(PLAIN); // bulk 41
        TEXT.equals(SHORT); // bulk 0
        TEXT.compareTo(PLAIN); // bulk 41
        TEXT.compareTo(SHORT); // bulk 10
        TEXT.indexOf('b', 10); // bulk 31
        TEXT.indexOf('z', 10); // bulk 90
        TEXT.indexOf("bc", 10); // bulk 32
        TEXT.indexOf("bz", 10); // bulk 90
        Arrays.equals(INTS, OTHER_INTS); // bulk 1000
        Arrays.mismatch(INTS, ODD_INTS); // bulk 21
        TEXT.intern(); // bulk 100
    }

    private static void convert() throws GeneralSecurityException {
        Base64.getDecoder().decode(Base64.getEncoder().encode(BYTES)); // bulk 600
        SHA_256.update(BYTES, 0, 256); // bulk 256
        AES.update(BYTES, 0, 288, SECRET); // bulk 288
        WIDE_TEXT.getChars(0, 30, OTHER_CHARS, 0); // bulk 30
        WIDE_TEXT.compareTo(OTHER_WIDE_TEXT); // bulk 21
        TEXT.getChars(0, 100, CHARS, 0); // bulk 100
        String made = new String(CHARS); // bulk 200
        made.hashCode(); // bulk 200
        // Searched, and then copied.
        new String(BYTES, StandardCharsets.US_ASCII); // bulk 600
        // The search stops at once, and the result is cut to its 101 bytes.
        ACCENTED.getBytes(StandardCharsets.UTF_8); // bulk 102
        ASCII.encode(CharBuffer.wrap(WIDE), ByteBuffer.wrap(BYTES), false); // bulk 151
        // The intrinsic declines, and the JDK's loops are bytecodes.
        new String(WIDE); // bulk 0
    }

    private static void drain(List<Object> list) {
        for (int i = 0; i < 20_000; i++) {
            list.add("x");
        }
        while (!list.isEmpty()) {
            list.remove(0); // drains
        }
    }

    private static final class Lazy {
        static final int[] TABLE = INTS.clone();
    }

    private static void regions() throws InterruptedException {
        Thread other = new Thread(() -> Arrays.fill(INTS, 1));
        other.start();
        long[] counts;
        try (Region outer = Region.open("outer")) {
            Arrays.fill(BYTES, (byte) 1);
            other.join();
            Region inner = Region.open("inner");
            System.arraycopy(Lazy.TABLE, 0, OTHER_INTS, 0, 25);
            inner.close();
            counts = new long[] {outer.bulk(), inner.bulk()};
        }
        System.out.println(Arrays.toString(counts));
    }
}
