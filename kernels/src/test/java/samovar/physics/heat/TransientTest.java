package samovar.physics.heat;

import static java.lang.Math.PI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static samovar.physics.heat.ModelBuilder.EVERYWHERE;
import static samovar.physics.heat.ModelBuilder.ORIGIN;
import static samovar.physics.heat.ModelBuilder.STEFAN_BOLTZMANN;
import static samovar.physics.heat.ModelBuilder.of;
import static samovar.physics.heat.ModelBuilder.slice;
import static samovar.physics.model.Timing.Scheme.BACKWARD_EULER;
import static samovar.physics.model.Timing.Scheme.SECOND_ORDER;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.grid.Spacing;
import samovar.physics.Step;
import samovar.physics.model.Face;
import samovar.physics.model.Timing;
import samovar.solver.ConvergenceException;

class TransientTest {
    @Test
    void aDrivenBarMeetsNafemsT3WithFixedAndAutomaticSteps() {
        ModelBuilder bar = new ModelBuilder(new Spacing.Uniform(400, 0, 0.1))
                .solid(EVERYWHERE, of(35), 7200 * 440.5)
                .initially(of(0))
                .fixed(Face.X_MIN, of(0))
                .fixed(Face.X_MAX, Law.ofTime(t -> 100 * Math.sin(PI * t / 40)))
                .probe("inside", 0.08);
        Solution fixed = bar.steps(32, 0.1).run();
        assertThat(fixed.number("probes", "inside")).isCloseTo(36.6031, within(0.005));
        assertThat(fixed.limiters()).hasSize(320).containsOnly("fixed");
        Solution auto = bar.auto(32, 1e-4).run();
        assertThat(auto.number("probes", "inside")).isCloseTo(36.6031, within(0.01));
        assertThat(auto.steps()).hasSizeLessThan(200);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-4, 1e-3, 0.01, 0.1, 0.3, 1, 2, 5, 20, 1000})
    void aQuenchDoesNotRingWhateverTheStep(double step) {
        Solution bar = quench().steps(6 * step, step).run();
        assertThat(Arrays.stream(bar.history("min", "value")).min().orElseThrow())
                .isGreaterThan(-1e-4);
        assertThat(bar.number("peak", "value")).isLessThan(1 + 1e-3);
        // The solver's tolerance is a share of the first residual, 100 W through the wall, and the bar holds 1 J.
        assertThat(bar.number("energy-imbalance")).isLessThan(1e-10 * (10 + 100 * step));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 2, 5, 20})
    void aHeldPowersJumpDoesNotOvershootItsSteadyState(double step) {
        ModelBuilder bar = ModelBuilder.bar(50).initially(of(0)).fixed(Face.X_MIN, of(0));
        double steady = ModelBuilder.bar(50)
                .fixed(Face.X_MIN, of(0))
                .power("all", EVERYWHERE, of(1))
                .run()
                .number("max", "value");
        double jump = 1.7 * step;
        Solution heated = bar.power(
                        "all", EVERYWHERE, Law.ofTime(t -> t >= jump ? 1 : 0).jumpingAt(jump))
                .steps(8 * step, step)
                .run();
        assertThat(heated.history("max", "value")[heated.times().indexOf(jump)]).isZero();
        assertThat(heated.number("peak", "value")).isBetween(0.9 * steady, (1 + 1e-4) * steady);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-2, 1e-3, 1e-4, 1e-5})
    void automaticStepsMeetTheTolerance(double tolerance) {
        // A sine is a mode of the grid too, with this rate of decay.
        double rate = Math.pow(2 * 16 * Math.sin(PI / 32), 2);
        Solution bar = ModelBuilder.bar(16)
                .initially(Law.ofX(x -> Math.sin(PI * x)))
                .fixed(Face.X_MIN, of(0))
                .fixed(Face.X_MAX, of(0))
                .auto(0.15, tolerance)
                .run();
        double meanOverCell = Math.sin(PI / 32) / (PI / 32);
        assertThat(bar.error((x, y, z, t, u) -> meanOverCell * Math.sin(PI * x) * Math.exp(-rate * t)))
                .isBetween(tolerance / 100, tolerance);
    }

    @Test
    void stagesThatStartFromAGuessTakeFewerIterationsToTheSameAnswer() {
        int cells = 2000;
        double dt = 1e-4;
        ModelBuilder bar = ModelBuilder.bar(cells)
                .initially(Law.ofX(x -> Math.sin(PI * x)))
                .fixed(Face.X_MIN, of(0))
                .fixed(Face.X_MAX, of(0));
        Solution threeStages = bar.steps(4 * dt, dt).run();
        Solution oneStage = bar.steps(4 * dt, dt, BACKWARD_EULER).run();
        assertThat(threeStages.iterations()).isLessThan((int) (2.5 * oneStage.iterations()));

        double z = dt * Math.pow(2 * cells * Math.sin(PI / (2 * cells)), 2);
        double decay = Math.pow(2 / Math.pow(1 + z / 2, 2) - 1 / (1 + z), 4);
        double meanOverCell = Math.sin(PI / (2 * cells)) / (PI / (2 * cells));
        assertThat(threeStages.error((x, y, any, t, u) -> decay * meanOverCell * Math.sin(PI * x)))
                .isLessThan(1e-11);
    }

    @Test
    void noGuessInALongStepLeavesTheRangeOfALaw() {
        Solution bar = new ModelBuilder(ModelBuilder.unit(20))
                .solid(EVERYWHERE, Law.ofTemperature(t -> Math.sqrt(t / 300)), 1)
                .initially(of(1500))
                .fixed(Face.X_MIN, of(80))
                .steps(40, 20)
                .run();
        assertThat(bar.limiters()).containsExactly("fixed", "fixed");
    }

    @Test
    void stepsNameTheCellThatLimitsThemAndAtMostDouble() {
        List<Step> steps = quench().auto(10, 1e-3).run().steps();
        assertThat(steps.get(1).limit().limiter()).isEqualTo("accuracy");
        assertThat(steps.get(1).limit().cell().x()).isZero();
        for (int n = 1; n < steps.size(); n++) {
            assertThat(steps.get(n).limit().dt())
                    .isLessThanOrEqualTo(2.00001 * steps.get(n - 1).limit().dt());
        }
    }

    @Test
    void aFieldAtRestTakesTheLongestStepsThatAreAllowed() {
        Solution bar = ModelBuilder.bar(20)
                .initially(of(293.15))
                .radiation(Face.X_MIN, 0.7, of(293.15))
                .auto(100, 1e-6)
                .run();
        assertThat(bar.limiters())
                .startsWith("first")
                .containsOnly("first", "maximum")
                .hasSize(10);
        assertThat(bar.error((x, y, z, t, u) -> 293.15)).isLessThan(1e-11);
    }

    @Test
    void aUniformFieldThatRadiatesFollowsItsFormula() {
        Solution lump = new ModelBuilder(ModelBuilder.unit(1))
                .solid(EVERYWHERE, of(1e12), 1)
                .initially(of(2000))
                .radiation(Face.X_MAX, 1, of(0))
                .auto(1, 1e-4)
                .run();
        assertThat(lump.number("mean"))
                .isCloseTo(1 / Math.cbrt(Math.pow(2000, -3) + 3 * STEFAN_BOLTZMANN), within(0.2));
        assertThat(lump.number("energy-imbalance")).isLessThan(1e-7);
    }

    @Test
    void stepsLandOnOutputsJumpsAndTheEndWithoutSlivers() {
        Solution bar = ModelBuilder.bar(4)
                .initially(of(0))
                .source(Law.ofTime(t -> t >= 0.3 ? 1 : 0).jumpingAt(0.3))
                .timing(new Timing(0.7001, 0.05, 1e-4, BACKWARD_EULER, 0.1, false, ORIGIN))
                .run();
        assertThat(bar.times())
                .contains(0.1, 0.2, 3 * 0.1, 0.4, 7 * 0.1)
                .endsWith(0.7001)
                .hasSize(15);
        assertThat(bar.number("mean")).isCloseTo(0.4001, within(1e-9));
        assertThat(quench().steps(1.001, 0.25).run().steps())
                .allMatch(step -> step.limit().dt() > 0.12 && step.limit().dt() <= 0.25);
    }

    @Test
    void peaksCoverAllTheSteps() {
        Solution bar = ModelBuilder.bar(10)
                .initially(of(0))
                .fixed(Face.X_MIN, of(0))
                .power("tip", slice(0.9, 1), Law.ofTime(t -> t < 2 ? 1 : 0).jumpingAt(2.0))
                .steps(4, 0.5)
                .run();
        double hottest = bar.history("max", "value")[3];
        assertThat(bar.number("peak", "time")).isEqualTo(2);
        assertThat(bar.number("peak", "value")).isEqualTo(hottest).isGreaterThan(10 * bar.number("max", "value"));
        assertThat(bar.number("regions", "tip", "peak")).isEqualTo(hottest);
        assertThat(quench().steps(1, 0.5).run().number("peak", "time")).isZero();
    }

    @Test
    void aRunCanStartFromTheSteadyStateUnderItsMeanLoads() {
        Solution bar = new ModelBuilder(ModelBuilder.unit(10))
                .solid(EVERYWHERE, of(1), 1e9)
                .fixed(Face.X_MIN, Law.ofTime(t -> 300 + 3 * t * t))
                .flux(Face.X_MAX, Law.ofTime(t -> t < 0.25 ? 8 : 0).jumpingAt(0.25))
                .timing(new Timing(1, null, 1e-4, SECOND_ORDER, null, true, ORIGIN))
                .run();
        assertThat(bar.error((x, y, z, t, u) -> 301 + 2 * x)).isLessThan(1e-6);
    }

    @Test
    void aSmallSignalSurvivesALargeOffset() {
        Solution plain = quench().auto(0.2, 1e-3).run();
        double signal = 0x1p-20;
        Solution offset = ModelBuilder.bar(50)
                .initially(of(1e6 + signal))
                .fixed(Face.X_MIN, of(1e6))
                .auto(0.2, 1e-3)
                .run();
        assertThat(offset.number("heat-flow", "x-min") / signal)
                .isCloseTo(plain.number("heat-flow", "x-min"), withinPercentage(1e-4));
    }

    @Test
    void aStepThatFailsIsRetriedShorter() {
        ModelBuilder bar =
                ModelBuilder.bar(2).initially(of(0)).source(Law.ofTemperature(u -> 30 * Math.exp(Math.min(u, 1e3))));
        // T = −ln(1 − 30 t) blows up at t = 1/30.
        assertThat(bar.auto(0.03, 1e-4).run().number("mean")).isCloseTo(Math.log(10), within(1e-3));
        Solution parts = bar.steps(0.03, 0.03).run();
        assertThat(parts.limiters()).contains("accuracy");
        assertThat(parts.number("mean")).isCloseTo(Math.log(10), within(1e-3));
        assertThatThrownBy(bar.auto(1, 1e-2)::run)
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("at t = 0.033")
                .hasMessageContaining("runaway");
    }

    private static ModelBuilder quench() {
        return ModelBuilder.bar(50).initially(of(1)).fixed(Face.X_MIN, of(0));
    }
}
