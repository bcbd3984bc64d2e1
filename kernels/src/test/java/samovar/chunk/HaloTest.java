package samovar.chunk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import samovar.device.Device;
import samovar.device.Field;
import samovar.device.FieldList;
import samovar.device.Operator;
import samovar.device.aparapi.OpenClDevice;
import samovar.device.cpu.CpuDevice;
import samovar.device.select.DeviceChoice;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Coarsening;
import samovar.grid.Index;
import samovar.grid.Layout;
import samovar.grid.Shape;
import samovar.grid.Window;
import samovar.reduce.Done;
import samovar.reduce.Gathered;

class HaloTest {
    private static final List<Field> FIELDS = List.of(Field.U, Field.B, Operator.MAIN.z());

    @Property(tries = 80, seed = "8")
    void oneExchangeFillsEveryFieldToItsDepthWithCornersAndSeams(
            @ForAll @IntRange(min = 1, max = 30) int nx,
            @ForAll @IntRange(min = 1, max = 20) int ny,
            @ForAll @IntRange(min = 1, max = 6) int nz,
            @ForAll Set<Axis> periodic,
            @ForAll @IntRange(min = 0, max = 6) int depth,
            @ForAll @IntRange(min = 1, max = 6) int chunksX,
            @ForAll @IntRange(min = 1, max = 3) int jvms) {
        Shape shape = new Shape(new Index(nx, ny, nz), periodic);
        Index reach = new Index(depth, depth, depth);
        Halo halo = new Halo(FIELDS, reach);
        Decomposition cuts = cut(shape, new Index(chunksX, 3, 2));
        Map<Integer, List<Index>> shares =
                cuts.layout().keys().stream().collect(Collectors.groupingBy(key -> (key.x() + key.y() / 2) % jvms));
        Map<Integer, LocalChunks> groups = new HashMap<>();
        shares.forEach((jvm, keys) -> groups.put(jvm, labelled(new CpuDevice(1), cuts, keys)));
        List<Message> leaving = new ArrayList<>();
        groups.forEach((jvm, chunks) -> {
            List<Message> sent = chunks.send(halo::strips);
            assertThat(sent).noneMatch(message -> shares.get(jvm).contains(message.to()));
            leaving.addAll(sent);
        });
        groups.forEach((jvm, chunks) -> chunks.receive(
                leaving.stream()
                        .filter(message -> shares.get(jvm).contains(message.to()))
                        .toList(),
                (chunk, messages) -> fillAndCheck(halo, chunk, messages)));
    }

    @Test
    void chunksOnOneCardExchangeWithNothingOnTheBus() {
        assumeTrue(
                DeviceChoice.candidates().stream().skip(1).anyMatch(device -> device.obstacle() == null),
                "there is no OpenCL device");
        Decomposition cuts = cut(new Shape(new Index(37, 21, 9), Set.of(Axis.X)), new Index(3, 2, 2));
        Halo halo = new Halo(FIELDS, cuts.halo());
        Device card = OpenClDevice.all().get(0);
        try (LocalChunks chunks = labelled(card, cuts, cuts.layout().keys())) {
            Chunks.Task<Gathered<Long>> moved =
                    chunk -> Gathered.of(chunk.workspace().bytesMoved());
            chunks.run(chunk -> chunk.workspace().flush());
            Gathered<Long> before = chunks.apply(moved);
            chunks.send(halo::strips);
            assertThat(chunks.apply(moved)).isEqualTo(before);
            chunks.receive(List.of(), (chunk, messages) -> fillAndCheck(halo, chunk, messages));
        }
    }

    @Test
    void aMissingStripIsAnError() {
        Halo halo = Halo.of(Field.U);
        Decomposition cuts = cut(Shape.of(20, 20, 1), new Index(2, 2, 1));
        try (LocalChunks chunks = labelled(new CpuDevice(1), cuts, cuts.layout().keys())) {
            assertThatThrownBy(() -> chunks.exchange(halo::strips, (chunk, messages) -> {
                        halo.fill(chunk, messages.subList(1, messages.size()));
                        return Done.DONE;
                    }))
                    .hasMessageContaining("lacks");
        }
    }

    private static Done fillAndCheck(Halo halo, Chunk chunk, List<Message> messages) {
        halo.fill(chunk, messages);
        Shape shape = chunk.decomposition().layout().shape();
        for (Window.Piece piece :
                Window.around(shape, chunk.own(), halo.depth(), Index.ONE).pieces()) {
            for (Field field : FIELDS) {
                assertThat(chunk.read(field, piece.box())).isEqualTo(labels(shape, field, piece.box()));
            }
        }
        return Done.DONE;
    }

    private static Decomposition cut(Shape shape, Index counts) {
        return new Decomposition(
                new Layout(shape, counts),
                new Coarsening(shape, List.of()),
                new Index(6, 6, 6),
                FieldList.of(Operator.MAIN, Field.U, Field.B));
    }

    private static LocalChunks labelled(Device device, Decomposition cuts, List<Index> keys) {
        Shape shape = cuts.layout().shape();
        LocalChunks chunks = new LocalChunks(Chunk.open(device, cuts, keys));
        chunks.apply(chunk -> {
            FIELDS.forEach(field -> chunk.write(field, chunk.own(), labels(shape, field, chunk.own())));
            return Done.DONE;
        });
        return chunks;
    }

    private static double[] labels(Shape shape, Field field, Box box) {
        double[] values = new double[box.length()];
        box.forEach((i, j, k, at) ->
                values[at] = 1e4 * (1 + FIELDS.indexOf(field)) + shape.box().offset(i, j, k));
        return values;
    }
}
