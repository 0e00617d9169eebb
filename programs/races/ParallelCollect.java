import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A parallel stream adds its results to a plain ArrayList. */
public class ParallelCollect {
  public static void main(String[] args) {
    List<Integer> squares = new ArrayList<>();
    IntStream.range(0, 8).parallel().mapToObj(n -> n * n).forEach(squares::add);
    assert squares.size() == 8 : "the list has " + squares.size() + " elements";
  }
}
