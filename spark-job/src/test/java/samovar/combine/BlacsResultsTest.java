package samovar.combine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BlacsResultsTest {
    private static final Map<String, Scope> SCOPES = Map.of("R", Scope.ROW, "C", Scope.COLUMN, "A", Scope.GRID);

    static List<Topology> topologies() {
        return List.of(Topology.flat(), Topology.tree(2), Topology.tree(4), Topology.ring());
    }

    @ParameterizedTest
    @MethodSource("topologies")
    void everyTopologyGivesTheResultsOfScalapack(Topology topology) throws IOException, URISyntaxException {
        Map<Coordinates, Matrix> inputs = new LinkedHashMap<>();
        rows("input").forEach(row -> inputs.put(place(row[5] + "," + row[6]), matrix(row[7])));
        Combine grid = Combine.of(Batch.rdd(inputs, 1), 2, 3).using(topology);

        Batch batch = new Batch();
        Set<String> calls = new HashSet<>();
        List<String> expected = new ArrayList<>();
        for (String[] row : rows("result")) {
            String call = String.join(" ", Arrays.copyOfRange(row, 1, 5));
            boolean located = row[4].equals("yes");
            if (calls.add(call)) {
                Combine scoped = grid.within(SCOPES.get(row[2]));
                batch.add(
                        call, row[3].equals("all") ? scoped : scoped.to(place(row[3])), row[1].equals("amx"), located);
            }
            List<Coordinates> winners = located
                    ? Arrays.stream(row[8].split(" "))
                            .map(BlacsResultsTest::place)
                            .toList()
                    : List.of();
            expected.add(Batch.line(call, place(row[5] + "," + row[6]), matrix(row[7]), winners));
        }
        assertThat(batch.run()).hasSize(144).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static List<String[]> rows(String kind) throws IOException, URISyntaxException {
        return Files.readAllLines(Path.of(
                        BlacsResultsTest.class.getResource("/combine/blacs.tsv").toURI()))
                .stream()
                .map(line -> line.split("\t"))
                .filter(row -> row[0].equals(kind))
                .toList();
    }

    private static Coordinates place(String text) {
        String[] numbers = text.split(",");
        return new Coordinates(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
    }

    /** Six numbers like {@code -2+1i}. */
    private static Matrix matrix(String text) {
        String[] parts = text.split("i ?|(?<=\\d)(?=[+-])");
        float[] values = new float[parts.length];
        for (int part = 0; part < parts.length; part++) {
            values[part] = Float.parseFloat(parts[part]);
        }
        return Matrix.ofComplexFloats(2, 3, values, 2);
    }
}
