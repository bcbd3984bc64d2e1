package samovar.input.formula;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import samovar.physics.model.Zone;

/** Takes a formula apart into summands, or into factors that share no variable, which can be integrated one by one. */
final class Separation {
    private static final FormulaNode ONE = new FormulaNode.Literal(1);

    /** A factor below e to this power cannot overflow beside another. */
    private static final double TAME = 50;

    private static final Zone EVERYWHERE = everywhere();

    /** Parts that go together, and their variables. */
    private record Group(Set<FormulaNode> variables, List<FormulaNode.Chain.Link> links) {}

    private Separation() {}

    /** Sums are opened through signs and constant factors. */
    static List<FormulaNode> summands(FormulaNode node) {
        if (variables(node).isEmpty()) {
            return List.of(node);
        }
        if (node instanceof FormulaNode.Call call && call.operation() == Arithmetic.NEGATE) {
            return summands(call.arguments().get(0)).stream()
                    .map(Separation::negative)
                    .toList();
        }
        if (!(node instanceof FormulaNode.Chain chain)) {
            return List.of(node);
        }
        List<FormulaNode.Chain.Link> terms = links(chain, Arithmetic.ADD, Arithmetic.SUBTRACT);
        if (terms.size() > 1) {
            return terms.stream()
                    .flatMap(term ->
                            summands(term.operation() == Arithmetic.ADD ? term.operand() : negative(term.operand()))
                                    .stream())
                    .toList();
        }
        List<FormulaNode.Chain.Link> factors = links(chain, Arithmetic.MULTIPLY, Arithmetic.DIVIDE);
        Map<Boolean, List<FormulaNode.Chain.Link>> fixed = factors.stream()
                .collect(Collectors.partitioningBy(
                        factor -> variables(factor.operand()).isEmpty()));
        List<FormulaNode.Chain.Link> varying = Objects.requireNonNull(fixed.get(false));
        List<FormulaNode> inner = varying.size() == 1 && varying.get(0).operation() == Arithmetic.MULTIPLY
                ? summands(varying.get(0).operand())
                : List.of();
        return inner.size() < 2
                ? List.of(node)
                : inner.stream()
                        .map(term -> FormulaNode.Chain.of(term, Objects.requireNonNull(fixed.get(true))))
                        .toList();
    }

    /** Products are opened through signs and the exponentials of sums. Constants join the first factor. */
    static List<FormulaNode> factors(FormulaNode node) {
        List<Group> groups = grouped(multiplied(new FormulaNode.Chain.Link(Arithmetic.MULTIPLY, node)));
        return groups.size() < 2
                ? List.of(node)
                : groups.stream()
                        .map(group -> FormulaNode.Chain.of(ONE, group.links))
                        .toList();
    }

    private static List<FormulaNode.Chain.Link> multiplied(FormulaNode.Chain.Link link) {
        if (link.operation() == Arithmetic.DIVIDE) {
            return List.of(link);
        }
        List<FormulaNode.Chain.Link> parts = List.of(link);
        if (link.operand() instanceof FormulaNode.Chain chain) {
            parts = links(chain, Arithmetic.MULTIPLY, Arithmetic.DIVIDE);
        } else if (link.operand() instanceof FormulaNode.Call call && call.operation() == Arithmetic.NEGATE) {
            parts = List.of(
                    factor(new FormulaNode.Literal(-1)), factor(call.arguments().get(0)));
        } else if (link.operand() instanceof FormulaNode.Call call && call.operation() == Arithmetic.EXP) {
            return exponentials(call);
        }
        return parts.size() == 1
                ? parts
                : parts.stream().flatMap(part -> multiplied(part).stream()).toList();
    }

    /** exp(a + b) is exp(a) exp(b), unless one may overflow where the other underflows. */
    private static List<FormulaNode.Chain.Link> exponentials(FormulaNode.Call call) {
        List<FormulaNode> exponents = grouped(summands(call.arguments().get(0)).stream()
                        .map(term -> new FormulaNode.Chain.Link(Arithmetic.ADD, term))
                        .toList())
                .stream()
                .map(group -> FormulaNode.Chain.of(new FormulaNode.Literal(0), group.links))
                .toList();
        long unbounded = exponents.stream()
                .filter(exponent -> !(exponent.bounds(EVERYWHERE).high() <= TAME))
                .count();
        return exponents.size() < 2 || unbounded > 1
                ? List.of(factor(call))
                : exponents.stream()
                        .map(exponent -> factor(new FormulaNode.Call(Arithmetic.EXP, List.of(exponent))))
                        .toList();
    }

    private static List<Group> grouped(List<FormulaNode.Chain.Link> links) {
        List<Group> groups = new ArrayList<>();
        List<FormulaNode.Chain.Link> constants = new ArrayList<>();
        for (FormulaNode.Chain.Link link : links) {
            Group joined = new Group(new HashSet<>(variables(link.operand())), new ArrayList<>());
            if (joined.variables.isEmpty()) {
                constants.add(link);
                continue;
            }
            for (Group other : List.copyOf(groups)) {
                if (!Collections.disjoint(other.variables, joined.variables)) {
                    groups.remove(other);
                    joined.variables.addAll(other.variables);
                    joined.links.addAll(other.links);
                }
            }
            joined.links.add(link);
            groups.add(joined);
        }
        groups.stream().findFirst().ifPresent(first -> first.links.addAll(0, constants));
        return groups;
    }

    /** The operands at the end of a chain that two operators join, after all that comes before them as one. */
    private static List<FormulaNode.Chain.Link> links(FormulaNode.Chain chain, Arithmetic direct, Arithmetic inverse) {
        List<FormulaNode.Chain.Link> all = chain.links();
        int first = all.size();
        while (first > 0 && List.of(direct, inverse).contains(all.get(first - 1).operation())) {
            first--;
        }
        FormulaNode head = FormulaNode.Chain.of(chain.first(), all.subList(0, first));
        return Stream.concat(
                        Stream.of(new FormulaNode.Chain.Link(direct, head)),
                        all.stream().skip(first))
                .toList();
    }

    private static FormulaNode.Chain.Link factor(FormulaNode node) {
        return new FormulaNode.Chain.Link(Arithmetic.MULTIPLY, node);
    }

    private static FormulaNode negative(FormulaNode node) {
        return new FormulaNode.Call(Arithmetic.NEGATE, List.of(node));
    }

    private static Set<FormulaNode> variables(FormulaNode node) {
        return node.nodes().filter(FormulaNode.Symbol.class::isInstance).collect(Collectors.toSet());
    }

    private static Zone everywhere() {
        Zone zone = Zone.POINT;
        for (FormulaNode.Symbol symbol : FormulaNode.Symbol.values()) {
            zone = zone.with(symbol.ordinal(), Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        return zone;
    }
}
