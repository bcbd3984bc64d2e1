package samovar.combine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import samovar.cluster.SharedSpark;
import scala.Tuple2;

/** Many combines in one Spark job. Each receiver's result becomes a line of text that shows all of its bits. */
final class Batch {
    private final List<JavaRDD<String>> results = new ArrayList<>();

    static JavaPairRDD<Coordinates, Matrix> rdd(Map<Coordinates, Matrix> matrices, int partitions) {
        List<Tuple2<Coordinates, Matrix>> pairs = new ArrayList<>();
        matrices.forEach((place, matrix) -> pairs.add(new Tuple2<>(place, matrix)));
        return SharedSpark.local().parallelizePairs(pairs, partitions);
    }

    static String line(String label, Coordinates receiver, Matrix matrix, List<Coordinates> winners) {
        return label + " at " + receiver + ": " + matrix + " " + bits(matrix) + " from " + winners;
    }

    void add(String label, Combine combine, boolean max, boolean located) {
        if (located) {
            results.add((max ? combine.locatedAbsoluteMax() : combine.locatedAbsoluteMin())
                    .map(result -> line(label, result._1(), result._2().matrix(), winners(result._2()))));
        } else {
            results.add((max ? combine.absoluteMax() : combine.absoluteMin())
                    .map(result -> line(label, result._1(), result._2(), List.of())));
        }
    }

    List<String> run() {
        return results.stream().reduce(JavaRDD::union).orElseThrow().coalesce(2).collect();
    }

    private static List<Coordinates> winners(Located located) {
        int rows = located.matrix().rows();
        return IntStream.range(0, rows * located.matrix().columns())
                .mapToObj(element -> located.winner(element % rows, element / rows))
                .toList();
    }

    private static String bits(Matrix matrix) {
        return switch (matrix.type()) {
            case INT -> Arrays.toString(matrix.toInts());
            case FLOAT, COMPLEX_FLOAT -> {
                float[] values = matrix.toFloats();
                yield IntStream.range(0, values.length)
                        .mapToObj(i -> Integer.toHexString(Float.floatToRawIntBits(values[i])))
                        .collect(Collectors.joining(" "));
            }
            case DOUBLE, COMPLEX_DOUBLE ->
                Arrays.stream(matrix.toDoubles())
                        .mapToObj(value -> Long.toHexString(Double.doubleToRawLongBits(value)))
                        .collect(Collectors.joining(" "));
        };
    }
}
