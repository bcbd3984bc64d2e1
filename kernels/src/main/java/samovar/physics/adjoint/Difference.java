package samovar.physics.adjoint;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.grid.Shape;
import samovar.grid.Side;
import samovar.physics.equation.ModelSample;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.model.Contact;
import samovar.physics.model.Face;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Region;
import samovar.physics.model.Solid;

/**
 * Where a variant's terms may differ from those of its base, on any grid.
 *
 * @param reshapes whether a shape or a line moves, and with it the volumes
 * @param regions those whose loads, initial temperature or material differ
 * @param faces those of the boundaries that differ
 * @param storesOtherwise whether a cell may hold other heat at the same temperature
 * @param mayJump whether the terms may jump, as where a cut cell passes to another material
 */
record Difference(
        boolean reshapes,
        boolean isEverywhere,
        List<Integer> regions,
        List<Face> faces,
        boolean movesProbes,
        boolean mayJump,
        boolean storesOtherwise)
        implements Serializable {
    static Difference between(HeatModel base, Variant variant) {
        HeatModel other = variant.model();
        Set<Integer> materials = new HashSet<>(changed(base.materials(), other.materials()));
        for (int n : changed(base.contacts(), other.contacts())) {
            // Every face of a contact has both materials, so the one that is painted last will do.
            Contact contact = base.contacts().get(n);
            materials.add(
                    lastRegion(base, contact.first()) > lastRegion(base, contact.second())
                            ? contact.first()
                            : contact.second());
        }
        Set<Integer> regions = new TreeSet<>(changed(base.regions(), other.regions()));
        IntStream.range(0, base.regions().size())
                .filter(n -> paints(base.regions().get(n)).anyMatch(materials::contains))
                .forEach(regions::add);
        List<Face> faces = changed(base.boundaries(), other.boundaries()).stream()
                .map(n -> base.boundaries().get(n).face())
                .toList();
        boolean reshapes = reshapes(base, other)
                || !same(base.grid().spacings(), other.grid().spacings());
        boolean movesProbes = !changed(base.probes(), other.probes()).isEmpty();
        boolean startsOtherwise = !same(base.initialTemperature(), other.initialTemperature());
        boolean cuts =
                (reshapes || !materials.isEmpty()) && ModelSample.placed(other).hasCuts();
        return new Difference(
                reshapes,
                reshapes
                        || startsOtherwise
                        || variant.clock().moves()
                        || faces.stream().anyMatch(Face::meetsVoid),
                List.copyOf(regions),
                faces,
                movesProbes,
                cuts
                        || variant.clock().moves()
                        || ((movesProbes || reshapes)
                                && !base.probes().isEmpty()
                                && !base.contacts().isEmpty()),
                reshapes || storesOtherwise(base, other, cuts));
    }

    /** A box outside which every cell has the base's terms. It may be empty. */
    Box reach(PlacedModel base) {
        Shape shape = base.model().grid().shape();
        Stream<Box> walls = faces.stream()
                .flatMap(face -> Side.ALL.stream().filter(side -> face.covers(side, true)))
                .map(side -> side.layer(shape.box()));
        return isEverywhere
                ? shape.box()
                : Stream.concat(regions.stream().map(base::reach), walls)
                        .filter(box -> !box.isEmpty())
                        .reduce(Box::hull)
                        .map(box -> grown(shape, box, base.hasCuts() ? 2 : 1))
                        .orElse(Box.of(Index.ZERO));
    }

    /** With so many more cells all round. Where those pass a periodic seam, it has all of that axis. */
    static Box grown(Shape shape, Box box, int cells) {
        Box grown = box;
        for (Axis axis : Axis.ALL) {
            int from = box.lo().get(axis) - cells;
            int to = box.hi().get(axis) + cells;
            int all = shape.cells().get(axis);
            grown = shape.wraps(axis) && (from < 0 || to > all)
                    ? grown.with(axis, 0, all)
                    : grown.with(axis, Math.max(0, from), Math.min(all, to));
        }
        return grown;
    }

    static boolean reshapes(HeatModel base, HeatModel other) {
        return changed(base.regions(), other.regions()).stream()
                .anyMatch(n -> !same(
                        base.regions().get(n).solid(), other.regions().get(n).solid()));
    }

    /** Formulas and tables have no equality but that of all that they hold. */
    static boolean same(@Nullable Object one, @Nullable Object other) {
        return Objects.equals(one, other) || Arrays.equals(contents(one), contents(other));
    }

    private static byte[] contents(@Nullable Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static List<Integer> changed(List<?> old, List<?> others) {
        return IntStream.range(0, old.size())
                .filter(n -> !same(old.get(n), others.get(n)))
                .boxed()
                .toList();
    }

    /** Cut cells may share their heat in another way if any property differs. */
    private static boolean storesOtherwise(HeatModel base, HeatModel other, boolean cuts) {
        return cuts || !changed(storage(base), storage(other)).isEmpty();
    }

    private static List<?> storage(HeatModel model) {
        return model.materials().stream()
                .map(one -> Arrays.asList(one.density(), one.specificHeat(), one.melting(), one.solubility()))
                .toList();
    }

    private static int lastRegion(HeatModel model, int material) {
        return IntStream.range(0, model.regions().size())
                .filter(n -> paints(model.regions().get(n)).anyMatch(one -> one == material))
                .max()
                .orElse(-1);
    }

    private static Stream<Integer> paints(Region region) {
        return region.solid() instanceof Solid.Image image
                ? image.labels().values().stream()
                : Stream.ofNullable(region.material());
    }
}
