package samovar.physics.equation;

import java.util.HashMap;
import java.util.Map;
import samovar.grid.Axis;
import samovar.grid.Box;
import samovar.grid.Index;
import samovar.physics.geometry.SeriesPath;
import samovar.physics.model.ContactResistances;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.ValueRange;

/** The resistances of the layers and contacts at one cut face or surface after another. One thread uses it. */
final class CutResistances implements SeriesPath.Resistances {
    private final HeatModel model;
    private final Sampler sampler;
    private final Axis axis;
    private final Map<Integer, Double> uniform = new HashMap<>();
    private final ContactResistances contacts;
    private Index cell = Index.ZERO;
    private double temperature;
    private double own;
    private double beyond;

    CutResistances(HeatModel model, Sampler sampler, Axis axis) {
        this.model = model;
        this.sampler = sampler;
        this.axis = axis;
        contacts = new ContactResistances(model.contacts());
    }

    /** Takes a cell's temperature and conductivity, and the conductivity on the other side of its face. */
    CutResistances at(Index place, double itsTemperature, double itsConductivity, double conductivityBeyond) {
        cell = place;
        temperature = itsTemperature;
        own = itsConductivity;
        beyond = conductivityBeyond;
        return this;
    }

    /** A material that has neither unknown is taken at the cell's centre and temperature. */
    @Override
    public double conductivity(int material) {
        if (material < 0) {
            return material == SeriesPath.OWN ? own : beyond;
        }
        Quantity conductivity = model.materials().get(material).conductivity(axis);
        return Sampler.isUniform(conductivity)
                ? uniform.computeIfAbsent(material, first -> sampler.value(conductivity, ValueRange.NOT_NEGATIVE))
                : sampler.at(Box.around(cell), new double[] {temperature})
                        .atCentres(conductivity, ValueRange.NOT_NEGATIVE, Box.around(cell))
                        .at(0);
    }

    @Override
    public double ofContact(int first, int second) {
        return contacts.between(first, second);
    }
}
