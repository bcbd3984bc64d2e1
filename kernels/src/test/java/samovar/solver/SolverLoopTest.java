package samovar.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import samovar.chunk.Chunks;
import samovar.chunk.Decomposition;
import samovar.chunk.LocalChunks;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.device.cpu.CpuDevice;
import samovar.grid.Axis;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;
import samovar.reduce.Summary;

class SolverLoopTest {
    private static final Shape PLATE = Shape.of(61, 47, 1);

    /** Counts the jobs that a cluster would run. */
    private record Counted(Chunks chunks, boolean areTogether, AtomicInteger jobs) implements Chunks {
        @Override
        public Decomposition decomposition() {
            return chunks.decomposition();
        }

        @Override
        public <S extends Summary<S>> S apply(Task<S> task) {
            jobs.incrementAndGet();
            return chunks.apply(task);
        }

        @Override
        public <S extends Summary<S>> S exchange(Sender sender, Receiver<S> receiver) {
            jobs.incrementAndGet();
            return chunks.exchange(sender, receiver);
        }
    }

    private record Outcome(int iterations, int jobs, double squares) {}

    @ParameterizedTest
    @ValueSource(doubles = {1e-6, 1e-8, 1e-10})
    void theErrorCheckRidesWithTheLastIterationOfChunksThatAreApartAndChangesNoBit(double tolerance) {
        Outcome together = solve(tolerance, true);
        Outcome apart = solve(tolerance, false);
        assertThat(apart).isEqualTo(new Outcome(together.iterations, together.iterations + 2, together.squares));
        assertThat(apart.jobs).isLessThan(together.jobs);
    }

    private static Outcome solve(double tolerance, boolean areTogether) {
        Solver solver = new Solver(new SolverSettings(tolerance, 50), PLATE, axis -> 1);
        try (LocalChunks chunks = LocalChunks.open(
                new CpuDevice(1),
                solver.decompose(
                        new Layout(PLATE, new Index(2, 1, 1)), FieldList.of(Operator.MAIN, Field.U, Field.B)))) {
            chunks.run(chunk -> {
                chunk.assign(Field.B, chunk.profile(Axis.X, i -> i % 7).times(chunk.profile(Axis.Y, j -> j % 5)));
                chunk.assign(Operator.MAIN.diagonal(), Expression.of(1));
                chunk.assign(Operator.MAIN.conductance(Axis.X), Expression.of(30));
                chunk.assign(Operator.MAIN.conductance(Axis.Y), Expression.of(30));
            });
            Counted counted = new Counted(chunks, areTogether, new AtomicInteger());
            int iterations = solver.prepare(chunks, Operator.MAIN)
                    .solve(counted, Field.U, Field.B, solve -> {})
                    .iterations();
            return new Outcome(
                    iterations,
                    counted.jobs.get(),
                    chunks.apply(chunk -> chunk.sums(Field.U.squared()).get(0)).value());
        }
    }
}
