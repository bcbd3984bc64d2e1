package samovar.device.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.chunk.Decomposition;
import samovar.chunk.LocalChunks;
import samovar.device.Device;
import samovar.device.DeviceException;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.device.Plan;
import samovar.device.SizeLimit;
import samovar.device.Workspace;
import samovar.device.aparapi.OpenClDevice;
import samovar.grid.Axis;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;
import samovar.solver.Solver;
import samovar.solver.SolverSettings;

class CardsTest {
    private static final Shape PLATE = Shape.of(41, 37, 1);
    private static final Solver SOLVER = new Solver(new SolverSettings(1e-4, 50), PLATE, axis -> 1);

    /** Notes how many chunks it has opened, and refuses more than it has room for. */
    private record MockCard(int room, AtomicInteger held) implements Device {
        MockCard(int room) {
            this(room, new AtomicInteger());
        }

        @Override
        public String kind() {
            return "opencl";
        }

        @Override
        public String name() {
            return "mock";
        }

        @Override
        public List<Workspace> open(List<Plan> plans) {
            if (plans.size() > room) {
                throw new DeviceException("full");
            }
            held.addAndGet(plans.size());
            Workspace closable = (Workspace) Proxy.newProxyInstance(
                    Workspace.class.getClassLoader(),
                    new Class<?>[] {Workspace.class},
                    (proxy, method, arguments) -> method.getName().equals("close")
                            ? held.decrementAndGet()
                            : (Object) (proxy == arguments[0]));
            return Collections.nCopies(plans.size(), closable);
        }

        @Override
        public SizeLimit limit() {
            return plan -> true;
        }

        @Override
        public long bytesFor(Plan plan) {
            return 0;
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 0, 0", "2, 1, 1, 0", "6, 2, 2, 2", "7, 2, 2, 3"})
    void chunksAreSpreadEvenly(int chunks, int first, int second, int third) {
        List<MockCard> cards = List.of(new MockCard(3), new MockCard(3), new MockCard(3));
        LocalChunks.open(Cards.of(cards), cut(new Index(chunks, 1, 1)));
        assertThat(cards).extracting(card -> card.held.get()).containsExactly(first, second, third);
    }

    @Test
    void ifOneCardIsFullTheOthersAreFreed() {
        MockCard roomy = new MockCard(2);
        assertThatThrownBy(() -> LocalChunks.open(Cards.of(List.of(roomy, new MockCard(1))), cut(new Index(2, 2, 1))))
                .hasMessage("full");
        assertThat(roomy.held).hasValue(0);
    }

    @Test
    void theCardsWorkAtOnceAndAFailureOnOneIsThrownAsItself() {
        LocalChunks chunks =
                LocalChunks.open(Cards.of(List.of(new MockCard(2), new MockCard(2))), cut(new Index(2, 2, 1)));
        CyclicBarrier both = new CyclicBarrier(2);
        chunks.run(
                chunk -> assertThatCode(() -> both.await(10, TimeUnit.SECONDS)).doesNotThrowAnyException());
        assertThatThrownBy(() ->
                        chunks.run(chunk -> Math.floorDiv(1, 1 - chunk.key().y())))
                .isExactlyInstanceOf(ArithmeticException.class);
    }

    @Test
    void chunksOnTwoCardsGiveTheBitsOfOneChunk() {
        List<OpenClDevice> cards = OpenClDevice.all().stream()
                .findFirst()
                .map(OpenClDevice::siblings)
                .orElse(List.of());
        assumeTrue(!cards.isEmpty(), "there is no OpenCL device");
        // A lone card stands for both. POCL_DEVICES="pthread pthread" makes two.
        Device two = Cards.of(List.of(cards.get(0), cards.get(cards.size() - 1)));
        assertThat(solve(two, new Index(2, 2, 1))).isEqualTo(solve(cards.get(0), Index.ONE));
    }

    private static Decomposition cut(Index chunks) {
        return SOLVER.decompose(new Layout(PLATE, chunks), FieldList.of(Operator.MAIN, Field.U));
    }

    /** Returns Σ u² after an implicit step. */
    private static double solve(Device device, Index counts) {
        try (LocalChunks chunks = LocalChunks.open(device, cut(counts))) {
            chunks.run(chunk -> {
                chunk.assign(Field.U, chunk.profile(Axis.X, i -> i % 7).times(chunk.profile(Axis.Y, j -> j % 5)));
                chunk.assign(Operator.MAIN.diagonal(), Expression.of(1));
                chunk.assign(Operator.MAIN.conductance(Axis.X), Expression.of(30));
                chunk.assign(Operator.MAIN.conductance(Axis.Y), Expression.of(30));
            });
            SOLVER.prepare(chunks, Operator.MAIN).solveInPlace(chunks, Field.U, solve -> {});
            return chunks.apply(chunk -> chunk.sums(Field.U.squared()).get(0)).value();
        }
    }
}
