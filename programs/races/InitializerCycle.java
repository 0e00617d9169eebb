/** Two static initialisers need each other, and two threads can each begin one. */
public class InitializerCycle {
  static class Units {
    static final String DEFAULT = Formats.name("metre");

    static String name(String unit) {
      return unit.toUpperCase();
    }
  }

  static class Formats {
    static final String DEFAULT = Units.name("plain");

    static String name(String format) {
      return format.toLowerCase();
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Thread first = new Thread(() -> System.out.println(Units.DEFAULT), "first");
    Thread second = new Thread(() -> System.out.println(Formats.DEFAULT), "second");
    first.start();
    second.start();
    first.join();
    second.join();
  }
}
