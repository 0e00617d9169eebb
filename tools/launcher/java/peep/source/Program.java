package peep.source;

import java.util.Map;
import java.util.Set;

/** What a compilation gives. {@link Main} describes the parts. */
record Program(Map<String, byte[]> classes, Set<String> placeholders, String mainClass, String module, String root,
    Set<String> inputs) {}
