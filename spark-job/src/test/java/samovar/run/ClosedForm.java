package samovar.run;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.cosh;
import static java.lang.Math.exp;
import static java.lang.Math.hypot;
import static java.lang.Math.log;
import static java.lang.Math.pow;
import static java.lang.Math.sin;
import static java.lang.Math.sinh;
import static java.lang.Math.sqrt;
import static java.lang.Math.tanh;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.special.Erf;

/** A case that gives no cells, and its exact values by their fields in result.json. */
record ClosedForm(String name, String text, Map<String, Double> exact) {
    /** What a case need not repeat: one material, whose properties are all 1. */
    private static final String UNIT = """
            materials.m { conductivity = 1, density = 1, specific-heat = 1 }
            regions = [{ material = m }]
            """;

    static List<ClosedForm> all() {
        return Stream.of(slabs(), plates(), blocks(), transients(), radial(), curved())
                .flatMap(List::stream)
                .toList();
    }

    static ClosedForm named(String name) {
        return all().stream().filter(form -> form.name.equals(name)).findFirst().orElseThrow();
    }

    private static List<ClosedForm> slabs() {
        return List.of(
                of(
                        "sine source",
                        """
                        grid.size = [1], probes.p = [0.3]
                        regions += { source = "pi^2 * sin(pi * x)" }
                        """ + cold("x-min", "x-max"),
                        Map.of("probes.p", sin(0.3 * PI), "mean", 2 / PI, "max.value", 1.0, "heat-flow.x-min", -PI)),
                of(
                        "fin",
                        """
                        grid.size = [1], probes.p = [0.05]
                        regions += { source = "-400 * T" }
                        boundaries.root { face = x-min, temperature = 1 }
                        """,
                        Map.of(
                                "heat-flow.root",
                                20 * tanh(20),
                                "probes.p",
                                cosh(19) / cosh(20),
                                "mean",
                                tanh(20) / 20)),
                of("Kirchhoff", """
                        grid.size = [1], probes.p = [0.5], materials.m.conductivity = "1 + T"
                        boundaries.hot { face = x-max, temperature = 4 }
                        """ + cold("x-min"), Map.of("heat-flow.hot", 12.0, "probes.p", sqrt(13) - 1)),
                of(
                        "radiating slab",
                        """
                        grid.size = [0.1], regions += { power = 5670.374419 }, units.temperature = kelvin
                        boundaries.sky { face = x-max, radiation { emissivity = 0.1, ambient = 0 } }
                        """,
                        Map.of("max.value", 1000 + 5670.374419 * 0.05, "mean", 1000 + 5670.374419 * 0.1 / 3)),
                of(
                        "thin heater",
                        """
                        grid.size = [1], materials.film.conductivity = 1e-4
                        regions += { name = film, material = film, power = 1, box { min = [0.3], max = [0.3001] } }
                        """ + cold("x-min"),
                        Map.of("regions.film.mean", 0.3 + 1.0 / 3, "regions.film.max", 0.8)),
                of(
                        "hidden spot",
                        """
                        grid.size = [1], probes.p = [0.3137]
                        regions += { source = "1 + 1e4 / sqrt(pi) * exp(-((x - 0.3137) / 1e-4)^2)" }
                        """ + cold("x-min"),
                        Map.of("probes.p", 2 * 0.3137 - 0.3137 * 0.3137 / 2 - 0.5e-4 / sqrt(PI))),
                of("layers by formula", """
                        grid.size = [1], materials.m.conductivity = "1 - 0.999 * step(x - 0.3) * step(0.301 - x)"
                        boundaries.hot { face = x-max, temperature = 1 }
                        """ + cold("x-min"), Map.of("heat-flow.hot", 1 / 1.999)),
                of("absorbing skin", """
                        grid.size = [1], probes.p = [0], regions += { source = "500 * exp(-500 * x)" }
                        """ + cold("x-max"), Map.of("probes.p", 0.998, "heat-flow.x-max", -1.0)));
    }

    private static List<ClosedForm> plates() {
        String walls = cold("x-min", "x-max", "y-min");
        return List.of(
                of(
                        "sine wall",
                        """
                        grid.size = [1, 1], probes.p = [0.4, 0.8], materials.m.conductivity = [4, 1]
                        boundaries.hot { face = y-max, temperature = "sin(pi * x)" }
                        """ + walls,
                        Map.of(
                                "probes.p",
                                sin(0.4 * PI) * sinh(1.6 * PI) / sinh(2 * PI),
                                "heat-flow.hot",
                                4 / tanh(2 * PI))),
                of(
                        "hot lid",
                        """
                        grid.size = [1, 1], probes.p = [0.5, 0.75]
                        boundaries.hot { face = y-max, temperature = 1 }
                        """ + walls,
                        Map.of(
                                "probes.p",
                                odd(n -> 4 / (n * PI) * sin(n * PI / 2) * sinh(0.75 * n * PI) / sinh(n * PI)),
                                "heat-flow.y-min",
                                -odd(n -> 8 / (n * PI * sinh(n * PI))))),
                of(
                        "torsion",
                        "grid.size = [1, 1], regions += { source = 1 }\n" + walls + cold("y-max"),
                        Map.of(
                                "max.value",
                                        0.125 - odd(n -> 4 * sin(n * PI / 2) / (pow(n * PI, 3) * cosh(n * PI / 2))),
                                "mean", 1.0 / 12 - odd(n -> 16 * tanh(n * PI / 2) / pow(n * PI, 5)))),
                of(
                        "heated strip",
                        """
                        grid.size = [1, 0.5], probes.p = [0, 0.5]
                        boundaries.strip { face = y-max, flux = 50, box { min = [0, 0.5], max = [0.02, 0.5] } }
                        """ + cold("y-min"),
                        Map.of(
                                "probes.p",
                                0.5 + sum(100_000, n -> 100 * sin(0.02 * n * PI) * tanh(n * PI / 2) / pow(n * PI, 2)))),
                of(
                        "constriction",
                        """
                        grid.size = [1, 3]
                        boundaries.strip { face = y-max, temperature = 1, box { min = [0, 3], max = [0.1, 3] } }
                        """ + cold("y-min"),
                        Map.of("heat-flow.strip", 1 / (3 - 2 / PI * log(sin(0.05 * PI))))),
                of("chequerboard", """
                        study = effective-conductivity, materials.n.conductivity = 4, grid.size = [2, 2], effective.axes = [x]
                        regions += { material = n, box { min = [0, 0], max = [1, 1] } }
                        regions += { material = n, box { min = [1, 1], max = [2, 2] } }
                        """, Map.of("effective.conductivity.x", 2.0)));
    }

    private static List<ClosedForm> blocks() {
        return List.of(
                of(
                        "heated cube",
                        "grid.size = [1, 1, 1], regions += { source = 1 }, probes.p = [0.5, 0.5, 0.5]\n"
                                + cold("x-min", "x-max", "y-min", "y-max", "z-min", "z-max"),
                        Map.of(
                                "probes.p",
                                odd(m -> odd(n -> 16
                                        * sin(m * PI / 2)
                                        * sin(n * PI / 2)
                                        / (m * n * pow(PI, 4) * (m * m + n * n))
                                        * (1 - 1 / cosh(hypot(m, n) * PI / 2)))))),
                of(
                        "laser",
                        """
                        grid.size = [1, 1, 0.2], probes.p = [0, 0, 0.2]
                        boundaries.beam { face = z-max, flux = "exp(-(x^2 + y^2) / 0.02^2)" }
                        """ + cold("z-min"),
                        Map.of(
                                "probes.p",
                                corner(0.2, n -> (n == 0 ? 0.01 : 0.02) * sqrt(PI) * exp(-pow(0.01 * n * PI, 2))))),
                of(
                        "spreader",
                        """
                        grid.size = [1, 1, 0.2], probes.p = [0, 0, 0.2]
                        boundaries.die { face = z-max, flux = 1, box { min = [0, 0, 0.2], max = [0.25, 0.25, 0.2] } }
                        """ + cold("z-min"),
                        Map.of("probes.p", corner(0.2, n -> n == 0 ? 0.25 : 2 * sin(n * PI / 4) / (n * PI)))));
    }

    private static List<ClosedForm> transients() {
        String atRest = "grid.size = [1], initial-temperature = 0, probes.skin = [0]\n";
        return List.of(
                of(
                        "lamp",
                        atRest + "time.end = 1e-4, boundaries.lamp { face = x-min, flux = 100 }",
                        Map.of("probes.skin", 2 / sqrt(PI), "max.value", 2 / sqrt(PI))),
                of(
                        "sudden wall",
                        atRest + "time.end = 1e-4, probes.p = [0.01], boundaries.hot { face = x-min, temperature = 1 }",
                        Map.of("probes.p", Erf.erfc(0.5), "heat-flow.hot", 100 / sqrt(PI), "mean", 0.02 / sqrt(PI))),
                of("touching bodies", atRest + """
                        time.end = 1e-4, probes.p = [0.39], materials.n { conductivity = 9, density = 1, specific-heat = 1 }
                        regions += { material = n, initial-temperature = 1, box { min = [0.4], max = [1] } }
                        """, Map.of("probes.p", 0.75 * Erf.erfc(0.5))),
                of(
                        "flash",
                        atRest + "time.end = 0.01, boundaries.lamp { face = x-min, flux = \"1000 * step(1e-6 - t)\" }",
                        Map.of("peak.value", 2 / sqrt(PI), "probes.skin", 2000 * (0.1 - sqrt(0.01 - 1e-6)) / sqrt(PI))),
                of("thermal wave", atRest + """
                        time.end = 1.5e-4, probes.p = [0.01], initial-temperature = "exp(-100 * x) * cos(100 * x)"
                        boundaries.hot { face = x-min, temperature = "cos(2e4 * t)" }
                        """, Map.of("probes.p", exp(-1) * cos(2))),
                of(
                        "dying mode",
                        atRest + "time.end = 5, initial-temperature = \"sin(pi * x / 2)\"\n" + cold("x-min"),
                        Map.of(
                                "max.value",
                                exp(-5 * PI * PI / 4),
                                "heat-flow.x-min",
                                -PI / 2 * exp(-5 * PI * PI / 4))));
    }

    private static List<ClosedForm> radial() {
        return List.of(
                of(
                        "pipe",
                        """
                        grid { geometry = cylindrical, origin = [0.01], size = [0.99] }, probes.p = [0.1], regions += { source = 4 }
                        """ + cold("x-min", "x-max"),
                        Map.of("probes.p", 0.99 - 0.9999 / 2, "heat-flow.x-max", 2 * PI * (0.9999 / log(100) - 2))),
                of(
                        "rod",
                        """
                        grid { geometry = cylindrical, size = [1, 1] }, probes.p = [0, 0.5]
                        regions += { source = "(4 + pi^2 * (1 - x^2)) * sin(pi * y)" }
                        """ + cold("x-max", "y-min", "y-max"),
                        Map.of("probes.p", 1.0, "mean", 1 / PI, "heat-flow.x-max", -8.0)),
                of(
                        "quenched ball",
                        "grid { geometry = spherical, size = [1] }, initial-temperature = 1, time.end = 0.05\n"
                                + cold("x-max"),
                        Map.of(
                                "mean",
                                sum(20, n -> 6 / pow(n * PI, 2) * exp(-0.05 * pow(n * PI, 2))),
                                "heat-flow.x-max",
                                -sum(20, n -> 8 * PI * exp(-0.05 * pow(n * PI, 2))))));
    }

    private static List<ClosedForm> curved() {
        String disc =
                "regions = [{ material = void }, { material = m, source = 4, sphere { center = [0, 0], radius = 1 } }]\n";
        String air = "boundaries.air { face = exposed, convection { h = 3, ambient = 0 } }\n";
        String iced = "boundaries.ice { face = exposed, temperature = 0 }\n";
        return List.of(
                of(
                        "cooled disc",
                        disc + air,
                        Map.of("mean", 2.0 / 3 + 0.5, "min.value", 2.0 / 3, "max.value", 5.0 / 3)),
                of("iced disc", disc + iced + "probes.p = [0.3, 0.4]", Map.of("mean", 0.5, "probes.p", 0.75)),
                of("cooled ball", disc.replace("0, 0", "0, 0, 0") + air, Map.of("mean", 4.0 / 9 + 4.0 / 15)),
                of(
                        "eccentric tube",
                        iced + """
                        regions = [{ material = void }, { material = m, sphere { center = [0, 0], radius = 1 } }
                          { material = void, sphere { center = [0.3, 0], radius = 0.2 } }]
                        boundaries.bore { face = exposed, temperature = 1, box { min = [0, -0.3], max = [0.6, 0.3] } }
                        """,
                        Map.of("heat-flow.bore", 2 * PI / log(2.375 + sqrt(2.375 * 2.375 - 1)))),
                of("coated wire", disc + iced + """
                        materials.enamel.conductivity = 0.05
                        regions = [{ material = void }, { material = enamel, sphere { center = [0, 0], radius = 1.1 } }
                          { name = wire, material = m, source = 4, sphere { center = [0, 0], radius = 1 } }]
                        """, Map.of("regions.wire.mean", 0.5 + 40 * log(1.1))),
                of(
                        "fibres",
                        fibres("n") + "materials.n.conductivity = 10",
                        Map.of("effective.conductivity.x", rayleigh(10))),
                of("holes", fibres("void"), Map.of("effective.conductivity.x", rayleigh(0))));
    }

    private static String fibres(String material) {
        return "study = effective-conductivity, effective.axes = [x], grid { size = [1, 1], periodic = [y] }\n"
                + "regions += { material = " + material + ", sphere { center = [0.5, 0.1], radius = 0.3 } }\n";
    }

    /** Rayleigh's conductivity of a square array of those fibres, to the eighth power of their share. */
    private static double rayleigh(double conductivity) {
        double share = 0.09 * PI;
        double t = (1 + conductivity) / (1 - conductivity);
        return 1 - 2 * share / (t + share - 0.305827 * pow(share, 4) / t - 0.013362 * pow(share, 8) / t);
    }

    /** On a unit square slab whose back is at 0, the corner's temperature under a flux Σ aₘ aₙ cos mπx cos nπy. */
    private static double corner(double depth, DoubleUnaryOperator a) {
        double[] terms = IntStream.range(0, 602).mapToDouble(a::applyAsDouble).toArray();
        return sum(
                terms.length,
                m -> sum(terms.length, n -> {
                    double wave = PI * hypot(m - 1, n - 1);
                    return terms[(int) m - 1] * terms[(int) n - 1] * (wave == 0 ? depth : tanh(wave * depth) / wave);
                }));
    }

    private static double odd(DoubleUnaryOperator term) {
        return sum(100, n -> term.applyAsDouble(2 * n - 1));
    }

    private static double sum(int terms, DoubleUnaryOperator term) {
        return IntStream.rangeClosed(1, terms).mapToDouble(term::applyAsDouble).sum();
    }

    private static String cold(String... faces) {
        return Stream.of(faces)
                .map(face -> "boundaries.%s { face = %s, temperature = 0 }%n".formatted(face, face))
                .collect(Collectors.joining());
    }

    private static ClosedForm of(String name, String text, Map<String, Double> exact) {
        return new ClosedForm(name, UNIT + text, exact);
    }
}
