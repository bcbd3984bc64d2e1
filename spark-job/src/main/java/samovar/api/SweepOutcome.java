package samovar.api;

import samovar.output.SweepFolder;

/** A finished sweep, some of whose cases may have failed. */
public final class SweepOutcome {
    private final String name;
    private final String folder;
    private final int cases;
    private final int failed;

    SweepOutcome(String name, String folder, int cases, int failed) {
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
        return folder + (folder.endsWith("/") ? "" : "/") + SweepFolder.TABLE;
    }

    /** The number of rows in the table. */
    public int cases() {
        return cases;
    }

    /** The number of rows whose status is {@code failed}. */
    public int failed() {
        return failed;
    }
}
