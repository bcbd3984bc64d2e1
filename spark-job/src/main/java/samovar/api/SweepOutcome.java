package samovar.api;

import java.util.Optional;
import samovar.output.SweepFolder;

/** A finished sweep, some of whose cases may have failed. */
public final class SweepOutcome {
    private final String name;
    private final String folder;
    private final int cases;
    private final int failed;
    private final boolean isRandom;

    SweepOutcome(String name, String folder, int cases, int failed, boolean isRandom) {
        this.isRandom = isRandom;
        this.name = name;
        this.folder = folder;
        this.cases = cases;
        this.failed = failed;
    }

    /** The case's name: that of its file, without the ending. */
    public String name() {
        return name;
    }

    /** The folder of the results, as it was given or chosen. The table's column {@code case} names the folders in it. */
    public String folder() {
        return folder;
    }

    /** The location of {@code sweep.csv}. */
    public String table() {
        return file(SweepFolder.TABLE);
    }

    /** The location of {@code percentiles.csv}, if the sweep has {@code sweep.random}. */
    public Optional<String> percentiles() {
        return isRandom ? Optional.of(file(SweepFolder.PERCENTILES)) : Optional.empty();
    }

    /** The number of rows in the table. */
    public int cases() {
        return cases;
    }

    /** The number of rows whose status is {@code failed}. */
    public int failed() {
        return failed;
    }

    private String file(String child) {
        return folder + (folder.endsWith("/") ? "" : "/") + child;
    }
}
