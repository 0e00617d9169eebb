// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.attemptWithMessage;

import java.util.List;

/** The class and message of each exception that the VM raises, and which comes first when several apply. */
public class VmMessages {
  static int zero;
  static int[] noArray;
  static VmMessages nobody;
  static RuntimeException noException;
  long field;

  public static void main(String[] args) {
    attemptWithMessage("int division", () -> 1 / zero);
    attemptWithMessage("long remainder", () -> 1L % zero);
    for (int index : new int[] {-1, 2, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
      attemptWithMessage("byte load", () -> (new byte[2])[index]);
      attemptWithMessage("char store", () -> (new char[2])[index] = 'a');
      attemptWithMessage("int update", () -> (new int[2])[index]++);
      attemptWithMessage("double load", () -> (new double[2])[index]);
      attemptWithMessage("reference store", () -> (new Object[2])[index] = "");
      attemptWithMessage("charAt", () -> "ab".charAt(index));
    }
    attemptWithMessage("constant index", () -> (new long[zero])[0]);
    attemptWithMessage("negative size", () -> new int[zero - 5]);
    attemptWithMessage("negative size of references", () -> new String[zero - 6]);
    Object[] strings = new String[1];
    attemptWithMessage("array store", () -> strings[0] = new int[0]);
    attemptWithMessage("bounds before type", () -> strings[1] = 1);
    for (Object o : List.of(1, new VmMessages(), new int[0], new VmMessages[0], new java.sql.Date(0))) {
      attemptWithMessage("cast to a JDK class", () -> (String) o);
      attemptWithMessage("cast to our class", () -> (VmMessages[][]) o);
    }
    attemptWithMessage(
        "notify without the lock",
        () -> {
          strings.notify();
          return null;
        });
    attemptWithMessage(
        "wait without the lock",
        () -> {
          strings.wait();
          return null;
        });
    attemptWithMessage(
        "negative wait",
        () -> {
          synchronized (strings) {
            strings.wait(-1);
          }
          return null;
        });
    attemptWithMessage(
        "negative sleep",
        () -> {
          Thread.sleep(-1);
          return null;
        });
    attemptWithMessage("unknown class", () -> Class.forName("no.such.Type"));

    attempt("null length", () -> noArray.length);
    attempt("null before bounds", () -> noArray[-1]);
    attempt("value before null", () -> noArray[0] = 1 / zero);
    attempt("null field load", () -> nobody.field);
    attempt("null field store", () -> nobody.field = 1);
    attempt("null getClass", () -> nobody.getClass());
    attempt(
        "null throw",
        () -> {
          throw noException;
        });
    attempt(
        "null lock",
        () -> {
          synchronized (nobody) {
            return 1;
          }
        });
  }
}
