package samovar.input.formula;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import samovar.grid.Axis;
import samovar.input.units.ValueWithUnit;
import samovar.physics.BadInputException;
import samovar.physics.Variable;
import samovar.physics.model.Bounds;
import samovar.physics.model.Control;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.Ramp;
import samovar.physics.model.Zone;

/** Arithmetic in x, y, z, t and T, run over whole arrays. */
public final class Formula implements Quantity {
    public static final int MAX_LENGTH = 10_000;

    private static final long serialVersionUID = 1;

    private final FormulaNode tree;
    private final Origin origin;
    private final Set<Variable> used = EnumSet.noneOf(Variable.class);
    private final Set<FormulaNode.Symbol> symbols = EnumSet.noneOf(FormulaNode.Symbol.class);
    private final Set<Double> jumps = new TreeSet<>();
    private final Set<Double> kinks = new TreeSet<>();

    private Formula(FormulaNode tree, Origin origin) {
        this.tree = tree;
        this.origin = origin;
        tree.nodes().forEach(node -> {
            if (node instanceof FormulaNode.Symbol symbol) {
                used.add(symbol.variable);
                symbols.add(symbol);
            } else if (node instanceof FormulaNode.Jump jump) {
                jumps.add(jump.time());
            } else if (node instanceof FormulaNode.Call call && Double.isFinite(call.turningTime())) {
                kinks.add(call.turningTime());
            }
        });
    }

    /**
     * Reads a formula that may use only the allowed variables. One that uses none gives a {@link Constant}.
     *
     * @param controls those that it may name, if it may vary in time
     * @param converter gives each number that has a unit its value in the case's units
     */
    public static Quantity parse(
            String text,
            Set<Variable> allowed,
            List<Control> controls,
            ToDoubleFunction<ValueWithUnit> converter,
            Origin origin) {
        return of(new FormulaParser(text, allowed, controls, converter, origin).parse(), origin);
    }

    /** The same in a case of a species, where the concentration c takes the place of T. */
    public static Quantity parseOfSpecies(
            String text, Set<Variable> allowed, ToDoubleFunction<ValueWithUnit> converter, Origin origin) {
        return of(
                new FormulaParser(text, allowed, List.of(), converter, origin)
                        .solvingFor("c")
                        .parse(),
                origin);
    }

    private static Quantity of(FormulaNode tree, Origin origin) {
        Formula formula = new Formula(tree, origin);
        return formula.used.isEmpty() ? new Constant(formula.tree.inTime().offset(), origin) : formula;
    }

    /** Whether a text is a formula, and does other arithmetic than a second text, which may be none. */
    public static boolean differs(String text, String other) {
        Optional<FormulaNode> tree = treeOf(text);
        return tree.isPresent() && !tree.equals(treeOf(other));
    }

    private static Optional<FormulaNode> treeOf(String text) {
        return treeOf(text, "T").or(() -> treeOf(text, "c"));
    }

    private static Optional<FormulaNode> treeOf(String text, String unknown) {
        try {
            return Optional.of(new FormulaParser(
                            text.replaceAll("controls\\.[\\w-]+", "t"),
                            EnumSet.allOf(Variable.class),
                            List.of(),
                            ValueWithUnit::number,
                            new Origin("", ""))
                    .solvingFor(unknown)
                    .parse());
        } catch (BadInputException notAFormula) {
            return Optional.empty();
        }
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public boolean dependsOn(Variable variable) {
        return used.contains(variable);
    }

    @Override
    public double[] evaluate(Points points) {
        return points.cells().isEmpty()
                ? new double[0]
                : tree.evaluate(points).spread(points.cells().size());
    }

    @Override
    public boolean variesAlong(Axis axis) {
        return symbols.contains(FormulaNode.Symbol.values()[axis.ordinal()]);
    }

    @Override
    public Bounds bounds(Zone zone) {
        return tree.bounds(zone);
    }

    @Override
    public List<Quantity> summands() {
        return parts(Separation.summands(tree));
    }

    @Override
    public List<Quantity> factors() {
        return parts(Separation.factors(tree));
    }

    @Override
    public boolean isControlled() {
        return tree.nodes().anyMatch(FormulaNode.Signal.class::isInstance);
    }

    @Override
    public Quantity given(List<Ramp> controls) {
        return controls.isEmpty() || !isControlled() ? this : new Formula(tree.given(controls), origin);
    }

    @Override
    public List<Double> jumps() {
        return List.copyOf(jumps);
    }

    @Override
    public List<Double> kinks() {
        return List.copyOf(kinks);
    }

    private List<Quantity> parts(List<FormulaNode> nodes) {
        return nodes.size() == 1
                ? List.of(this)
                : nodes.stream().map(node -> of(node, origin)).toList();
    }
}
