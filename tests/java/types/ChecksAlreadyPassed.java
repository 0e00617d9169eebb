// gc-stress-1: on
import static support.Output.attempt;

import java.util.List;

/** A null check or a type test is left out only where every way to it has passed the same. */
public class ChecksAlreadyPassed {
  static final int HOT = 1500;

  static final class Box {
    int size = 1;
    Box next;

    int one() {
      return 1;
    }
  }

  interface Case {
    int run(Object first, Object second, boolean flag);
  }

  static int checkedOnOneSide(Object first, Object second, boolean flag) {
    Box box = (Box) first;
    int size = flag ? box.size : 0;
    return size + box.one();
  }

  static int castOnOneSide(Object first, Object second, boolean flag) {
    int size = flag ? ((Box) first).size : 0;
    return size + ((Box) first).one();
  }

  static int replaced(Object first, Object second, boolean flag) {
    Object value = first;
    if (!(value instanceof Box)) return -1;
    if (flag) value = second;
    return ((Box) value).one();
  }

  static int replacedInLoop(Object first, Object second, boolean flag) {
    Object value = new Box();
    int count = 0;
    for (int i = 0; i < 2; i++) {
      count += ((Box) value).one();
      value = second;
    }
    return count;
  }

  static int followedToNull(Object first, Object second, boolean flag) {
    int count = 0;
    for (Box box = new Box(); box != null; box = box.next) count++;
    return count;
  }

  static int merged(Object first, Object second, boolean flag) {
    return ((Box) (flag ? new Box() : second)).one();
  }

  static int failedTest(Object first, Object second, boolean flag) {
    if (first instanceof Box) return 1;
    return first instanceof CharSequence ? 2 : ((Box) first).one();
  }

  static int nullPassesCast(Object first, Object second, boolean flag) {
    Object value = (Box) first;
    return value instanceof Box ? 1 : 0;
  }

  static int afterFailedCheck(Object first, Object second, boolean flag) {
    try {
      return ((Box) first).size;
    } catch (RuntimeException error) {
      return ((Box) first).one();
    }
  }

  static int oldValueOnStack(Object first, Object second, boolean flag) {
    Box box = (Box) first;
    return both(box, box = new Box());
  }

  static int both(Box old, Box fresh) {
    return fresh.one() + old.one();
  }

  static int knownClass(Object first, Object second, boolean flag) {
    Object text = "text";
    return (text instanceof Comparable ? 1 : 0) + (text instanceof Box ? 10 : 0) + (flag ? 0 : ((Box) text).one());
  }

  public static void main(String[] args) {
    List<Case> cases =
        List.of(
            ChecksAlreadyPassed::checkedOnOneSide, ChecksAlreadyPassed::castOnOneSide, ChecksAlreadyPassed::replaced,
            ChecksAlreadyPassed::replacedInLoop, ChecksAlreadyPassed::followedToNull, ChecksAlreadyPassed::merged,
            ChecksAlreadyPassed::failedTest, ChecksAlreadyPassed::nullPassesCast, ChecksAlreadyPassed::afterFailedCheck,
            ChecksAlreadyPassed::oldValueOnStack, ChecksAlreadyPassed::knownClass);
    Object[] values = {new Box(), null, "text"};
    for (int index = 0; index < cases.size(); index++) {
      Case one = cases.get(index);
      // The first pass resolves all that the optimised code will meet.
      for (int pass = 0; pass < 2; pass++) {
        for (int choice = 0; choice < 18; choice++) {
          Object first = values[choice % 3];
          Object second = values[choice / 3 % 3];
          boolean flag = choice >= 9;
          attempt("case " + index + " choice " + choice, () -> one.run(first, second, flag));
        }
        for (int i = 0; i < HOT; i++) one.run(values[0], values[0], true);
      }
    }
  }
}
