/** Makes keys and log lines with the + of strings, numbers and characters. */
public class Concatenation {
  private static final int LINES = 300_000 * Integer.getInteger("scale", 1);

  public static void main(String[] args) {
    String[] users = {"ada", "grace", "barbara", "frances"};

    long start = System.nanoTime();
    long checksum = 0;
    for (int i = 0; i < LINES; i++) {
      String key = users[i % users.length] + ":" + i;
      String line = "[" + (char) ('A' + i % 5) + "] " + key + " took " + i * 1_000_003L + " ns";
      checksum += line.length() + line.charAt(line.length() - 4);
    }
    long elapsed = System.nanoTime() - start;
    System.out.println("Concatenation " + checksum + " " + elapsed);
  }
}
