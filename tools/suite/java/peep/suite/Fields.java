package peep.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import peep.internal.Suite;

/** Lists of texts, as stats/suite/protocol.h packs them. */
final class Fields {
    private Fields() {}

    static void note(String kind, String... details) {
        Suite.note(pack(kind, details));
    }

    static byte[] pack(String kind, String... details) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        append(bytes, kind);
        for (String detail : details) {
            append(bytes, detail);
        }
        return bytes.toByteArray();
    }

    static List<String> unpack(byte[] bytes) {
        List<String> fields = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
            byte[] field = new byte[rest.getInt()];
            rest.get(field);
            fields.add(new String(field, UTF_8));
        }
        return fields;
    }

    private static void append(ByteArrayOutputStream bytes, String field) {
        byte[] text = field.getBytes(UTF_8);
        bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(text.length).array());
        bytes.writeBytes(text);
    }
}
