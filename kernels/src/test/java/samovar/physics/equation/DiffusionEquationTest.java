package samovar.physics.equation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static samovar.physics.equation.Drawing.box;
import static samovar.physics.equation.Drawing.constant;
import static samovar.physics.equation.Drawing.fixed;
import static samovar.physics.equation.Drawing.formula;
import static samovar.physics.equation.Drawing.material;
import static samovar.physics.equation.Drawing.paint;
import static samovar.physics.equation.Drawing.uniform;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import samovar.grid.Axis;
import samovar.grid.Grid;
import samovar.grid.Index;
import samovar.grid.Spacing;
import samovar.physics.BadInputException;
import samovar.physics.model.Boundary;
import samovar.physics.model.Contact;
import samovar.physics.model.Face;
import samovar.physics.model.Material;
import samovar.physics.model.Quantity;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;

class DiffusionEquationTest {
    private static final Drawing.Law COLD = (x, y, z, t) -> 0;

    @Test
    void facesAreHalfCellsAndContactsInSeriesAlsoAcrossASeam() {
        Drawing drawing = new Drawing(new Grid(List.of(new Spacing.Graded(0, 1, 3, 7)), Set.of(Axis.X)));
        drawing.materials.add(material(constant(8)));
        drawing.regions.add(paint(box(3, 7, 0, 1), 1));
        drawing.contacts.add(new Contact(1, 0, 4));
        assertThat(drawing.see(COLD).faces()[0])
                .containsExactly(1 / (0.25 + 0.25 + 0.25), 1 / (0.25 + 0.5), 1 / (0.5 + 0.25 + 0.25));
    }

    @Test
    void probesAndFlowsAreExactForLayersInSeries() {
        Drawing drawing = new Drawing(uniform(1, 4, 2));
        drawing.materials.add(material(constant(1)));
        drawing.regions.add(paint(box(2, 4, 0, 2), 1));
        drawing.contacts.add(new Contact(0, 1, 2));
        drawing.boundaries.add(fixed(Face.X_MIN, 40));
        drawing.boundaries.add(new Boundary(
                "air",
                Face.X_MAX,
                null,
                null,
                null,
                new Boundary.Convection(constant(2), constant(0)),
                null,
                Drawing.HERE));
        // Resistances of 1, 0.5, 2 and 0.5 carry 10 W/m².
        Drawing.Law exact = (x, y, z, t) -> x < 2 ? 40 - 5 * x : 25 - 10 * (x - 2);
        double[] places = {0, 0.2, 1, 1.9, 2.1, 4};
        Arrays.stream(places).forEach(x -> drawing.probe(x, x / 2));
        Drawing.Seen seen = drawing.see(exact);
        for (int n = 0; n < places.length; n++) {
            assertThat(seen.probe(n)).isCloseTo(exact.at(places[n], 0, 0, 0), within(1e-12));
        }
        assertThat(seen.heatFlow(0)).isCloseTo(20, within(1e-12));
        assertThat(seen.heatFlow(1)).isCloseTo(-20, within(1e-12));
    }

    @Test
    void aRadiatingSurfaceBalancesItsHalfCellAndGivesItsTangent() {
        Drawing drawing = new Drawing(uniform(0.1, 2));
        drawing.boundaries.add(new Boundary(
                "sky",
                Face.X_MAX,
                null,
                null,
                null,
                null,
                new Boundary.Radiation(constant(0.5), constant(300)),
                Drawing.HERE));
        drawing.probe(0.2, 0.5);
        double strength = 0.5 * 5.670374419e-8;
        double loss = strength * (Math.pow(800, 4) - Math.pow(300, 4));
        Drawing.Seen seen = drawing.see((x, y, z, t) -> 800 + loss / 40);
        assertThat(seen.probe(0)).isCloseTo(800, within(1e-9));
        assertThat(seen.heatFlow(0)).isCloseTo(-loss, within(1e-8));
        assertThat(seen.conductance()[1])
                .isCloseTo(1 / (1 / 40.0 + 1 / (4 * strength * Math.pow(800, 3))), within(1e-6));
    }

    @Test
    void patchesHideWhatIsUnderThemByExactArea() {
        Drawing drawing = new Drawing(uniform(1, 4, 4, 1));
        drawing.flux(Face.Z_MAX, box(0.25, 2.5, 0.5, 2.5), 1);
        drawing.flux(Face.Z_MAX, null, 1);
        drawing.flux(Face.Z_MAX, box(2.25, 3.5, 2.25, 9), 1);
        Drawing.Seen seen = drawing.see(COLD);
        double first = 2.25 * 2 - 0.25 * 0.25;
        double last = 1.25 * 1.75;
        assertThat(IntStream.range(0, 3).mapToDouble(seen::heatFlow).toArray())
                .containsExactly(first, 16 - first - last, last);
    }

    @Test
    void exposedFacesAreThoseNextToVoid() {
        Drawing drawing = new Drawing(uniform(0.5, 6, 6));
        drawing.regions.add(paint(box(1, 2, 1.5, 3), Material.VOID));
        drawing.flux(Face.EXPOSED, null, 10);
        assertThat(drawing.see(COLD).heatFlow(0)).isEqualTo(10 * (1.5 + 1 + 1.5));
    }

    @Property(tries = 40, seed = "4")
    void aPowerIsDeliveredWholeHoweverItsBoxIsCut(@ForAll long seed) {
        Random random = new Random(seed);
        Drawing drawing = new Drawing(uniform(1, 9, 8));
        drawing.regions.add(paint(box(5, 9, 0, 8), Material.VOID));
        double x = random.nextDouble(0, 4.9);
        double y = random.nextDouble(0, 7.9);
        drawing.regions.add(new Region(
                "die",
                box(x, x + random.nextDouble(0.01, 9), y, y + 1e-4),
                null,
                null,
                constant(12),
                null,
                Drawing.HERE));
        Drawing.Seen seen = drawing.see((i, j, k, t) -> 7);
        assertThat(Arrays.stream(seen.load()).sum()).isCloseTo(12, within(1e-13));
        assertThat(seen.results().regions().get(0).mean()).isCloseTo(7, within(1e-13));
    }

    @Test
    void onlyASourceThatFallsWithTemperatureHasAConductance() {
        Drawing drawing = new Drawing(uniform(1, 2));
        Quantity source = formula(Quantity.Variable.TEMPERATURE, (x, y, z, t) -> t * t);
        drawing.regions.add(new Region(null, new Solid.Everywhere(), null, null, null, source, Drawing.HERE));
        Drawing.Seen seen = drawing.see((x, y, z, t) -> x < 1 ? -3 : 4);
        assertThat(seen.conductance()).containsExactly(new double[] {6, 0}, within(1e-4));
        assertThat(seen.load()[0] + 3 * seen.conductance()[0] + seen.load()[1]).isCloseTo(25, within(1e-12));
    }

    @Test
    void noBitDependsOnTheLayout() {
        Drawing drawing = new Drawing(new Grid(uniform(0.1, 301, 37).spacings(), Set.of(Axis.X)));
        drawing.materials.add(material(formula(Quantity.Variable.TEMPERATURE, (x, y, z, t) -> 1 + t * t)));
        drawing.regions.add(new Region("core", box(3.33, 31, 0.4, 2.71), 1, null, constant(3), null, Drawing.HERE));
        drawing.regions.add(paint(new Solid.Cylinder(Axis.Z, List.of(0.0, 2.0, 0.5), 1, 9), Material.VOID));
        drawing.flux(Face.EXPOSED, null, 3);
        drawing.boundaries.add(fixed(Face.Y_MIN, 1));
        IntStream.rangeClosed(0, 301).forEach(i -> drawing.probe(0.1 * i, 0.4));
        Drawing.Law wave = (x, y, z, t) -> StrictMath.sin(x * y);
        assertThat(drawing.see(new Index(3, 2, 1), wave))
                .usingRecursiveComparison()
                .isEqualTo(drawing.see(wave));
    }

    @Test
    void couplingsFollowConductivityOverWidthSquaredThroughVoid() {
        Drawing drawing = new Drawing(
                new Grid(List.of(new Spacing.Uniform(40, 0, 40), new Spacing.Uniform(40, 0, 10)), Set.of()));
        drawing.materials.set(
                0, new Material("ply", List.of(constant(2), constant(1), constant(0)), null, null, Drawing.HERE));
        drawing.regions.add(paint(box(0, 30, 0, 10), Material.VOID));
        assertThat(ModelSample.coupling(drawing.model(), Axis.Y) / ModelSample.coupling(drawing.model(), Axis.X))
                .isEqualTo(8);
    }

    @Test
    void unfitModelsAreRefusedInTheSameWordsOnAnyLayout() {
        refused("x = 20.5, y = 0.5 has no material", drawing -> drawing.regions.set(0, paint(box(0, 20, 0, 32), 0)));
        refused("outside the grid", drawing -> drawing.regions.add(paint(box(40, 50, 0, 1), 0)));
        refused(
                "only 0.4 cells across, and a curved shape needs at least 1; make the cells there 3 times finer",
                drawing -> drawing.regions.add(paint(new Solid.Sphere(List.of(3.0, 3.0, 0.5), 0.2), 0)));
        refused("paint over", drawing -> drawing.regions.add(0, paint(box(1, 3, 0, 9), Material.VOID)));
        refused("no solid cell meets void", drawing -> drawing.flux(Face.EXPOSED, null, 1));
        refused(
                "hide all of it",
                drawing -> drawing.boundaries.addAll(List.of(fixed(Face.X_MIN, 1), fixed(Face.X_MIN, 2))));
        refused(
                "found -0.5 at x = 20.5, y = 0.5",
                drawing ->
                        drawing.materials.set(0, material(formula(Quantity.Variable.SPACE, (x, y, z, t) -> 20 - x))));
        refused("lies in void", drawing -> {
            drawing.regions.add(paint(box(0, 9, 0, 9), Material.VOID));
            drawing.probe(3, 3);
        });
        refused("kelvin", drawing -> {
            drawing.boundaries.add(fixed(Face.X_MIN, -5));
            drawing.boundaries.add(new Boundary(
                    "sky",
                    Face.X_MAX,
                    null,
                    null,
                    null,
                    null,
                    new Boundary.Radiation(constant(1), constant(3)),
                    Drawing.HERE));
        });
    }

    private static void refused(String words, Consumer<Drawing> change) {
        Drawing drawing = new Drawing(uniform(1, 32, 32));
        change.accept(drawing);
        for (Index layout : List.of(Index.ONE, new Index(3, 2, 1))) {
            assertThatThrownBy(() -> drawing.see(layout, COLD))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(words);
        }
    }
}
