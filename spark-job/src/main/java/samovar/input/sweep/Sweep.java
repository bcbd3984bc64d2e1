package samovar.input.sweep;

import java.util.List;
import java.util.stream.Stream;
import samovar.input.Case;

/**
 * All the cases of a sweep, validated. {@link SweepReader} makes one.
 *
 * @param hash its identity, which nothing under {@code sweep} enters
 * @param keys those swept, and the tags
 * @param drawn those of the keys that are drawn at random
 * @param points the first key varies slowest. At least one has a case
 */
public record Sweep(String hash, List<String> keys, List<String> drawn, List<Point> points, List<String> notices) {
    public static final int MOST_CASES = 10_000;

    /** Those that could be read. */
    public List<Case> cases() {
        return points.stream()
                .flatMap(point -> Stream.ofNullable(point.input()))
                .toList();
    }

    public String name() {
        return cases().get(0).name();
    }
}
