package samovar.physics.heat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static samovar.physics.heat.ModelBuilder.EVERYWHERE;
import static samovar.physics.heat.ModelBuilder.ORIGIN;
import static samovar.physics.heat.ModelBuilder.of;
import static samovar.physics.heat.ModelBuilder.slice;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import samovar.chunk.LocalChunks;
import samovar.device.Device;
import samovar.device.Field;
import samovar.device.aparapi.OpenClDevice;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.physics.Integrator;
import samovar.physics.model.Face;
import samovar.physics.model.Flow;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Melting;
import samovar.physics.model.Solid;
import samovar.physics.model.Timing;
import samovar.reduce.Done;

class SameBitsTest {
    private static final Index SPLIT = new Index(3, 2, 1);

    @Test
    void aNonlinearSteadyStateIsTheSameOnAnyLayout() {
        assertSameOnBothLayouts(nonlinear().model(), Solution.CPU);
    }

    @Test
    void automaticStepsFromASteadyStateAreTheSameOnAnyLayout() {
        Timing timing = new Timing(0.1, null, 3e-2, Timing.Scheme.SECOND_ORDER, null, true, ORIGIN);
        assertSameOnBothLayouts(linear().timing(timing).model(), Solution.CPU);
    }

    @Test
    void soAreMeltingAndASteadyConfinedFlow() {
        Flow round = new Flow(List.of(of(30), of(0)), null, null, new Flow.Confinement(0, of(1), ORIGIN));
        ModelBuilder ring = new ModelBuilder(ModelBuilder.unit(70), ModelBuilder.unit(9))
                .periodic(Axis.X)
                .solid(EVERYWHERE, Law.ofTemperature(u -> u / 100), 1)
                .solid(new Solid.Sphere(List.of(0.35, 0.5, 0.5), 0.2), of(9), 2)
                .melting(Law.ofTemperature(u -> u / 300), new Melting(305, 0, 20))
                .power("heater", slice(0.3, 0.4), of(400))
                .fixed(Face.Y_MIN, of(300));
        for (HeatModel model : List.of(
                ring.flow(round).model(),
                ring.initially(of(304.99)).steps(1e-4, 5e-5).model())) {
            assertSame(Solution.of(model, Solution.CPU, new Index(2, 1, 1)), Solution.of(model));
        }
    }

    @Test
    void openClIsTheSameOnAnyLayout() {
        List<OpenClDevice> devices = OpenClDevice.all();
        assumeFalse(devices.isEmpty(), () -> OpenClDevice.unavailable().orElse("there is no OpenCL device"));
        assertSameOnBothLayouts(linear().initially(of(300)).steps(0.1, 0.1).model(), devices.get(0));
    }

    @Test
    void theFieldAndTheMarchAreAllThatAResumedRunNeeds() throws IOException, ClassNotFoundException {
        HeatProblem problem =
                new HeatProblem(linear().initially(of(300)).steps(0.1, 0.025).model());
        Integrator integrator = problem.start(Solution.solver(problem));
        try (LocalChunks first = Solution.load(problem, Solution.CPU, Index.ONE);
                LocalChunks second = Solution.load(problem, Solution.CPU, Index.ONE)) {
            integrator.step(first, solve -> {});
            double[] u = Solution.gather(first);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new ObjectOutputStream(bytes).writeObject(integrator);
            Integrator copy =
                    (Integrator) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            Box all = problem.grid().shape().box();
            second.apply(chunk -> {
                chunk.write(Field.U, all, u);
                return Done.DONE;
            });
            assertSame(Solution.finish(problem, copy, second), Solution.finish(problem, integrator, first));
        }
    }

    private static void assertSameOnBothLayouts(HeatModel model, Device device) {
        assertSame(Solution.of(model, device, SPLIT), Solution.of(model, device, Index.ONE));
    }

    private static void assertSame(Solution actual, Solution expected) {
        assertThat(actual.temperature()).containsExactly(expected.temperature());
        assertThat(actual.steps()).isEqualTo(expected.steps());
        assertThat(actual.answers()).isEqualTo(expected.answers());
    }

    /** Long enough that no chunk's window holds the whole ring. Two discs cross each other, and one the seam. */
    private static ModelBuilder linear() {
        return new ModelBuilder(ModelBuilder.unit(151), ModelBuilder.unit(61))
                .periodic(Axis.X)
                .solid(EVERYWHERE, of(2), 1)
                .solid(new Solid.Sphere(List.of(0.05, 0.4, 0.5), 0.25), of(60), 2)
                .empty(new Solid.Sphere(List.of(0.35, 0.5, 0.5), 0.2))
                .power(
                        "heater",
                        slice(0.6, 0.77),
                        Law.ofTime(t -> t < 0.05 ? 900 : 100).jumpingAt(0.05))
                .fixed(Face.Y_MIN, of(300))
                .convection(Face.EXPOSED, of(8), of(280))
                .probe("beside", 0.7);
    }

    private static ModelBuilder nonlinear() {
        return linear().solid(slice(0.6, 1), Law.ofTemperature(u -> u / 100), 1).radiation(Face.Y_MAX, 0.9, of(3));
    }
}
