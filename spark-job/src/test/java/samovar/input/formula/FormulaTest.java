package samovar.input.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.input.units.ValueWithUnit;
import samovar.physics.BadInputException;
import samovar.physics.model.Bounds;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.Quantity.Variable;
import samovar.physics.model.Zone;

/** Its way of evaluating a quantity serves the tests of tables and cases too. */
public class FormulaTest {
    public static final Origin ORIGIN = new Origin("case.conf:3", "source");

    /** At x = 2, y = 3, z = 5 and T = 300. */
    public static double at(Quantity quantity, double time, boolean before) {
        Box cell = Box.of(Index.ONE);
        return quantity.evaluate(new Points(
                cell, new double[] {2}, new double[] {3}, new double[] {5}, time, before, new double[] {300}))[0];
    }

    private static Quantity parse(String text) {
        return Formula.parse(text, EnumSet.allOf(Variable.class), List.of(), ValueWithUnit::number, ORIGIN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-2^2 | -4",
                "2^3^2 | 512",
                "2^-x | 0.25",
                "2^-x*y | 0.75",
                "-x^-2 | -0.25",
                "x - -y | 5",
                "x*+y | 6",
                "12/x/y | 2",
                "z - y - x | 0",
                "min(x, -y) + max(-z, T) | 297",
                "-abs(x - z)^2 | -9",
                "1e2+.5E+1-2. | 103",
                "1/(x - 2) | Infinity",
                "sqrt(-x) | NaN",
                "step(sqrt(-x)) | NaN",
                "step(x - 2) + step(-y) | 1",
                "cos(pi) | -1",
                "mod(-t, z) | 3",
                "log10(1000) + ln (1) | 3",
                "tanh(0)+t*T | 2100",
                "atan2(0, x) | 0"
            })
    void formulasMeanWhatTheyDoInMathematics(String text, double expected) {
        assertThat(Double.valueOf(at(parse(text), 7, false))).isEqualTo(Double.valueOf(expected));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2x | never implied", "2 x | never implied", "2(x) | never implied", "(x)(y) | never implied",
                "2 3 + | never implied", "xy | has 'xy' at character 1", "x**2 | with ^", "1,5 | decimals take a point",
                "min(1) + max(1, 2, 3) | takes 2 arguments", "sin x | needs brackets", "(x | closing",
                        "x) | no bracket",
                "x + | value is expected", "'' | value is expected", "x % 2 | '%'", "e^x | names accepted"
            })
    void whatIsOutsideTheGrammarIsRefusedWithTheReason(String text, String reason) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("case.conf:3: source: ")
                .hasMessageContaining(reason);
    }

    @Test
    void onlyTheAllowedVariablesMayBeUsed() {
        assertThatThrownBy(() ->
                        Formula.parse("t * T", EnumSet.of(Variable.TIME), List.of(), ValueWithUnit::number, ORIGIN))
                .hasMessageContaining("'T' at character 5; the names accepted here are t, pi");
        assertThat(List.of(Variable.values()))
                .filteredOn(parse("y * T")::dependsOn)
                .containsExactly(Variable.SPACE, Variable.TEMPERATURE);
    }

    @Test
    void formulasWorkUpToTheLimitsAndNoFurther() {
        assertThat(at(SerializationUtils.clone(parse("x" + "+x".repeat(4999))), 0, false))
                .isEqualTo(10_000);
        assertThat(at(parse("(".repeat(64) + "x" + ")".repeat(64)), 0, false)).isEqualTo(2);
        assertThatThrownBy(() -> parse("x" + "+x".repeat(5000))).hasMessageContaining("at most 10000");
        assertThatThrownBy(() -> parse("(".repeat(65) + "x")).hasMessageContaining("more than 64 deep");
        assertThatThrownBy(() -> parse("-".repeat(9000) + "x")).hasMessageContaining("more than 64 deep");
        assertThatThrownBy(() -> parse("x^".repeat(4000) + "x")).hasMessageContaining("more than 64 deep");
        Quantity deepest = parse("1 + 2 * abs(".repeat(64) + "t" + ")".repeat(64));
        assertThat(at(SerializationUtils.clone(deepest), 0, false)).isEqualTo(Math.pow(2, 64) - 1);
    }

    @Test
    void aStepInTimeJumpsExactlyAtTheTimeItReports() {
        Quantity pulse = parse("x * step(t - 0.1) * step((0.9 - 3 * t) / 7) + min(t, 5) * 0");
        double end = pulse.jumps().get(1);
        assertThat(pulse.jumps()).hasSize(2).startsWith(0.1);
        assertThat(end).isBetween(0.3 - 1e-15, 0.3 + 1e-15);
        assertThat(pulse.kinks()).containsExactly(5.0);
        assertThat(List.of(at(pulse, 0.1, true), at(pulse, 0.1, false), at(pulse, end, true), at(pulse, end, false)))
                .containsExactly(0.0, 2.0, 2.0, 0.0);
        assertThat(parse("step(t - x) + step(t * t - 1)").jumps()).isEmpty();
    }

    @Property(seed = "1", tries = 50)
    void everyCellOfAnyBoxGetsTheBitsOfStrictMath(@ForAll long seed) {
        Random random = new Random(seed);
        Box box = Box.of(Index.of(axis -> 1 + random.nextInt(4)));
        double[] x = random.doubles(box.size().x()).toArray();
        double[] y = random.doubles(box.size().y()).toArray();
        double[] z = random.doubles(box.size().z()).toArray();
        double[] temperature = random.doubles(box.length()).toArray();
        Points points = new Points(box, x, y, z, 0.3, false, temperature);
        double[] mixed = parse("sin(x) * exp(z - t) + T^y").evaluate(points);
        double[] alongY = parse("y").evaluate(points);
        box.forEach((i, j, k, at) -> {
            assertThat(mixed[at])
                    .isEqualTo(
                            StrictMath.sin(x[i]) * StrictMath.exp(z[k] - 0.3) + StrictMath.pow(temperature[at], y[j]));
            assertThat(alongY[at]).isEqualTo(y[j]);
        });
    }

    @Provide
    Arbitrary<String> words() {
        return Arbitraries.of("x", "t", "2", "1e", ".", "-", "+", "*", "^", "(", ")", ",", " ", "min(", "step(")
                .list()
                .ofMaxSize(7)
                .map(words -> String.join("", words));
    }

    @Property(seed = "2", tries = 5000)
    void anyTextIsRefusedPlainlyOrMeansTheSameInBrackets(@ForAll("words") String text) {
        Quantity formula;
        try {
            formula = parse(text);
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageContaining("the formula");
            return;
        }
        assertThat(new double[] {at(formula, 7, false)}).containsExactly(at(parse("1 * (" + text + ")"), 7, false));
    }

    @Test
    void boundsHoldEveryValueOfARandomFormulaAndItsPartsMakeItUp() {
        Random random = new Random(15);
        for (int trial = 0; trial < 3000; trial++) {
            String text = randomFormula(random, 3);
            Quantity formula = parse(text);
            double from = 8 * random.nextDouble() - 4;
            double to = from + Math.pow(10, 1 - 3 * random.nextDouble());
            Bounds bounds = formula.bounds(Zone.of(
                            axis -> List.of(1.99, 3.0, 5.0).get(axis.ordinal()),
                            axis -> List.of(2.01, 3.0, 5.0).get(axis.ordinal()))
                    .with(Zone.TIME, from, to));
            for (double time : random.doubles(8, from, to).toArray()) {
                double value = at(formula, time, false);
                double rounding = 1e-9 * (1 + Math.abs(value));
                if (Math.abs(value) < 1e6) {
                    assertThat(value).as(text).isBetween(bounds.low() - rounding, bounds.high() + rounding);
                    assertThat(formula.summands().stream()
                                    .mapToDouble(part -> at(part, time, false))
                                    .sum())
                            .as(text)
                            .isCloseTo(value, within(rounding));
                    assertThat(formula.factors().stream()
                                    .mapToDouble(part -> at(part, time, false))
                                    .reduce(1, (a, b) -> a * b))
                            .as(text)
                            .isCloseTo(value, within(rounding));
                }
            }
        }
    }

    private static String randomFormula(Random random, int depth) {
        if (depth == 0) {
            return List.of("t", "t", "x", "2", "3", "0.5", "(-1)").get(random.nextInt(7));
        }
        String first = randomFormula(random, depth - 1);
        String second = randomFormula(random, random.nextInt(depth));
        if (random.nextBoolean()) {
            return "(" + first + "+-*/".charAt(random.nextInt(4)) + second + ")";
        }
        List<String> names = Arithmetic.FUNCTIONS.keySet().stream().sorted().toList();
        String name = names.get(random.nextInt(names.size()));
        return name + "(" + first + (Arithmetic.FUNCTIONS.get(name).arity() == 2 ? ", " + second : "") + ")";
    }
}
