package support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Prints the labelled lines that are compared with HotSpot's. */
public final class Output {
  private Output() {}

  /** Prints the values on one line, with the elements of any arrays. */
  public static void show(String label, Object... values) {
    String text = Arrays.deepToString(values);
    System.out.println(label.concat(": ").concat(text.substring(1, text.length() - 1)));
  }

  /** Prints the action's result, or the class of what it throws. */
  public static void attempt(String label, Action action) {
    try {
      show(label, new Object[] {action.run()});
    } catch (Throwable t) {
      show(label, "threw", t.getClass().getName());
    }
  }

  /** Prints the action's result, or the class and message of what it throws. */
  public static void attemptWithMessage(String label, Action action) {
    try {
      show(label, new Object[] {action.run()});
    } catch (Throwable t) {
      show(label, "threw", t);
    }
  }

  /** The same, less the numbers by which a message tells loaders and modules apart. */
  public static void attemptWithPlainMessage(String label, Action action) {
    try {
      show(label, new Object[] {action.run()});
    } catch (Throwable t) {
      show(label, "threw", t.toString().replaceAll("@(0x)?\\p{XDigit}+", "@"));
    }
  }

  /** Returns a digit for each answer. */
  public static String flags(boolean... answers) {
    StringBuilder text = new StringBuilder();
    for (boolean answer : answers) {
      text.append(answer ? '1' : '0');
    }
    return text.toString();
  }

  /** Returns the method and line of each frame in the test's own classes, which are in no package. */
  public static List<String> ownFrames(Throwable thrown) {
    List<String> frames = new ArrayList<>();
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (frame.getClassName().indexOf('.') < 0) {
        frames.add(frame.getMethodName() + ":" + frame.getLineNumber());
      }
    }
    return frames;
  }
}
