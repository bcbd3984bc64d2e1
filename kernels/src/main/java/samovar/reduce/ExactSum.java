package samovar.reduce;

import java.math.BigInteger;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A sum of doubles with no rounding until it is read, and so the same in any order. It is a fixed-point number wide
 * enough for every double, in digits of 32 bits that each have room for the carries of a billion additions.
 *
 * <p>Not safe for concurrent additions.
 */
public final class ExactSum implements Summary<ExactSum> {
    private static final long serialVersionUID = 1;
    private static final int DIGIT_BITS = 32;
    private static final long DIGIT_MASK = (1L << DIGIT_BITS) - 1;
    private static final int FRACTION_BITS = 52;
    private static final int ADDITIONS_BETWEEN_CARRIES = 1 << 29;

    /** Digit d weighs 2^(32 d − 1074). */
    private final long[] digits = new long[68];

    private int additions;
    private double notFinite;

    public static ExactSum of(double value) {
        ExactSum sum = new ExactSum();
        sum.add(value);
        return sum;
    }

    public void add(double value) {
        if (!Double.isFinite(value)) {
            notFinite += value;
            return;
        }
        long bits = Double.doubleToRawLongBits(value);
        int exponent = (int) (bits >>> FRACTION_BITS) & 0x7ff;
        long mantissa = (bits & ((1L << FRACTION_BITS) - 1)) | (exponent == 0 ? 0 : 1L << FRACTION_BITS);
        int position = Math.max(0, exponent - 1);
        int digit = position / DIGIT_BITS;
        int shift = position % DIGIT_BITS;
        long sign = bits < 0 ? -1 : 1;
        long high = mantissa >>> (DIGIT_BITS - shift);
        digits[digit] += sign * ((mantissa << shift) & DIGIT_MASK);
        digits[digit + 1] += sign * (high & DIGIT_MASK);
        digits[digit + 2] += sign * (high >>> DIGIT_BITS);
        if (++additions == ADDITIONS_BETWEEN_CARRIES) {
            carry();
        }
    }

    /** Adds a value so many times, as one exact product unless that overflows. */
    public void add(double value, int times) {
        double product = value * times;
        if (Double.isFinite(product)) {
            add(product);
            add(Math.fma(value, times, -product));
        } else {
            IntStream.range(0, times).forEach(n -> add(value));
        }
    }

    @Override
    public ExactSum merge(ExactSum other) {
        ExactSum both = new ExactSum();
        for (int d = 0; d < digits.length; d++) {
            both.digits[d] = digits[d] + other.digits[d];
        }
        both.notFinite = notFinite + other.notFinite;
        both.carry();
        return both;
    }

    /** The sum, rounded once to the nearest double. */
    public double value() {
        if (notFinite != 0) {
            return notFinite;
        }
        int low = 0;
        int high = digits.length - 1;
        while (low < high && digits[low] == 0) {
            low++;
        }
        while (low < high && digits[high] == 0) {
            high--;
        }
        BigInteger whole = BigInteger.ZERO;
        for (int d = high; d >= low; d--) {
            whole = whole.shiftLeft(DIGIT_BITS).add(BigInteger.valueOf(digits[d]));
        }
        // Keep 62 bits, the last of which says whether any were dropped, so that the one rounding is correct.
        BigInteger size = whole.abs();
        int dropped = Math.max(0, size.bitLength() - 62);
        long kept = size.shiftRight(dropped).longValue() | (dropped > 0 && size.getLowestSetBit() < dropped ? 1 : 0);
        return whole.signum() * Math.scalb((double) kept, DIGIT_BITS * low + dropped - 1074);
    }

    /** A few doubles whose exact sum this is, the largest first. */
    public double[] terms() {
        DoubleStream.Builder terms = DoubleStream.builder();
        ExactSum rest = merge(new ExactSum());
        for (double term = rest.value(); term != 0; term = Double.isFinite(term) ? rest.value() : 0) {
            terms.add(term);
            rest.add(-term);
        }
        return terms.build().toArray();
    }

    private void carry() {
        for (int d = 0; d < digits.length - 1; d++) {
            digits[d + 1] += digits[d] >> DIGIT_BITS;
            digits[d] &= DIGIT_MASK;
        }
        additions = 0;
    }
}
