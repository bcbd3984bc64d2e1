package samovar.input.formula;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import samovar.grid.Axis;
import samovar.physics.model.Bounds;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity.Variable;
import samovar.physics.model.Ramp;
import samovar.physics.model.Zone;

/** A formula as a tree. Two that are equal give the same bits. */
sealed interface FormulaNode extends Serializable {
    BroadcastArray evaluate(Points points);

    Bounds bounds(Zone zone);

    LinearInTime inTime();

    /** This node and all below it. */
    default Stream<FormulaNode> nodes() {
        return Stream.of(this);
    }

    /** The same, with each control on its course. */
    default FormulaNode given(List<Ramp> controls) {
        return this;
    }

    /** The value of the control with this place in the model. */
    record Signal(int control, Ramp course) implements FormulaNode {
        @Override
        public BroadcastArray evaluate(Points points) {
            return BroadcastArray.of(course.at(points.time()));
        }

        @Override
        public Bounds bounds(Zone zone) {
            double early = course.at(zone.low(Zone.TIME));
            double late = course.at(zone.high(Zone.TIME));
            return new Bounds(Math.min(early, late), Math.max(early, late), 0);
        }

        @Override
        public LinearInTime inTime() {
            return LinearInTime.OTHER;
        }

        @Override
        public Stream<FormulaNode> nodes() {
            return Stream.of(this, Symbol.TIME);
        }

        @Override
        public FormulaNode given(List<Ramp> controls) {
            return new Signal(control, controls.get(control));
        }
    }

    /** A number. */
    record Literal(double value) implements FormulaNode {
        @Override
        public BroadcastArray evaluate(Points points) {
            return BroadcastArray.of(value);
        }

        @Override
        public Bounds bounds(Zone zone) {
            return Bounds.exactly(value);
        }

        @Override
        public LinearInTime inTime() {
            return LinearInTime.constant(value);
        }
    }

    /** What a formula may vary with, in the order of a {@link Zone}'s dimensions. */
    enum Symbol implements FormulaNode {
        X("x", Variable.SPACE),
        Y("y", Variable.SPACE),
        Z("z", Variable.SPACE),
        TIME("t", Variable.TIME),
        TEMPERATURE("T", Variable.TEMPERATURE);

        final String letter;
        final Variable variable;

        Symbol(String letter, Variable variable) {
            this.letter = letter;
            this.variable = variable;
        }

        @Override
        public BroadcastArray evaluate(Points points) {
            return switch (this) {
                case X -> BroadcastArray.along(Axis.X, points.x());
                case Y -> BroadcastArray.along(Axis.Y, points.y());
                case Z -> BroadcastArray.along(Axis.Z, points.z());
                case TIME -> BroadcastArray.of(points.time());
                case TEMPERATURE -> new BroadcastArray(points.cells().size(), points.temperature());
            };
        }

        @Override
        public Bounds bounds(Zone zone) {
            return new Bounds(zone.low(ordinal()), zone.high(ordinal()), 0);
        }

        @Override
        public LinearInTime inTime() {
            return this == TIME ? LinearInTime.TIME : LinearInTime.OTHER;
        }
    }

    /** A function, a sign or a power, of one argument or two. */
    record Call(Arithmetic operation, List<FormulaNode> arguments) implements FormulaNode {
        /** The call, or the jump that it is. */
        static FormulaNode of(Arithmetic operation, List<FormulaNode> arguments) {
            Call call = new Call(operation, List.copyOf(arguments));
            return operation == Arithmetic.STEP && Double.isFinite(call.turningTime())
                    ? new Jump(call.turningTime(), arguments.get(0).inTime().slope() > 0)
                    : call;
        }

        /** When it jumps or has a kink; not finite if that is never or unknown. */
        double turningTime() {
            return switch (operation) {
                case STEP, ABS -> arguments.get(0).inTime().root();
                case MIN, MAX ->
                    new Call(Arithmetic.SUBTRACT, arguments).inTime().root();
                default -> Double.NaN;
            };
        }

        @Override
        public BroadcastArray evaluate(Points points) {
            BroadcastArray first = arguments.get(0).evaluate(points);
            return first.combine(
                    operation, arguments.size() == 1 ? first : arguments.get(1).evaluate(points));
        }

        @Override
        public Bounds bounds(Zone zone) {
            Bounds first = arguments.get(0).bounds(zone);
            return IntervalArithmetic.apply(
                    operation,
                    first,
                    arguments.size() == 1 ? first : arguments.get(1).bounds(zone));
        }

        @Override
        public LinearInTime inTime() {
            LinearInTime first = arguments.get(0).inTime();
            return first.apply(
                    operation, arguments.size() == 1 ? first : arguments.get(1).inTime());
        }

        @Override
        public Stream<FormulaNode> nodes() {
            return Stream.concat(Stream.of(this), arguments.stream().flatMap(FormulaNode::nodes));
        }

        @Override
        public FormulaNode given(List<Ramp> controls) {
            return new Call(
                    operation,
                    arguments.stream().map(one -> one.given(controls)).toList());
        }
    }

    /** Terms or factors, combined from the left. They are a list, so that a long sum makes no deep tree. */
    record Chain(FormulaNode first, List<Link> links) implements FormulaNode {
        /** An operator, and what stands on its right. */
        record Link(Arithmetic operation, FormulaNode operand) implements Serializable {}

        /** Brackets around the start of a chain change nothing, and leave no trace. */
        static FormulaNode of(FormulaNode first, List<Link> links) {
            if (first instanceof Chain start) {
                return new Chain(
                        start.first,
                        Stream.concat(start.links.stream(), links.stream()).toList());
            }
            return links.isEmpty() ? first : new Chain(first, List.copyOf(links));
        }

        @Override
        public BroadcastArray evaluate(Points points) {
            BroadcastArray result = first.evaluate(points);
            for (Link link : links) {
                result = result.combine(link.operation, link.operand.evaluate(points));
            }
            return result;
        }

        @Override
        public Bounds bounds(Zone zone) {
            Bounds result = first.bounds(zone);
            for (Link link : links) {
                result = IntervalArithmetic.apply(link.operation, result, link.operand.bounds(zone));
            }
            return result;
        }

        @Override
        public LinearInTime inTime() {
            LinearInTime result = first.inTime();
            for (Link link : links) {
                result = result.apply(link.operation, link.operand.inTime());
            }
            return result;
        }

        @Override
        public Stream<FormulaNode> nodes() {
            Stream<FormulaNode> operands =
                    Stream.concat(Stream.of(first), links.stream().map(Link::operand));
            return Stream.concat(Stream.of(this), operands.flatMap(FormulaNode::nodes));
        }

        @Override
        public FormulaNode given(List<Ramp> controls) {
            return new Chain(
                    first.given(controls),
                    links.stream()
                            .map(link -> new Link(link.operation, link.operand.given(controls)))
                            .toList());
        }
    }

    /**
     * A step whose argument crosses zero at a known time. It compares times, so that rounding in the argument cannot
     * move the jump off the time that steps land on.
     */
    record Jump(double time, boolean rising) implements FormulaNode {
        @Override
        public BroadcastArray evaluate(Points points) {
            boolean past = points.before() ? points.time() > time : points.time() >= time;
            return BroadcastArray.of(past == rising ? 1 : 0);
        }

        @Override
        public Bounds bounds(Zone zone) {
            boolean past = zone.low(Zone.TIME) >= time;
            return past || zone.high(Zone.TIME) <= time ? Bounds.exactly(past == rising ? 1 : 0) : Bounds.wild(0, 1);
        }

        @Override
        public LinearInTime inTime() {
            return LinearInTime.OTHER;
        }

        @Override
        public Stream<FormulaNode> nodes() {
            return Stream.of(this, Symbol.TIME);
        }
    }
}
