package samovar.physics.equation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import samovar.chunk.LocalChunks;
import samovar.device.Device;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.device.aparapi.OpenClDeviceTest;
import samovar.device.cpu.CpuDevice;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.integral.Moment;
import samovar.physics.model.Face;
import samovar.physics.model.HeatModel;
import samovar.solver.LinearSystem;
import samovar.solver.Solver;
import samovar.solver.SolverSettings;

/** A current heats a bar: one chunk holds the equations of the potential and of the temperature side by side. */
class TwoEquationsTest {
    private static final Field VOLTS = Field.of("volts");
    private static final EquationFields CURRENT =
            new EquationFields(new Operator("current"), VOLTS, Field.of("amperes"), false);

    @Test
    void onTheProcessor() {
        heatABar(new CpuDevice(1));
    }

    @Test
    void onOpenCl() {
        heatABar(OpenClDeviceTest.openCl());
    }

    private static void heatABar(Device device) {
        Grid grid = Drawing.uniform(0.025, 40, 12);
        HeatModel electrical = bar(grid, 5, 3);
        HeatModel thermal = bar(grid, 2, 0);
        Solver solver = new Solver(SolverSettings.DEFAULT, grid.shape(), axis -> 1);
        FieldList fields = EquationFields.INSTANT.needed(thermal).and(CURRENT.needed(electrical));
        try (LocalChunks chunks =
                LocalChunks.open(device, solver.decompose(new Layout(grid.shape(), new Index(2, 1, 1)), fields))) {
            chunks.run(chunk -> {
                CellGeometry geometry = CellGeometry.of(chunk, ModelSample.placed(thermal));
                DiffusionEquation.attach(geometry, thermal, 0, EquationFields.INSTANT);
                DiffusionEquation.attach(geometry, electrical, 0, CURRENT);
            });
            ModelStatistics statistics = ModelStatistics.of(chunks, thermal);
            chunks.run(chunk -> List.of(Operator.MAIN, CURRENT.operator())
                    .forEach(operator -> DiffusionEquation.of(chunk, operator).update(Moment.at(0), statistics)));
            LinearSystem heat = solver.prepare(chunks, Operator.MAIN);
            LinearSystem current = solver.prepare(chunks, CURRENT.operator());
            current.solve(chunks, VOLTS, CURRENT.rightHandSide(), progress -> {});
            chunks.run(chunk -> chunk.assign(
                    Field.B,
                    DiffusionEquation.of(chunk, CURRENT.operator()).conduction().dissipation()));
            heat.solve(chunks, Field.U, Field.B, progress -> {});

            // σ V² A / L, less the share of the two half cells at the ends.
            double watts = 5 * 3 * 3 * 0.3 * 39 / 40;
            assertThat(chunks.apply(chunk -> chunk.sums(Field.B).get(0)).value())
                    .isCloseTo(watts, withinPercentage(1e-6));
            // Kohlrausch's σ V² / 8k, less what the first cell's heat would add at the hottest centre, x = 0.5125.
            assertThat(chunks.apply(chunk -> chunk.maxima(Field.U).get(0)).value())
                    .isCloseTo(5 * 3 * 3 / 16.0 * (1 - 4 * 0.025 * 0.025 * (1 - 0.5125)), withinPercentage(1e-6));
        }
    }

    private static HeatModel bar(Grid grid, double conductivity, double left) {
        Drawing bar = new Drawing(grid);
        bar.materials.set(0, Drawing.material(Drawing.constant(conductivity)));
        bar.boundaries.addAll(List.of(Drawing.fixed(Face.X_MIN, left), Drawing.fixed(Face.X_MAX, 0)));
        return bar.model();
    }
}
