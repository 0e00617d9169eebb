package peep.suite;

import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** As the context class loader, it makes Jupiter detect {@link InvocationSkipper}, and no more than it otherwise would. */
final class ExtensionFinder extends ClassLoader {
    private static final String EXTENSIONS = "META-INF/services/org.junit.jupiter.api.extension.Extension";

    private final boolean detectsOthers;

    ExtensionFinder(boolean detectsOthers) {
        this.detectsOthers = detectsOthers;
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        if (!name.equals(EXTENSIONS)) {
            return super.getResources(name);
        }
        List<URL> lists = detectsOthers ? Collections.list(super.getResources(name)) : new ArrayList<>();
        lists.add(getResource("peep/suite/extensions.txt"));
        return Collections.enumeration(lists);
    }
}
