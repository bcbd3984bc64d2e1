package samovar.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import samovar.chunk.Chunks;
import samovar.grid.Grid;
import samovar.input.Case;
import samovar.output.OwnedFolder.Contents;
import samovar.output.OwnedFolder.Kind;
import samovar.output.report.Page;
import samovar.physics.BadInputException;
import samovar.storage.Location;
import samovar.tealeaf.deck.TeaLeafFiles;

/**
 * The folder of one run, on any Hadoop file system. {@code _run.json}, written first, says which run it holds, and
 * {@code result.json}, written last, says how that ended. Results are deleted only to obey {@code --overwrite}.
 */
public final class ResultFolder implements RunRecord {
    private static final String RESULT = "result.json";
    private static final String GRIDS = "_grids.json";
    private static final String TRIALS = "_trials.json";

    /** All that a run may write besides its marker, in the order of removal: an index before what it names. */
    private static final List<String> OURS = Stream.concat(
                    Stream.of(
                            RESULT,
                            GRIDS,
                            TRIALS,
                            ZarrFields.NAME + "/" + ZarrFields.CONSOLIDATED,
                            ZarrFields.NAME,
                            VtkFields.SERIES,
                            VtkFields.FRAMES,
                            PngFields.FRAMES,
                            Page.NAME,
                            History.NAME,
                            Snapshots.NAME,
                            ResumableText.PARTS),
                    ImpedanceFiles.NAMES.stream())
            .toList();

    private final Case input;
    private final OwnedFolder folder;
    private final Location claimed;
    private Snapshots snapshots;
    private final boolean existed;
    private final Contents found;
    private final @Nullable Result finished;
    private boolean begun;

    private ResultFolder(Case input, OwnedFolder folder, boolean overwrite) {
        this.input = input;
        this.folder = folder;
        this.claimed = folder.claimed();
        this.snapshots = new Snapshots(claimed, input.hash(), input.problem().grid());
        this.existed = folder.reading(folder.root()::exists);
        requireNoInputAmongOurs();
        this.found = folder.inspect(OURS, overwrite);
        this.finished = found == Contents.OWN
                ? folder.reading(() -> Json.read(claimed.child(RESULT)))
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
        return new ResultFolder(
                input, new OwnedFolder(Kind.RUN, input.name(), input.hash(), location, hadoop), overwrite);
    }

    /** Removes the files of whichever run a folder holds, and then the folder, unless it holds others. */
    static void erase(Location folder) throws IOException {
        if (!Kind.RUN.hasMarked(folder)) {
            return;
        }
        folder.recover();
        dropWorkFiles(folder);
        clear(folder);
        folder.child(Kind.RUN.marker()).delete();
        if (folder.list().isEmpty()) {
            folder.delete();
        }
    }

    /** The folder as the user named it. */
    public String location() {
        return folder.location();
    }

    /** The result, if the folder already held this run, finished, when it was opened. */
    @Override
    public Optional<Result> finished() {
        return Optional.ofNullable(finished);
    }

    /** The folder to write, once the run has begun. A new kind of file in it must be listed in {@link #OURS}. */
    public Location claimed() {
        return claimed;
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(snapshots).filter(all -> found == Contents.OWN || begun);
    }

    @Override
    public List<JsonNode> coarserGrids() {
        List<JsonNode> results = new ArrayList<>();
        if (found == Contents.OWN) {
            folder.reading(() -> Json.read(claimed.child(GRIDS).orOldCopy()))
                    .ifPresent(kept -> kept.path("grids").forEach(results::add));
        }
        return results;
    }

    @Override
    public void enterGrid(Grid grid) {
        snapshots = new Snapshots(claimed, input.hash(), grid);
    }

    /** The snapshots go first: after a crash in here, the grid is solved again from its start. */
    @Override
    public void leaveGrid(List<JsonNode> results) {
        try {
            claimed.child(Snapshots.NAME).delete();
            for (String name : OURS) {
                if (!name.equals(GRIDS)) {
                    claimed.child(name).delete();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot clear " + location() + " for the next grid: " + e.getMessage(), e);
        }
        claimed.child(GRIDS).replace(Json.text(Json.versioned().set("grids", Json.tree(results))));
    }

    @Override
    public Map<String, double[]> trials() {
        Map<String, double[]> answers = new LinkedHashMap<>();
        if (found == Contents.OWN) {
            folder.reading(() -> Json.read(claimed.child(TRIALS).orOldCopy()))
                    .ifPresent(kept -> kept.path("trials")
                            .properties()
                            .forEach(trial -> answers.put(
                                    trial.getKey(),
                                    IntStream.range(0, trial.getValue().size())
                                            .mapToDouble(n ->
                                                    trial.getValue().path(n).asDouble(Double.NaN))
                                            .toArray())));
        }
        return answers;
    }

    @Override
    public void keepTrials(Map<String, double[]> answers) {
        claimed.child(TRIALS)
                .replace(Json.versioned().set("trials", Json.tree(answers)).toString());
    }

    @Override
    public void takeOver() {
        if (found == Contents.OWN) {
            folder.writing(folder::claim);
        }
    }

    @Override
    public void requireClaim() {
        try {
            claimed.requireClaim();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + folder.marker() + ": " + e.getMessage(), e);
        }
    }

    /** Leaves its files as they are. */
    @Override
    public void requireShared(Chunks chunks) {
        folder.writing(() -> SharedFolderCheck.require(folder.root(), chunks));
    }

    @Override
    public boolean holdsOtherResults() {
        return found == Contents.TO_OVERWRITE && !begun;
    }

    @Override
    public void begin() {
        if (begun) {
            return;
        }
        folder.writing(
                switch (found) {
                    case UNMARKED -> folder::claim;
                    case OWN -> claimed.child(RESULT)::delete;
                    case TO_OVERWRITE -> () -> folder.claimAfter(() -> clear(claimed));
                });
        begun = true;
    }

    @Override
    public boolean withdraw() {
        try {
            if (begun) {
                if (found == Contents.OWN || claimed.list().stream().anyMatch(this::isOutput)) {
                    return false;
                }
                claimed.child(Kind.RUN.marker()).delete();
            }
            if (!existed && claimed.list().isEmpty()) {
                claimed.files().delete(claimed.path(), false);
            }
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes result.json, which must be the last file of a run. */
    @Override
    public void finish(Result result) {
        claimed.child(RESULT).replace(Json.text(result.json()));
        if (result.isOk()) {
            dropWorkFiles(claimed);
        }
    }

    @Override
    public void tidy() {
        dropWorkFiles(folder.root());
    }

    /** Those that only an unfinished run needs. */
    private static void dropWorkFiles(Location results) {
        try {
            for (String name : results.list()) {
                if (name.equals(Snapshots.NAME)
                        || name.equals(GRIDS)
                        || name.equals(TRIALS)
                        || name.equals(ResumableText.PARTS)
                        || SharedFolderCheck.isTrial(name)) {
                    results.child(name).delete();
                }
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(ResultFolder.class).warn("cannot remove the snapshots: {}", e.getMessage());
        }
    }

    /** Only for a marked folder. In any other, files with TeaLeaf's names are the user's. */
    private static void clear(Location results) throws IOException {
        Stream<String> others = results.list().stream().filter(TeaLeafFiles::includes);
        for (String name : Stream.concat(OURS.stream(), others).toList()) {
            results.child(name).delete();
        }
    }

    private boolean isOutput(String name) {
        return OURS.contains(name) || (input.isDeck() && TeaLeafFiles.includes(name));
    }

    private void requireNoInputAmongOurs() {
        for (Path file : input.files()) {
            if (OURS.stream()
                    .anyMatch(
                            name -> (file + "/").startsWith(claimed.child(name).path() + "/"))) {
                throw folder.refusal(
                        "holds an input of this case, " + file.getName() + ", which the run would replace", "");
            }
        }
    }
}
