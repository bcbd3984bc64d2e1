package samovar.input.units;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.measure.IncommensurableException;
import javax.measure.Unit;
import javax.measure.UnitConverter;
import samovar.physics.model.TemperatureScale;
import tech.units.indriya.AbstractUnit;
import tech.units.indriya.unit.Units;

/**
 * A unit as data sheets write it. All that follows a slash divides, so W/(m K), W/m/K, W/m·K, W/m-K, W/mK and
 * W m⁻¹ K⁻¹ are one unit.
 */
public final class UnitOfMeasure {
    private static final int MAX_LENGTH = 48;
    private static final Pattern DEGREE = Pattern.compile("(?i)(?:[°º˚]|deg(?:rees?)?)[ ._]*+");
    private static final Pattern FACTOR =
            Pattern.compile("\\G[ ()\\[\\]·⋅∙*×._-]*+(?:(/)|$|([\\p{L}°%]++)(?:(?:\\^|\\*\\*)?[({]?(-?[1-4])}?)?)");

    /** Two symbols that are written as one word: W/mK, J/kg°C, Wm-1K-1. */
    private static final List<Pattern> GLUED =
            List.of(Pattern.compile("(?i)(.+?)(°?[KCF])"), Pattern.compile("(k?[WJ]|kg)(.+)"));

    private record Factor(Supplier<Unit<?>> unit, int power) {}

    private final String text;
    private final Unit<?> unit;

    private UnitOfMeasure(String text, Unit<?> unit) {
        this.text = text;
        this.unit = unit;
    }

    /** Empty if the text is no unit that is known. */
    public static Optional<UnitOfMeasure> parse(String text) {
        if (text.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        Matcher next = FACTOR.matcher(plain(text));
        List<Factor> factors = new ArrayList<>();
        int sign = 1;
        while (next.find()) {
            String word = next.group(2);
            if (next.group(1) != null) {
                sign = -1;
            } else if (word == null) {
                return factors.isEmpty() || text.endsWith("/")
                        ? Optional.empty()
                        : Optional.of(new UnitOfMeasure(text, product(factors)));
            } else if (!add(word, sign, next.group(3) == null ? 1 : Integer.parseInt(next.group(3)), factors)) {
                break;
            }
        }
        return Optional.empty();
    }

    /** With one spelling for the degree sign, micro, the minus, superscripts and the slash. S is a second, but in S/m, and L a litre in mol/L. */
    private static String plain(String text) {
        return Normalizer.normalize(DEGREE.matcher(text).replaceAll("°"), Normalizer.Form.NFKC)
                .replace('μ', 'u')
                .replace('−', '-')
                .replaceAll("[ _]per[ _]", "/")
                .replaceAll("(?<=mol/)[lL]\\b", "litre")
                .replaceAll("^([mkM]?)S(?=/c?m$)", "$1siemens");
    }

    /** Adds the factors of a word, and says whether it is known. A power belongs to the word's last symbol. */
    private static boolean add(String word, int sign, int power, List<Factor> factors) {
        Optional<Supplier<Unit<?>>> whole = UnitSymbols.find(word);
        if (whole.isPresent()) {
            return factors.add(new Factor(whole.get(), sign * power));
        }
        for (Pattern glued : GLUED) {
            Matcher parts = glued.matcher(word);
            if (parts.matches()
                    && UnitSymbols.find(parts.group(1)).isPresent()
                    && UnitSymbols.find(parts.group(2)).isPresent()) {
                return add(parts.group(1), sign, 1, factors) && add(parts.group(2), sign, power, factors);
            }
        }
        return false;
    }

    private static Unit<?> product(List<Factor> factors) {
        if (factors.size() == 1 && factors.get(0).power == 1) {
            return factors.get(0).unit.get();
        }
        Unit<?> product = AbstractUnit.ONE;
        for (Factor factor : factors) {
            product = product.multiply(UnitSymbols.asFactor(factor.unit.get()).pow(factor.power));
        }
        return product;
    }

    /** Whether a word is a unit's symbol or name, letter for letter. */
    public static boolean isSymbol(String word) {
        return UnitSymbols.has(plain(word));
    }

    public boolean isSameAs(UnitOfMeasure other) {
        return isCompatible(other) && to(other).applyAsDouble(1) == 1;
    }

    public boolean measures(Dimension dimension) {
        return isCompatible(parse(dimension.example()).orElseThrow());
    }

    public boolean isCompatible(UnitOfMeasure other) {
        return unit.getDimension().equals(other.unit.getDimension());
    }

    /** The scale whose unit this is; {@code UNSTATED} for any other unit. */
    public TemperatureScale scale() {
        return unit.equals(Units.KELVIN)
                ? TemperatureScale.KELVIN
                : unit.equals(Units.CELSIUS) ? TemperatureScale.CELSIUS : TemperatureScale.UNSTATED;
    }

    /** The conversion to a case's units: SI, and temperatures in its scale. They stay as they are if it states none. */
    public DoubleUnaryOperator toCase(TemperatureScale scale) {
        if (!measures(Dimension.TEMPERATURE)) {
            return to(unit.getSystemUnit());
        }
        return switch (scale) {
            case UNSTATED -> value -> value;
            case KELVIN -> to(Units.KELVIN);
            case CELSIUS -> to(Units.CELSIUS);
        };
    }

    /** The conversion to a compatible unit. */
    public DoubleUnaryOperator to(UnitOfMeasure other) {
        return to(other.unit);
    }

    /** The unit of a difference between two values in this one. */
    public UnitOfMeasure ofDifferences() {
        return new UnitOfMeasure(text, UnitSymbols.asFactor(unit));
    }

    /** In decimal, so that 0.3 mm is the very number that 0.0003 is, and a box in one unit meets a cell in another. */
    private DoubleUnaryOperator to(Unit<?> target) {
        try {
            UnitConverter converter = unit.getConverterToAny(target);
            return converter.isIdentity()
                    ? value -> value
                    : value -> converter.convert(BigDecimal.valueOf(value)).doubleValue();
        } catch (IncommensurableException e) {
            throw new IllegalArgumentException(text + " does not convert to " + target, e);
        }
    }

    /** As it was written. */
    @Override
    public String toString() {
        return text;
    }
}
