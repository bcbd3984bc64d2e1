package samovar.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;
import samovar.chunk.CheckpointState;
import samovar.grid.Grid;
import samovar.storage.Location;

/**
 * The snapshots of one run. Each has a folder whose name no other driver or attempt shares, so nothing is ever written
 * twice. The newest two whole ones are kept.
 */
public final class Snapshots {
    static final String NAME = "_snapshots";

    private static final Pattern FOLDER = Pattern.compile("\\d{9}-[0-9a-f]{8}");

    private final Location folder;
    private final String run;
    private final Grid grid;
    private final Set<String> damaged = new HashSet<>();

    /** The last that was written, or handed out. */
    private String latest = "";

    Snapshots(Location results, String run, Grid grid) {
        this.folder = results.child(NAME);
        this.run = run;
        this.grid = grid;
    }

    /**
     * The newest that is not known to be damaged, as one may yet prove to be when it is restored. Each that is passed
     * over is named, once.
     */
    public Optional<CheckpointState> newest(Consumer<String> warning) {
        for (String name : names().descendingSet()) {
            if (!damaged.contains(name)) {
                latest = name;
                Location snapshot = folder.child(name);
                try {
                    ObjectNode state = Manifest.read(snapshot, run);
                    return Optional.of(new JsonCheckpoint(state, arrayFolder(snapshot), true));
                } catch (DamagedSnapshotException e) {
                    passOver(e, warning);
                }
            }
        }
        return Optional.empty();
    }

    /** Gives up on the snapshot that was last handed out. */
    public void passOver(DamagedSnapshotException damage, Consumer<String> warning) {
        warning.accept("Passing over the snapshot " + folder.child(latest) + ", which is damaged or unfinished: "
                + damage.getMessage() + ".");
        damaged.add(latest);
    }

    /** Writes a state as the newest, and only then removes those before the last. */
    public void write(Consumer<CheckpointState> state) {
        NavigableSet<String> older = names();
        int number = older.isEmpty() ? 1 : Integer.parseInt(older.last().split("-", 2)[0]) + 1;
        String name = String.format(
                Locale.ROOT, "%09d-%08x", number, UUID.randomUUID().hashCode());
        Location snapshot = folder.child(name);
        ObjectNode notes = Json.object();
        state.accept(new JsonCheckpoint(notes, arrayFolder(snapshot), false));
        Manifest.write(snapshot, run, notes);
        older.remove(latest);
        latest = name;
        older.forEach(this::remove);
    }

    private JsonCheckpoint.ArrayFolder arrayFolder(Location snapshot) {
        return new JsonCheckpoint.ArrayFolder(snapshot, grid);
    }

    private NavigableSet<String> names() {
        try {
            return folder.list().stream()
                    .filter(FOLDER.asMatchPredicate())
                    .collect(Collectors.toCollection(TreeSet::new));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot list " + folder + ": " + e.getMessage(), e);
        }
    }

    private void remove(String name) {
        try {
            folder.child(name).delete();
        } catch (IOException e) {
            LoggerFactory.getLogger(Snapshots.class).warn("cannot remove an old snapshot: {}", e.getMessage());
        }
    }
}
