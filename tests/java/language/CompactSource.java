// jdk: 25+

// An instance main in a class with no declaration, and the rest of what Java 25 adds to the language.
import static support.Output.attemptWithMessage;
import static support.Output.show;

static class Base {
  Base(int size) {
    show("seen by the superclass", size, describe());
  }

  String describe() {
    return "base";
  }
}

// Its constructor branches, catches and assigns a field while `this` is still uninitialised.
static class Early extends Base {
  private final String label;

  Early(String text) {
    int size;
    try {
      size = Integer.parseInt(text);
    } catch (NumberFormatException _) {
      size = text.length();
    }
    if (size < 0) {
      throw new IllegalArgumentException("negative");
    }
    label = "early " + text;
    super(size);
  }

  @Override
  String describe() {
    return label;
  }
}

record Point(int x, int y) {}

final String field = "initialised";

void main() {
  IO.println(field);
  show("class", getClass(), getClass().getModifiers(), getClass().getSimpleName());
  for (String text : List.of("12", "abc", "-1")) {
    attemptWithMessage(text, () -> new Early(text).describe());
  }
  for (Object value : List.of(new Point(1, 2), 1, 2L, "text")) {
    show("unnamed", switch (value) {
      case Point(int x, _) -> "x is " + x;
      case Integer _, Long _ -> "a number";
      default -> "other";
    });
  }
  show("gathered", Stream.of(1, 2, 3, 4, 5).gather(Gatherers.windowSliding(3)).toList());
}
