import static support.Output.attempt;
import static support.Output.show;

import java.util.concurrent.TimeUnit;

/** Table and lookup switches at the ends of the int range, with fall-through, and on strings and enums. */
@SuppressWarnings("fallthrough")
public class Switches {
  static final int MIN = Integer.MIN_VALUE;
  static final int MAX = Integer.MAX_VALUE;

  static int dense(int n) {
    int result = 0;
    switch (n) {
      case -2:
        result += 1;
      case -1:
        result += 10;
        break;
      default:
        result += 100;
      case 1:
        result += 1000;
        break;
      case 2, 3:
        return -1;
    }
    return result;
  }

  static int ends(int n) {
    int low =
        switch (n) {
          case MIN -> 1;
          case MIN + 1 -> 2;
          case MIN + 2 -> 3;
          default -> 0;
        };
    return low
        + switch (n) {
          case MAX - 2 -> 10;
          case MAX - 1 -> 20;
          case MAX -> 30;
          default -> 0;
        };
  }

  static int sparse(int n) {
    return switch (n) {
      case MIN -> 1;
      case -1000 -> 2;
      case 0 -> 3;
      case 4 -> 4;
      case 65536 -> 5;
      case MAX -> 6;
      default -> 0;
    };
  }

  static int onlyDefault(int n) {
    switch (n) {
      default:
        return n;
    }
  }

  /** "Aa" and "BB" have the same hash. */
  static int word(String text) {
    return switch (text) {
      case "Aa" -> 1;
      case "BB" -> 2;
      case "" -> 3;
      default -> 0;
    };
  }

  public static void main(String[] args) {
    for (int n : new int[] {MIN, MIN + 2, MIN + 3, -1000, -3, -2, -1, 0, 1, 3, 4, 65536, MAX - 3, MAX - 1, MAX}) {
      show("int", n, dense(n), ends(n), sparse(n), onlyDefault(n));
    }
    for (String text : new String[] {"Aa", "BB", "C#", "", null}) {
      attempt("string " + text, () -> word(text));
    }
    for (TimeUnit unit : TimeUnit.values()) {
      show(
          "enum",
          unit,
          switch (unit) {
            case DAYS, HOURS -> "long";
            case SECONDS -> "fair";
            default -> "other";
          });
    }

    StringBuilder path = new StringBuilder();
    outer:
    for (int i = 0; ; i++) {
      for (int j = 0; j < 3; j++) {
        switch (i + j) {
          case 1:
            continue;
          case 3:
            continue outer;
          case 5:
            break outer;
          default:
            break;
        }
        path.append(i).append(j).append(' ');
      }
    }
    show("labels", path);
  }
}
