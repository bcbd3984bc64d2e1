package samovar.device;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import samovar.grid.Axis;
import samovar.grid.Side;

/**
 * A value for each cell of a window, as arithmetic on fields. Physics is written in these, and a {@link Workspace}
 * evaluates them where the fields are: to assign them, to add them up or to find their largest value.
 *
 * <p>An expression only describes the work, and is cheap to make. What is the same in every cell, or in every cell of a
 * material, is worked out as it is made. That is done in the same order, so no bit depends on it.
 */
public sealed interface Expression
        permits Field,
                Expression.Constant,
                Expression.Neighbour,
                Expression.Profile,
                Expression.Lookup,
                Expression.Interpolated,
                Expression.Apply {
    /** The same in every cell. */
    record Constant(double value) implements Expression {}

    /** A field in the next cell on one side: across a periodic seam, and 0 beyond a wall. */
    record Neighbour(Field field, Side side) implements Expression {}

    /** A value for each of the window's layers along an axis. */
    @SuppressWarnings("ArrayRecordComponent")
    record Profile(Axis axis, double[] values) implements Expression {}

    /** A table's entry at a whole number. Numbers past either end give the entry there. */
    @SuppressWarnings("ArrayRecordComponent")
    record Lookup(Expression index, double[] table) implements Expression {
        private boolean isBeside(@Nullable Lookup other) {
            return other != null && index.equals(other.index) && table.length == other.table.length;
        }
    }

    /** A spline's value at an argument. */
    record Interpolated(Expression argument, Spline spline) implements Expression {}

    /** An operation on one to three operands. */
    record Apply(Operation operation, List<Expression> operands) implements Expression {}

    static Expression of(double value) {
        return new Constant(value);
    }

    static Expression along(Axis axis, double[] values) {
        return isUniform(values) ? of(values[0]) : new Profile(axis, values);
    }

    default Expression plus(Expression other) {
        if (is(0) || other.is(0)) {
            return is(0) ? other : this;
        }
        return apply(Operation.ADD, this, other);
    }

    default Expression plus(double other) {
        return plus(of(other));
    }

    default Expression minus(Expression other) {
        return other.is(0) ? this : apply(Operation.SUBTRACT, this, other);
    }

    default Expression negated() {
        return of(0).minus(this);
    }

    default Expression times(Expression other) {
        if (is(1) || other.is(1)) {
            return is(1) ? other : this;
        }
        return apply(Operation.MULTIPLY, this, other);
    }

    default Expression times(double other) {
        return times(of(other));
    }

    default Expression over(Expression other) {
        return other.is(1) ? this : apply(Operation.DIVIDE, this, other);
    }

    default Expression squared() {
        return times(this);
    }

    default Expression min(Expression other) {
        return apply(Operation.MIN, this, other);
    }

    default Expression max(Expression other) {
        return apply(Operation.MAX, this, other);
    }

    default Expression abs() {
        return apply(Operation.ABS, this);
    }

    default Expression sqrt() {
        return apply(Operation.SQRT, this);
    }

    /** This where the condition is above 0, and the other elsewhere. What is not chosen may be anything, even NaN. */
    default Expression where(Expression condition, Expression otherwise) {
        if (condition instanceof Constant known) {
            return known.value > 0 ? this : otherwise;
        }
        return apply(Operation.SELECT, condition, this, otherwise);
    }

    /** This where the condition is above 0, and 0 elsewhere. */
    default Expression where(Expression condition) {
        return where(condition, of(0));
    }

    /** The table's entry at this index. */
    default Expression lookUp(double[] table) {
        if (this instanceof Constant index) {
            return of(table[Math.max(0, Math.min((int) index.value, table.length - 1))]);
        }
        return isUniform(table) ? of(table[0]) : new Lookup(this, table);
    }

    /** The spline's value at this argument. */
    default Expression through(Spline spline) {
        return this instanceof Constant known ? of(spline.at(known.value)) : new Interpolated(this, spline);
    }

    /** Its value in the next cell on one side. Beyond a wall fields are 0, and profiles begin again. */
    default Expression beyond(Side side) {
        if (this instanceof Field field) {
            return new Neighbour(field, side);
        }
        if (this instanceof Profile profile && profile.axis == side.axis()) {
            double[] shifted = new double[profile.values.length];
            Arrays.setAll(shifted, n -> profile.values[Math.floorMod(n + side.sign(), shifted.length)]);
            return new Profile(profile.axis, shifted);
        }
        if (this instanceof Lookup lookup) {
            return new Lookup(lookup.index.beyond(side), lookup.table);
        }
        if (this instanceof Interpolated curve) {
            return new Interpolated(curve.argument.beyond(side), curve.spline);
        }
        if (this instanceof Apply apply) {
            return new Apply(
                    apply.operation,
                    apply.operands.stream().map(operand -> operand.beyond(side)).toList());
        }
        if (this instanceof Neighbour) {
            throw new IllegalArgumentException("an expression reaches one cell at most");
        }
        return this;
    }

    /** The expressions that it is worked out from, in the same cell. */
    default List<Expression> operands() {
        if (this instanceof Lookup lookup) {
            return List.of(lookup.index);
        }
        return this instanceof Interpolated curve ? List.of(curve.argument) : List.of();
    }

    /** Whether it is known to have this value in every cell. */
    default boolean is(double value) {
        return this instanceof Constant constant && constant.value == value;
    }

    /** On constants, and on tables with one index, it is done now. */
    private static Expression apply(Operation operation, Expression... operands) {
        Lookup shared = null;
        for (Expression operand : operands) {
            shared = shared == null && operand instanceof Lookup first ? first : shared;
            if (!(operand instanceof Constant) && !(operand instanceof Lookup lookup && lookup.isBeside(shared))) {
                return new Apply(operation, List.of(operands));
            }
        }
        double[] table = new double[shared == null ? 1 : shared.table.length];
        Arrays.setAll(
                table,
                n -> operation.apply(Stream.of(operands)
                        .mapToDouble(operand -> entry(operand, n))
                        .toArray()));
        return shared == null ? of(table[0]) : shared.index.lookUp(table);
    }

    private static double entry(Expression known, int n) {
        return known instanceof Lookup lookup ? lookup.table[n] : ((Constant) known).value;
    }

    private static boolean isUniform(double[] values) {
        return Arrays.equals(values, 0, values.length - 1, values, 1, values.length);
    }
}
