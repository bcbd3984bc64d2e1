package samovar.input.sweep;

import com.typesafe.config.ConfigObject;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.random.SobolSequenceGenerator;
import org.apache.commons.math3.util.MathArrays;
import samovar.input.settings.Setting;

/** Reads {@code sweep.random}, and draws its samples. They are the same on any machine, and in any order of the keys. */
final class RandomFactor {
    /** The dimensions that the library's Sobol sequence has. */
    private static final int MOST_KEYS = 1000;

    private static final String SAMPLES = "samples";
    private static final String METHOD = "method";
    private static final String SEED = "seed";
    private static final String SOBOL = "sobol";
    private static final int USUAL_SAMPLES = 128;

    private RandomFactor() {}

    static Factor read(Setting random) {
        Map<String, Setting> given = new TreeMap<>(GridFactors.byKey(random, RandomFactor::isPath));
        int count = Optional.ofNullable(given.remove(SAMPLES))
                .map(one -> one.whole(2, Sweep.MOST_CASES))
                .orElse(USUAL_SAMPLES);
        String method = Optional.ofNullable(given.remove(METHOD))
                .map(one -> one.choice(List.of(SOBOL, "latin-hypercube")))
                .orElse(SOBOL);
        RandomGenerator generator = new MersenneTwister(Optional.ofNullable(given.remove(SEED))
                .map(one -> one.wholeFrom(0))
                .orElse(0));
        given.values().forEach(RandomFactor::requireGroup);
        if (given.isEmpty() || given.size() > MOST_KEYS) {
            throw random.refusal("a group of 1 to " + MOST_KEYS
                    + " keys to draw, such as { vars.k { distribution = uniform, min = 1, max = 2 } }");
        }
        List<String> keys = List.copyOf(given.keySet());
        List<Setting> settings = List.copyOf(given.values());
        List<Distribution> distributions =
                settings.stream().map(Distribution::new).toList();
        double[][] shares = method.equals(SOBOL)
                ? sobol(count, keys.size(), generator)
                : latinHypercube(count, keys.size(), generator);
        return new Factor(
                random.where(),
                keys,
                Stream.of(shares)
                        .map(point -> IntStream.range(0, point.length)
                                .mapToObj(n -> new Choice(
                                        keys.get(n),
                                        distributions.get(n).at(point[n]),
                                        settings.get(n).where()))
                                .toList())
                        .toList());
    }

    /** A group of groups is on the way to a key. Any other is meant as a distribution. */
    private static boolean isPath(ConfigObject group) {
        return !group.containsKey(Distribution.KIND)
                && group.values().stream()
                        .anyMatch(member -> member instanceof ConfigObject || member.unwrapped() == null);
    }

    private static void requireGroup(Setting setting) {
        if (!(setting.value() instanceof ConfigObject)) {
            throw setting.refusal("a distribution in braces; the other keys here are samples, method and seed");
        }
    }

    /** Each coordinate's bits are flipped by a random mask, which keeps the net's balance. More samples begin with the same ones. */
    private static double[][] sobol(int count, int keys, RandomGenerator generator) {
        long[] masks = IntStream.range(0, keys)
                .mapToLong(any -> Integer.toUnsignedLong(generator.nextInt()))
                .toArray();
        SobolSequenceGenerator sequence = new SobolSequenceGenerator(keys);
        double[][] points = new double[count][];
        for (int n = 0; n < count; n++) {
            double[] point = sequence.nextVector();
            Arrays.setAll(point, key -> inside((long) (point[key] * 0x1p32) ^ masks[key]));
            points[n] = point;
        }
        return points;
    }

    /** Each key has one value in each of as many equally likely ranges as there are samples. */
    private static double[][] latinHypercube(int count, int keys, RandomGenerator generator) {
        double[][] points = new double[count][keys];
        for (int key = 0; key < keys; key++) {
            int[] ranges = MathArrays.natural(count);
            MathArrays.shuffle(ranges, generator);
            for (int n = 0; n < count; n++) {
                points[n][key] = (ranges[n] + inside(Integer.toUnsignedLong(generator.nextInt()))) / count;
            }
        }
        return points;
    }

    /** 32 bits as a share that is neither 0 nor 1, where a quantile may be infinite. */
    private static double inside(long bits) {
        return (bits + 0.5) * 0x1p-32;
    }
}
