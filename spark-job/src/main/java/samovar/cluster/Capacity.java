package samovar.cluster;

/**
 * The executors at hand. In local mode the driver is the only one.
 *
 * @param heapBytes the Java heap of the smallest
 */
public record Capacity(int executors, long heapBytes) {}
