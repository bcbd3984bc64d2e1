package samovar.device;

import samovar.grid.Axis;

/**
 * An array with a value for each cell of a window. The first six hold the one problem that solvers know:
 * (A u)ᵢ = mᵢ uᵢ + Σ_faces K (uᵢ − u_neighbour) = bᵢ.
 */
public enum Field {
    /** The unknown u. */
    U,
    /** The right-hand side b. */
    B,
    /** The diagonal term m: heat capacity over dt, plus boundary conductance. */
    M,
    /**
     * The conductance K of each cell's low face across x. On the first cell it is that of the periodic seam, and is
     * taken as 0 where the axis does not wrap.
     */
    KX,
    /** As {@link #KX}, across y. Not stored where the axis has one cell. */
    KY,
    /** As {@link #KX}, across z. Not stored where the axis has one cell. */
    KZ,
    /** The residual r = b − A u. */
    R,
    /** The multigrid cycle's answer z, in single precision. */
    Z,
    /** The direction p of conjugate gradients under multigrid, in single precision. */
    NARROW_P,
    /** The direction p of a solver other than multigrid's. */
    P,
    /** A residual after the diagonal or block preconditioner. */
    RELAXED,
    /** The unknown of the solve inside a polynomial preconditioner. */
    INNER_U,
    /** Its residual. */
    INNER_R,
    /** Its direction. */
    INNER_P;

    public static Field conductance(Axis axis) {
        return switch (axis) {
            case X -> KX;
            case Y -> KY;
            case Z -> KZ;
        };
    }

    public boolean isSinglePrecision() {
        return this == Z || this == NARROW_P;
    }
}
