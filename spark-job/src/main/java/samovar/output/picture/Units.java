package samovar.output.picture;

import samovar.grid.Axis;
import samovar.physics.Legend;
import samovar.physics.Problem;

/**
 * What a picture's numbers are labelled with. An empty unit is left out.
 *
 * @param quantity the field's name, with its unit
 * @param perLength how many of {@code length} make one of the case's lengths
 */
public record Units(String quantity, String length, double perLength, String time) {
    /** A problem's own, with the multiple of the metre that suits its grid. */
    public static Units of(Problem problem) {
        Legend legend = problem.legend();
        String scale = legend.temperatureUnits();
        String quantity = legend.temperature() + (scale.equals(Legend.PURE) ? "" : " (" + scale + ")");
        if (legend.lengthUnits().equals(Legend.PURE)) {
            return new Units(quantity, "", 1, "");
        }
        String[] lengths = {"km", "m", "mm", "µm", "nm"};
        double longest =
                problem.grid().spacings().stream().mapToDouble(View::length).reduce(0, Math::max);
        int chosen = 0;
        while (chosen < lengths.length - 1 && longest * Math.pow(1000, chosen - 1) < 1) {
            chosen++;
        }
        return new Units(quantity, lengths[chosen], Math.pow(1000, chosen - 1), legend.timeUnits());
    }

    public String label(Axis axis) {
        return length.isEmpty() ? axis.label() : axis.label() + " (" + length + ")";
    }

    public String moment(double seconds) {
        return ("t = " + Scale.text(seconds, 6) + " " + time).strip();
    }

    String position(double coordinate) {
        return (Scale.text(coordinate * perLength, 4) + " " + length).strip();
    }
}
