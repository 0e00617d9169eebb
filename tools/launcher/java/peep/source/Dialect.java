package peep.source;

/**
 * How source files are run on a JDK. For 21 and later, these are the rules of that JDK's own launcher.
 *
 * @param favoursNamesake the class named after the file comes before the first, and a public class renames its file
 * @param limitsLibrary --source also limits the class library and the class file version, as javac's --release does
 * @param takesAnyMain `main` need not be public or static, or have arguments
 * @param readsSourceTree other source files are compiled as the program needs them
 */
record Dialect(boolean favoursNamesake, boolean limitsLibrary, boolean takesAnyMain, boolean readsSourceTree) {
  static Dialect ofThisJdk(boolean hasPreview) {
    return switch (Runtime.version().feature()) {
      case 17 -> new Dialect(true, false, false, false);
      case 21 -> new Dialect(false, true, hasPreview, false);
      case 25 -> new Dialect(false, true, true, true);
      default -> throw new IllegalStateException("no rules for source files on JDK " + Runtime.version());
    };
  }
}
