package samovar.storage;

/** A newer driver has taken over the folder, and this one may write nothing more there. */
public final class SupersededException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SupersededException(Location folder) {
        super("another driver has taken over " + folder + ", so this one has stopped");
    }
}
