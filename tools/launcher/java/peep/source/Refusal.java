package peep.source;

/** The program cannot be run. The message is whole lines for the user, or empty if the compiler has said why. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String format, Object... arguments) {
    super(format.formatted(arguments));
  }
}
