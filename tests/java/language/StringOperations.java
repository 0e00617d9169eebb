// gc-stress-1: on
import static support.Output.show;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import support.Digest;

/** Concatenation, constants, and the string routines that a VM may replace, in both of String's encodings. */
public class StringOperations {
  public static void main(String[] args) {
    int i = args.length - 7;
    long wide = Long.MIN_VALUE + args.length;
    Object nothing = null;
    Object nullText =
        new Object() {
          @Override
          public String toString() {
            return null;
          }
        };
    show(
        "every type",
        "" + i + wide + (char) ('a' - i) + (byte) i + (short) i + (i < 0) + i / 2f + i / 3.0 + nothing + nullText);
    show("order", i + i + "|" + i + i, 'a' + i + "|" + 'a' + i);
    show("recipe characters", ("\u0001" + i + "\u0002" + wide).chars().sum());
    show("constants", "nul\0 \u00e9 \u20ac \ud83d\udc26 \ud800".chars().boxed().toList());
    String built = "pe" + "ep".repeat(1 + args.length);
    show("interning", built == "peep", built.intern() == "peep", "pe" + "ep" == "peep");

    List<String> texts =
        List.of(
            "",
            "a",
            "ab",
            "ab\u00e9",
            "ab\u20ac",
            "abcdefgh".repeat(5),
            "abcdefgh".repeat(5) + "\u00ff",
            "abcdefgh".repeat(5) + "\ud83d\udc26");
    for (String a : texts) {
      Digest digest = new Digest();
      for (String b : texts) {
        digest.add(a.compareTo(b), a.indexOf(b), a.indexOf(b, 3), a.lastIndexOf(b), (a + b).hashCode());
        digest.add(a.equals(new String(b.toCharArray())) ? 1 : 0, a.startsWith(b) ? 1 : 0);
        digest.add(Arrays.mismatch(a.toCharArray(), b.toCharArray()));
      }
      byte[] utf8 = a.getBytes(StandardCharsets.UTF_8);
      show(
          a,
          digest,
          a.indexOf('\u00e9'),
          a.indexOf(0x1f426),
          a.toUpperCase(Locale.ROOT),
          Arrays.hashCode(utf8),
          new String(utf8, StandardCharsets.UTF_8).equals(a));
    }
  }
}
