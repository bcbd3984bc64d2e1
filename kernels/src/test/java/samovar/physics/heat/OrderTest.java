package samovar.physics.heat;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.pow;
import static java.lang.Math.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static samovar.physics.heat.ModelBuilder.EVERYWHERE;
import static samovar.physics.heat.ModelBuilder.STEFAN_BOLTZMANN;
import static samovar.physics.heat.ModelBuilder.of;
import static samovar.physics.model.Quantity.Variable.SPACE;
import static samovar.physics.model.Quantity.Variable.TEMPERATURE;
import static samovar.physics.model.Quantity.Variable.TIME;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import samovar.grid.Axis;
import samovar.grid.Spacing;
import samovar.physics.model.Boundary;
import samovar.physics.model.Face;
import samovar.physics.model.Timing;

/** Manufactured solutions: the largest error falls with the cell or the step at the rate that the method promises. */
class OrderTest {
    private static final Law.Formula EXACT = (x, y, z, t, u) -> 400 + 50 * sin(2 * x + 0.3) * exp(y);

    enum Wall {
        FIXED,
        FLUX,
        CONVECTION,
        RADIATION,
        COMBINED
    }

    @ParameterizedTest
    @EnumSource
    void uniformGridsAreOfSecondOrder(Wall wall) {
        assertThat(order(n -> plate(ModelBuilder.unit(n), wall).run().error(EXACT), 32))
                .isCloseTo(2, within(0.15));
    }

    @ParameterizedTest
    @EnumSource
    void smoothlyGradedGridsAreOfSecondOrder(Wall wall) {
        assertThat(order(n -> plate(graded(n), wall).run().error(EXACT), 32)).isCloseTo(2, within(0.15));
    }

    @Test
    void threeAxesWithAPeriodicOneAreOfSecondOrder() {
        Law.Formula exact = (x, y, z, t, u) -> sin(PI * x) * cos(2 * PI * y + 1) * cos(PI * z);
        IntFunction<ModelBuilder> cube = n -> new ModelBuilder(graded(n), ModelBuilder.unit(n), graded(n))
                .periodic(Axis.Y)
                .solid(EVERYWHERE, of(1), 1)
                .source(Law.of((x, y, z, t, u) -> 6 * PI * PI * exact.at(x, y, z, t, u), SPACE))
                .fixed(Face.X_MIN, of(0))
                .fixed(Face.X_MAX, of(0));
        assertThat(order(n -> cube.apply(n).run().error(exact), 12)).isCloseTo(2, within(0.15));
    }

    @Test
    void aConductivityThatDependsOnTemperatureIsOfSecondOrderAcrossAContrast() {
        // With k = 1 + T and then 2 + 2T, the potential T + T²/2 is linear in x in each half.
        IntFunction<ModelBuilder> bar = n -> new ModelBuilder(ModelBuilder.unit(n))
                .solid(EVERYWHERE, Law.ofTemperature(u -> 1 + u), 1)
                .solid(ModelBuilder.slice(0.5, 1), Law.ofTemperature(u -> 2 + 2 * u), 1)
                .source(of(3))
                .fixed(Face.X_MAX, of(0));
        Law.Formula exact = (x, y, z, t, u) -> Math.sqrt(1 + (x < 0.5 ? 1.875 - 3 * x * x : 1.5 - 1.5 * x * x)) - 1;
        assertThat(order(n -> bar.apply(n).run().error(exact), 32)).isCloseTo(2, within(0.15));
    }

    /** The solution is linear in x, so that all of the error is the time step's. */
    @ParameterizedTest
    @CsvSource({"SECOND_ORDER, 2", "BACKWARD_EULER, 1"})
    void timeSchemesHaveTheirOrderUnderMovingWallsAndANonlinearSource(Timing.Scheme scheme, double expected) {
        Law.Formula exact = (x, y, z, t, u) -> (1 + x) * sin(2 * t);
        // A cell has one temperature, that of its centre.
        Law source = Law.of(
                (x, y, z, t, u) -> 2 * (1 + x) * cos(2 * t)
                        + pow(exact.at((Math.floor(6 * x) + 0.5) / 6, y, z, t, u), 3)
                        - pow(u, 3),
                SPACE,
                TIME,
                TEMPERATURE);
        IntFunction<ModelBuilder> bar = steps -> ModelBuilder.bar(6)
                .initially(of(0))
                .source(source)
                .fixed(Face.X_MIN, Law.ofTime(t -> sin(2 * t)))
                .flux(Face.X_MAX, Law.ofTime(t -> sin(2 * t)))
                .steps(1, 1.0 / steps, scheme);
        assertThat(order(steps -> bar.apply(steps).run().error(exact), 128)).isCloseTo(expected, within(0.15));
    }

    private static double order(IntToDoubleFunction error, int coarse) {
        return Math.log(error.applyAsDouble(coarse) / error.applyAsDouble(2 * coarse)) / Math.log(2);
    }

    private static Spacing graded(int cells) {
        return new Spacing.Graded(IntStream.rangeClosed(0, cells)
                .mapToDouble(i -> Math.expm1((double) i / cells) / Math.expm1(1))
                .toArray());
    }

    /** A plate with k = 20 (1 + x), and a wall of one kind at x = 1 and at y = 0. */
    private static ModelBuilder plate(Spacing spacing, Wall wall) {
        Law.Formula alongX = (x, y, z, t, u) -> 100 * cos(2 * x + 0.3) * exp(y);
        Law.Formula alongY = (x, y, z, t, u) -> EXACT.at(x, y, z, t, u) - 400;
        ModelBuilder plate = new ModelBuilder(spacing, spacing)
                .solid(EVERYWHERE, Law.ofX(x -> 20 * (1 + x)), 1)
                .source(Law.of(
                        (x, y, z, t, u) -> 60 * (1 + x) * alongY.at(x, y, z, t, u) - 20 * alongX.at(x, y, z, t, u),
                        SPACE))
                .fixed(Face.X_MIN, Law.of(EXACT, SPACE))
                .fixed(Face.Y_MAX, Law.of(EXACT, SPACE));
        addWall(plate, Face.X_MAX, wall, (x, y, z, t, u) -> 40 * alongX.at(x, y, z, t, u));
        addWall(plate, Face.Y_MIN, wall, (x, y, z, t, u) -> -20 * (1 + x) * alongY.at(x, y, z, t, u));
        return plate;
    }

    private static void addWall(ModelBuilder plate, Face face, Wall wall, Law.Formula inflow) {
        Law convecting = Law.of((x, y, z, t, u) -> EXACT.at(x, y, z, t, u) + inflow.at(x, y, z, t, u) / 30, SPACE);
        Law.Formula fourth = (x, y, z, t, u) -> pow(EXACT.at(x, y, z, t, u), 4);
        // Radiation alone cannot carry so much heat away, so a flux carries the rest.
        Law.Formula unradiated = (x, y, z, t, u) ->
                inflow.at(x, y, z, t, u) - 0.8 * STEFAN_BOLTZMANN * (pow(300, 4) - fourth.at(x, y, z, t, u));
        Law.Formula unconvected =
                (x, y, z, t, u) -> unradiated.at(x, y, z, t, u) - 30 * (290 - EXACT.at(x, y, z, t, u));
        Boundary.Radiation radiation = new Boundary.Radiation(of(0.8), of(300));
        switch (wall) {
            case FIXED -> plate.fixed(face, Law.of(EXACT, SPACE));
            case FLUX -> plate.flux(face, Law.of(inflow, SPACE));
            case CONVECTION -> plate.convection(face, of(30), convecting);
            case RADIATION -> plate.boundary(face, null, Law.of(unradiated, SPACE), null, radiation);
            case COMBINED ->
                plate.boundary(
                        face, null, Law.of(unconvected, SPACE), new Boundary.Convection(of(30), of(290)), radiation);
        }
    }
}
