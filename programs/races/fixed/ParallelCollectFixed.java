import java.util.List;
import java.util.stream.IntStream;

/** ParallelCollect, corrected. The stream collects the results itself. */
public class ParallelCollectFixed {
  public static void main(String[] args) {
    List<Integer> squares = IntStream.range(0, 8).parallel().mapToObj(n -> n * n).toList();
    assert squares.size() == 8 : "the list has " + squares.size() + " elements";
  }
}
