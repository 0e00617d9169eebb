import java.util.function.IntFunction;

/** The smallest program that has a lambda, a record and String.format. */
public class Modern {
  record Point(int x, int y) {}

  public static void main(String[] args) {
    IntFunction<Point> diagonal = n -> new Point(n, n);
    System.out.println(String.format("%s is %d steps away", diagonal.apply(3), 6));
  }
}
