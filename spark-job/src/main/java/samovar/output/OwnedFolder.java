package samovar.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import samovar.input.settings.TextFile;
import samovar.output.report.CheckPage;
import samovar.physics.BadInputException;
import samovar.storage.Location;

/**
 * A folder that belongs to one run or one sweep. A marker file, written before any other, names the owner by its hash,
 * and the driver that may write. That makes a command safe to repeat, and keeps it away from other people's files.
 */
final class OwnedFolder {
    /** What can own a folder. */
    enum Kind {
        RUN("run", "a single run"),
        SWEEP("sweep", "a sweep");

        private final String noun;
        private final String description;

        Kind(String noun, String description) {
            this.noun = noun;
            this.description = description;
        }

        String marker() {
            return "_" + noun + ".json";
        }

        /** Whether one of this kind has marked a folder, even if it crashed while it renewed the marker. */
        boolean hasMarked(Location folder) throws IOException {
            return folder.child(marker()).orOldCopy().exists();
        }
    }

    /** What a command finds in its folder. */
    enum Contents {
        /** No marker. Any files there are the user's. */
        UNMARKED,
        /** The same run or sweep, to carry on. */
        OWN,
        /** Results that {@code --overwrite} gives up. */
        TO_OVERWRITE
    }

    private static final int HASH_DIGITS = 8;

    private final Kind kind;
    private final String name;
    private final String hash;
    private final String location;
    private final Location root;
    private final String token = UUID.randomUUID().toString();

    /** @param location a path or Hadoop URI, or null for {@code results/NAME-HASH} */
    OwnedFolder(Kind kind, String name, String hash, @Nullable String location, Configuration hadoop) {
        String chosen = location != null ? location : "results/" + name + "-" + hash.substring(0, HASH_DIGITS);
        this.kind = kind;
        this.name = name;
        this.hash = hash;
        this.location = chosen;
        this.root = reading(() -> new Location(TextFile.path(chosen), hadoop));
    }

    /** The folder as the user named it. */
    String location() {
        return location;
    }

    Location root() {
        return root;
    }

    /** The folder, to be written for as long as the marker names this driver. */
    Location claimed() {
        return root.claimed(kind.marker(), token);
    }

    Location marker() {
        return root.child(kind.marker());
    }

    /**
     * Looks at the folder, and changes nothing.
     *
     * @param ours the names that the owner would write
     * @param overwrite whether to start afresh, unless an earlier attempt at this application has already done so
     * @throws BadInputException if the folder is not this command's to use
     */
    Contents inspect(List<String> ours, boolean overwrite) {
        return reading(() -> {
            if (!root.exists()) {
                return Contents.UNMARKED;
            }
            if (!root.files().getFileStatus(root.path()).isDirectory()) {
                throw refusal("is a file", "");
            }
            for (Kind other : Kind.values()) {
                if (other != kind && other.hasMarked(root)) {
                    throw refusal("holds " + other.description, "");
                }
            }
            List<String> names = root.list().stream()
                    .filter(file -> !Location.isTemporary(file)
                            && !SharedFolderCheck.isTrial(file)
                            && !file.equals(CheckPage.NAME)
                            && !file.equals(kind.marker()))
                    .toList();
            boolean isMarked = kind.hasMarked(root);
            Optional<String> strange = ours.stream().filter(names::contains).findFirst();
            if (strange.isPresent() && !isMarked) {
                throw refusal(
                        "holds a " + strange.get() + " without the " + kind.marker() + " that marks it as Samovar's",
                        "");
            }
            Optional<ObjectNode> owner = Json.read(marker().orOldCopy());
            if (owner.isPresent()) {
                return judge(owner.get(), overwrite);
            }
            if (!overwrite && !names.isEmpty()) {
                throw refusal(
                        "holds files that are not from this " + kind.noun, ", or add --overwrite to write beside them");
            }
            return isMarked ? Contents.TO_OVERWRITE : Contents.UNMARKED;
        });
    }

    /** Marks the folder as this owner's and this driver's. See {@link Location#claimed}. */
    void claim() throws IOException {
        takeOver(hash);
    }

    /**
     * Claims a folder that holds other results, which are removed in between. Until they are gone they belong to
     * nobody, so no crash leaves them under this owner's name.
     */
    void claimAfter(IORunnable removal) throws IOException {
        takeOver("");
        removal.run();
        claimed().child(kind.marker()).replace(markerText(hash));
    }

    /** Turns a failure to read the folder into a refusal of it. */
    <T> T reading(IOSupplier<T> work) {
        try {
            return work.get();
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException("cannot use '" + location + "' for the results: " + e.getMessage(), e);
        }
    }

    /** The same for a failure to write it. */
    void writing(IORunnable work) {
        try {
            work.run();
        } catch (IOException | UncheckedIOException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new BadInputException("cannot write the results to " + location + ": " + cause.getMessage(), e);
        }
    }

    BadInputException refusal(String found, String alternative) {
        return new BadInputException(location + " " + found + ". Choose another folder with --out" + alternative);
    }

    private Contents judge(ObjectNode owner, boolean overwrite) {
        boolean isReadable = owner.path("format").asInt() == Json.FORMAT;
        boolean isSame = isReadable && owner.path("hash").asText().equals(hash);
        if (isSame && (!overwrite || ApplicationAttempt.isEarlier(owner))) {
            return Contents.OWN;
        }
        if (overwrite) {
            return Contents.TO_OVERWRITE;
        }
        throw refusal(
                isReadable
                        ? "holds the results of a different " + kind.noun + ", of "
                                + owner.path("name").asText()
                        : "holds results in format " + owner.path("format") + ", and this version reads " + Json.FORMAT,
                ", or add --overwrite to replace them");
    }

    /** The marker goes first, and then the drafts of any other driver. */
    private void takeOver(String ownerHash) throws IOException {
        marker().replace(markerText(ownerHash));
        root.recover();
    }

    private String markerText(String ownerHash) {
        return Json.text(ApplicationAttempt.mark(
                Json.versioned().put("name", name).put("hash", ownerHash).put("driver", token)));
    }
}
