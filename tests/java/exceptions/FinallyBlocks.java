// gc-stress-1: on
import static support.Output.attempt;
import static support.Output.show;

import support.Garbage;

/** Every way out of a try block, handler order, and the locals that only a handler reads. */
@SuppressWarnings({"finally", "try"})
public class FinallyBlocks {
  static final StringBuilder path = new StringBuilder();

  record Resource(String name) implements AutoCloseable {
    @Override
    public void close() {
      throw new IllegalStateException(name);
    }
  }

  static long leave(int way) {
    long result = 1L << 40;
    for (int i = 0; i < 2; i++) {
      try {
        try {
          switch (way) {
            case 0:
              return result;
            case 1:
              continue;
            case 2:
              throw new IllegalArgumentException();
            case 3:
              throw new UnsupportedOperationException();
            case 4:
              throw new AssertionError();
            default:
              break;
          }
          break;
        } catch (IllegalArgumentException e) {
          path.append('a');
          throw new IllegalStateException();
        } catch (RuntimeException e) {
          path.append('b');
        } finally {
          result++;
          path.append('c');
        }
      } catch (IllegalStateException e) {
        path.append('d');
      } finally {
        path.append('e');
      }
    }
    return result;
  }

  static int overrule() {
    try {
      throw new Error();
    } finally {
      return 2;
    }
  }

  static void fail() {
    throw new IllegalStateException("code " + Garbage.collect(1));
  }

  static String liveOnlyInHandler(int failAt) {
    Garbage.leaveGap();
    String text = "first " + failAt;
    int step = 0;
    try {
      if (++step == failAt) {
        fail();
      }
      text = "second " + failAt;
      Garbage.collect(0);
      if (++step == failAt) {
        fail();
      }
      return "no failure";
    } catch (IllegalStateException e) {
      return Garbage.collect(step) + " " + text + " " + e.getMessage();
    }
  }

  public static void main(String[] args) {
    for (int way : new int[] {0, 1, 2, 3, 4, 5}) {
      path.setLength(0);
      attempt("way " + way, () -> leave(way));
      show("  path", path);
    }
    show("finally overrules", overrule());
    show("handler's locals", liveOnlyInHandler(1), liveOnlyInHandler(2), liveOnlyInHandler(3));
    try (Resource outer = new Resource("outer");
        Resource inner = new Resource("inner")) {
      fail();
    } catch (IllegalStateException e) {
      show("suppressed", e.getMessage(), e.getSuppressed());
    }
  }
}
