// gc-stress-1: on

import static support.Output.attemptWithMessage;

import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Function;
import support.Action;
import support.Assembly;
import support.Classes;

/** The messages of NullPointerExceptions that the VM throws. */
public class NullMessages {
  static NullMessages shared;
  static int one = 1;

  NullMessages next;
  long wide;
  int index;
  int[] ints;
  Object[][][][][][] deep = new Object[1][1][1][1][1][];

  static <T> T nothing() {
    return null;
  }

  static int zero(String text, StringBuilder builder, Object[] objects, long number) {
    return 0;
  }

  private int secret(double real, List<String> list) {
    return 0;
  }

  static void check(Action action) {
    attemptWithMessage("message", action);
  }

  static void actions() {
    check(() -> NullMessages.<int[]>nothing()[0]);
    check(() -> NullMessages.<boolean[]>nothing()[0]);
    check(() -> NullMessages.<char[]>nothing()[0]);
    check(() -> NullMessages.<float[]>nothing()[0]);
    check(() -> NullMessages.<long[]>nothing()[0] = 1);
    check(() -> NullMessages.<short[]>nothing()[0] = 1);
    check(() -> NullMessages.<double[]>nothing()[0] = 1);
    check(() -> NullMessages.<String[]>nothing()[0] = "");
    check(() -> NullMessages.<byte[]>nothing().length);
    check(() -> NullMessages.<int[]>nothing().clone());
    check(() -> shared.wide);
    check(() -> shared.wide = 2);
    check(() -> shared.wide++);
    check(() -> shared.secret(1, null));
    check(() -> NullMessages.<List<String>>nothing().set(0, ""));
    check(() -> NullMessages.<StringBuilder>nothing().append(new StringBuffer()));
    check(() -> NullMessages.<String>nothing().equals(""));
    check(() -> NullMessages.<Integer>nothing() + 1);
    check(() -> {
      throw NullMessages.<Error>nothing();
    });
    check(() -> {
      synchronized (shared) {
        return 0;
      }
    });
  }

  void paths() {
    NullMessages ring = new NullMessages();
    ring.next = ring;
    check(() -> next.next);
    check(() -> ring.next.ints[0]);
    check(() -> ring.next.next.next.next.next.next.ints[0]);
    check(() -> deep[0][0][0][0][0][0]);
    check(() -> deep[index][one - 1][zero(null, null, null, 0)][ring.next.index][(new int[1])[0]].length);
    check(() -> (new Object[300])[200].toString() + (new Object[9])[7]);
    check(() -> new NullMessages().ints.length);
    check(() -> (one > 0 ? shared : next).index);
    check(() -> (one > 0 ? ring : next).ints.length);
    check(() -> ((String) null).length());
  }

  int parameters(long first, String second, String third, int variant) {
    if (variant == 0) {
      return second.length();
    }
    if (variant == 1) {
      third = nothing();
    }
    return third.length();
  }

  static int writtenLater(String text, int variant) {
    for (int i = 0; i < 2; i++) {
      if (i == variant) {
        text.length();
      }
      text = null;
    }
    return 0;
  }

  static int inHandler(String text) {
    try {
      text = null;
      throw new IllegalStateException();
    } catch (IllegalStateException e) {
      return text.length();
    }
  }

  static void assembled(String text) {
    Method method =
        new Assembly(49).method("static f(Ljava/lang/String;)V", text + ", return").link().getDeclaredMethods()[0];
    check(() -> Classes.call(method, null));
  }

  public static void main(String[] args) {
    actions();
    NullMessages instance = new NullMessages();
    instance.paths();
    for (int variant : new int[] {0, 1, 2}) {
      check(() -> instance.parameters(0, null, null, variant));
      check(() -> writtenLater(null, variant));
    }
    check(() -> inHandler(""));

    String use = "invokevirtual java/lang/String length ()I";
    assembled("a: aload 0, " + use + ", b: var text Ljava/lang/String; a b 0");
    assembled("aload 0, astore 70, aload 70, " + use + ", max 2 80");
    assembled("aload 0, astore 300, aload 300, " + use + ", max 2 400");
    assembled("aload 0, aconst_null, swap, " + use);
    assembled("lconst_0, aload 0, dup_x2, pop, pop2, " + use);
    assembled("aload 0, aconst_null, astore 0, " + use);
    assembled("goto b, a: " + use + ", return, b: aload 0, goto a");
    assembled("jsr s, return, s: astore 1, aload 0, " + use);
    assembled("jsr s, aload 0, " + use + ", return, s: astore 1, ret 1");
    assembled("iconst_0, tableswitch a b, a: return, b: aload 0, " + use);
    assembled("aload 0, monitorexit");

    check(() -> new NullPointerException().getMessage());
    check(() -> NullPointerException.class.getConstructor().newInstance().getMessage());
    check(() -> ((Function<String, Integer>) String::length).apply(null));
    check(() -> {
      System.arraycopy(null, 0, null, 0, 0);
      return 0;
    });
  }
}
