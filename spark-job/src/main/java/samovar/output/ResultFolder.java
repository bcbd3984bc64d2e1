package samovar.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import samovar.input.Case;
import samovar.physics.BadInputException;

/**
 * The folder of one run, on any Hadoop file system. It makes a command safe to repeat: {@code _run.json}, written
 * first, says which run the folder holds, and {@code result.json}, written last, says how that ended.
 */
public final class ResultFolder {
    private static final String IDENTITY = "_run.json";
    private static final String RESULT = "result.json";
    private static final int HASH_DIGITS = 8;

    private final Case input;
    private final String location;
    private final Path folder;
    private final FileSystem files;
    private final @Nullable Result finished;
    private final boolean existed;
    private boolean begun;

    private ResultFolder(Case input, String location, boolean overwrite, Configuration hadoop) throws IOException {
        this.input = input;
        this.location = location;
        this.folder = new Path(location);
        FileSystem found = folder.getFileSystem(hadoop);
        // Hadoop's local file system would leave a .crc file beside each of ours.
        this.files = found instanceof LocalFileSystem local ? local.getRaw() : found;
        this.existed = files.exists(folder);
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
    public Optional<Result> finished() {
        return Optional.ofNullable(finished);
    }

    /** Takes the folder for this run, and removes what an earlier run wrote there. Safe to repeat. */
    public void begin() {
        try {
            // In this order, no crash can leave one run's result under another's identity.
            Path result = new Path(folder, RESULT);
            if (files.exists(result) && !files.delete(result, false)) {
                throw new IOException("the old " + RESULT + " cannot be removed");
            }
            Json.write(
                    files,
                    new Path(folder, IDENTITY),
                    Json.versioned().put("name", input.name()).put("hash", input.hash()));
            begun = true;
        } catch (IOException e) {
            throw new BadInputException("cannot write the results to " + location + ": " + e.getMessage(), e);
        }
    }

    /** Takes back what {@link #begin} wrote, if anything, so that the mended case can use the same folder. */
    public void abandon() {
        try {
            if (begun && files.delete(new Path(folder, IDENTITY), false) && !existed) {
                files.delete(folder, false);
            }
        } catch (IOException e) {
            // The refusal matters more, and a folder that is left is one that --overwrite takes.
            return;
        }
    }

    /** Writes result.json, which must be the last file of a run. */
    public void finish(Result result) {
        try {
            Json.write(files, new Path(folder, RESULT), result.json());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + RESULT + " to " + location + ": " + e.getMessage(), e);
        }
    }

    private Optional<Result> inspect(boolean overwrite) throws IOException {
        if (!files.exists(folder)) {
            return Optional.empty();
        }
        if (!files.getFileStatus(folder).isDirectory()) {
            throw refusal("is a file", "");
        }
        boolean ours = files.exists(new Path(folder, IDENTITY));
        if (!ours && files.exists(new Path(folder, RESULT))) {
            throw refusal("holds a " + RESULT + " without the " + IDENTITY + " that marks it as Samovar's", "");
        }
        if (overwrite) {
            return Optional.empty();
        }
        Optional<ObjectNode> identity = Json.read(files, new Path(folder, IDENTITY));
        if (identity.isEmpty()) {
            // A run killed while it wrote its identity has left nothing else.
            if (files.listStatus(folder).length > (ours ? 1 : 0)) {
                throw refusal("holds files that are not from this run", ", or add --overwrite to write beside them");
            }
            return Optional.empty();
        }
        requireThisRun(identity.get());
        return Json.read(files, new Path(folder, RESULT)).map(Result::new).filter(Result::isOk);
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

    private BadInputException refusal(String found, String alternative) {
        return new BadInputException(location + " " + found + ". Choose another folder with --out" + alternative);
    }
}
