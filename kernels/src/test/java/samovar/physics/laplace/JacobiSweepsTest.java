package samovar.physics.laplace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.chunk.LocalChunks;
import samovar.device.Device;
import samovar.device.aparapi.OpenClDeviceTest;
import samovar.device.cpu.CpuDevice;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;
import samovar.reduce.Done;

class JacobiSweepsTest {
    /** Points, the limit, the residues of sweeps 0, 1 and 100, the sweeps made, their last residue and Σu. */
    private static final String TABLE = """
            16, 16, 1000, 2.486304738421e-1, 1.215986507290e-1, 7.948677582449e-4, 299, 9.882719799736e-6, 48.66016202803
            32, 24, 1000, 2.494171922976e-1, 1.235470535546e-1, 1.493580383634e-3, 710, 9.950386861829e-6, 116.0130784308
            64, 64, 1000, 2.499222955002e-1, 1.248058111989e-1, 2.250446726288e-3, 1000, 1.331100470225e-4, 636.4672153633
            64, 64, 9999, 2.499222955002e-1, 1.248058111989e-1, 2.250446726288e-3, 2992, 9.994893908211e-6, 777.6470397305
            """;

    private record Outcome(int sweeps, double residue, List<JacobiSweeps.Milestone> milestones, List<Double> points) {}

    @ParameterizedTest
    @CsvSource(textBlock = TABLE)
    void theSamplesResultsComeOutWithTheSameBitsOnAnySplit(
            int x,
            int y,
            int limit,
            double first,
            double second,
            double hundredth,
            int sweeps,
            double last,
            double sum) {
        Shape shape = Shape.of(x, y, 1);
        Outcome whole = relax(new CpuDevice(), shape, 1, 1, false, limit);
        assertThat(whole.sweeps).isEqualTo(sweeps);
        assertClose(whole.milestones.get(0).residue(), first);
        assertClose(relax(new CpuDevice(), shape, 2, 2, true, 2).residue, second);
        assertClose(whole.milestones.get(1).residue(), hundredth);
        assertClose(whole.residue, last);
        assertClose(whole.points.stream().mapToDouble(Double::doubleValue).sum(), sum);

        assertThat(relax(new CpuDevice(), shape, 1, 1, true, limit)).isEqualTo(whole);
        assertThat(relax(new CpuDevice(), shape, 3, 2, true, limit)).isEqualTo(whole);
        assertThat(relax(new CpuDevice(), shape, 1, 4, false, limit)).isEqualTo(whole);
        assertThat(relax(new CpuDevice(), shape, 8, 1, true, limit)).isEqualTo(whole);
    }

    @ParameterizedTest
    @CsvSource({"16, 16, 3, 2, false", "32, 24, 2, 1, true", "64, 64, 1, 1, true"})
    void openClGivesTheProcessorsBits(int x, int y, int chunksX, int chunksY, boolean swaps) {
        Shape shape = Shape.of(x, y, 1);
        assertThat(relax(OpenClDeviceTest.openCl(), shape, chunksX, chunksY, swaps, 9999))
                .isEqualTo(relax(new CpuDevice(), shape, 1, 1, true, 9999));
    }

    @Test
    void aChunkHoldsLittleMoreThanItsThreeBuffers() {
        Layout layout = new Layout(Shape.of(4096, 4096, 1), Index.ONE);
        var plan = new LaplaceProblem(layout, true, 1, 0).decomposition().plan(Index.ZERO);
        assertThat(new CpuDevice().bytesFor(plan)).isLessThan(25L * 4096 * 4096);
    }

    private static Outcome relax(Device device, Shape shape, int chunksX, int chunksY, boolean swaps, int limit) {
        Layout layout = new Layout(shape, new Index(chunksX, chunksY, 1));
        LaplaceProblem problem = new LaplaceProblem(layout, swaps, limit, 1e-5f);
        try (LocalChunks chunks = LocalChunks.open(device, problem.decomposition())) {
            chunks.apply(chunk -> {
                problem.load(chunk);
                return Done.DONE;
            });
            JacobiSweeps sweeps = new JacobiSweeps(problem);
            while (!sweeps.isDone()) {
                sweeps.proceed(chunks);
            }
            double[] u = new double[shape.box().length()];
            chunks.apply(chunk -> {
                Box.copy(chunk.read(problem.fieldAfter(sweeps.count()), chunk.own()), chunk.own(), u, shape.box());
                return Done.DONE;
            });
            List<Double> points = new ArrayList<>();
            shape.box().forEach((i, j, k, at) -> points.add(u[at]));
            return new Outcome(sweeps.count(), sweeps.residue(), sweeps.takeMilestones(), points);
        }
    }

    /** The last residues are differences of numbers 1e5 times their size, so they keep only ten digits. */
    private static void assertClose(double actual, double expected) {
        assertThat(actual).isCloseTo(expected, withinPercentage(1e-8));
    }
}
