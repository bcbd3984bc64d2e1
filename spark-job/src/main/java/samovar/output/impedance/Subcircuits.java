package samovar.output.impedance;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import samovar.physics.reduced.Impedance;
import samovar.physics.reduced.RcNetwork;
import samovar.physics.reduced.StateSpace;

/** The study as SPICE subcircuits, in which an ampere is a watt and a volt is a kelvin. They use only R, C and linear sources. */
public final class Subcircuits {
    private final StringBuilder text = new StringBuilder();

    private Subcircuits() {}

    public static String of(List<String> ports, Impedance.Dynamics dynamics) {
        Subcircuits file = new Subcircuits();
        List<String> pins = pins(ports);
        file.line("* Thermal impedances by Samovar. A current into a pin is the power of its region, in W. The pin's");
        file.line("* voltage over that of `ambient` is the rise of the region's mean temperature, in K.");
        file.coupled(pins, dynamics.model());
        for (int port = 0; port < pins.size(); port++) {
            file.foster(pins.get(port), dynamics.fits().get(port));
            file.cauer(pins.get(port), dynamics.fits().get(port).cauer());
        }
        return file.text.toString();
    }

    /** SPICE knows no letter case and few signs. A number in front keeps the names apart, and from any other node's. */
    private static List<String> pins(List<String> ports) {
        return IntStream.range(0, ports.size())
                .mapToObj(
                        n -> "p" + (n + 1) + "_" + StringUtils.left(ports.get(n).replaceAll("[^A-Za-z0-9]", "_"), 40))
                .toList();
    }

    /** Each mode is a node of 1 Ω, fed by every pin's current. A pin's voltage is a sum of the modes', across 1 Ω. */
    private void coupled(List<String> pins, StateSpace model) {
        line("\n* All the regions, each of which warms the others");
        line(".subckt thermal");
        pins.forEach(pin -> line("+", pin));
        line("+ ambient");
        for (int port = 0; port < pins.size(); port++) {
            line("V" + port, pins.get(port), "in" + port, 0);
            line("E" + port, "in" + port, "ambient", "sum" + port, 0, 1);
            line("Rsum" + port, "sum" + port, 0, 1);
        }
        for (int mode = 0; mode < model.order(); mode++) {
            double time = 1 / model.rates()[mode];
            line("R" + mode, "m" + mode, 0, 1);
            line("C" + mode, "m" + mode, 0, time);
            for (int port = 0; port < pins.size(); port++) {
                double gain = model.inputs().get(mode)[port] * Math.sqrt(time);
                line("F" + mode + "_" + port, 0, "m" + mode, "V" + port, gain);
                line("G" + mode + "_" + port, 0, "sum" + port, "m" + mode, 0, gain);
            }
        }
        line(".ends");
    }

    private void foster(String pin, RcNetwork network) {
        line("\n.subckt foster_" + pin, "n0 ambient");
        for (int n = 0; n < network.size(); n++) {
            line("R" + n, "n" + n, next(n, network), network.resistances()[n]);
            line("C" + n, "n" + n, next(n, network), network.capacitances()[n]);
        }
        line(".ends");
    }

    /** Its capacitors go to ground, so that `ambient` may be the top of another ladder. */
    private void cauer(String pin, RcNetwork network) {
        line("\n.subckt cauer_" + pin, "n0 ambient");
        for (int n = 0; n < network.size(); n++) {
            line("C" + n, "n" + n, 0, network.capacitances()[n]);
            line("R" + n, "n" + n, next(n, network), network.resistances()[n]);
        }
        line(".ends");
    }

    private static String next(int stage, RcNetwork network) {
        return stage + 1 < network.size() ? "n" + (stage + 1) : "ambient";
    }

    private void line(Object... words) {
        text.append(StringUtils.join(words, ' ')).append('\n');
    }
}
