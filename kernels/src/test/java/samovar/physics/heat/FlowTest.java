package samovar.physics.heat;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static samovar.physics.heat.ModelBuilder.EVERYWHERE;
import static samovar.physics.heat.ModelBuilder.ORIGIN;
import static samovar.physics.heat.ModelBuilder.of;
import static samovar.physics.heat.ModelBuilder.unit;
import static samovar.physics.model.Timing.Scheme.EXPLICIT;
import static samovar.physics.model.Timing.Scheme.SECOND_ORDER;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import samovar.device.Device;
import samovar.device.aparapi.OpenClDeviceTest;
import samovar.grid.Axis;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.physics.BadInputException;
import samovar.physics.Step;
import samovar.physics.model.Face;
import samovar.physics.model.Flow;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Quantity.Variable;
import samovar.physics.model.Solid;
import samovar.physics.model.StepBounds;
import samovar.physics.model.Timing;
import samovar.physics.model.Timing.Scheme;
import samovar.solver.ConvergenceException;

class FlowTest {
    @Test
    void cloverLeafsLimitsOnOneCellAreThoseOfItsFormulas() {
        assertLimitsOfOneCell(Solution.CPU);
    }

    @Test
    void soAreTheyOnOpenCl() {
        assertLimitsOfOneCell(OpenClDeviceTest.openCl());
    }

    @ParameterizedTest
    @EnumSource(names = {"SECOND_ORDER", "EXPLICIT"})
    void aWaveThatDiffusesInAQuickeningFlowConvergesAtOrderTwo(Scheme scheme) {
        Law.Formula exact = (x, y, z, t, u) -> 300 + exp(-0.02 * PI * PI * t) * sin(2 * PI * (x - t - t * t));
        // The mean error, since the limiter's own, in the few cells at a crest, rules the largest on grids this coarse.
        double[] errors = IntStream.of(128, 256)
                .mapToDouble(n -> cube(1, n, 0.005)
                        .periodic(Axis.X)
                        .moving(Law.ofTime(t -> 1 + 2 * t))
                        .initially(field(exact))
                        .steps(0.25, 0.125 / n, scheme)
                        .run()
                        .errors(exact)
                        .getAverage())
                .toArray();
        assertThat(Math.log(errors[0] / errors[1]) / Math.log(2)).isBetween(1.9, 2.2);
    }

    @ParameterizedTest
    @CsvSource({"SECOND_ORDER, 0", "BACKWARD_EULER, 0", "EXPLICIT, 0", "EXPLICIT, 1e-3"})
    void aFrontMakesNoNewExtremesAndKeepsItsHeatInOneToThreeDimensions(Scheme scheme, double conductivity) {
        for (int axes = 1; axes <= 3; axes++) {
            Solution run = carryFront(axes, conductivity, scheme, 1e-2);
            assertThat(overshoot(run)).isLessThan(1e-9);
            assertThat(run.number("mean")).isCloseTo(300 + Math.pow(0.5, axes), within(1e-9));
            assertThat(run.limiters()).contains(axes == 1 && conductivity == 0 ? "xvel" : "outflow");
        }
    }

    /** At a front, a step's error goes as (α dt/w²)² and its overshoot as the fourth power. */
    @ParameterizedTest
    @EnumSource(names = {"SECOND_ORDER", "BACKWARD_EULER"})
    void underImplicitConductionItOvershootsByLessThanTheSquareOfTheTolerance(Scheme scheme) {
        for (int axes = 1; axes <= 3; axes++) {
            for (double tolerance : axes == 1 ? List.of(1e-2, 1e-3, 1e-4) : List.of(1e-2)) {
                for (double conductivity : new double[] {1e-3, 0.1}) {
                    Solution run = carryFront(axes, conductivity, scheme, tolerance);
                    assertThat(overshoot(run)).isLessThan(tolerance * tolerance);
                    assertThat(run.number("mean")).isCloseTo(300 + Math.pow(0.5, axes), within(1e-9));
                }
            }
        }
    }

    /** The overshoot is the scheme's own: it needs no flow, and each Fourier mode of the front accounts for it. */
    @Test
    void aSecondOrderStepOvershootsAFrontAtRestAsItsAmplificationFactorSays() {
        int cells = 48;
        double fourier = 0.25;
        double lowest = 0;
        for (int cell = cells / 2; cell < cells; cell++) {
            double value = 0.5;
            for (int mode = 1; mode < cells; mode += 2) {
                double half = PI * mode / cells;
                double z = 4 * fourier * sin(half) * sin(half);
                double amplification = 2 / ((1 + z / 2) * (1 + z / 2)) - 1 / (1 + z);
                value += amplification * sin(half * (2 * cell + 1)) / (cells * sin(half));
            }
            lowest = Math.min(lowest, value);
        }

        Solution run = front(1, fourier / (cells * cells))
                .timing(new Timing(1, 1.0, 0.5, SECOND_ORDER, null, false, ORIGIN, StepBounds.defaultFor(1)))
                .run();

        assertThat(lowest).isLessThan(-1e-5);
        assertThat(overshoot(run)).isCloseTo(-lowest, within(1e-9));
    }

    @Test
    void aSwirlWithoutDivergenceLeavesAUniformFieldAloneAroundAHole() {
        Solution run = new ModelBuilder(graded(24), unit(20))
                .solid(EVERYWHERE, of(0), 3)
                .empty(box(0.3, 0.5))
                .moving(
                        field((x, y, z, t, u) -> 2 * sin(PI * x) * cos(2 * PI * y)),
                        field((x, y, z, t, u) -> -cos(PI * x) * sin(2 * PI * y)))
                .initially(of(1000))
                .auto(0.2, 1e-4)
                .run();
        assertThat(run.number("max", "value") - run.number("min", "value")).isLessThan(1e-10);
    }

    @ParameterizedTest
    @EnumSource
    void aHeatedPipeTakesInItsInletsTemperatureAndGivesUpItsPower(Scheme scheme) {
        Solution run = new ModelBuilder(graded(12))
                .solid(EVERYWHERE, of(0), 4)
                .power("heater", ModelBuilder.slice(0.2, 0.6), of(24))
                .fixed(Face.X_MAX, of(20))
                .flux(Face.X_MIN, of(0))
                .moving(of(-2))
                .initially(of(50))
                .timing(auto(4, scheme, StepBounds.defaultFor(4)))
                .run();
        assertThat(run.number("heat-flow", "x-max")).isCloseTo(0, within(1e-9));
        assertThat(run.number("heat-flow", "x-min")).isCloseTo(-24, within(1e-4));
        assertThat(run.number("energy-imbalance")).isLessThan(1e-10);
    }

    @ParameterizedTest
    @EnumSource(names = {"SECOND_ORDER", "EXPLICIT"})
    void anyLayoutGivesTheSameBitsAndLimitsAndTheEnergyBalances(Scheme scheme) {
        HeatModel model = new ModelBuilder(graded(25), unit(18))
                .periodic(Axis.Y)
                .solid(EVERYWHERE, Law.ofTemperature(u -> 0.01 + 1e-3 * u), 2)
                .empty(box(0.3, 0.5))
                .fixed(Face.X_MIN, field((x, y, z, t, u) -> 5 + y))
                .convection(Face.EXPOSED, of(0.3), of(1))
                .moving(Law.of((x, y, z, t, u) -> 1 + t - x * y, Variable.SPACE, Variable.TIME), of(-0.7))
                .initially(field((x, y, z, t, u) -> 3 + sin(7 * x * y)))
                .timing(auto(0.015, scheme, new StepBounds(2, 1, 1e-9, StepBounds.Safety.DEFAULT)))
                .model();
        Solution whole = Solution.of(model);
        Solution cut = Solution.of(model, Solution.CPU, new Index(3, 2, 1));
        assertThat(cut.temperature()).isEqualTo(whole.temperature());
        assertThat(cut.steps()).isEqualTo(whole.steps());
        assertThat(whole.number("energy-imbalance")).isLessThan(1e-9);
    }

    @Test
    void anUnstableFixedStepIsRefusedWithTheLargestStableOneWhichThenNeedsNoSolve() {
        ModelBuilder bar = ModelBuilder.bar(20).fixed(Face.X_MIN, of(0)).initially(of(1));
        assertThatThrownBy(bar.steps(0.1, 0.0013, EXPLICIT)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("the largest stable step is 0.00125, set by diffusion");
        assertThat(bar.steps(0.1, 0.00125, EXPLICIT).run().iterations()).isZero();
        assertThatThrownBy(bar.moving(of(4)).steps(0.1, 0.01)::run)
                .hasMessageContaining("the largest stable step is 0.00625, set by xvel");
    }

    @Test
    void stepsKeepToTheirGrowthAndMaximumAndFailUnderTheirFloor() {
        ModelBuilder slowing = cube(1, 10, 0)
                .moving(Law.ofTime(t -> t < 0.01 ? 50 : 0).jumpingAt(0.01))
                .initially(of(1));
        Solution run = slowing.timing(auto(1, SECOND_ORDER, new StepBounds(1.5, 0.07, 1e-4, StepBounds.Safety.DEFAULT)))
                .run();
        assertThat(run.limiters().stream().distinct()).startsWith("xvel", "growth", "maximum");
        assertThat(run.steps().get(11).limit().dt()).isCloseTo(1.5 * 1.5 * 0.001, within(1e-12));
        assertThat(run.steps()).allMatch(step -> step.limit().dt() <= 0.07);
        assertThatThrownBy(
                        slowing.timing(auto(1, SECOND_ORDER, new StepBounds(2, 1, 0.002, StepBounds.Safety.DEFAULT)))
                                ::run)
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("at most 0.00100, set by xvel");
    }

    /** Each limit shows when the others' safety factors are out of its way. */
    private static void assertLimitsOfOneCell(Device device) {
        assertLimit(device, new StepBounds.Safety(0.7, 0.5, 0.7, 1), 1, "div", 0.018300653594771243);
        assertLimit(device, new StepBounds.Safety(0.7, 0.5, 9, 1), 1, "sound", 0.023650808243982007);
        assertLimit(device, new StepBounds.Safety(9, 0.5, 9, 1), 1, "xvel", 0.028571428571428574);
        assertLimit(device, new StepBounds.Safety(9, 0.5, 9, 1), 0, "yvel", 0.03125);
    }

    private static void assertLimit(Device device, StepBounds.Safety safety, double alongX, String limiter, double dt) {
        Quantity vx = field((x, y, z, t, u) -> alongX * bilinear(x, y, 2, 0.5, 1.5, -0.25));
        Quantity vy = field((x, y, z, t, u) -> bilinear(x, y, 0.4, 0.2, -1, -0.6));
        HeatModel model = new ModelBuilder(new Spacing.Uniform(1, 0, 0.1), new Spacing.Uniform(1, 0, 0.05))
                .solid(EVERYWHERE, of(0), 0.8)
                .flow(new Flow(List.of(vx, vy), of(1.2), of(0.3), null))
                .initially(of(0))
                .timing(auto(0.4, EXPLICIT, new StepBounds(2, 1, 1e-7, safety)))
                .model();
        Step first = Solution.of(model, device, Index.ONE).steps().get(0);
        assertThat(first.limit().limiter()).isEqualTo(limiter);
        assertThat(first.limit().dt()).isCloseTo(dt, within(1e-16));
        assertThat(first.position()).containsExactly(0.05, 0.025);
    }

    /** Between the values at the corners of that cell, x fastest. */
    private static double bilinear(double x, double y, double... corners) {
        double across = x / 0.1;
        return (1 - y / 0.05) * (corners[0] + across * (corners[1] - corners[0]))
                + y / 0.05 * (corners[2] + across * (corners[3] - corners[2]));
    }

    /** A periodic cube at 300, with a corner of half its width at 301. */
    private static ModelBuilder front(int axes, double conductivity) {
        return cube(axes, 48 / axes, conductivity)
                .periodic(Axis.ALL.subList(0, axes).toArray(Axis[]::new))
                .initially(field(
                        (x, y, z, t, u) -> x < 0.5 && (axes < 2 || y < 0.5) && (axes < 3 || z < 0.5) ? 301 : 300));
    }

    private static Solution carryFront(int axes, double conductivity, Scheme scheme, double tolerance) {
        return front(axes, conductivity)
                .moving(Stream.of(of(1), of(-1), of(1)).limit(axes).toArray(Quantity[]::new))
                .timing(new Timing(0.25, null, tolerance, scheme, null, false, ORIGIN, StepBounds.defaultFor(0.25)))
                .run();
    }

    /** How far any step has left the front's range. */
    private static double overshoot(Solution run) {
        return Math.max(
                Arrays.stream(run.history("max", "value")).max().orElseThrow() - 301,
                300 - Arrays.stream(run.history("min", "value")).min().orElseThrow());
    }

    private static Timing auto(double end, Scheme scheme, StepBounds pace) {
        return new Timing(end, null, 1e-2, scheme, null, false, ORIGIN, pace);
    }

    private static ModelBuilder cube(int axes, int cells, double conductivity) {
        return new ModelBuilder(Stream.generate(() -> unit(cells)).limit(axes).toArray(Spacing[]::new))
                .solid(EVERYWHERE, of(conductivity), 1);
    }

    private static Spacing graded(int cells) {
        return new Spacing.Graded(IntStream.rangeClosed(0, cells)
                .mapToDouble(n -> (double) n / cells * (1 + (double) n / cells) / 2)
                .toArray());
    }

    private static Solid box(double from, double to) {
        return new Solid.Cuboid(List.of(from, from, 0.0), List.of(to, to, 1.0));
    }

    private static Quantity field(Law.Formula formula) {
        return Law.of(formula, Variable.SPACE);
    }
}
