package samovar.input.data;

import samovar.grid.Axis;
import samovar.physics.Variable;
import samovar.physics.model.Origin;
import samovar.physics.model.Points;
import samovar.physics.model.Quantity;
import samovar.physics.model.Raster;

/** A raster as a quantity: each point has the value of its cell. */
record FieldQuantity(Raster raster, Origin origin) implements Quantity {
    @Override
    public boolean dependsOn(Variable variable) {
        return variable == Variable.SPACE;
    }

    @Override
    public boolean variesAlong(Axis axis) {
        return false;
    }

    @Override
    public double[] evaluate(Points points) {
        return raster.read(points.cells());
    }
}
