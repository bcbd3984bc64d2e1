package samovar.output.impedance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.physics.reduced.Impedance;
import samovar.physics.reduced.RcNetwork;

/** The study's curves and networks, as the rows of tables. A heading is a path, whose first word is never the user's. */
public record ImpedanceTables(List<String> ports, Impedance.Dynamics dynamics) {
    /** Zth(t) from each port to each output. */
    public List<List<String>> curveHeadings() {
        List<List<String>> headings = new ArrayList<>(List.of(List.of("time")));
        ports.forEach(from -> dynamics.outputs().forEach(to -> headings.add(List.of("zth", from, to.get(1)))));
        return headings;
    }

    public List<List<?>> curves() {
        return Arrays.stream(dynamics.times())
                .<List<?>>mapToObj(time -> DoubleStream.concat(
                                DoubleStream.of(time),
                                IntStream.range(0, ports.size())
                                        .mapToObj(from -> dynamics.model().stepResponses(from, time))
                                        .flatMapToDouble(Arrays::stream))
                        .boxed()
                        .toList())
                .toList();
    }

    /** Each port's two networks. */
    public List<List<String>> networkHeadings() {
        List<List<String>> headings = new ArrayList<>(List.of(List.of("stage")));
        for (String port : ports) {
            for (String form : List.of("foster", "cauer")) {
                headings.addAll(List.of(List.of(form, port, "resistance"), List.of(form, port, "capacitance")));
            }
        }
        return headings;
    }

    public List<List<?>> networks() {
        List<RcNetwork> all = dynamics.fits().stream()
                .flatMap(fit -> Stream.of(fit, fit.cauer()))
                .toList();
        List<List<?>> rows = new ArrayList<>();
        for (int stage = 0; stage < all.stream().mapToInt(RcNetwork::size).max().orElse(0); stage++) {
            List<Object> row = new ArrayList<>(List.of(stage + 1));
            for (RcNetwork network : all) {
                row.addAll(
                        stage < network.size()
                                ? List.of(network.resistances()[stage], network.capacitances()[stage])
                                : List.of("", ""));
            }
            rows.add(row);
        }
        return rows;
    }
}
