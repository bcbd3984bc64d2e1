package samovar.input.data;

import java.io.Serializable;
import java.util.Deque;
import samovar.grid.Axis;
import samovar.physics.model.Points;

/** One step of a formula in reverse Polish order. */
sealed interface Instruction extends Serializable {
    /** Takes its arguments off the stack, and gives the value to put there. */
    Values run(Deque<Values> stack, Points points);

    /** A number. */
    record Literal(double value) implements Instruction {
        @Override
        public Values run(Deque<Values> stack, Points points) {
            return Values.of(value);
        }
    }

    /** One of x, y, z, t and T. */
    record Load(char variable) implements Instruction {
        @Override
        public Values run(Deque<Values> stack, Points points) {
            return switch (variable) {
                case 'x' -> Values.along(Axis.X, points.x());
                case 'y' -> Values.along(Axis.Y, points.y());
                case 'z' -> Values.along(Axis.Z, points.z());
                case 't' -> Values.of(points.time());
                default -> new Values(points.cells().size(), points.temperature());
            };
        }
    }

    /** An operator or a function. */
    record Apply(Operation operation) implements Instruction {
        @Override
        public Values run(Deque<Values> stack, Points points) {
            Values last = stack.pop();
            return (operation.arity == 1 ? last : stack.pop()).combine(last, operation.arithmetic);
        }
    }

    /**
     * A step whose argument crosses zero at a known time. It compares times, so that rounding in the argument cannot
     * move the jump off the time that steps land on.
     */
    record Jump(double time, boolean rising) implements Instruction {
        @Override
        public Values run(Deque<Values> stack, Points points) {
            stack.pop();
            boolean past = points.before() ? points.time() > time : points.time() >= time;
            return Values.of(past == rising ? 1 : 0);
        }
    }
}
