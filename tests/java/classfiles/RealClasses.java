// gc-stress: off

import java.util.List;
import support.Corpus;

/**
 * Links each class of some libraries in a fresh loader, and prints how many classes that took: the verifier must load
 * just those that HotSpot's does, or a library with an optional dependency fails.
 *
 * <p>Usage: {@code RealClasses [JAR...]}
 */
public class RealClasses {
  public static void main(String[] args) throws Exception {
    Corpus corpus = new Corpus(List.of(args));
    for (String name : corpus.classes.keySet()) {
      Corpus.Loader loader = corpus.new Loader(null, null);
      String outcome = loader.link(name);
      // How far a failure gets depends on the order in which methods are verified.
      System.out.println(name + " " + outcome + (outcome.equals("linked") ? " " + loader.defined() : ""));
    }
  }
}
