package samovar.physics.integral;

/** Gauss's rules on a unit interval. That of n points is exact up to the degree 2n − 1. */
public enum GaussRule {
    ONE(new double[] {0.5}, new double[] {1}),
    TWO(new double[] {0.21132486540518713, 0.7886751345948129}, new double[] {0.5, 0.5}),
    THREE(new double[] {0.11270166537925831, 0.5, 0.8872983346207417}, new double[] {5 / 18.0, 8 / 18.0, 5 / 18.0}),
    FOUR(
            new double[] {0.06943184420297371, 0.33000947820757187, 0.6699905217924281, 0.9305681557970263},
            new double[] {0.17392742256872692, 0.32607257743127305, 0.32607257743127305, 0.17392742256872692});

    @SuppressWarnings("ImmutableEnumChecker")
    private final double[] nodes;

    @SuppressWarnings("ImmutableEnumChecker")
    private final double[] weights;

    GaussRule(double[] nodes, double[] weights) {
        this.nodes = nodes;
        this.weights = weights;
    }

    public int points() {
        return nodes.length;
    }

    /** Where a point lies between two ends. */
    public double place(int point, double low, double high) {
        return low + nodes[point] * (high - low);
    }

    public double weight(int point) {
        return weights[point];
    }
}
