import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import org.jacoco.core.tools.ExecFileLoader;

/** Prints a file of JaCoCo's, with a line for each class. */
public class Probes {
  public static void main(String[] args) throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    loader.load(new File(args[0]));
    loader.getExecutionDataStore().getContents().stream()
        .map(data -> data.getName() + " " + data.getId() + " " + Arrays.toString(data.getProbes()))
        .sorted()
        .forEach(System.out::println);
  }
}
