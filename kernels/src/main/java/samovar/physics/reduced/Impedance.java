package samovar.physics.reduced;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.result.ResultField;
import samovar.result.ResultField.Kind;
import samovar.result.Results;

/**
 * What the thermal-impedance study has found.
 *
 * @param steady the case's own steady state
 * @param ports the names of the regions that have a power
 * @param resistances in K/W: the steady rise of each port's mean, for a watt in each
 * @param dynamics null if the case has no heat capacities
 */
@SuppressWarnings("ArrayRecordComponent")
public record Impedance(
        Results steady,
        List<String> ports,
        double[][] resistances,
        @Nullable Dynamics dynamics) implements Results {
    /**
     * The way to the steady state.
     *
     * @param model from the ports' watts to the outputs' rises, in K
     * @param outputs the paths of the ports' means, and then of the other regions' means and the probes
     * @param unpowered each output's steady temperature when no port has power
     * @param error the model's, as a share of the response at any frequency
     * @param times in s, even in their logarithm, over which each port's own impedance rises from under 1% to all
     * @param fits for each port, a short Foster network of its own impedance
     */
    public record Dynamics(
            StateSpace model,
            List<List<String>> outputs,
            double[] unpowered,
            double error,
            double[] times,
            List<RcNetwork> fits)
            implements Serializable {}

    /** Shows each port's own impedance at each time, by the port's name. */
    public void ownImpedances(BiConsumer<Double, Map<String, Double>> viewer) {
        if (dynamics == null) {
            return;
        }
        for (double time : dynamics.times) {
            Map<String, Double> values = new LinkedHashMap<>();
            IntStream.range(0, ports.size())
                    .forEach(n -> values.put(ports.get(n), dynamics.model.stepResponses(n, time)[n]));
            viewer.accept(time, values);
        }
    }

    @Override
    public List<ResultField> fields() {
        List<ResultField> fields = new ArrayList<>(steady.fields());
        for (int from = 0; from < ports.size(); from++) {
            for (int to = 0; to < ports.size(); to++) {
                // A coupling may be next to nothing, and no grid need give that to a share of itself.
                Kind kind = from == to ? Kind.ANSWER : Kind.DETAIL;
                fields.add(
                        kind.field(resistances[from][to], "impedance", "resistance", ports.get(from), ports.get(to)));
            }
        }
        if (dynamics != null) {
            fields.add(Kind.DETAIL.field(dynamics.model.order(), "reduced", "order"));
            fields.add(Kind.DETAIL.field(dynamics.error, "reduced", "error"));
        }
        return fields;
    }
}
