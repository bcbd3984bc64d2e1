package samovar.input.stl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.input.Case;
import samovar.input.Cases;
import samovar.physics.BadInputException;
import samovar.physics.heat.HeatProblem;
import samovar.physics.model.Mesh;
import samovar.physics.model.Solid;

class StlFileTest {
    private static final Configuration HADOOP = new Configuration();
    private static final String CASE = """
            grid { cells = [4, 4, 4], size = [0.04, 0.04, 0.04] }
            materials.m.conductivity = 1
            regions = [{ material = m, stl { file = part.stl, unit = mm } }]
            boundaries.base { face = z-min, temperature = 0 }
            """;

    /** A tetrahedron. */
    private static final float[] PART = {
        0, 0, 0, 0, 20, 0, 10.5f, 0, 0, 0, 0, 0, 10.5f, 0, 0, 0, 0, 30, 0, 0, 0, 0, 0, 30, 0, 20, 0, 10.5f, 0, 0, 0, 20,
        0, 0, 0, 30
    };

    @TempDir
    Path folder;

    private static String text(float[] corners) {
        StringBuilder text = new StringBuilder("solid a facet\n");
        for (int n = 0; n < corners.length; n += 3) {
            text.append(n % 9 == 0 ? " facet normal 0 0 1\n  outer loop\n" : "")
                    .append("   vertex " + corners[n] + " " + corners[n + 1] + " " + corners[n + 2] + "\n")
                    .append(n % 9 == 6 ? "  endloop\n endfacet\n" : "");
        }
        return text + "endsolid a facet\n";
    }

    private static byte[] binary(float[] corners, int count, String trailer) {
        ByteBuffer file = ByteBuffer.allocate(84 + corners.length / 9 * 50 + trailer.length())
                .order(ByteOrder.LITTLE_ENDIAN);
        file.put("solid part".getBytes(UTF_8)).position(80).putInt(count);
        for (int n = 0; n < corners.length; n++) {
            file.putFloat(84 + n / 9 * 50 + 12 + n % 9 * 4, corners[n]);
        }
        return file.put(file.capacity() - trailer.length(), trailer.getBytes(ISO_8859_1))
                .array();
    }

    private Case read(byte[] file, String text) throws IOException {
        Files.write(folder.resolve("part.stl"), file);
        return read(text);
    }

    private Case read(String text) throws IOException {
        return Cases.read(Files.writeString(folder.resolve("part.conf"), text).toString(), List.of(), HADOOP);
    }

    private Mesh mesh(byte[] file) throws IOException {
        HeatProblem problem = (HeatProblem) read(file, CASE).problem();
        return ((Solid.Polyhedron) problem.model().regions().get(0).solid()).mesh();
    }

    @Test
    void everyWayOfSavingAPartGivesTheSameTriangles() throws IOException {
        String text = text(PART);
        List<byte[]> files = new ArrayList<>(List.of(
                binary(PART, 4, ""),
                binary(PART, 0, ""),
                binary(PART, 4, "endsolid\r\n"),
                binary(PART, 4, "\0".repeat(300)),
                text.getBytes(UTF_16),
                text.replace("a facet", "Kühlkörper").getBytes(ISO_8859_1)));
        Stream.of(
                        text,
                        "\ufeff" + text.replace("\n", "\r\n") + "\u001a",
                        text.replace('\n', '\r').replace(' ', '\t'),
                        text.toUpperCase(Locale.ROOT),
                        text.replace(" a facet", ""),
                        text.replace("10.5", "+1.05E+001").replaceFirst("vertex 0.0", "vertex -0.0"),
                        text.replaceFirst("vertex 0.0", "vertex 2.4e-15"),
                        text.replace('.', ','),
                        text.replace("normal 0 0 1", "normal -1.#IND nan NaN"),
                        text.replaceFirst("endfacet\n", "endfacet\nendsolid one\n\nsolid two\ncolor 1 0 0\n"))
                .forEach(one -> files.add(one.getBytes(UTF_8)));
        for (byte[] file : files) {
            assertThat(mesh(file).corners()).as(new String(file, UTF_8)).isEqualTo(PART);
        }
    }

    @Test
    void theHandleIsSmallAndKnowsItsUnitAndBounds() throws IOException {
        float[] needles = new float[9 * 4000];
        Mesh mesh = mesh(binary(ArrayUtils.addAll(PART, needles), 4004, ""));
        assertThat(SerializationUtils.serialize(mesh)).hasSizeLessThan(20_000);
        assertThat(SerializationUtils.clone(mesh).corners()).isSameAs(mesh.corners());
        assertThat(mesh.scale()).isEqualTo(0.001);
        assertThat(mesh.bounds()).isEqualTo(new Solid.Cuboid(List.of(0.0, 0.0, 0.0), List.of(0.0105, 0.02, 0.03)));
    }

    @Test
    void aRunIsKnownByTheContentsOfItsPart() throws IOException {
        String first = read(text(PART).getBytes(UTF_8), CASE).resolved();
        assertThat(read(CASE).resolved()).isEqualTo(first);
        assertThat(read(text(PART).replace("10.5", "11").getBytes(UTF_8), CASE).resolved())
                .isNotEqualTo(first);
    }

    /** Splitting a triangle at an edge leaves a T-junction, whose rounded corner lies just off its neighbour's edge. */
    @Test
    void cracksOfRoundingAreClosedAndAMissingTriangleIsNot() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            float[] corners = PART.clone();
            for (int split = 0; split < 6; split++) {
                int at = 9 * random.nextInt(corners.length / 9);
                ArrayUtils.shift(corners, at, at + 9, 3 * random.nextInt(3));
                float[] other = Arrays.copyOfRange(corners, at, at + 9);
                float share = 0.3f + 0.4f * random.nextFloat();
                for (int axis = 0; axis < 3; axis++) {
                    other[axis] += share * (other[3 + axis] - other[axis]);
                    corners[at + 3 + axis] = other[axis];
                }
                corners = ArrayUtils.addAll(corners, other);
            }
            float[] closed = Seams.close(corners.clone());
            assertThat(oddEdges(corners)).isNotEmpty();
            assertThat(oddEdges(closed)).isEmpty();
            Winding.unify(closed);
            assertThat(closed).startsWith(corners);
            float[] holed = Arrays.copyOfRange(corners, 9, corners.length);
            assertThatThrownBy(() -> Seams.close(holed)).hasMessageContaining("not closed");
        }
    }

    @Test
    void aTriangleThatGoesRoundTheOtherWayIsTurnedButAWholeShellIsNot() throws IOException {
        float[] cavity = PART.clone();
        for (int n = 0; n < cavity.length; n++) {
            cavity[n] = 1 + PART[n / 9 * 9 + (2 - n / 3 % 3) * 3 + n % 3] / 4;
        }
        float[] needle = {0, 0, 0, 0, 0, 0, 0, 20, 0};
        float[] hollow = ArrayUtils.addAll(ArrayUtils.addAll(PART, cavity), needle);
        for (int triangle = 0; triangle < 8; triangle++) {
            float[] saved = hollow.clone();
            ArrayUtils.swap(saved, 9 * triangle, 9 * triangle + 3, 3);
            assertThat(mesh(binary(saved, 9, "")).corners()).isEqualTo(hollow);
        }
    }

    private static Set<Set<String>> oddEdges(float[] corners) {
        Set<Set<String>> odd = new HashSet<>();
        for (int from = 0; from < corners.length; from += 3) {
            Set<String> edge = IntStream.of(from, from / 9 * 9 + (from + 3) % 9)
                    .mapToObj(at -> Arrays.toString(Arrays.copyOfRange(corners, at, at + 3)))
                    .collect(Collectors.toSet());
            if (!odd.add(edge)) {
                odd.remove(edge);
            }
        }
        return odd;
    }

    @Test
    void aDamagedFileIsRefusedWithItsNameAndTheCause() {
        String text = text(PART);
        float[] unbounded = PART.clone();
        unbounded[10] = Float.NaN;
        Map.of(
                        "at the edge from (0, 20, 0) to (0, 0, 30)", binary(Arrays.copyOf(PART, 27), 3, ""),
                        "counts 5 triangles, but it has room for 4", binary(PART, 5, ""),
                        "counts 4 triangles, but 4 more", binary(ArrayUtils.addAll(PART, PART), 4, ""),
                        "triangle 2 has the coordinate NaN", binary(unbounded, 4, ""),
                        "no triangles", new byte[0],
                        "it has no triangles", binary(new float[0], 0, ""),
                        "flat", binary(ArrayUtils.addAll(Arrays.copyOf(PART, 9), Arrays.copyOf(PART, 9)), 2, ""),
                        "line 5 has '2o.0' where",
                                text.replace("20.0", "2o.0")
                                        .replace("\n", "\r\n")
                                        .getBytes(UTF_8),
                        "cut short in line 4", text.substring(0, 60).getBytes(UTF_8),
                        "it is no STL file", "ISO-10303-21;".getBytes(UTF_8))
                .forEach((cause, file) -> assertThatThrownBy(() -> mesh(file))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContainingAll("part.conf:3: regions[0].stl.file", "part.stl", cause));
    }

    @Test
    void tooManyTrianglesAreRefusedFromTheHeader() throws IOException {
        Path file = Files.write(folder.resolve("part.stl"), binary(PART, 5_000_001, ""));
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(84 + 50L * 5_000_001);
        }
        assertThatThrownBy(() -> read(CASE)).hasMessageContaining("more than 5 million triangles");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ', unit = mm' | '' | stl.unit is missing; give the unit of length
            unit = mm     | unit = kg | such as mm, m or in
            part.stl      | other.stl | other.stl: it is missing
            '[4, 4, 4], size = [0.04,' | '[4, 4], size = [' | give the grid three
            """)
    void aShapeThatDoesNotSayEnoughIsRefused(String from, String to, String cause) {
        assertThatThrownBy(() -> read(binary(PART, 4, ""), CASE.replace(from, to)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }
}
