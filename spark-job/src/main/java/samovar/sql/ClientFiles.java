package samovar.sql;

import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import samovar.physics.BadInputException;
import samovar.storage.Location;

/** Takes a remote client's inputs into a hidden folder, and hands it results. It reaches no other files. */
final class ClientFiles {
    private static final String INPUTS = "\\.samovar-inputs-[0-9a-f]{32}";

    /** A fetch stops after the file that passes this size, so that the driver never holds a whole field. */
    private static final long PAGE_BYTES = 16 << 20;

    private ClientFiles() {}

    /** Writes files from their pieces, each of which is a row of a relative name, its number and its bytes. */
    static void lend(Location folder, List<Row> pieces) {
        requireInputs(folder);
        pieces.stream()
                .sorted(Comparator.comparingLong(piece -> piece.getLong(1)))
                .collect(Collectors.groupingBy(piece -> piece.getString(0)))
                .forEach((name, parts) -> within(folder, name).replace(out -> {
                    for (Row part : parts) {
                        out.write(part.<byte[]>getAs(2));
                    }
                }));
    }

    static void remove(Location folder) throws IOException {
        requireInputs(folder);
        folder.delete();
    }

    /**
     * The next files of a result, which is a file or a store, by their names from the results' folder.
     *
     * @param after the last name of the page before, or nothing
     * @return nothing at the end, or if the folder holds no run or sweep
     */
    static Map<String, byte[]> fetch(Location folder, String name, String after) throws IOException {
        Map<String, byte[]> page = new LinkedHashMap<>();
        Location result = within(folder, name);
        if (!result.exists()
                || !(folder.child("_run.json").exists()
                        || folder.child("_sweep.json").exists())) {
            return page;
        }
        NavigableSet<String> names = new TreeSet<>();
        int prefix = folder.path().toUri().getPath().length() + 1;
        for (var files = result.files().listFiles(result.path(), true); files.hasNext(); ) {
            names.add(files.next().getPath().toUri().getPath().substring(prefix));
        }
        long bytes = 0;
        for (String next = names.higher(after); next != null && bytes < PAGE_BYTES; next = names.higher(next)) {
            byte[] content = folder.child(next).read();
            page.put(next, content);
            bytes += content.length;
        }
        return page;
    }

    private static void requireInputs(Location folder) {
        if (!folder.path().getName().matches(INPUTS)) {
            throw new BadInputException(folder + " is no folder for a client's inputs");
        }
    }

    private static Location within(Location folder, String name) {
        if (name.isEmpty() || name.startsWith("/") || List.of(name.split("/")).contains("..")) {
            throw new BadInputException("'" + name + "' is no name within " + folder);
        }
        return folder.child(name);
    }
}
