/** InitializerCycle, corrected. The dependency goes one way only. */
public class InitializerCycleFixed {
  static class Units {
    static final String DEFAULT = name("metre");

    static String name(String unit) {
      return unit.toUpperCase();
    }
  }

  static class Formats {
    static final String DEFAULT = Units.name("plain");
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
