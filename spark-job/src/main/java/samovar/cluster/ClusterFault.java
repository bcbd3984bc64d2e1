package samovar.cluster;

import org.jspecify.annotations.Nullable;

/**
 * The cluster failed the run: an executor was lost, or a task ran twice or in the wrong place. The chunks can no longer
 * be trusted, but nothing is wrong with the case, so the same work may succeed on chunks loaded afresh.
 */
public final class ClusterFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean isFinal;

    ClusterFault(String message) {
        this(message, null, false);
    }

    ClusterFault(String message, Throwable cause) {
        this(message, cause, false);
    }

    private ClusterFault(String message, @Nullable Throwable cause, boolean isFinal) {
        super(message, cause);
        this.isFinal = isFinal;
    }

    /** One that no rollback can mend, though another application may fare better. */
    public static ClusterFault beyondRepair(String message, @Nullable Throwable cause) {
        return new ClusterFault(message, cause, true);
    }

    public boolean isFinal() {
        return isFinal;
    }
}
