import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Two sets of twenty blocks of ordinary code. Runs each of the named set the given number of times to warm up, and as
 * often again, and prints the bytes that a call then allocates. The profile's rules were chosen on the first set alone.
 */
public class EscapeBlocks {
  record Point(int x, int y) {
    Point plus(Point other) {
      return new Point(x + other.x, y + other.y);
    }
  }

  record Segment(Point from, Point to) {}

  enum Colour { RED, GREEN, BLUE }

  record Key(String name, int number) {}

  record Tree(Tree left, Tree right) {
    static Tree of(int depth) {
      return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1));
    }

    int size() {
      return left == null ? 1 : 1 + left.size() + right.size();
    }
  }

  static final class Request {
    int retries;
    int timeout;

    Request retries(int value) {
      retries = value;
      return this;
    }

    Request timeout(int value) {
      timeout = value;
      return this;
    }
  }

  private static final List<Integer> NUMBERS = new ArrayList<>(List.of(3, 1, 4, 1, 5, 9, 2, 6));
  private static final Map<String, Integer> STOCK = new HashMap<>(Map.of("nut", 4, "bolt", 7, "gear", 1));
  private static final Map<Key, Integer> PRICES = new HashMap<>(Map.of(new Key("nut", 1), 5, new Key("nut", 2), 8));
  private static final Point[] RECENT = new Point[64];
  private static final String LINE = "2024-03-01,nut,40";
  private static final List<String> WORDS = new ArrayList<>(List.of("alpha", "beta", "gamma", "delta"));
  private static final List<String> READ_ONLY = Collections.unmodifiableList(WORDS);
  private static final Pattern WORD = Pattern.compile("[a-z]+");
  private static final Map<Integer, String> SORTED = new TreeMap<>(Map.of(1, "a", 2, "b", 3, "c"));
  private static final Map<Long, String> BY_ID = new HashMap<>(Map.of(1000L, "a"));
  private static final byte[] BYTES = new byte[64];
  static int sink;

  static int recordArithmetic(int i) {
    Point sum = new Point(i, 1).plus(new Point(2, i));
    return sum.x() * sum.y();
  }

  static int listIterator(int i) {
    for (int number : NUMBERS) {
      i += number;
    }
    return i;
  }

  static int mapEntries(int i) {
    for (Map.Entry<String, Integer> entry : STOCK.entrySet()) {
      i += entry.getKey().length() + entry.getValue();
    }
    return i;
  }

  static int capturingLambda(int i) {
    int[] total = {0};
    NUMBERS.forEach(number -> total[0] += number + i);
    return total[0];
  }

  static int optionalChain(int i) {
    return Optional.ofNullable(STOCK.get("nut")).map(count -> new Point(count, i)).map(Point::y).orElse(0);
  }

  static int varargsHash(int i) {
    return Objects.hash(i, LINE);
  }

  static int boxing(int i) {
    Long wide = 1000L + i;
    Double half = wide / 2.0;
    return half.intValue();
  }

  static int fluentBuilder(int i) {
    Request request = new Request().retries(3).timeout(i);
    return request.retries + request.timeout;
  }

  static int compositeKey(int i) {
    return PRICES.getOrDefault(new Key("nut", i & 3), 0);
  }

  static int storedInCache(int i) {
    RECENT[i & 63] = new Point(i, i);
    return i;
  }

  static int temporaryList(int i) {
    List<Point> points = new ArrayList<>();
    for (int k = 0; k < 4; k++) {
      points.add(new Point(i, k));
    }
    return points.get(i & 3).y();
  }

  static int temporaryMap(int i) {
    Map<String, Point> places = new HashMap<>();
    places.put("home", new Point(i, 0));
    places.put("work", new Point(0, i));
    return places.get("work").y();
  }

  static int concatenation(int i) {
    return ("item " + i + " of " + LINE).hashCode();
  }

  static int splitLine(int i) {
    return Integer.parseInt(LINE.split(",")[2]) + i;
  }

  static int streamPipeline(int i) {
    return NUMBERS.stream().filter(number -> number > (i & 3)).mapToInt(number -> number * 2).sum();
  }

  static int scratchBuffer(int i) {
    byte[] buffer = new byte[256];
    buffer[i & 255] = 1;
    return buffer[(i + 1) & 255];
  }

  static int dates(int i) {
    return LocalDate.of(2024, 3, 1).plusDays(i & 15).getDayOfMonth() + (int) Duration.ofMillis(i).plusSeconds(5).toSeconds();
  }

  static int money(int i) {
    return BigDecimal.valueOf(i + 100L, 2).multiply(BigDecimal.valueOf(119, 2)).signum();
  }

  static int runningTotal(int i) {
    Point total = new Point(0, 0);
    for (int k = 0; k < 8 + (i & 1); k++) {
      total = total.plus(new Point(k, i));
    }
    return total.x() + total.y();
  }

  static int recursiveTree(int i) {
    return Tree.of(3).size() + i;
  }

  static int builder(int i) {
    return new StringBuilder().append("k").append(i).append(':').toString().length();
  }

  static int regexMatch(int i) {
    return WORD.matcher(WORDS.get(i & 3)).matches() ? 1 : 0;
  }

  static int substring(int i) {
    return WORDS.get(i & 3).substring(1).length();
  }

  static int treeEntries(int i) {
    for (Map.Entry<Integer, String> entry : SORTED.entrySet()) {
      i += entry.getKey();
    }
    return i;
  }

  static int boxedKey(int i) {
    return BY_ID.containsKey((long) i) ? 1 : 0;
  }

  static int wrappedBuffer(int i) {
    return ByteBuffer.wrap(BYTES).getInt(i & 31);
  }

  static int enumValues(int i) {
    for (Colour colour : Colour.values()) {
      i += colour.ordinal();
    }
    return i;
  }

  static int listOf(int i) {
    return List.of(WORDS.get(0), WORDS.get(1)).contains(WORDS.get(i & 3)) ? 1 : 0;
  }

  static int asList(int i) {
    return Arrays.asList(WORDS.get(0), WORDS.get(1), WORDS.get(2)).indexOf(WORDS.get(i & 3));
  }

  static int eitherRecord(int i) {
    Point point = (i & 1) == 0 ? new Point(i, 1) : new Point(2, i);
    return point.x() + point.y();
  }

  static int nestedRecords(int i) {
    Segment segment = new Segment(new Point(i, 1), new Point(2, i));
    return segment.from().x() + segment.to().y();
  }

  static int unmodifiableIterator(int i) {
    for (String word : READ_ONLY) {
      i += word.length();
    }
    return i;
  }

  static int subList(int i) {
    return WORDS.subList(1, 3).get(i & 1).length();
  }

  static int intStream(int i) {
    return IntStream.range(0, 4).map(k -> k + i).sum();
  }

  static int charArray(int i) {
    int sum = 0;
    for (char letter : WORDS.get(i & 3).toCharArray()) {
      sum += letter;
    }
    return sum;
  }

  static int bigInteger(int i) {
    return BigInteger.valueOf(i).add(BigInteger.TEN).intValue();
  }

  static int instant(int i) {
    return (int) Instant.ofEpochSecond(i).plusMillis(5).toEpochMilli();
  }

  static int maybeEmpty(int i) {
    Optional<Point> point = (i & 7) == 0 ? Optional.empty() : Optional.of(new Point(i, i));
    return point.isPresent() ? point.get().x() : 0;
  }

  static int indexedArray(int i) {
    int[] counts = new int[4];
    counts[i & 3]++;
    return counts[0];
  }

  static int random(int i) {
    return new SplittableRandom(i).nextInt();
  }

  private static Map<String, IntUnaryOperator> firstSet() {
    Map<String, IntUnaryOperator> blocks = new LinkedHashMap<>();
    blocks.put("recordArithmetic", EscapeBlocks::recordArithmetic);
    blocks.put("listIterator", EscapeBlocks::listIterator);
    blocks.put("mapEntries", EscapeBlocks::mapEntries);
    blocks.put("capturingLambda", EscapeBlocks::capturingLambda);
    blocks.put("optionalChain", EscapeBlocks::optionalChain);
    blocks.put("varargsHash", EscapeBlocks::varargsHash);
    blocks.put("boxing", EscapeBlocks::boxing);
    blocks.put("fluentBuilder", EscapeBlocks::fluentBuilder);
    blocks.put("compositeKey", EscapeBlocks::compositeKey);
    blocks.put("storedInCache", EscapeBlocks::storedInCache);
    blocks.put("temporaryList", EscapeBlocks::temporaryList);
    blocks.put("temporaryMap", EscapeBlocks::temporaryMap);
    blocks.put("concatenation", EscapeBlocks::concatenation);
    blocks.put("splitLine", EscapeBlocks::splitLine);
    blocks.put("streamPipeline", EscapeBlocks::streamPipeline);
    blocks.put("scratchBuffer", EscapeBlocks::scratchBuffer);
    blocks.put("dates", EscapeBlocks::dates);
    blocks.put("money", EscapeBlocks::money);
    blocks.put("runningTotal", EscapeBlocks::runningTotal);
    blocks.put("recursiveTree", EscapeBlocks::recursiveTree);
    return blocks;
  }

  private static Map<String, IntUnaryOperator> secondSet() {
    Map<String, IntUnaryOperator> blocks = new LinkedHashMap<>();
    blocks.put("builder", EscapeBlocks::builder);
    blocks.put("regexMatch", EscapeBlocks::regexMatch);
    blocks.put("substring", EscapeBlocks::substring);
    blocks.put("treeEntries", EscapeBlocks::treeEntries);
    blocks.put("boxedKey", EscapeBlocks::boxedKey);
    blocks.put("wrappedBuffer", EscapeBlocks::wrappedBuffer);
    blocks.put("enumValues", EscapeBlocks::enumValues);
    blocks.put("listOf", EscapeBlocks::listOf);
    blocks.put("asList", EscapeBlocks::asList);
    blocks.put("eitherRecord", EscapeBlocks::eitherRecord);
    blocks.put("nestedRecords", EscapeBlocks::nestedRecords);
    blocks.put("unmodifiableIterator", EscapeBlocks::unmodifiableIterator);
    blocks.put("subList", EscapeBlocks::subList);
    blocks.put("intStream", EscapeBlocks::intStream);
    blocks.put("charArray", EscapeBlocks::charArray);
    blocks.put("bigInteger", EscapeBlocks::bigInteger);
    blocks.put("instant", EscapeBlocks::instant);
    blocks.put("maybeEmpty", EscapeBlocks::maybeEmpty);
    blocks.put("indexedArray", EscapeBlocks::indexedArray);
    blocks.put("random", EscapeBlocks::random);
    return blocks;
  }

  private static void repeat(IntUnaryOperator block, int times) {
    for (int i = 0; i < times; i++) {
      sink += block.applyAsInt(1000 + i % 5000);
    }
  }

  public static void main(String[] args) {
    int times = Integer.parseInt(args[0]);
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Map<String, IntUnaryOperator> blocks = args[1].equals("first") ? firstSet() : secondSet();
    blocks.values().forEach(block -> repeat(block, times));
    blocks.forEach((name, block) -> {
      long before = threads.getCurrentThreadAllocatedBytes();
      repeat(block, times);
      long bytes = threads.getCurrentThreadAllocatedBytes() - before;
      System.out.println(name + " " + (double) bytes / times);
    });
  }
}
