package samovar.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunks;
import samovar.input.Case;
import samovar.input.OutputSettings.Format;
import samovar.input.deck.Deck;
import samovar.input.settings.TextFile;
import samovar.output.report.Page;
import samovar.physics.BadInputException;
import samovar.storage.Location;

/**
 * The folder of one run, on any Hadoop file system. It makes a command safe to repeat: {@code _run.json}, written
 * first, says which run the folder holds, and {@code result.json}, written last, says how that ended.
 */
public final class ResultFolder implements RunRecord {
    private static final String IDENTITY = "_run.json";
    private static final String RESULT = "result.json";
    private static final int HASH_DIGITS = 8;

    /** All that a run may write besides its identity, in the order of removal: an index before what it names. */
    private static final List<String> OURS = List.of(
            RESULT,
            ZarrFields.NAME + "/" + ZarrFields.CONSOLIDATED,
            ZarrFields.NAME,
            VtkFields.SERIES,
            VtkFields.FRAMES,
            PngFields.FRAMES,
            Page.NAME,
            History.NAME,
            History.PARTS);

    private final Case input;
    private final String location;
    private final Location folder;
    private final @Nullable Result finished;
    private final boolean existed;
    private boolean begun;

    private ResultFolder(Case input, String location, boolean overwrite, Configuration hadoop) throws IOException {
        this.input = input;
        this.location = location;
        this.folder = new Location(TextFile.path(location), hadoop);
        this.existed = folder.exists();
        requireNoInputAmongOurs();
        this.finished = inspect(overwrite).orElse(null);
    }

    /**
     * Looks at a folder, and changes nothing.
     *
     * @param location a path or Hadoop URI, or null for {@code results/NAME-HASH}
     * @param overwrite whether to start afresh, whichever run the folder holds
     * @throws BadInputException if the folder holds something else, or cannot be read
     */
    public static ResultFolder open(Case input, @Nullable String location, boolean overwrite, Configuration hadoop) {
        String chosen = location != null
                ? location
                : "results/" + input.name() + "-" + input.hash().substring(0, HASH_DIGITS);
        try {
            return new ResultFolder(input, chosen, overwrite, hadoop);
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException("cannot use '" + chosen + "' for the results: " + e.getMessage(), e);
        }
    }

    /** The folder as the user named it. */
    public String location() {
        return location;
    }

    /** The result, if the folder already held this run, finished, when it was opened. */
    @Override
    public Optional<Result> finished() {
        return Optional.ofNullable(finished);
    }

    /** The folder itself. A new kind of file in it must be listed in {@link #OURS}. */
    public Location root() {
        return folder;
    }

    /** Refuses a folder that the tasks, if they write fields, cannot write too. Leaves its files as they are. */
    @Override
    public void requireShared(Chunks chunks) {
        Deck deck = input.deck();
        boolean dumps = deck != null && deck.reporting().visitFrequency() > 0;
        if (dumps || input.output().has(Format.ZARR) || input.output().has(Format.VTK)) {
            try {
                Sharing.require(folder, chunks);
            } catch (IOException | UncheckedIOException e) {
                throw unwritable(e);
            }
        }
    }

    /** Takes the folder for this run, and removes what an earlier run wrote there. A second call does nothing. */
    @Override
    public void begin() {
        if (begun) {
            return;
        }
        try {
            // In this order, no crash can leave one run's results under another's identity.
            clear();
            folder.child(IDENTITY)
                    .replace(
                            Json.text(Json.versioned().put("name", input.name()).put("hash", input.hash())));
            begun = true;
        } catch (IOException | UncheckedIOException e) {
            throw unwritable(e);
        }
    }

    /** Takes back all that this run wrote, so that the mended case can use the same folder. */
    @Override
    public void abandon() {
        try {
            if (begun) {
                clear();
                folder.child(IDENTITY).delete();
            }
            if (!existed) {
                folder.files().delete(folder.path(), false);
            }
        } catch (IOException e) {
            // The refusal matters more, and a folder that is left is one that --overwrite takes.
            return;
        }
    }

    /** Writes result.json, which must be the last file of a run. */
    @Override
    public void finish(Result result) {
        folder.child(RESULT).replace(Json.text(result.json()));
    }

    private void clear() throws IOException {
        for (String name : OURS) {
            folder.child(name).delete();
        }
        if (folder.exists()) {
            // In a folder that no run has marked, files with TeaLeaf's names are the user's.
            boolean marked = folder.child(IDENTITY).exists();
            PathFilter stale = file -> isScrap(file) || (marked && TeaLeafFiles.includes(file.getName()));
            for (FileStatus old : folder.files().listStatus(folder.path(), stale)) {
                folder.child(old.getPath().getName()).delete();
            }
        }
    }

    /** Whether a file is one that only a killed run leaves behind. */
    private static boolean isScrap(Path file) {
        return Location.isDraft(file) || Sharing.isTrial(file);
    }

    private void requireNoInputAmongOurs() {
        for (Path file : input.files()) {
            if (OURS.stream()
                    .anyMatch(name -> (file + "/").startsWith(folder.child(name).path() + "/"))) {
                throw refusal("holds an input of this case, " + file.getName() + ", which the run would replace", "");
            }
        }
    }

    private Optional<Result> inspect(boolean overwrite) throws IOException {
        if (!existed) {
            return Optional.empty();
        }
        if (!folder.files().getFileStatus(folder.path()).isDirectory()) {
            throw refusal("is a file", "");
        }
        List<String> names = Arrays.stream(folder.files().listStatus(folder.path(), file -> !isScrap(file)))
                .map(file -> file.getPath().getName())
                .toList();
        Optional<String> strange = OURS.stream().filter(names::contains).findFirst();
        if (strange.isPresent() && !names.contains(IDENTITY)) {
            throw refusal("holds a " + strange.get() + " without the " + IDENTITY + " that marks it as Samovar's", "");
        }
        if (overwrite) {
            return Optional.empty();
        }
        Optional<ObjectNode> identity = Json.read(folder.child(IDENTITY));
        if (identity.isEmpty()) {
            if (!names.stream().allMatch(IDENTITY::equals)) {
                throw refusal("holds files that are not from this run", ", or add --overwrite to write beside them");
            }
            return Optional.empty();
        }
        requireThisRun(identity.get());
        return Json.read(folder.child(RESULT)).map(Result::new).filter(Result::isOk);
    }

    private void requireThisRun(ObjectNode identity) {
        String replace = ", or add --overwrite to replace them";
        if (identity.path("format").asInt() != Json.FORMAT) {
            throw refusal(
                    "holds results in format " + identity.path("format") + ", and this version reads " + Json.FORMAT,
                    replace);
        }
        if (!identity.path("hash").asText().equals(input.hash())) {
            throw refusal(
                    "holds the results of a different run, of "
                            + identity.path("name").asText(),
                    replace);
        }
    }

    private BadInputException unwritable(Exception failure) {
        Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
        return new BadInputException("cannot write the results to " + location + ": " + cause.getMessage(), failure);
    }

    private BadInputException refusal(String found, String alternative) {
        return new BadInputException(location + " " + found + ". Choose another folder with --out" + alternative);
    }
}
