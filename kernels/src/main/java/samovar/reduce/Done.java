package samovar.reduce;

/** The summary of work that has nothing to report. */
public enum Done implements Summary<Done> {
    DONE;

    @Override
    public Done merge(Done other) {
        return this;
    }
}
