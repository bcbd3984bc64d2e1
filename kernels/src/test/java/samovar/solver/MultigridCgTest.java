package samovar.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.chunk.Tier;
import samovar.device.Device;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.device.cpu.CpuDevice;
import samovar.grid.Axis;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;

class MultigridCgTest extends SolverContract {
    private static final Device CPU = new CpuDevice(2);

    @Override
    protected Device device() {
        return CPU;
    }

    @Property(tries = 60, seed = "11")
    void anyGridInAnyLayoutGivesTheKnownAnswerAndTheBitsOfOneChunk(
            @ForAll @IntRange(min = 1, max = 150) int nx,
            @ForAll @IntRange(min = 1, max = 90) int ny,
            @ForAll @IntRange(min = 1, max = 5) int nz,
            @ForAll Set<Axis> periodic,
            @ForAll @IntRange(min = -2, max = 2) int anisotropy,
            @ForAll @IntRange(min = 1, max = 5) int chunksX,
            @ForAll @IntRange(min = 1, max = 4) int chunksY) {
        findsTheKnownAnswerWithTheSameBitsOnAnyLayout(
                new Shape(new Index(nx, ny, nz), periodic), Math.pow(10, anisotropy), new Index(chunksX, chunksY, 2));
    }

    @Property(tries = 60, seed = "14", shrinking = ShrinkingMode.OFF)
    void anyGradingContrastAnisotropyAndVoidAgreesWithADirectSolve(
            @ForAll int seed,
            @ForAll boolean isFlat,
            @ForAll @IntRange(min = 0, max = 5) int grading,
            @ForAll @IntRange(min = 0, max = 12) int contrast,
            @ForAll @IntRange(min = 0, max = 4) int anisotropy,
            @ForAll @IntRange(min = 0, max = 3) int tenthsVoid) {
        Random random = new Random(seed);
        Index cells =
                Index.of(axis -> isFlat ? (axis == Axis.Z ? 1 : random.nextInt(50, 100)) : random.nextInt(12, 20));
        Shape shape = new Shape(cells, random.nextInt(4) == 0 ? Set.of(Axis.X) : Set.of());
        HardSystem system = new HardSystem(
                seed,
                shape,
                Math.pow(10, grading),
                Math.pow(10, contrast),
                Math.pow(10, anisotropy),
                tenthsVoid / 10.0);
        assertSolved(system.solved(), new Index(2, 2, 1));
    }

    @Property(tries = 40, seed = "12")
    void anyGridInAnyTiersGivesTheBitsOfOneChunk(
            @ForAll @IntRange(min = 1, max = 500) int nx,
            @ForAll @IntRange(min = 1, max = 60) int ny,
            @ForAll @IntRange(min = 1, max = 3) int nz,
            @ForAll Set<Axis> periodic,
            @ForAll @IntRange(min = -2, max = 2) int anisotropy,
            @ForAll @IntRange(min = 2, max = 5) int chunksX,
            @ForAll @IntRange(min = 1, max = 2) int chunksY) {
        tiersOfCoarseLevelsChangeNoBit(
                new Shape(new Index(nx, ny, nz), periodic),
                Math.pow(10, anisotropy),
                new Index(chunksX, chunksY, 1),
                1);
    }

    @ParameterizedTest
    @CsvSource({"100000, 100000, 1, 400", "1000000, 1000000, 1, 10000", "4096, 4096, 4096, 512", "512, 512, 512, 2"})
    void theDriversShareDoesNotGrowWithTheGrid(int nx, int ny, int nz, int chunks) {
        Shape shape = Shape.of(nx, ny, nz);
        List<Tier> tiers = MultigridCycle.of(shape, axis -> 1)
                .decompose(Layout.balanced(shape, chunks), FieldList.of(Operator.MAIN, Field.U))
                .tiers();
        Coarsening last = tiers.get(tiers.size() - 1).parts().levels();
        assertThat(last.shape(last.depth()).cells().product()).isLessThanOrEqualTo(1 << 19);
        assertThat(tiers).hasSizeBetween(2, 4);
    }

    @ParameterizedTest
    @CsvSource({"8000, 1, 32, 1", "16000, 1, 64, 1", "512, 512, 8, 2"})
    void aThickerHaloSparesATierOnlyWhereItsCellsAreFew(int side, int nz, int chunks, int tiers) {
        Shape shape = Shape.of(side, side, nz);
        assertThat(MultigridCycle.of(shape, axis -> 1)
                        .decompose(Layout.balanced(shape, chunks), FieldList.of(Operator.MAIN, Field.U))
                        .tiers())
                .hasSize(tiers);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void chunksThatHoldFourLevelsGiveTheBitsOfOneChunk(boolean periodic) {
        Shape shape = new Shape(new Index(4099, 301, 1), periodic ? Set.of(Axis.X) : Set.of());
        findsTheKnownAnswerWithTheSameBitsOnAnyLayout(shape, 1, new Index(2, 1, 1));
    }

    @Test
    void threadsChangeNoBit() {
        for (Shape shape : new Shape[] {Shape.of(401, 503, 1), Shape.of(45, 131, 37)}) {
            KnownAnswer system = new KnownAnswer(shape, 0.01, 1, 1, 1);
            double[] oneThread =
                    system.solve(new CpuDevice(1), Index.ONE, TIGHT).u();
            assertThat(system.solve(new CpuDevice(2), Index.ONE, TIGHT).u()).isEqualTo(oneThread);
            assertThat(system.solve(new CpuDevice(7), Index.ONE, TIGHT).u()).isEqualTo(oneThread);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-4, 1, 1e4})
    void iterationsStayFewOnAnyGridAndAspect(double strongerInX) {
        for (int n : new int[] {61, 250, 499}) {
            KnownAnswer system = new KnownAnswer(Shape.of(n, n, 1), 1e-4, strongerInX, 1, 1);
            assertThat(system.solve(CPU, Index.ONE, SolverSettings.DEFAULT).iterations())
                    .isBetween(1, 14);
        }
    }

    @Test
    void iterationsBetweenFixedWallsDoNotGrowWithTheGrid() {
        assertThat(iterationsBetweenWalls(1024)).isLessThanOrEqualTo(iterationsBetweenWalls(64) + 1);
    }

    @Test
    void aLastCellThatStaysAloneOnEveryLevelCostsAtMostOneIteration() {
        assertThat(iterationsBetweenWalls(513)).isLessThanOrEqualTo(iterationsBetweenWalls(512) + 1);
    }

    private static int iterationsBetweenWalls(int side) {
        return KnownAnswer.betweenWalls(Shape.of(side, side, 1))
                .solve(CPU, Index.ONE, TIGHT)
                .iterations();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-60, 1e60})
    void unitsFarOutsideSinglePrecisionChangeNothing(double unit) {
        Shape shape = Shape.of(53, 47, 1);
        KnownAnswer system = new KnownAnswer(shape, 0.01 * unit, unit, unit, unit);
        KnownAnswer.Outcome outcome = system.solve(CPU, Index.ONE, TIGHT);
        assertThat(system.largestError(outcome.u())).isLessThan(1e-9);
        assertThat(outcome.iterations())
                .isEqualTo(new KnownAnswer(shape, 0.01, 1, 1, 1)
                        .solve(CPU, Index.ONE, TIGHT)
                        .iterations());
    }

    @Test
    void aToleranceFarBelowRoundOffIsReachedOnAnyLayout() {
        KnownAnswer system = new KnownAnswer(Shape.of(131, 97, 1), 0.01, 1, 1, 1);
        SolverSettings extreme = new SolverSettings(1e-60, 200);
        double[] whole = system.solve(CPU, Index.ONE, extreme).u();
        assertThat(system.largestError(whole)).isLessThan(1e-11);
        assertThat(system.solve(CPU, new Index(3, 2, 1), extreme).u()).isEqualTo(whole);
    }

    @Test
    void reachingTheIterationLimitIsAFailure() {
        KnownAnswer system = new KnownAnswer(Shape.of(40, 40, 1), 0.01, 1, 1, 1);
        assertThatThrownBy(() -> system.solve(CPU, Index.ONE, new SolverSettings(1e-14, 2)))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("iteration limit");
    }
}
