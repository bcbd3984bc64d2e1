package samovar.input.formula;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import samovar.input.formula.FormulaNode.Call;
import samovar.input.formula.FormulaNode.Chain;
import samovar.input.formula.FormulaNode.Literal;
import samovar.input.formula.FormulaNode.Symbol;
import samovar.input.units.ValueWithUnit;
import samovar.physics.BadInputException;
import samovar.physics.model.Control;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity.Variable;
import samovar.physics.model.Ramp;

/**
 * Reads a formula by recursive descent, with a method for each rule.
 *
 * <pre>
 * sum     = product { ("+" | "-") product }
 * product = signed { ("*" | "/") signed }
 * signed  = ("+" | "-") signed | value [ "^" signed ]
 * value   = number | name | "controls." name | function "(" sum { "," sum } ")" | "(" number unit ")" | "(" sum ")"
 * </pre>
 */
final class FormulaParser {
    private static final int MAX_NESTING = 64;
    private static final int QUOTED_LENGTH = 83;
    private static final Pattern TOKEN =
            Pattern.compile("(?<number>" + ValueWithUnit.DIGITS + ")|(?<name>[A-Za-z_]\\w*+)|\\*\\*|\\H(?<!\\s)|\\z");

    /** The rest of a bracket, in which a unit may have brackets of its own. */
    private static final Pattern BRACKETED = Pattern.compile("((?:[^()]++|\\([^()]*+\\))*+)\\)");

    private static final Map<String, Arithmetic> SUMS = Map.of("+", Arithmetic.ADD, "-", Arithmetic.SUBTRACT);
    private static final Map<String, Arithmetic> PRODUCTS = Map.of("*", Arithmetic.MULTIPLY, "/", Arithmetic.DIVIDE);

    private final String text;
    private final Map<String, FormulaNode> names = new LinkedHashMap<>();
    private final List<Control> controls;
    private final ToDoubleFunction<ValueWithUnit> converter;
    private final Origin origin;

    /** It stands on the token that is next to be taken, which is empty at the end. */
    private final Matcher token;

    private int nesting;

    FormulaParser(
            String text,
            Set<Variable> allowed,
            List<Control> controls,
            ToDoubleFunction<ValueWithUnit> converter,
            Origin origin) {
        this.text = text;
        this.controls = controls;
        this.converter = converter;
        this.origin = origin;
        this.token = TOKEN.matcher(text);
        for (Symbol symbol : Symbol.values()) {
            if (allowed.contains(symbol.variable)) {
                names.put(symbol.letter, symbol);
            }
        }
        names.put("pi", new Literal(Math.PI));
    }

    /** Has what is solved for go by another letter than T. */
    FormulaParser solvingFor(String letter) {
        FormulaNode unknown = names.remove(Symbol.TEMPERATURE.letter);
        if (unknown != null) {
            names.put(letter, unknown);
        }
        return this;
    }

    FormulaNode parse() {
        if (text.length() > Formula.MAX_LENGTH) {
            throw refuse("has " + text.length() + " characters; at most " + Formula.MAX_LENGTH + " are accepted");
        }
        if (text.contains("${")) {
            throw refuse("has a substitution inside its quotes; name the variable alone, as in \"2 * vars.watts\"");
        }
        token.find();
        FormulaNode whole = sum();
        if (!token.group().isEmpty()) {
            throw afterValue();
        }
        return whole;
    }

    private FormulaNode sum() {
        return chain(SUMS, this::product);
    }

    private FormulaNode product() {
        return chain(PRODUCTS, this::signed);
    }

    private FormulaNode chain(Map<String, Arithmetic> operators, Supplier<FormulaNode> operand) {
        FormulaNode first = operand.get();
        List<Chain.Link> links = new ArrayList<>();
        for (Arithmetic next = operators.get(token.group()); next != null; next = operators.get(token.group())) {
            token.find();
            links.add(new Chain.Link(next, operand.get()));
        }
        return Chain.of(first, links);
    }

    private FormulaNode signed() {
        if (take("+")) {
            return nested(this::signed);
        }
        if (take("-")) {
            return Call.of(Arithmetic.NEGATE, List.of(nested(this::signed)));
        }
        FormulaNode base = value();
        return take("^") ? Call.of(Arithmetic.POW, List.of(base, nested(this::signed))) : base;
    }

    private FormulaNode value() {
        String word = token.group();
        FormulaNode atom = token.group("number") != null ? new Literal(ValueWithUnit.number(word)) : names.get(word);
        if (atom != null) {
            token.find();
            return atom;
        }
        Arithmetic function = Arithmetic.FUNCTIONS.get(word);
        if (function != null) {
            return call(word, function);
        }
        if (word.equals("controls")) {
            return signal();
        }
        if (word.equals("(")) {
            return valueWithUnit().orElseGet(this::bracket);
        }
        if (word.isEmpty()) {
            throw refuse("ends where a value is expected");
        }
        throw misplaced(
                token.group("name") == null
                        ? "a number, a name or a bracket is expected"
                        : "the names accepted here are " + String.join(", ", names.keySet())
                                + ", vars.NAME and the functions "
                                + String.join(", ", new TreeSet<>(Arithmetic.FUNCTIONS.keySet())));
    }

    /** A hyphen may be part of a name or a minus, so the longest name that fits is meant. */
    private FormulaNode signal() {
        if (!names.containsKey(Symbol.TIME.letter)) {
            throw misplaced("this value cannot vary in time, so no control can set it");
        }
        Control control = controls.stream()
                .filter(one -> Pattern.compile("\\." + Pattern.quote(one.name()) + "(?!\\w)")
                        .matcher(text)
                        .region(token.end(), text.length())
                        .lookingAt())
                .max(Comparator.comparingInt(one -> one.name().length()))
                .orElseThrow(() -> misplaced(
                        controls.isEmpty()
                                ? "the case has no controls"
                                : "a control's name must follow its dot: "
                                        + String.join(
                                                ", ",
                                                controls.stream()
                                                        .map(Control::name)
                                                        .toList())));
        token.find(token.end() + 1 + control.name().length());
        return new FormulaNode.Signal(
                controls.indexOf(control), Ramp.level(control.law().initial()));
    }

    private Optional<FormulaNode> valueWithUnit() {
        Matcher rest = BRACKETED.matcher(text).region(token.end(), text.length());
        Optional<ValueWithUnit> value = rest.lookingAt() ? ValueWithUnit.parse(rest.group(1)) : Optional.empty();
        value.ifPresent(taken -> token.find(rest.end()));
        return value.map(taken -> new Literal(converter.applyAsDouble(taken)));
    }

    private FormulaNode bracket() {
        token.find();
        FormulaNode inside = nested(this::sum);
        close();
        return inside;
    }

    private FormulaNode call(String name, Arithmetic function) {
        token.find();
        if (!take("(")) {
            throw refuse("needs brackets after " + name + ", as in " + name + "(...)");
        }
        List<FormulaNode> arguments = new ArrayList<>();
        do {
            arguments.add(nested(this::sum));
        } while (take(","));
        close();
        if (arguments.size() != function.arity()) {
            throw refuse("calls " + name + ", which takes " + function.arity()
                    + (function.arity() == 1 ? " argument" : " arguments") + ", with " + arguments.size());
        }
        return Call.of(function, arguments);
    }

    private FormulaNode nested(Supplier<FormulaNode> rule) {
        if (++nesting > MAX_NESTING) {
            throw refuse("nests brackets, signs and powers more than " + MAX_NESTING + " deep");
        }
        FormulaNode inside = rule.get();
        nesting--;
        return inside;
    }

    private void close() {
        if (!take(")")) {
            throw afterValue();
        }
    }

    private boolean take(String symbol) {
        return token.group().equals(symbol) && token.find();
    }

    /** The refusal of the token that follows a whole value. */
    private BadInputException afterValue() {
        return switch (token.group()) {
            case "" -> refuse("lacks a closing bracket");
            case ")" -> misplaced("no bracket is open");
            case "**" -> misplaced("a power is written with ^");
            case "," -> misplaced("commas only part a function's arguments, and decimals take a point");
            default ->
                misplaced("one of + - * / ^ is expected. Multiplication is never implied, and a number with a"
                        + " known unit stands in brackets, as in (5 min)");
        };
    }

    private BadInputException misplaced(String reason) {
        return refuse("has '" + token.group() + "' at character " + (token.start() + 1) + "; " + reason);
    }

    private BadInputException refuse(String complaint) {
        return origin.refuse("the formula \"" + StringUtils.abbreviate(text, QUOTED_LENGTH) + "\" " + complaint);
    }
}
