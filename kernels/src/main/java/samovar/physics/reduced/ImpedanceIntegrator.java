package samovar.physics.reduced;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import samovar.chunk.CheckpointState;
import samovar.chunk.Chunks;
import samovar.physics.Integrator;
import samovar.physics.Step;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.result.ResultField;
import samovar.result.Results;
import samovar.solver.ConvergenceException;
import samovar.solver.SolveProgress;
import samovar.solver.Solver;

/** The study, in one step. No snapshot is taken within it, so a run that was cut short starts again. */
final class ImpedanceIntegrator implements Integrator {
    private static final long serialVersionUID = 1;

    /** Of the reduced model, and of the short networks against that. */
    private static final double TOLERANCE = 1e-3;

    private static final double FIT_TOLERANCE = 2e-3;
    private static final int TIMES_IN_A_DECADE = 10;

    /**
     * Every port's own response counts alike. The error in the impedances between ports is the error's energy, as the
     * projection is Galerkin's; that of the other outputs is read off it.
     *
     * @param others the places, among the response's outputs, of those that are no port's
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record EveryPort(int ports, int[] others) implements Reduction.Aim {
        @Override
        public List<double[]> patterns(StateSpace model, double frequency) {
            double[][] watts = new double[ports][ports + 1];
            for (int n = 0; n < ports; n++) {
                watts[n][n] = model.order() == 0 ? 1 : 1 / Math.sqrt(model.ownAmplitude(n, frequency));
            }
            return Arrays.asList(watts);
        }

        @Override
        public double error(LinearResponse.Sizes sizes, Projection.Column correction, double frequency) {
            int last = correction.stiffness().length - 1;
            double energy =
                    correction.stiffness()[last] + frequency * correction.capacity()[last];
            double read = Arrays.stream(others)
                    .mapToDouble(n -> Math.abs(correction.outputs()[n]))
                    .max()
                    .orElse(0);
            return sizes.correction() * Math.max(sizes.correction() * energy, read / sizes.answer());
        }
    }

    private final ImpedanceProblem problem;
    private final Solver solver;
    private final int[] ports;
    private @Nullable Impedance found;

    ImpedanceIntegrator(ImpedanceProblem problem, Solver solver) {
        this.problem = problem;
        this.solver = solver;
        this.ports = ImpedanceProblem.ports(problem.steady().model());
    }

    @Override
    public boolean isFinished() {
        return found != null;
    }

    @Override
    public Step step(Chunks chunks, Consumer<SolveProgress> watcher) {
        Integrator steady = problem.steady().start(solver);
        Step settled = steady.step(chunks, watcher);
        Results steadyState = steady.results(chunks);
        LinearResponse response = new LinearResponse(chunks, problem.steady().model(), ports, problem.storesHeat());
        int[] outputs = outputs(response);
        EveryPort aim = new EveryPort(ports.length, Arrays.copyOfRange(outputs, ports.length, outputs.length));
        Reduction reduction =
                new Reduction(response, solver, aim, 0, TOLERANCE, Reduction.mostOrder(ports.length)).finish(chunks);
        double[][] resistances = resistances(reduction.projection());
        Impedance.Dynamics dynamics = null;
        if (problem.storesHeat()) {
            double first = firstTime(resistances, response.warming(chunks));
            reduction.cover(0.3 * reduction.projection().modes().system().rates()[0], 1 / first);
            reduction = reduction.finish(chunks);
            dynamics = dynamics(reduction, response, outputs, first);
        }
        response.inspect(chunks, new double[0]);
        found = new Impedance(steadyState, problem.portNames(), resistances, dynamics);
        return new Step(
                1, 0, settled.limit(), settled.iterations() + reduction.iterations(), settled.residual(), found);
    }

    @Override
    public void keep(Chunks chunks, CheckpointState checkpoint) {}

    @Override
    public Results results(Chunks chunks) {
        return Objects.requireNonNull(found);
    }

    /** The places among the response's outputs of the ports' means, and then of the other regions' and the probes. */
    private int[] outputs(LinearResponse response) {
        List<List<String>> paths =
                response.outputs().stream().map(ResultField::path).toList();
        return IntStream.concat(
                        problem.portNames().stream().mapToInt(name -> paths.indexOf(List.of("regions", name, "mean"))),
                        IntStream.range(0, paths.size())
                                .filter(n -> Set.of("regions", "probes")
                                        .contains(paths.get(n).get(0))))
                .distinct()
                .toArray();
    }

    private double[][] resistances(Projection projection) {
        double[][] gains = projection.steadyGains(ports.length);
        for (int port = 0; port < ports.length; port++) {
            if (!(gains[port][port] > 0)) {
                throw problem.steady()
                        .model()
                        .regions()
                        .get(ports[port])
                        .origin()
                        .refuse(
                                "nothing cools it, so it has no thermal resistance; give its part a boundary, or take its power away");
            }
        }
        return gains;
    }

    /** The last power of ten at which no port has come 1% of its way, were it to keep its first pace. */
    private static double firstTime(double[][] resistances, double[] warming) {
        double soonest = IntStream.range(0, warming.length)
                .mapToDouble(n -> resistances[n][n] / warming[n])
                .min()
                .orElseThrow();
        return StrictMath.pow(10, Math.floor(StrictMath.log10(0.01 * soonest)));
    }

    private Impedance.Dynamics dynamics(Reduction reduction, LinearResponse response, int[] outputs, double first) {
        if (!reduction.isAccurate()) {
            throw new ConvergenceException(
                    "a reduced model of " + reduction.projection().order() + " states is not within " + TOLERANCE
                            + " of the case. Give fewer regions a power, or have fewer probes");
        }
        StateSpace whole = reduction.projection().modes().system();
        StateSpace model = new StateSpace(
                whole.rates(),
                whole.inputs().stream()
                        .map(row -> Arrays.copyOf(row, ports.length))
                        .toList(),
                whole.outputs().stream()
                        .map(row ->
                                Arrays.stream(outputs).mapToDouble(n -> row[n]).toArray())
                        .toList());
        long lowest = Math.round(StrictMath.log10(first));
        int decades = (int) (Math.ceil(StrictMath.log10(10 / model.rates()[0])) - lowest);
        double[] times = IntStream.rangeClosed(0, TIMES_IN_A_DECADE * decades)
                .mapToDouble(n -> StrictMath.pow(10, lowest + (double) n / TIMES_IN_A_DECADE))
                .toArray();
        double[] unpowered = Arrays.stream(outputs)
                .mapToDouble(n -> LinearResponse.value(response.outputs().get(n)))
                .toArray();
        Dense.addRows(
                IntStream.range(0, ports.length)
                        .mapToDouble(port -> -watts(port))
                        .toArray(),
                IntStream.range(0, ports.length)
                        .mapToObj(port -> model.stepResponses(port, Double.POSITIVE_INFINITY))
                        .toList(),
                unpowered);
        return new Impedance.Dynamics(
                model,
                Arrays.stream(outputs)
                        .mapToObj(n -> response.outputs().get(n).path())
                        .toList(),
                unpowered,
                reduction.error(),
                times,
                IntStream.range(0, ports.length)
                        .mapToObj(port -> RcNetwork.foster(model, port).shortened(times, FIT_TOLERANCE))
                        .toList());
    }

    private double watts(int port) {
        HeatModel model = problem.steady().model();
        Quantity power = Objects.requireNonNull(model.regions().get(ports[port]).power());
        return power.evaluate(Points.anywhere(0, false, 0))[0];
    }
}
