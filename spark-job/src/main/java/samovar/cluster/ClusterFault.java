package samovar.cluster;

/**
 * The cluster failed the run: an executor was lost, or a task ran twice or in the wrong place. The chunks can no longer
 * be trusted, but nothing is wrong with the case, so the same work may succeed on chunks loaded afresh.
 */
public final class ClusterFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    ClusterFault(String message) {
        super(message);
    }

    ClusterFault(String message, Throwable cause) {
        super(message, cause);
    }
}
