package samovar.device.aparapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import samovar.device.Device;
import samovar.device.DeviceException;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.device.Plan;
import samovar.device.Workspace;
import samovar.device.WorkspaceContract;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Shape;
import samovar.solver.SolverContract;

/** Holds the OpenCL device to the contracts, and lends it to the tests of other packages. */
public class OpenClDeviceTest {
    private static final Plan SMALL = plan(Shape.of(40, 30, 1));

    @Nested
    class Operations extends WorkspaceContract {
        @Override
        protected Device device() {
            return openCl();
        }
    }

    @Nested
    class Solves extends SolverContract {
        @Override
        protected Device device() {
            return openCl();
        }
    }

    @Test
    void aWorkspaceThatNeverRanClosesAndThenRefusesWork() {
        Workspace workspace = openCl().open(List.of(SMALL)).get(0);
        workspace.close();
        workspace.close();
        assertThatThrownBy(() -> workspace.kernels(Operator.MAIN).residual(Field.U, Field.B))
                .isInstanceOf(IllegalStateException.class);
    }

    @Test
    void manyThreadsReadAndWriteAtOnce() {
        Shape shape = Shape.of(1201, 1100, 1);
        List<Box> tiles = shape.box().tiles(new Index(333, 211, 1));
        try (Workspace workspace = openCl().open(List.of(plan(shape))).get(0)) {
            tiles.parallelStream().forEach(tile -> workspace.write(Field.B, tile, numbered(tile, 0)));
            for (int round = 0; round < 3; round++) {
                int added = round;
                // With m and K at zero, r = b.
                workspace.kernels(Operator.MAIN).residual(Field.U, Field.B);
                tiles.parallelStream().forEach(tile -> {
                    assertThat(workspace.read(Operator.MAIN.residual(), tile)).isEqualTo(numbered(tile, added));
                    workspace.write(Field.B, tile, numbered(tile, added + 1));
                });
            }
            workspace.kernels(Operator.MAIN).residual(Field.U, Field.B);
            Box strip = tiles.get(5);
            workspace.write(Operator.MAIN.residual(), strip, numbered(strip, -1e7));
            assertThat(workspace
                            .maxima(List.of(Operator.MAIN.residual().abs()), shape.box())
                            .get(0)
                            .value())
                    .isEqualTo(-numbered(strip, -1e7)[0]);
        }
    }

    @Test
    void anArrayLargerThanTheStagingMemoryCrossesWhole() {
        Shape shape = Shape.of(2100, 1100, 1);
        try (Workspace workspace = openCl().open(List.of(new Plan(
                        new Coarsening(shape, List.of()),
                        shape.box(),
                        shape.block(),
                        FieldList.NONE.and(List.of(Field.U)))))
                .get(0)) {
            workspace.write(Field.U, shape.box(), numbered(shape.box(), 1));
            assertThat(Arrays.mismatch(workspace.read(Field.U, shape.box()), numbered(shape.box(), 1)))
                    .isEqualTo(-1);
        }
    }

    @Test
    void anExpressionWithMoreFieldsOrDepthThanAKernelHoldsIsWorkedOutInParts() {
        List<Field> many =
                IntStream.range(0, 30).mapToObj(n -> Field.of("f" + n)).toList();
        Box box = SMALL.own();
        Plan plan = new Plan(SMALL.levels(), box, SMALL.block(), FieldList.NONE.and(many));
        try (Workspace workspace = openCl().open(List.of(plan)).get(0)) {
            Expression wide = Expression.of(0);
            Expression deep = Expression.of(0);
            for (Field field : many) {
                workspace.assign(field, Expression.of(many.indexOf(field)), box);
                wide = wide.plus(field.squared());
                deep = many.get(2).abs().plus(deep);
            }
            // The squares up to 29², and thirty twos.
            assertThat(workspace.read(wide, box)).containsOnly(29 * 30 * 59 / 6);
            assertThat(workspace.gather(deep, new int[] {7, 1199})).containsExactly(60, 60);
        }
    }

    @Test
    void chunksOnOneCardKeepApartAndCloseOneByOne() {
        OpenClDevice device = openCl();
        List<Workspace> workspaces = device.open(Collections.nCopies(3, SMALL));
        for (int n = 0; n < 3; n++) {
            workspaces.get(n).write(Field.B, SMALL.own(), numbered(SMALL.own(), n));
        }
        for (int n = 0; n < 3; n++) {
            try (Workspace workspace = workspaces.get(n)) {
                workspace.kernels(Operator.MAIN).residual(Field.U, Field.B);
                assertThat(workspace.read(Operator.MAIN.residual(), SMALL.own()))
                        .isEqualTo(numbered(SMALL.own(), n));
            }
        }
    }

    /** The grid takes 256 x 200 doubles, 400 KiB. A half would fit without its halo, so it takes three. */
    @Test
    void aGridPastTheArrayLimitIsCutUntilItFitsAndKeepsItsBits() {
        Device limited = openCl().withBuffersUpTo(220 << 10);
        SolverContract.assertCutToFit(Shape.of(250, 200, 1), limited, 1, 3, openCl());
        SolverContract.assertCutToFit(Shape.of(250, 200, 1), limited, 2, 4, openCl());
    }

    @Test
    void aChunkPastTheArrayLimitIsRefusedBeforeAnythingIsAllocated() {
        Device device = openCl();
        assertThatThrownBy(() -> device.open(List.of(plan(Shape.of(47_000, 46_000, 1)))))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("run.chunks");
    }

    @Test
    void aDriverThatAllowsFewerThreadsThanAskedForGivesTheSameSum() throws IOException {
        assumeTrue(openCl().name().matches("(pthread|cpu)-.*"), "only PoCL's limit can be lowered");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder limited =
                new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), Residual.class.getName());
        limited.environment().put("POCL_MAX_WORK_GROUP_SIZE", "3");
        assertThat(limited.start().getInputStream()).hasContent(Double.toString(9.0 * 40 * 30));
    }

    /** Prints a residual from a JVM of its own, since a driver reads its limits once. */
    public static final class Residual {
        private Residual() {}

        public static void main(String[] arguments) {
            System.out.print(residual(OpenClDevice.all().get(0)));
        }
    }

    /** The first OpenCL device. Skips the test if there is none. */
    public static OpenClDevice openCl() {
        List<OpenClDevice> devices = OpenClDevice.all();
        assumeFalse(devices.isEmpty(), () -> OpenClDevice.unavailable().orElse("there is no OpenCL device"));
        return devices.get(0);
    }

    private static Plan plan(Shape shape) {
        Coarsening levels = Coarsening.toOneCell(shape, axis -> 1).downTo(2);
        return new Plan(levels, shape.box(), shape.block(), FieldList.of(Operator.MAIN, Field.U, Field.B));
    }

    private static double[] numbered(Box box, double added) {
        double[] values = new double[box.length()];
        box.forEach((i, j, k, at) -> values[at] = 2000 * j + i + added);
        return values;
    }

    /** ‖r‖² of an r that only the device holds.  */
    private static double residual(Device device) {

        try (Workspace workspace = device.open(List.of(SMALL)).get(0)) {
            double[] threes = new double[SMALL.own().length()];
            Arrays.fill(threes, 3);
            workspace.write(Field.B, SMALL.own(), threes);
            workspace.kernels(Operator.MAIN).residual(Field.U, Field.B);

            return workspace
                    .kernels(Operator.MAIN)
                    .residual(Field.U, Operator.MAIN.residual())
                    .value();
        }
    }
}
