package samovar.physics.reduced;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import samovar.device.FieldList;
import samovar.grid.Grid;
import samovar.physics.Integrator;
import samovar.physics.equation.EquationFields;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Material;
import samovar.physics.model.Solid;
import samovar.result.Results;
import samovar.solver.Solver;

/** A steady linear problem, and how each of its named regions with a power, the ports, warms itself and the others. */
public record ImpedanceProblem(HeatProblem steady) implements ProblemBuiltOn {
    /** The reduced model has some ten fields for each. */
    public static final int MOST_PORTS = 200;

    /** The ports' places in a model's regions. */
    public static int[] ports(HeatModel model) {
        return IntStream.range(0, model.regions().size())
                .filter(n -> model.regions().get(n).name() != null
                        && model.regions().get(n).power() != null)
                .toArray();
    }

    /** Whether all that is painted has a heat capacity. If not, the study stops at the resistances. */
    public boolean storesHeat() {
        HeatModel model = steady.model();
        return model.regions().stream()
                .flatMap(region -> region.solid() instanceof Solid.Image image
                        ? image.labels().values().stream()
                        : Stream.ofNullable(region.material()))
                .filter(material -> material != Material.VOID)
                .map(model.materials()::get)
                .allMatch(material -> material.density() != null && material.specificHeat() != null);
    }

    @Override
    public HeatProblem base() {
        return steady;
    }

    @Override
    public ImpedanceProblem on(Grid other) {
        return new ImpedanceProblem(steady.on(other));
    }

    @Override
    public FieldList fields() {
        return steady.fields().and(LinearResponse.FIELDS).and(EquationFields.INSTANT.ofCapacity(steady.model()));
    }

    @Override
    public int hostBytesPerCell() {
        int ports = ports(steady.model()).length;
        return steady.hostBytesPerCell() + Double.BYTES * (storesHeat() ? Reduction.mostOrder(ports) : ports);
    }

    @Override
    public Integrator start(Solver solver) {
        return new ImpedanceIntegrator(this, solver);
    }

    @Override
    public Results unknownResults() {
        List<String> names = portNames();
        return new Impedance(steady.unknownResults(), names, new double[names.size()][names.size()], null);
    }

    List<String> portNames() {
        return Arrays.stream(ports(steady.model()))
                .mapToObj(n ->
                        Objects.requireNonNull(steady.model().regions().get(n).name()))
                .toList();
    }
}
