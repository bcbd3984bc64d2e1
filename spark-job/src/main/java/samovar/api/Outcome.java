package samovar.api;

/** A finished run. */
public final class Outcome {
    private final String name;
    private final String folder;
    private final String json;

    Outcome(String name, String folder, String json) {
        this.name = name;
        this.folder = folder;
        this.json = json;
    }

    /** The case's name: that of its file, without the ending. */
    public String name() {
        return name;
    }

    /** The folder of the results, as it was given or chosen: a path, which may be relative, or a Hadoop URI. */
    public String folder() {
        return folder;
    }

    /** The contents of {@code result.json}. */
    public String json() {
        return json;
    }
}
