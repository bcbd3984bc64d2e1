package samovar.input.formula;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoublePredicate;
import samovar.physics.model.Bounds;

/**
 * {@link Arithmetic} on {@link Bounds}. A function counts as smooth where its argument moves little on the function's
 * own scale, as by 2 under exp. Elsewhere the whole width of its result is rough.
 */
final class IntervalArithmetic {
    /** How far the argument of exp, sin or tanh may move. */
    private static final double GENTLE = 2;

    /** Powers up to this are smooth through 0. */
    private static final int LOW_DEGREE = 4;

    /** A smooth function's slope is at most about this many times its mean slope. */
    private static final double STEEPNESS = 4;

    private static final Bounds ANYTHING = Bounds.wild(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    private static final Bounds UNDEFINED = new Bounds(Double.NaN, Double.NaN, Double.NaN);

    private IntervalArithmetic() {}

    /** An operation of one argument ignores the second. */
    static Bounds apply(Arithmetic operation, Bounds a, Bounds b) {
        if (Double.isNaN(a.low()) || Double.isNaN(b.low())) {
            return UNDEFINED;
        }
        if (a.width() == 0 && b.width() == 0) {
            return Bounds.exactly(operation.apply(a.low(), b.low()));
        }
        return switch (operation) {
            case ADD -> sum(a, b);
            case SUBTRACT -> sum(a, negative(b));
            case MULTIPLY -> product(a, b);
            case DIVIDE -> quotient(a, b);
            case NEGATE -> negative(a);
            case ABS -> greater(a, negative(a), 0);
            case MAX -> greater(a, b, Double.NEGATIVE_INFINITY);
            case MIN -> negative(greater(negative(a), negative(b), Double.NEGATIVE_INFINITY));
            case ACOS, ASIN -> monotone(operation, within(a, -1, 1), 1 - a.most());
            case ATAN -> monotone(operation, a, Math.max(1, a.least()));
            case ATAN2 -> angle(a, b);
            case CBRT -> monotone(operation, a, a.least());
            case LN, LOG, LOG10, SQRT -> monotone(operation, within(a, 0, Double.POSITIVE_INFINITY), a.least());
            case EXP, SINH, TANH -> monotone(operation, a, GENTLE);
            case COSH -> through(a, StrictMath.cosh(a.least()), StrictMath.cosh(a.most()), GENTLE);
            case COS -> wave(operation, a, 0);
            case SIN -> wave(operation, a, Math.PI / 2);
            case TAN -> quotient(wave(Arithmetic.SIN, a, Math.PI / 2), wave(Arithmetic.COS, a, 0));
            case CEIL -> negative(stairs(Arithmetic.FLOOR, negative(a)));
            case FLOOR, STEP -> stairs(operation, a);
            case MOD -> remainder(a, b);
            case POW -> b.width() == 0 ? power(a, b.low()) : exponential(a, b);
        };
    }

    private static Bounds negative(Bounds a) {
        return new Bounds(-a.high(), -a.low(), a.rough());
    }

    private static Bounds sum(Bounds a, Bounds b) {
        Bounds sum = new Bounds(a.low() + b.low(), a.high() + b.high(), a.rough() + b.rough());
        return Double.isNaN(sum.low()) || Double.isNaN(sum.high()) ? ANYTHING : sum;
    }

    private static Bounds product(Bounds a, Bounds b) {
        return corners(IntervalArithmetic::times, a, b, times(a.most(), b.rough()) + times(b.most(), a.rough()));
    }

    /** An end at infinity is never reached, so 0 times it is 0. */
    private static double times(double a, double b) {
        return a == 0 || b == 0 ? 0 : a * b;
    }

    private static Bounds quotient(Bounds a, Bounds b) {
        if (b.width() == 0) {
            return b.low() == 0 ? ANYTHING : corners((x, y) -> x / y, a, b, a.rough() / b.most());
        }
        return product(a, power(b, -1));
    }

    private static Bounds corners(DoubleBinaryOperator function, Bounds a, Bounds b, double rough) {
        double first = function.applyAsDouble(a.low(), b.low());
        double second = function.applyAsDouble(a.low(), b.high());
        double third = function.applyAsDouble(a.high(), b.low());
        double fourth = function.applyAsDouble(a.high(), b.high());
        return capped(
                Math.min(Math.min(first, second), Math.min(third, fourth)),
                Math.max(Math.max(first, second), Math.max(third, fourth)),
                rough);
    }

    private static Bounds greater(Bounds a, Bounds b, double least) {
        if (a.low() >= b.high() || b.low() >= a.high()) {
            return a.low() >= b.high() ? a : b;
        }
        double overlap = Math.min(a.high() - b.low(), b.high() - a.low());
        return capped(
                Math.max(least, Math.max(a.low(), b.low())),
                Math.max(a.high(), b.high()),
                overlap + a.rough() + b.rough());
    }

    /** Of the angle of the point (x, y), which jumps along the negative x axis. */
    private static Bounds angle(Bounds y, Bounds x) {
        if (x.low() <= 0 && y.least() == 0) {
            return Bounds.wild(-Math.PI, Math.PI);
        }
        double distance = Math.max(x.least(), y.least());
        boolean isSmooth = Math.max(x.width(), y.width()) <= distance;
        return corners(StrictMath::atan2, y, x, isSmooth ? (x.rough() + y.rough()) / distance : 2 * Math.PI);
    }

    private static Bounds wave(Arithmetic operation, Bounds a, double crest) {
        if (a.width() >= 2 * Math.PI) {
            return Bounds.wild(-1, 1);
        }
        double first = operation.apply(a.low(), 0);
        double last = operation.apply(a.high(), 0);
        DoublePredicate reaches =
                phase -> Math.floor((a.high() - phase) / (2 * Math.PI)) >= (a.low() - phase) / (2 * Math.PI);
        return through(
                a,
                reaches.test(crest + Math.PI) ? -1 : Math.min(first, last),
                reaches.test(crest) ? 1 : Math.max(first, last),
                GENTLE);
    }

    /** A stair that begins at the very end of the argument's bounds has no width, unless the argument may dwell there. */
    private static Bounds stairs(Arithmetic operation, Bounds a) {
        double last = a.rough() > 0 ? a.high() : Math.max(a.low(), Math.nextDown(a.high()));
        return Bounds.wild(operation.apply(a.low(), 0), operation.apply(last, 0));
    }

    private static Bounds remainder(Bounds a, Bounds b) {
        Bounds turns = apply(Arithmetic.FLOOR, quotient(a, b), Bounds.exactly(0));
        return turns.width() == 0
                ? sum(a, negative(product(b, turns)))
                : Bounds.wild(Math.min(0, b.low()), Math.max(0, b.high()));
    }

    private static Bounds power(Bounds base, double exponent) {
        boolean isWhole = exponent == Math.rint(exponent);
        Bounds a = isWhole ? base : within(base, 0, Double.POSITIVE_INFINITY);
        double scale = isWhole && exponent >= 0 && exponent <= LOW_DEGREE
                ? Double.POSITIVE_INFINITY
                : a.least() * GENTLE / Math.max(GENTLE, Math.abs(exponent));
        boolean isOdd = Math.abs(exponent % 2) == 1;
        if (isOdd && exponent < 0 && a.low() < 0 && a.high() >= 0) {
            return a.high() > 0 ? ANYTHING : negative(power(negative(a), exponent));
        }
        double first = StrictMath.pow(isOdd ? a.low() + 0.0 : a.least(), exponent);
        double last = StrictMath.pow(isOdd ? a.high() : a.most(), exponent);
        return through(a, Math.min(first, last), Math.max(first, last), scale);
    }

    private static Bounds exponential(Bounds base, Bounds exponent) {
        if (base.low() < 0) {
            // Only whole exponents count, as in (−1)^floor(t).
            double most = corners(StrictMath::pow, greater(base, negative(base), 0), exponent, 0)
                    .high();
            return Bounds.wild(-most, most);
        }
        Bounds logarithm = product(monotone(Arithmetic.LN, base, base.least()), exponent);
        return monotone(Arithmetic.EXP, logarithm, GENTLE);
    }

    private static Bounds monotone(Arithmetic operation, Bounds a, double scale) {
        double first = operation.apply(a.low(), 0);
        double last = operation.apply(a.high(), 0);
        return through(a, Math.min(first, last), Math.max(first, last), scale);
    }

    /** Of a function with these extremes, which is smooth while its argument moves by no more than a scale. */
    private static Bounds through(Bounds a, double low, double high, double scale) {
        if (a.width() > scale) {
            return Bounds.wild(low, high);
        }
        return capped(low, high, a.rough() == 0 ? 0 : STEEPNESS * (high - low) * a.rough() / a.width());
    }

    private static Bounds capped(double low, double high, double rough) {
        return rough < high - low ? new Bounds(low, high, rough) : Bounds.wild(low, high);
    }

    /** The part of an argument on which a function is defined. */
    private static Bounds within(Bounds a, double least, double most) {
        return a.high() < least || a.low() > most
                ? UNDEFINED
                : new Bounds(Math.max(a.low(), least), Math.min(a.high(), most), a.rough());
    }
}
