package samovar.run;

/** Ends an attempt just after a snapshot, so that the next spreads the chunks over executors that have come since. */
final class MoreExecutors extends RuntimeException {
    private static final long serialVersionUID = 1;
}
