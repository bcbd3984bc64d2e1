package samovar.run;

import static java.lang.Math.PI;
import static java.lang.Math.log;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.physics.BadInputException;

/** Closed forms for round parts, on grids that lie anyhow against them. */
class CurvedSurfacesTest {
    private static final String UNIT = "materials.m { conductivity = 1, density = 1, specific-heat = 1 }\n";
    private static final String COLD = "boundaries.out { face = exposed, temperature = 0 }\n";

    @TempDir
    Path folder;

    /** The rise is 1/(d h) at the surface, and 1/(d (d + 2)) more on the mean. */
    @ParameterizedTest
    @CsvSource({"2, 20, 0.1, 1.5", "2, 20, 3, 1.5", "2, 40, 3, 0.5", "2, 40, 1e9, 0.5", "3, 20, 3, 1.5", "3, 40, 3, 0.5"
    })
    void aBallInAirHasItsTrueArea(int axes, int across, double h, double percent) throws IOException {
        SolvedCase ball = solved(grid(axes, across) + UNIT + """
                regions = [{ material = void }, { material = m, source = 1, %s }]
                boundaries.air { face = exposed, convection { h = %s, ambient = 0 } }
                """.formatted(ball(axes, 1), h));
        assertThat(ball.get("mean")).isCloseTo((1 / h + 1.0 / (axes + 2)) / axes, withinPercentage(percent));
        assertThat(ball.get("max.value")).isCloseTo((1 / h + 0.5) / axes, withinPercentage(percent));
    }

    @Test
    void randomShapesReleaseThePowerThatWasDrawn() throws IOException {
        Random random = new Random(15);
        for (int trial = 0; trial < 18; trial++) {
            int axes = 2 + trial % 2;
            double radius = random.nextDouble(0.13, 0.3);
            List<Double> centre = random.doubles(axes, 0.3, 0.7).boxed().toList();
            List<Double> corner = centre.stream().map(at -> at + radius).toList();
            boolean isBox = trial % 3 == 0;
            String shape = isBox
                    ? "box { min = %s, max = %s }".formatted(centre, corner)
                    : "sphere { center = %s, radius = %s }".formatted(centre, radius);
            String painted = List.of("material = m", "material = void", "material = copper")
                    .get(random.nextInt(3));
            String paints = painted.equals("material = m") && random.nextBoolean() ? "" : "material = m,";
            SolvedCase part = solved(UNIT
                    + """
                    grid { cells = %s, size = %s }
                    materials.copper.conductivity = 400
                    regions = [{ %s }, { %s source = 3, %s }, { power = 0.5, %5$s }]
                    boundaries.out { face = all, temperature = 0 }
                    solver.tolerance = 1e-13
                    """.formatted(
                                    random.ints(axes, 5, 11).boxed().toList(),
                                    Collections.nCopies(axes, 1),
                                    painted,
                                    paints,
                                    shape));
            double volume = Math.pow(radius, axes) * (isBox ? 1 : axes == 2 ? PI : 4 * PI / 3);
            assertThat(-part.get("heat-flow.out")).as(shape).isCloseTo(3 * volume + 0.5, withinPercentage(1e-7));
        }
    }

    /** A wire of radius 0.6 in a coat and a sheath, whose outside is held at 0. Cells are 0.05 wide. */
    @ParameterizedTest
    @CsvSource({
        "400, 0.01, 400, 1e99",
        "400, 0.2, 400, 1e99",
        "400, 0, 1, 2",
        "400, 0, 400, 2",
        "1, 0, 400, 1e99",
        "3, 0, 16, 50"
    })
    void aWiresHeatPassesItsLayersInSeries(double wire, double coat, double sheath, double contact) throws IOException {
        SolvedCase cable = solved(grid(2, 40)
                + COLD
                + """
                materials { wire.conductivity = %s, coat.conductivity = 0.2, sheath.conductivity = %s }
                contacts = [{ between = [wire, sheath], conductance = %s }]
                regions = [{ material = void }, { material = sheath, %s }, %s { name = wire, material = wire, power = 1, %s }]
                """.formatted(
                                wire,
                                sheath,
                                contact,
                                ball(2, 1),
                                coat > 0 ? "{ material = coat, %s },".formatted(ball(2, 0.6 + coat)) : "",
                                ball(2, 0.6)));
        double resistance = 1 / (4 * wire) + log(1 + coat / 0.6) / 0.2 + 1 / (0.6 * contact) - log(0.6 + coat) / sheath;
        assertThat(cable.get("regions.wire.mean")).isCloseTo(resistance / (2 * PI), withinPercentage(1));
    }

    @Test
    void aSkinThinnerThanACellInsulatesAWireInAir() throws IOException {
        SolvedCase wire = solved(grid(2, 20) + """
                materials { wire.conductivity = 100, skin.conductivity = 0.01 }
                regions = [{ material = void }, { material = skin, %s }, { name = wire, material = wire, power = 1, %s }]
                boundaries.air { face = exposed, convection { h = 10, ambient = 0 } }
                """.formatted(ball(2, 1.01), ball(2, 1)));
        assertThat(wire.get("regions.wire.max"))
                .isCloseTo((log(1.01) / 0.01 + 1 / 10.1 + 1 / 200.0) / (2 * PI), withinPercentage(1));
    }

    /** A fin equation round the ring: k t T″ = 2 h (T − cos θ). */
    @Test
    void aTubeThinnerThanACellConductsRoundItself() throws IOException {
        SolvedCase tube = solved(grid(2, 20) + UNIT + """
                regions = [{ material = void }, { material = m, %s }, { material = void, %s }]
                boundaries.air { face = exposed, convection { h = 0.01, ambient = x } }
                """.formatted(ball(2, 1.01), ball(2, 0.99)));
        assertThat(tube.get("max.value")).isCloseTo(0.5, withinPercentage(0.5));
    }

    /** Rayleigh's square array of cylinders, to the sixth power of their share. The disc lies across both seams. */
    @ParameterizedTest
    @CsvSource({"1e-6, 0.6", "0.1, 1", "10, 0.6", "1e6, 0.6"})
    void aLatticeOfDiscsHasRayleighsConductivity(double conductivity, double percent) throws IOException {
        SolvedCase lattice = solved(UNIT + """
                grid { cells = [40, 40], size = [1, 1], periodic = [x, y] }
                materials.disc.conductivity = %s
                regions = [{ material = m }, { material = disc, sphere { center = [0, 0.93], radius = 0.3 } }]
                study = effective-conductivity, effective.axes = [x]
                """.formatted(conductivity));
        double share = PI * 0.09;
        double contrast = (conductivity + 1) / (conductivity - 1);
        assertThat(lattice.get("materials.disc.fraction")).isCloseTo(share, within(1e-10));
        assertThat(lattice.get("effective.conductivity.x"))
                .isCloseTo(
                        1 + 2 * share / (contrast - share - 0.305827 * Math.pow(share, 4) / contrast),
                        withinPercentage(percent));
    }

    @Test
    void aProbeOnACurvedSurfaceReadsIt() throws IOException {
        SolvedCase disc = solved(grid(2, 20) + UNIT + """
                regions = [{ material = void }, { material = m, %s }]
                boundaries.air { face = exposed, convection { h = 1, ambient = x } }
                probes.rim = [0.7072, 0.7072]
                """.formatted(ball(2, 1)));
        assertThat(disc.get("probes.rim")).isCloseTo(0.3536, withinPercentage(0.5));
    }

    /** The formula is beyond all bounds outside the disc. */
    @Test
    void aSourceInASkinIsIntegratedUpToTheSurface() throws IOException {
        SolvedCase disc = solved(grid(2, 10) + UNIT + COLD + """
                regions = [{ material = void }, { material = m, source = "400 * exp(200 * (x^2 + y^2 - 1))", %s }]
                """.formatted(ball(2, 1)));
        assertThat(disc.get("heat-flow.out")).isCloseTo(-2 * PI, withinPercentage(0.5));
    }

    /** The coat has no cell of its own. Once all is at one temperature, that is the mean by heat capacity. */
    @ParameterizedTest
    @CsvSource({"backward-euler", "explicit"})
    void aCoatStoresItsOwnHeat(String scheme) throws IOException {
        SolvedCase wire = solved(grid(2, 8) + UNIT + """
                materials.coat { conductivity = 1, density = 9, specific-heat = 1 }
                regions = [{ material = void }, { material = coat, %s }, { material = m, power = "step(0.1 - t)", %s }]
                initial-temperature = 0, time { end = 6, scheme = %s, tolerance = 0.1 }
                """.formatted(ball(2, 1.01), ball(2, 1), scheme));
        assertThat(wire.get("mean")).isCloseTo(0.1 / (PI * (1 + 9 * 0.0201)), withinPercentage(0.01));
    }

    @Test
    void aGridThatCannotKeepLatentHeatApartFromItsShellIsRefused() {
        assertThatThrownBy(() -> solved(grid(2, 8) + UNIT + """
                materials.wax { conductivity = 1, density = 1, specific-heat = 1, melting { temperature = 1, latent-heat = 9 } }
                regions = [{ material = void }, { material = m, %s }, { material = wax, %s }]
                initial-temperature = 0, time.end = 1
                """.formatted(ball(2, 1.02), ball(2, 1))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("materials.wax", "thinner than a cell");
    }

    @Test
    void aHotDiscInAColdPlateStartsWithItsOwnHeat() throws IOException {
        SolvedCase plate = solved(grid(2, 8) + UNIT + """
                regions = [{ material = m }, { initial-temperature = 1, %s }]
                initial-temperature = 0, time { end = 0.01, step = 0.01 }
                """.formatted(ball(2, 1)));
        assertThat(plate.get("mean")).isCloseTo(PI / (2.5 * 2.5), withinPercentage(1e-6));
    }

    /** So long a pin is a rod of its true cross-section, whose foot and rim lie in cut cells. */
    @Test
    void aPinConductsAlongItsAxisAndIsCooledWhereItStandsFree() throws IOException {
        SolvedCase pin = solved(UNIT + """
                grid { cells = [7, 7, 12], size = [1, 1, 3] }
                materials.base.conductivity = 1e9
                regions = [{ material = void }, { material = base, box { min = [0, 0, 0], max = [1, 1, 1] } }
                  { material = m, cylinder { center = [0.47, 0.55, 2], radius = 0.3, length = 2 } }]
                boundaries { tip { face = z-max, temperature = 1 }, base { face = z-min, temperature = 0 }
                  top { face = exposed, flux = 1, box { min = [0, 0, 1], max = [1, 1, 1] } } }
                """);
        assertThat(pin.get("heat-flow.tip")).isCloseTo(PI * 0.09 / 2, withinPercentage(1e-4));
        assertThat(pin.get("heat-flow.top")).isCloseTo(1 - PI * 0.09, withinPercentage(1e-7));
    }

    @ParameterizedTest
    @CsvSource({"cylindrical, 2", "spherical, 3"})
    void shellsHaveTheirExactResistanceInAFewCells(String geometry, int axes) throws IOException {
        SolvedCase lagging = solved(UNIT + """
                grid { cells = [3], size = [3], origin = [1], geometry = %s }
                materials.wool.conductivity = 0.1
                regions = [{ material = m }, { material = wool, box { min = [1.3], max = [4] } }]
                boundaries { in { face = x-min, temperature = 1 }, air { face = all, convection { h = 2, ambient = 0 } } }
                """.formatted(geometry));
        double resistance = axes == 2
                ? (log(1.3) + 10 * log(4 / 1.3) + 1 / 8.0) / (2 * PI)
                : (1 - 1 / 1.3 + 10 * (1 / 1.3 - 0.25) + 1 / 32.0) / (4 * PI);
        assertThat(lagging.get("heat-flow.in")).isCloseTo(1 / resistance, withinPercentage(1e-7));
    }

    @Test
    void aDiscOnTheAxisOfACylindricalGridIsASphere() throws IOException {
        SolvedCase ball = solved(UNIT + """
                grid { cells = [12, 24], size = [1.17, 2.4], origin = [0, -1.23], geometry = cylindrical }
                regions = [{ material = void }, { material = m, source = 1, %s }]
                boundaries.air { face = all, convection { h = 3, ambient = 0 } }
                """.formatted(ball(2, 1)));
        assertThat(ball.get("heat-flow.air")).isCloseTo(-4 * PI / 3, withinPercentage(1e-6));
        assertThat(ball.get("mean")).isCloseTo(1 / 9.0 + 1 / 15.0, withinPercentage(0.5));
    }

    @Test
    void extremesLieOnSurfacesAndInterfaces() throws IOException {
        SolvedCase wall = solved(UNIT + """
                grid { cells = [2], size = [2] }
                materials.glue.conductivity = 0.1
                regions = [{ name = die, material = m }, { name = glue, material = glue, box { min = [1], max = [2] } }]
                boundaries { in { face = x-min, flux = 1 }, air { face = x-max, convection { h = 1, ambient = 0 } } }
                """);
        assertThat(Stream.of("max.value", "max.at.0", "min.value", "min.at.0", "regions.die.max", "regions.glue.max")
                        .mapToDouble(wall::get)
                        .toArray())
                .containsExactly(new double[] {12, 0, 1, 2, 12, 11}, within(1e-8));
    }

    @Test
    void aSphereOfTrianglesAgreesWithTheSphere() throws IOException {
        Files.writeString(folder.resolve("ball.stl"), globe(48));
        String text = grid(3, 12) + UNIT + """
                regions = [{ material = void }, { name = ball, material = m, power = 1, %s }]
                boundaries.air { face = exposed, convection { h = 3, ambient = 0 } }
                """;
        SolvedCase round = solved(text.formatted(ball(3, 1)));
        SolvedCase faceted = solved(text.formatted("stl { file = ball.stl, unit = m }"));
        for (String field : List.of("regions.ball.mean", "max.value", "materials.m.fraction")) {
            assertThat(faceted.get(field)).as(field).isCloseTo(round.get(field), withinPercentage(0.5));
        }
    }

    /** A unit sphere's meridians and parallels. The triangles at the poles that have no area are left in. */
    private static String globe(int rings) {
        StringBuilder text = new StringBuilder("solid globe\n");
        for (int cell = 0; cell < 4 * rings * rings; cell++) {
            text.append("facet normal 0 0 0\nouter loop\n");
            for (int corner : cell % 2 == 0 ? List.of(0, 1, 3) : List.of(0, 3, 2)) {
                int ring = cell / 2 % rings + corner % 2;
                double across = ring % rings == 0 ? 0 : Math.sin(PI * ring / rings);
                double turn = PI * ((cell / 2 / rings + corner / 2) % (2 * rings)) / rings;
                text.append("vertex " + across * Math.cos(turn) + " " + across * Math.sin(turn) + " "
                        + Math.cos(PI * ring / rings) + "\n");
            }
            text.append("endloop\nendfacet\n");
        }
        return text + "endsolid globe\n";
    }

    /** So many cells across a ball of radius 1, and one more on each side. */
    private static String grid(int axes, int across) {
        double width = 2.0 / across;
        return "grid { cells = %s, spacing = %s, origin = %s }%n"
                .formatted(
                        Collections.nCopies(axes, across + 2),
                        width,
                        Stream.of(1.13, 0.7, 0.9)
                                .limit(axes)
                                .map(cells -> -1 - cells * width)
                                .toList());
    }

    private static String ball(int axes, double radius) {
        return "sphere { center = %s, radius = %s }".formatted(Collections.nCopies(axes, 0), radius);
    }

    private SolvedCase solved(String text) throws IOException {
        return SolvedCase.here(Files.writeString(folder.resolve("case.conf"), text));
    }
}
