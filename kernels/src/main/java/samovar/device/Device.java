package samovar.device;

import java.util.List;

/** What chunks' arithmetic runs on. */
public interface Device {
    /** {@code cpu} or {@code opencl}, as result.json gives it. */
    String kind();

    /** The hardware, in its maker's words. */
    String name();

    /** How many cards or processors it stands for, each of which can work on a chunk of its own. */
    default int units() {
        return 1;
    }

    /** Allocates a workspace for each plan. They close one by one. */
    List<Workspace> open(List<Plan> plans);

    /** The plans that {@link #open} can take, given memory enough. */
    SizeLimit limit();

    /** The bytes of Java heap that {@link #open} takes for this plan. */
    long bytesFor(Plan plan);
}
