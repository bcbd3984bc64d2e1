package samovar.physics.effective;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.physics.equation.MaterialFractions;
import samovar.result.EnergyImbalance;
import samovar.result.ResultField;
import samovar.result.ResultField.Kind;
import samovar.result.Results;

/** The results of the study, with a finding for each of its axes that is done. */
record EffectiveResults(List<Axis> axes, List<Finding> findings, Results tensor, MaterialFractions fractions)
        implements Results {
    /** What was found along one axis. With no path between the plates, nothing flows and there is no tortuosity. */
    record Finding(double conductivity, @Nullable Double tortuosity, double imbalance) implements Serializable {
        static final Finding BLOCKED = new Finding(0, null, 0);

        static Finding of(UnitDropBoundary plates, Flows flows) {
            double conductivity = flows.conductance() * plates.length() * plates.length() / plates.volume();
            return new Finding(conductivity, flows.bulk().value() / plates.volume() / conductivity, flows.imbalance());
        }
    }

    @Override
    public List<ResultField> fields() {
        List<ResultField> fields = new ArrayList<>(byAxis("conductivity", Finding::conductivity));
        fields.addAll(byAxis("tortuosity", Finding::tortuosity));
        fields.addAll(byAxis("percolates", found -> found.tortuosity != null));
        fields.addAll(tensor.fields());
        fields.addAll(fractions.fields());
        fields.addAll(new EnergyImbalance(
                        findings.stream().mapToDouble(Finding::imbalance).reduce(0, Math::max))
                .fields());
        return fields;
    }

    private List<ResultField> byAxis(String name, Function<Finding, @Nullable Object> value) {
        return IntStream.range(0, findings.size())
                .mapToObj(n -> Kind.ANSWER.field(
                        value.apply(findings.get(n)),
                        "effective",
                        name,
                        axes.get(n).label()))
                .toList();
    }
}
