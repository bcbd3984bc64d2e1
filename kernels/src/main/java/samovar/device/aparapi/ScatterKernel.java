package samovar.device.aparapi;

/** Adds to a field at some cells, given by their places in an array over the level. */
final class ScatterKernel extends Stencil {
    final double[] target;
    final int[] places;
    final double[] values;

    ScatterKernel(LevelLayout level, double[] target, int[] places, double[] values) {
        super(Tiling.ofList(places.length), level);
        this.target = target;
        this.places = places;
        this.values = values;
    }

    @Override
    void take(int n, int k, int from, int to) {
        int at = listedCell(places[n]);
        target[at] = target[at] + values[n];
    }
}
