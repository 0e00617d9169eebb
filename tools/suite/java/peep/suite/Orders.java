package peep.suite;

import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import peep.internal.Suite;

/** What a fork does. tools/suite/orders.h lists the orders and the notes. */
final class Orders {
    private Orders() {}

    static void carryOut(Platform platform, String kind, List<String> details) throws IOException {
        switch (kind) {
            case "list" -> new Listing(platform).send(details);
            case "run", "enumerate" -> {
                List<String> ids = details.subList(1, details.size());
                Suite.nameTestClass(details.get(0));
                if (ids.size() == 1) {
                    Names.jupiterMethodOf(ids.get(0)).ifPresent(Suite::hideTestsBut);
                }
                Execution listener = new Execution(Fields::note, Suite::beginShare);
                if (kind.equals("run")) {
                    platform.execute(ids, listener);
                } else {
                    platform.enumerate(ids, listener);
                }
            }
            case "locate" -> sendLocations(details);
            case "print" -> sendLinePrints(details);
            default -> throw new IllegalArgumentException("there is no order " + kind);
        }
    }

    private static void sendLocations(List<String> names) throws IOException {
        for (String name : names) {
            // A nested test is named after the class that inherits it.
            Oversights.inspect(name)
                    .or(() -> Jars.find(name.split("\\$")[0]))
                    .map(type -> type.getProtectionDomain().getCodeSource())
                    .ifPresent(source -> Fields.note("located", name, URI.create(source.getLocation().toString()).getPath()));
        }
    }

    // An edit can renumber anonymous classes, so each comes with its siblings.
    private static void sendLinePrints(List<String> names) {
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (String name : names) {
            Jars.find(name).ifPresent(classes::add);
            String stem = name.replaceFirst("\\$\\d+$", "\\$");
            for (int number = 1; stem.endsWith("$") && Jars.find(stem + number).isPresent(); number++) {
                Jars.find(stem + number).ifPresent(classes::add);
            }
        }
        classes.forEach(Suite::sendLinePrints);
    }
}
