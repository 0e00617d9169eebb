// gc-stress: off

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import support.Corpus;

/**
 * Changes one byte of a real class file at a time, and prints how linking the result ends.
 *
 * <p>Usage: {@code Mutants [COUNT [SEED [JAR...]]]}. With {@code -Dmessages=true} it prints the errors' messages too.
 */
public class Mutants {
  private static final int VERSION_OFFSET = 7;
  private static final byte[] OLD_VERSIONS = {48, 49, 50};

  public static void main(String[] args) throws Exception {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : 500;
    Random random = new Random(args.length > 1 ? Long.parseLong(args[1]) : 1);
    Corpus corpus = new Corpus(Arrays.asList(args).subList(Math.min(2, args.length), args.length));
    List<String> names = List.copyOf(corpus.classes.keySet());

    for (int made = 0; made < count; ) {
      String name = names.get(random.nextInt(names.size()));
      byte[] bytes = corpus.classes.get(name).clone();
      // Few real classes are old enough to be verified by inference.
      if (random.nextInt(4) == 0) {
        bytes[VERSION_OFFSET] = OLD_VERSIONS[random.nextInt(OLD_VERSIONS.length)];
      }
      // With two faults, the error would depend on the order of the checks.
      if (!corpus.new Loader(name, bytes).link(name).equals("linked")) {
        continue;
      }
      made++;
      // The constant pool's text fills the front of a file, and the code is at the back.
      int offset = bytes.length - 1 - random.nextInt(random.nextBoolean() ? bytes.length : bytes.length / 2);
      bytes[offset] ^= (byte) (random.nextBoolean() ? 1 << random.nextInt(8) : 1 + random.nextInt(255));
      String outcome = corpus.new Loader(name, bytes).link(name);
      System.out.printf("%s v%d [%d]=%02x %s%n", name, bytes[VERSION_OFFSET], offset, bytes[offset], outcome);
    }
  }
}
