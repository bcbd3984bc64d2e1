package samovar.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.IORunnable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import samovar.chunk.Chunks;
import samovar.input.Case;
import samovar.input.settings.TextFile;
import samovar.output.report.Page;
import samovar.physics.BadInputException;
import samovar.storage.Location;
import samovar.storage.SupersededException;

/**
 * The folder of one run, on any Hadoop file system. It makes a command safe to repeat: {@code _run.json}, written
 * first, says which run the folder holds and which driver may write it, and {@code result.json}, written last, says how that ended.
 */
public final class ResultFolder implements RunRecord {
    static final String IDENTITY = "_run.json";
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
            Snapshots.NAME,
            Journal.PARTS);

    private final Case input;
    private final String location;
    private final Location folder;
    private final String token = UUID.randomUUID().toString();
    private final Location claimed;
    private final Snapshots snapshots;
    private final boolean existed;

    /** Whether a run had marked it. In any other folder, files with TeaLeaf's names are the user's. */
    private final boolean wasMarked;

    /** Whether it holds this very run, to be carried on. */
    private final boolean holdsThisRun;

    private final @Nullable Result finished;
    private boolean begun;
    private boolean isAfresh;

    private ResultFolder(Case input, String location, boolean overwrite, Configuration hadoop) throws IOException {
        this.input = input;
        this.location = location;
        this.folder = new Location(TextFile.path(location), hadoop);
        this.claimed = folder.claimed(IDENTITY, token);
        this.snapshots = new Snapshots(claimed, input);
        this.existed = folder.exists();
        requireNoInputAmongOurs();
        this.holdsThisRun = existed && inspect(overwrite);
        this.wasMarked = existed && folder.child(IDENTITY).exists();
        this.finished = holdsThisRun
                ? Json.read(folder.child(RESULT))
                        .map(Result::new)
                        .filter(Result::isOk)
                        .orElse(null)
                : null;
    }

    /**
     * Looks at a folder, and changes nothing.
     *
     * @param location a path or Hadoop URI, or null for {@code results/NAME-HASH}
     * @param overwrite whether to start afresh, whichever run the folder holds, unless an earlier attempt at this
     *     application has already done so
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

    /** Removes the files of whichever run a folder holds, and then the folder, unless it holds others. */
    static void erase(Location folder) throws IOException {
        if (!folder.child(IDENTITY).exists()) {
            return;
        }
        Stream<String> incidental = folder.list().stream().filter(name -> isScrap(name) || TeaLeafFiles.includes(name));
        for (String name : Stream.concat(OURS.stream(), incidental).toList()) {
            folder.child(name).delete();
        }
        folder.child(IDENTITY).delete();
        if (folder.list().isEmpty()) {
            folder.delete();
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

    /** The folder itself, to read. */
    public Location root() {
        return folder;
    }

    /** The folder to write, once the run has begun. A new kind of file in it must be listed in {@link #OURS}. */
    public Location claimed() {
        return claimed;
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(snapshots).filter(all -> holdsThisRun || begun);
    }

    @Override
    public void takeOver() {
        if (holdsThisRun) {
            writing(() -> claim(input.hash()));
        }
    }

    @Override
    public void requireClaim() {
        try {
            claimed.requireClaim();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + folder.child(IDENTITY) + ": " + e.getMessage(), e);
        }
    }

    /** Leaves its files as they are. */
    @Override
    public void requireShared(Chunks chunks) {
        writing(() -> Sharing.require(folder, chunks));
    }

    @Override
    public void begin(boolean afresh) {
        if (begun) {
            return;
        }
        writing(() -> {
            if (!holdsThisRun) {
                // Until the last run's files are gone they belong to none, so no crash leaves them under this one's
                // name.
                claim(wasMarked ? "" : input.hash());
            }
            if (afresh || !holdsThisRun) {
                clear(wasMarked);
            }
            if (wasMarked && !holdsThisRun) {
                claimed.child(IDENTITY).replace(identity(input.hash()));
            }
            claimed.child(RESULT).delete();
        });
        begun = true;
        isAfresh = afresh;
    }

    /** Takes back all that a fresh run wrote, so that the mended case can use the same folder. Snapshots that an earlier command took stay. */
    @Override
    public void abandon() {
        try {
            if (isAfresh) {
                clear(true);
                claimed.child(IDENTITY).delete();
            }
            if (!existed) {
                folder.files().delete(folder.path(), false);
            }
        } catch (IOException | SupersededException e) {
            // The refusal matters more, and a folder that is left is one that --overwrite takes.
            return;
        }
    }

    /** Writes result.json, which must be the last file of a run. A run that succeeded then needs no snapshots. */
    @Override
    public void finish(Result result) {
        claimed.child(RESULT).replace(Json.text(result.json()));
        if (result.isOk()) {
            try {
                claimed.child(Snapshots.NAME).delete();
                claimed.child(Journal.PARTS).delete();
            } catch (IOException e) {
                LoggerFactory.getLogger(ResultFolder.class).warn("cannot remove the snapshots: {}", e.getMessage());
            }
        }
    }

    /** See {@link Location#claimed}: the marker first, and then the drafts of any other driver. */
    private void claim(String hash) throws IOException {
        folder.child(IDENTITY).replace(identity(hash));
        remove(ResultFolder::isScrap);
    }

    private String identity(String hash) {
        return Json.text(Attempt.mark(
                Json.versioned().put("name", input.name()).put("hash", hash).put("driver", token)));
    }

    private void clear(boolean teaLeafsToo) throws IOException {
        for (String name : OURS) {
            if (folder.child(name).exists()) {
                claimed.child(name).delete();
            }
        }
        remove(name -> teaLeafsToo && TeaLeafFiles.includes(name));
    }

    private void remove(Predicate<String> which) throws IOException {
        for (String name : folder.list()) {
            if (which.test(name)) {
                claimed.child(name).delete();
            }
        }
    }

    /** Whether a file is one that only a killed run leaves behind. */
    private static boolean isScrap(String name) {
        return Location.isDraft(name) || Sharing.isTrial(name);
    }

    private void requireNoInputAmongOurs() {
        for (Path file : input.files()) {
            if (OURS.stream()
                    .anyMatch(name -> (file + "/").startsWith(folder.child(name).path() + "/"))) {
                throw refusal("holds an input of this case, " + file.getName() + ", which the run would replace", "");
            }
        }
    }

    /** Refuses a folder that is not this run's to use, and returns whether it holds this run to carry on. */
    private boolean inspect(boolean overwrite) throws IOException {
        if (!folder.files().getFileStatus(folder.path()).isDirectory()) {
            throw refusal("is a file", "");
        }
        List<String> names =
                folder.list().stream().filter(name -> !isScrap(name)).toList();
        if (names.contains(SweepFolder.IDENTITY)) {
            throw refusal("holds a sweep", "");
        }
        Optional<String> strange = OURS.stream().filter(names::contains).findFirst();
        if (strange.isPresent() && !names.contains(IDENTITY)) {
            throw refusal("holds a " + strange.get() + " without the " + IDENTITY + " that marks it as Samovar's", "");
        }
        Optional<ObjectNode> identity = Json.read(folder.child(IDENTITY));
        if (overwrite) {
            return identity.filter(this::isFromAnEarlierAttempt).isPresent();
        }
        if (identity.isEmpty()) {
            if (!names.stream().allMatch(IDENTITY::equals)) {
                throw refusal("holds files that are not from this run", ", or add --overwrite to write beside them");
            }
            return false;
        }
        requireThisRun(identity.get());
        return true;
    }

    private boolean isFromAnEarlierAttempt(ObjectNode identity) {
        return Attempt.isEarlier(identity) && identity.path("hash").asText().equals(input.hash());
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

    private void writing(IORunnable work) {
        try {
            work.run();
        } catch (IOException | UncheckedIOException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new BadInputException("cannot write the results to " + location + ": " + cause.getMessage(), e);
        }
    }

    private BadInputException refusal(String found, String alternative) {
        return new BadInputException(location + " " + found + ". Choose another folder with --out" + alternative);
    }
}
