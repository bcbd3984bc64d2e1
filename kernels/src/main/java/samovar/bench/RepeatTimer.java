package samovar.bench;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Times an action by repeating it for about so many seconds. */
public record RepeatTimer(double seconds) implements Serializable {
    private static final int LEAST_RUNS = 2;

    /** The median seconds of the later half of the runs. The earlier half warms the JIT and the device up. */
    public double time(Runnable action) {
        return timeInTurn(List.of(action))[0];
    }

    /** The same for each of several actions, which take turns for as long as one would be repeated. */
    public double[] timeInTurn(List<Runnable> actions) {
        List<long[]> nanos = new ArrayList<>();
        for (long first = System.nanoTime(); System.nanoTime() - first < seconds * 1e9 || nanos.size() < LEAST_RUNS; ) {
            nanos.add(actions.stream().mapToLong(RepeatTimer::nanosOf).toArray());
        }
        List<long[]> warm = nanos.subList(nanos.size() / 2, nanos.size());
        return IntStream.range(0, actions.size())
                .mapToDouble(
                        n -> warm.stream().mapToLong(turn -> turn[n]).sorted().toArray()[warm.size() / 2] / 1e9)
                .toArray();
    }

    private static long nanosOf(Runnable action) {
        long began = System.nanoTime();
        action.run();
        return System.nanoTime() - began;
    }
}
