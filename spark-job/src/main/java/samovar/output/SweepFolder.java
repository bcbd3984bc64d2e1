package samovar.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import samovar.input.settings.TextFile;
import samovar.input.sweep.Point;
import samovar.input.sweep.Sweep;
import samovar.output.report.Page;
import samovar.physics.BadInputException;
import samovar.storage.Location;

/**
 * The folder of a sweep. {@code _sweep.json}, written first, says which sweep it holds. Each case has a {@link ResultFolder}
 * in it. {@code _SUCCESS}, written last, says that the table is whole and current.
 */
public final class SweepFolder {
    public static final String TABLE = "sweep.csv";

    static final String IDENTITY = "_sweep.json";
    private static final String SUCCESS = "_SUCCESS";
    private static final int HASH_DIGITS = 8;

    /** In the order of removal. */
    private static final List<String> OURS = List.of(SUCCESS, TABLE, Page.NAME);

    private final Sweep sweep;
    private final String location;
    private final Location folder;
    private final boolean isAfresh;

    private SweepFolder(Sweep sweep, String location, boolean overwrite, Configuration hadoop) throws IOException {
        this.sweep = sweep;
        this.location = location;
        this.folder = new Location(TextFile.path(location), hadoop);
        this.isAfresh = folder.exists() && inspect(overwrite);
    }

    /** Looks at a folder as {@link ResultFolder#open} does, and changes nothing. */
    public static SweepFolder open(Sweep sweep, @Nullable String location, boolean overwrite, Configuration hadoop) {
        String chosen = location != null
                ? location
                : "results/" + sweep.name() + "-" + sweep.hash().substring(0, HASH_DIGITS);
        try {
            return new SweepFolder(sweep, chosen, overwrite, hadoop);
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException("cannot use '" + chosen + "' for the results: " + e.getMessage(), e);
        }
    }

    /** The folder as the user named it. */
    public String location() {
        return location;
    }

    /** The folder of a case, as a URI that means the same on every machine. */
    public String ofCase(String name) {
        return folder.child(name).path().toString();
    }

    /** A file that is there once the sweep has begun. */
    public Location marker() {
        return folder.child(IDENTITY);
    }

    /** Takes the folder for this sweep, and removes the table, which is about to be out of date. */
    public void begin() {
        try {
            for (String name : OURS) {
                folder.child(name).delete();
            }
            for (String name : isAfresh ? folder.list() : List.<String>of()) {
                if (Point.isName(name)) {
                    ResultFolder.erase(folder.child(name));
                }
            }
            marker().replace(Json.text(
                    Attempt.mark(Json.versioned().put("name", sweep.name()).put("hash", sweep.hash()))));
        } catch (IOException | UncheckedIOException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new BadInputException("cannot write the results to " + location + ": " + cause.getMessage(), e);
        }
    }

    public void finish(String table, String page) {
        folder.child(Page.NAME).replace(page);
        folder.child(TABLE).replace(table);
        folder.child(SUCCESS).replace("");
    }

    /** Refuses a folder that is not this sweep's to use, and returns whether its cases must go. */
    private boolean inspect(boolean overwrite) throws IOException {
        if (!folder.files().getFileStatus(folder.path()).isDirectory()) {
            throw refusal("is a file", "");
        }
        List<String> names =
                folder.list().stream().filter(name -> !Location.isDraft(name)).toList();
        if (names.contains(ResultFolder.IDENTITY)) {
            throw refusal("holds a single run", "");
        }
        Optional<String> strange = OURS.stream().filter(names::contains).findFirst();
        if (strange.isPresent() && !names.contains(IDENTITY)) {
            throw refusal("holds a " + strange.get() + " without the " + IDENTITY + " that marks it as a sweep's", "");
        }
        Optional<ObjectNode> identity = Json.read(marker());
        boolean isThisSweep = identity.filter(found -> found.path("format").asInt() == Json.FORMAT
                        && found.path("hash").asText().equals(sweep.hash()))
                .isPresent();
        if (overwrite) {
            return !(isThisSweep && Attempt.isEarlier(identity.orElseThrow()));
        }
        if (identity.isPresent() && !isThisSweep) {
            throw refusal(
                    "holds the results of a different sweep, of "
                            + identity.get().path("name").asText(),
                    ", or add --overwrite to replace them");
        }
        if (identity.isEmpty() && !names.stream().allMatch(IDENTITY::equals)) {
            throw refusal("holds files that are not from this sweep", ", or add --overwrite to write beside them");
        }
        return false;
    }

    private BadInputException refusal(String found, String alternative) {
        return new BadInputException(location + " " + found + ". Choose another folder with --out" + alternative);
    }
}
