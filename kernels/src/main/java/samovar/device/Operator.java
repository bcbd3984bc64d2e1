package samovar.device;

import java.io.Serializable;
import samovar.grid.Box;

/** The coefficients of a multigrid level, as arrays over a box. An axis without faces has zeros. */
@SuppressWarnings("ArrayRecordComponent")
public record Operator(Box box, float[] m, float[] kx, float[] ky, float[] kz) implements Serializable {
    public static Operator zero(Box box) {
        int n = box.length();
        return new Operator(box, new float[n], new float[n], new float[n], new float[n]);
    }

    /** The same coefficients under another box of the same size. */
    public Operator at(Box other) {
        return new Operator(other, m, kx, ky, kz);
    }

    /** Copies the cells that both hold into {@code target}. */
    public void copyTo(Operator target) {
        Box.copy(m, box, target.m, target.box);
        Box.copy(kx, box, target.kx, target.box);
        Box.copy(ky, box, target.ky, target.box);
        Box.copy(kz, box, target.kz, target.box);
    }
}
