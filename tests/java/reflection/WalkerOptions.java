import static support.Output.attempt;
import static support.Output.show;

import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import support.Action;
import support.Garbage;

/** StackWalker with every set of the options that this JDK has, and across the ends of its batches. */
public class WalkerOptions {
  static final List<Function<StackFrame, Object>> QUESTIONS = List.of(StackFrame::getDeclaringClass,
      StackFrame::getMethodName, StackFrame::getDescriptor, StackFrame::getMethodType, StackFrame::getByteCodeIndex,
      StackFrame::getFileName, StackFrame::getLineNumber, StackFrame::isNativeMethod, StackFrame::toStackTraceElement,
      StackFrame::toString);

  static class Callee {
    static Object caller(StackWalker walker) {
      return walker.getCallerClass();
    }
  }

  public static Object reflected(Action action) throws Throwable {
    return action.run();
  }

  /** Each level has an ordinary frame, a lambda's body, and the hidden frame of the lambda's class. */
  static Object down(int levels, Action action) throws Throwable {
    return levels == 0 ? action.run() : down(0, () -> down(levels - 1, action));
  }

  /** Which lambda forms there are depends on HotSpot's archive, and a hidden class's name on its address. */
  static Stream<String> classNames(Stream<StackFrame> frames) {
    return frames.map(StackFrame::getClassName).filter(name -> !name.startsWith("java.lang.invoke."))
        .map(name -> name.replaceFirst("\\$\\$Lambda.*", "'s lambda"));
  }

  static void tryOptions(Set<Option> options) {
    StackWalker walker = StackWalker.getInstance(options);
    Action names = () -> walker.walk(frames -> classNames(frames).toList());
    attempt(options.toString(), () -> WalkerOptions.class.getMethod("reflected", Action.class).invoke(null, names));
    attempt("  caller", () -> Callee.caller(walker));
    attempt("  reflected", () -> Callee.class.getDeclaredMethod("caller", StackWalker.class).invoke(null, walker));
    StackFrame frame = walker.walk(Stream::findFirst).orElseThrow();
    Garbage.collect(0);
    for (Function<StackFrame, Object> question : QUESTIONS) {
      attempt("  frame", () -> question.apply(frame));
    }
    for (int estimate : new int[] {1, 9, 1000}) {
      StackWalker estimating = StackWalker.getInstance(options, estimate);
      Action depths =
          () -> List.of(estimating.walk(Stream::count), estimating.walk(s -> s.skip(33).limit(300).count()));
      attempt("  deep", () -> down(150, depths));
    }
  }

  public static void main(String[] args) throws Throwable {
    Option[] all = Option.values();
    for (int chosen = 0; chosen < 1 << all.length; chosen++) {
      Set<Option> options = EnumSet.noneOf(Option.class);
      for (Option option : all) {
        if ((chosen >> option.ordinal() & 1) != 0) {
          options.add(option);
        }
      }
      tryOptions(options);
    }
    StackWalker walker = StackWalker.getInstance();
    for (int levels = 0; levels < 40; levels++) {
      show("levels " + levels, down(levels,
          () -> walker.walk(frames -> frames.map(StackFrame::getLineNumber).toList().hashCode())));
    }
    show("nested walks", walker.<Object>walk(outer -> outer.map(frame -> walker.walk(Stream::findFirst)).toList()));
  }
}
