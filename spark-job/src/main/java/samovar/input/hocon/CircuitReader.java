package samovar.input.hocon;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import samovar.input.settings.Group;
import samovar.input.settings.Setting;
import samovar.input.units.Dimension;
import samovar.physics.model.Circuit;
import samovar.physics.model.Origin;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** Reads the terminals among {@code boundaries}. */
final class CircuitReader {
    /** Each but one takes a field and a solve. */
    private static final int MOST = 64;

    private CircuitReader() {}

    static Circuit read(List<Group> boundaries, Map<String, List<Quantity>> conductivities, QuantityReader quantities) {
        List<Circuit.Terminal> terminals = new ArrayList<>();
        for (int n = 0; n < boundaries.size(); n++) {
            Group boundary = boundaries.get(n);
            String key = boundary.oneOf("voltage", "current").orElse(null);
            if (key == null) {
                continue;
            }
            Setting drive = boundary.require(key, "a number");
            if (terminals.size() == MOST) {
                throw drive.problem(drive.key() + ": a case may have at most " + MOST + " terminals");
            }
            boolean isVoltage = key.equals("voltage");
            Dimension dimension = isVoltage ? Dimension.VOLTAGE : Dimension.CURRENT;
            terminals.add(new Circuit.Terminal(
                    n, isVoltage, quantities.read(drive, dimension, ValueRange.FINITE, Quantity.Variable.TIME)));
        }
        if (terminals.isEmpty()) {
            return Circuit.NONE;
        }
        Origin first = terminals.get(0).drive().origin();
        if (terminals.stream().noneMatch(Circuit.Terminal::holdsVoltage)) {
            throw first.refuse("the current has no way out; give another boundary a voltage, such as voltage = 0");
        }
        if (terminals.size() == 1) {
            throw first.refuse("one terminal drives no current; give another boundary a voltage or a current");
        }
        return new Circuit(conductivities, terminals);
    }
}
