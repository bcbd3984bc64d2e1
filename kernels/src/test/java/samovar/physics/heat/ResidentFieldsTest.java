package samovar.physics.heat;

import static org.assertj.core.api.Assertions.assertThat;
import static samovar.physics.heat.ModelBuilder.of;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.chunk.LocalChunks;
import samovar.device.Device;
import samovar.device.Workspace;
import samovar.device.aparapi.OpenClDeviceTest;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.physics.Integrator;
import samovar.physics.model.Face;
import samovar.physics.model.Melting;
import samovar.physics.model.Timing;

class ResidentFieldsTest {
    private static final int SIDE = 48;

    @ParameterizedTest
    @ValueSource(strings = {"SECOND_ORDER", "BACKWARD_EULER", "EXPLICIT"})
    void aStepMovesOnlyItsSurfacesAndProbesBetweenHostAndDevice(Timing.Scheme scheme) {
        HeatProblem problem = new HeatProblem(new ModelBuilder(ModelBuilder.unit(SIDE), ModelBuilder.unit(SIDE))
                .solid(ModelBuilder.EVERYWHERE, of(2), 1)
                .solid(ModelBuilder.slice(0.25, 0.5), of(9), 3)
                .initially(of(300))
                .power("heater", ModelBuilder.slice(0.6, 0.77), Law.ofTime(t -> 900 + t))
                .convection(Face.X_MAX, of(8), Law.ofTime(t -> 280 + t))
                .probe("beside", 0.7)
                .timing(new Timing(1, null, 1e-3, scheme, null, false, ModelBuilder.ORIGIN))
                .model());
        assertResident(problem, Solution.CPU);
    }

    @Test
    void soDoesAStepThatMeltsAndWhoseTermsAllFollowTheTemperature() {
        HeatProblem problem = new HeatProblem(new ModelBuilder(ModelBuilder.unit(SIDE), ModelBuilder.unit(SIDE))
                .solid(ModelBuilder.EVERYWHERE, Law.ofTemperature(u -> Math.exp(u / 300)), 1)
                .solid(ModelBuilder.slice(0.25, 0.5), Law.ofTemperature(u -> 900 / u), 3)
                .melting(Law.ofTemperature(u -> u / 300), new Melting(300.001, 0, 20))
                .initially(of(300))
                .source(Law.ofTemperature(u -> Math.sqrt(u)))
                .convection(Face.X_MAX, Law.ofTemperature(u -> u / 30), of(280))
                .steps(1, 1e-4, Timing.Scheme.BACKWARD_EULER)
                .model());

        assertResident(problem, OpenClDeviceTest.openCl());
    }

    private static void assertResident(HeatProblem problem, Device device) {
        List<Long> moved = Collections.synchronizedList(new ArrayList<>());
        try (LocalChunks chunks = Solution.load(problem, watched(device, moved), Index.ONE)) {
            Integrator integrator = problem.start(Solution.solver(problem));
            integrator.step(chunks, solve -> {});
            moved.clear();
            integrator.step(chunks, solve -> {});
        }
        assertThat(moved).isNotEmpty().allMatch(cells -> cells <= SIDE);
    }

    /** A device, noting the cells of each call that takes values to or from its fields. */
    private static Device watched(Device device, List<Long> moved) {
        return (Device) Proxy.newProxyInstance(
                Device.class.getClassLoader(), new Class<?>[] {Device.class}, (proxy, method, arguments) -> {
                    Object result = method.invoke(device, arguments);
                    return result instanceof List<?> opened
                            ? opened.stream()
                                    .map(workspace -> watched((Workspace) workspace, moved))
                                    .toList()
                            : result;
                });
    }

    private static Object watched(Workspace workspace, List<Long> moved) {
        return Proxy.newProxyInstance(
                Workspace.class.getClassLoader(), new Class<?>[] {Workspace.class}, (proxy, method, arguments) -> {
                    if (method.getName().matches("read.*|write.*|gather|scatterAdd")) {
                        moved.add(arguments[1] instanceof Box box ? box.cells() : (long) ((int[]) arguments[1]).length);
                    }
                    return method.invoke(workspace, arguments);
                });
    }
}
