package samovar.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import samovar.input.settings.Setting;
import samovar.input.sweep.Sweep;

/** How the answers of a random sweep are spread: a row for each answer, and each combination of the keys that are not drawn. */
final class Percentiles {
    private static final List<Integer> RANKS = List.of(1, 5, 25, 50, 75, 95, 99);

    private Percentiles() {}

    /** The header and the rows; nothing if no key is drawn. Failed cases have no answers, and so are not counted. */
    static List<List<String>> of(Sweep sweep, SweepTable table) {
        if (sweep.drawn().isEmpty()) {
            return List.of();
        }
        List<Integer> held = IntStream.range(0, sweep.keys().size())
                .filter(n -> !sweep.drawn().contains(sweep.keys().get(n)))
                .mapToObj(n -> SweepTable.FIRST.size() + n)
                .toList();
        List<List<String>> lines = new ArrayList<>();
        lines.add(joined(
                held.stream().map(table.headers()::get),
                Stream.of("result", "samples", "mean", "deviation"),
                RANKS.stream().map(rank -> "p" + rank)));
        table.rows().stream()
                .collect(Collectors.groupingBy(
                        row -> held.stream().map(row::get).toList(), LinkedHashMap::new, Collectors.toList()))
                .forEach((values, rows) -> table.measures().forEach(measure -> {
                    int column = table.headers().indexOf(measure);
                    double[] answers = rows.stream()
                            .map(row -> row.get(column))
                            .filter(Setting::isNumber)
                            .mapToDouble(Double::parseDouble)
                            .toArray();
                    if (answers.length > 0) {
                        lines.add(joined(values.stream(), Stream.of(measure), figures(answers)));
                    }
                }));
        return lines;
    }

    /** Each sample stands for the middle of an equal share, as it does in a Latin hypercube: Hazen's percentiles. */
    private static Stream<String> figures(double[] answers) {
        DescriptiveStatistics found = new DescriptiveStatistics(answers);
        found.setPercentileImpl(new Percentile().withEstimationType(Percentile.EstimationType.R_5));
        return Stream.concat(
                        Stream.<Number>of(answers.length, found.getMean(), found.getStandardDeviation()),
                        RANKS.stream().map(found::getPercentile))
                .map(String::valueOf);
    }

    private static List<String> joined(Stream<String> first, Stream<String> second, Stream<String> third) {
        return Stream.concat(Stream.concat(first, second), third).toList();
    }
}
