package samovar.physics.equation;

import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.grid.Axis;
import samovar.grid.Side;
import samovar.physics.Diffusant;
import samovar.physics.geometry.BoundaryFaces;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.geometry.SeriesPath;
import samovar.physics.geometry.Surface;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;

/** The heat that boundaries exchange with cells. It is worked out on the host, on the geometry's list of faces alone. */
public final class BoundaryTerms {
    /** Visits a group of faces, whose cells are counted from {@code firstCell} in arrays over the boundary's cells. */
    @FunctionalInterface
    public interface GroupVisitor {
        void visit(BoundaryCondition condition, BoundaryFaces.Group faces, int firstCell);
    }

    private final Chunk chunk;
    private final BoundaryFaces faces;
    private final HeatModel model;
    private final double reference;
    private final boolean isNonlinear;
    /** At the boundary's cells. */
    private final Map<Axis, double[]> conductivities = new EnumMap<>(Axis.class);

    /** The resistance of other materials between each face and its cell's own, for the groups that have any. */
    private final Map<BoundaryFaces.Group, double[]> coats = new IdentityHashMap<>();

    private final Conduction conduction;
    private double @Nullable [] labels;
    private @Nullable Sampler sampler;

    BoundaryTerms(CellGeometry geometry, HeatModel model, double reference, Conduction conduction) {
        this.conduction = conduction;
        this.chunk = geometry.chunk();
        this.faces = geometry.boundaryFaces();
        this.model = model;
        this.reference = reference;
        faces.tiles().stream()
                .flatMap(tile -> tile.groups().stream())
                .filter(group -> group.surfaces().stream().anyMatch(surface -> surface.coat().length > 0))
                .forEach(group -> coats.put(group, new double[group.size()]));
        isNonlinear = Dependence.of(model, Quantity.Variable.TEMPERATURE).exchangeConductance();
    }

    /** A value at each of the boundary's cells. */
    public double[] gather(Expression value) {
        return chunk.gather(value, faces.cells());
    }

    /** Visits a tile's groups in order. Several threads may ask at once. */
    public void forEachGroup(BoundaryFaces.Tile tile, GroupVisitor visitor) {
        tile.groups().forEach(group -> visitor.visit(condition(tile, group), group, tile.firstCell()));
    }

    /** Visits every group, in several tiles at once. */
    public void forEachGroup(GroupVisitor visitor) {
        faces.tiles().parallelStream().forEach(tile -> forEachGroup(tile, visitor));
    }

    /** Sums that a visitor adds to, with one instance for each tile. */
    public Reductions reduce(Function<Reductions, GroupVisitor> visitors) {
        return Reductions.over(faces.tiles(), (tile, sums) -> forEachGroup(tile, visitors.apply(sums)));
    }

    public BoundaryCondition condition(BoundaryFaces.Tile tile, BoundaryFaces.Group group) {
        double[] conductivity =
                Objects.requireNonNull(conductivities.get(group.side().axis()));
        double[] coat = coats.get(group);
        IntToDoubleFunction inner = face -> {
            double own = Math.abs(conductivity[tile.firstCell() + group.cells()[face]]);
            double distance = group.distances()[face];
            return coat == null || coat[face] == 0
                    ? own / distance
                    : 1 / (coat[face] + (distance == 0 ? 0 : distance / own));
        };
        double[] materials = Objects.requireNonNull(labels);
        IntFunction<@Nullable TemperatureLaw> laws = face -> coat == null || coat[face] == 0
                ? conduction.law(group.side().axis(), (int) materials[tile.firstCell() + group.cells()[face]])
                : null;
        IntToDoubleFunction solubility = model.diffusant() == Diffusant.HEAT
                ? face -> 1
                : face -> model.materials()
                        .get(materialAt(group, face, (int) materials[tile.firstCell() + group.cells()[face]]))
                        .solubility();
        return new BoundaryCondition(model, group, Objects.requireNonNull(sampler), reference, inner, laws, solubility);
    }

    /** That of a face's cell, unless another coats it. */
    private static int materialAt(BoundaryFaces.Group group, int face, int label) {
        int own = PlacedModel.material(label);
        return group.surfaces().isEmpty()
                ? own
                : SeriesPath.firstMaterial(group.surfaces().get(face).coat()).orElse(own);
    }

    /** Sets a field to the rise from each cell's u to that of its surface on a side. Where no boundary acts, that is 0. */
    void writeSurfaceRises(Side side, double[] u, Field field) {
        double[] rises = new double[u.length];
        forEachGroup((condition, group, first) -> {
            for (int face = 0; group.side().equals(side) && face < group.size(); face++) {
                int cell = first + group.cells()[face];
                rises[cell] += group.share(face, model.grid())
                        * (condition.robin(face, u[cell]).surface(u[cell]) - u[cell]);
            }
        });
        chunk.assign(field, Expression.of(0));
        chunk.workspace().scatterAdd(field, faces.cells(), rises);
    }

    void sampleAt(Sampler next) {
        sampler = next;
    }

    void takeConductivities(Field unknown) {
        labels = labels == null
                ? gather(
                        isNonlinear || model.diffusant() == Diffusant.SPECIES
                                ? CellGeometry.MATERIALS
                                : Expression.of(0))
                : labels;
        for (Axis axis : Axis.ALL) {
            Axis first = model.firstAxisConductingAs(axis);
            conductivities.put(axis, first == axis ? gather(conduction.conductivity(axis)) : conductivities.get(first));
        }
        if (!coats.isEmpty()) {
            double[] u = gather(unknown);
            faces.tiles().parallelStream()
                    .forEach(tile -> tile.groups().forEach(group -> takeCoats(group, u, tile.firstCell())));
        }
    }

    private void takeCoats(BoundaryFaces.Group group, double[] u, int firstCell) {
        double[] resistances = coats.get(group);
        CutResistances layers = new CutResistances(
                model, Objects.requireNonNull(sampler), group.side().axis());
        for (int face = 0; resistances != null && face < resistances.length; face++) {
            Surface surface = group.surfaces().get(face);
            layers.at(surface.cell(), reference + u[firstCell + group.cells()[face]], 0, 0);
            resistances[face] = SeriesPath.resistance(surface.coat(), 0, surface.coat().length, layers);
        }
    }

    /** Adds to the load, and to G if asked. */
    void addTo(EquationFields fields, boolean withConductance) {
        double[] u = gather(isNonlinear ? fields.unknown() : Expression.of(0));
        double[] conductances = new double[u.length];
        double[] loads = new double[u.length];
        forEachGroup((condition, group, first) -> {
            for (int face = 0; face < group.size(); face++) {
                int cell = first + group.cells()[face];
                RobinCoefficients robin = condition.robin(face, u[cell]);
                conductances[cell] += group.areas()[face] * robin.conductance();
                loads[cell] += group.areas()[face] * robin.load();
            }
        });
        chunk.workspace().scatterAdd(fields.load(), faces.cells(), loads);
        if (withConductance) {
            chunk.workspace().scatterAdd(fields.exchangeConductance(), faces.cells(), conductances);
        }
    }
}
