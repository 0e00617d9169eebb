import java.util.HashMap;
import java.util.Map;

/** Uses records as the keys of a map, and prints some: their generated hashCode, equals and toString. */
public class RecordMethods {
  private static final int VISITS = 400_000 * Integer.getInteger("scale", 1);

  record Point(int x, int y) {}

  record Visit(String place, Point at, boolean byNight) {}

  public static void main(String[] args) {
    String[] places = {"harbour", "market", "station"};

    long start = System.nanoTime();
    Map<Visit, Integer> counts = new HashMap<>();
    long checksum = 0;
    for (int i = 0; i < VISITS; i++) {
      Visit visit = new Visit(places[i % places.length], new Point(i % 23, i % 19), i % 2 == 0);
      checksum += counts.merge(visit, 1, Integer::sum);
      if (i % 20 == 0) {
        checksum += visit.toString().length();
      }
    }
    System.out.println("RecordMethods " + checksum + " " + (System.nanoTime() - start));
  }
}
