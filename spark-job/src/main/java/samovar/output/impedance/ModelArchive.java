package samovar.output.impedance;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import samovar.physics.reduced.Impedance;
import samovar.physics.reduced.StateSpace;

/** The reduced model as a {@code .npz} file: dx/dt = A x + B watts, and the temperatures are C x + unpowered. */
public final class ModelArchive {
    /** A header is padded so that the values start at a multiple of this. */
    private static final int ALIGNMENT = 64;

    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};

    private final ZipOutputStream zip;

    private ModelArchive(ZipOutputStream zip) {
        this.zip = zip;
    }

    public static void write(List<String> ports, Impedance.Dynamics dynamics, OutputStream out) throws IOException {
        StateSpace model = dynamics.model();
        int order = model.order();
        try (ZipOutputStream zip = new ZipOutputStream(CloseShieldOutputStream.wrap(out))) {
            ModelArchive archive = new ModelArchive(zip);
            archive.matrix("A", order, order, (row, column) -> row.equals(column) ? -model.rates()[row] : 0);
            archive.matrix(
                    "B", order, ports.size(), (mode, port) -> model.inputs().get(mode)[port]);
            archive.matrix(
                    "C",
                    dynamics.outputs().size(),
                    order,
                    (output, mode) -> model.outputs().get(mode)[output]);
            archive.numbers("unpowered", dynamics.unpowered().length + ",", dynamics.unpowered());
            archive.numbers("error", "", dynamics.error());
            archive.names("inputs", ports);
            archive.names(
                    "outputs",
                    dynamics.outputs().stream()
                            .map(path -> String.join(".", path))
                            .toList());
        }
    }

    private void matrix(String name, int rows, int columns, ToDoubleBiFunction<Integer, Integer> entry)
            throws IOException {
        numbers(
                name,
                rows + ", " + columns,
                IntStream.range(0, rows * columns)
                        .mapToDouble(at -> entry.applyAsDouble(at / columns, at % columns))
                        .toArray());
    }

    private void numbers(String name, String shape, double... values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(values);
        array(name, "<f8", shape, bytes.array());
    }

    private void names(String name, List<String> names) throws IOException {
        int longest = names.stream().mapToInt(String::length).max().orElseThrow();
        ByteBuffer bytes =
                ByteBuffer.allocate(Integer.BYTES * longest * names.size()).order(ByteOrder.LITTLE_ENDIAN);
        for (int n = 0; n < names.size(); n++) {
            bytes.asIntBuffer().put(n * longest, names.get(n).codePoints().toArray());
        }
        array(name, "<U" + longest, names.size() + ",", bytes.array());
    }

    private void array(String name, String type, String shape, byte[] values) throws IOException {
        String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + shape + ")}";
        String padded = header + " ".repeat(Math.floorMod(-(MAGIC.length + 3 + header.length()), ALIGNMENT)) + "\n";
        ZipEntry entry = new ZipEntry(name + ".npy");
        // The same model gives the same file.
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        zip.write(MAGIC);
        zip.write(new byte[] {(byte) padded.length(), 0});
        zip.write(padded.getBytes(StandardCharsets.US_ASCII));
        zip.write(values);
    }
}
