package samovar.output;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import samovar.input.sweep.Point;
import samovar.input.sweep.Sweep;
import samovar.output.report.Page;
import samovar.storage.Location;

/**
 * The folder of a sweep. {@code _sweep.json}, written first, says which sweep it holds. Each case has a {@link
 * ResultFolder} in it. {@code _SUCCESS}, written last, says that the table is whole and current.
 */
public final class SweepFolder {
    public static final String TABLE = "sweep.csv";

    public static final String PERCENTILES = "percentiles.csv";
    private static final String SUCCESS = "_SUCCESS";

    private static final List<String> OURS = List.of(SUCCESS, TABLE, PERCENTILES, Page.NAME);

    private final OwnedFolder folder;
    private final Location root;
    private final boolean isAfresh;

    private SweepFolder(OwnedFolder folder, boolean overwrite) {
        this.folder = folder;
        this.root = folder.root();
        this.isAfresh = folder.inspect(OURS, overwrite) != OwnedFolder.Contents.OWN && overwrite;
    }

    /** Looks at a folder as {@link ResultFolder#open} does, and changes nothing. */
    public static SweepFolder open(Sweep sweep, @Nullable String location, boolean overwrite, Configuration hadoop) {
        return new SweepFolder(
                new OwnedFolder(OwnedFolder.Kind.SWEEP, sweep.name(), sweep.hash(), location, hadoop), overwrite);
    }

    /** The folder as the user named it. */
    public String location() {
        return folder.location();
    }

    /** The folder of a case, as a URI that means the same on every machine. */
    public String ofCase(String name) {
        return root.child(name).path().toString();
    }

    /** A file that is there once the sweep has begun. */
    public Location marker() {
        return folder.marker();
    }

    /** Takes the folder for this sweep. An earlier table stays until the new one replaces it, but is no longer current. */
    public void begin() {
        folder.writing(() -> {
            root.child(SUCCESS).delete();
            if (isAfresh) {
                folder.claimAfter(this::clear);
            } else {
                folder.claim();
            }
        });
    }

    /** Takes no percentiles, as empty text, from a sweep that draws nothing. */
    public void finish(String table, String percentiles, String page) {
        if (percentiles.isEmpty()) {
            folder.writing(() -> root.child(PERCENTILES).delete());
        } else {
            root.child(PERCENTILES).replace(percentiles);
        }
        root.child(Page.NAME).replace(page);
        root.child(TABLE).replace(table);
        root.child(SUCCESS).replace("");
    }

    private void clear() throws IOException {
        for (String name : root.list()) {
            if (OURS.contains(name)) {
                root.child(name).delete();
            } else if (Point.isName(name)) {
                ResultFolder.erase(root.child(name));
            }
        }
    }
}
