package samovar.device.aparapi;

import samovar.grid.Axis;

/**
 * A kernel that finds cells, their neighbours and their faces on one {@link LevelLayout}. Beyond a wall, or along an
 * axis that the grid lacks, both are {@link #NOWHERE}, which holds 0. So one formula without branches serves one to
 * three axes, and all of a cell's loads are in flight together. A cell's high face is stored at its high neighbour.
 */
abstract class Stencil extends Traversal {
    /** In every field, a place that holds 0. */
    static final int NOWHERE = 0;

    final int base;
    final int cellsX;
    final int cellsY;
    final int cellsZ;
    final int halfRow;
    final int pitch;
    final int seamX;
    final int seamY;
    final int seamZ;

    Stencil(Tiling tiling, LevelLayout level) {
        super(tiling);
        base = level.base();
        cellsX = level.shape().cells().x();
        cellsY = level.shape().cells().y();
        cellsZ = level.shape().cells().z();
        halfRow = level.halfRow();
        pitch = level.pitch();
        seamX = level.seam(Axis.X);
        seamY = level.seam(Axis.Y);
        seamZ = level.seam(Axis.Z);
    }

    final int cell(int i, int j, int k) {
        return base + (k * cellsY + j) * pitch + (i & 1) * halfRow + (i >> 1);
    }

    /** The cell at a place in an array over the level. */
    final int listedCell(int place) {
        return cell(place % cellsX, place / cellsX % cellsY, place / cellsX / cellsY);
    }

    /** The column of a pair that has this colour. It may lie one past the end of the row. */
    final int column(int colour, int pair, int j, int k) {
        return 2 * pair + ((colour + j + k) & 1);
    }

    final int west(int at, int i) {
        int inside = (i & 1) == 0 ? at + halfRow - 1 : at - halfRow;
        return i > 0 ? inside : across(at, seamX);
    }

    final int east(int at, int i) {
        int inside = (i & 1) == 0 ? at + halfRow : at - halfRow + 1;
        return i < cellsX - 1 ? inside : across(at, -seamX);
    }

    final int south(int at, int j) {
        return j > 0 ? at - pitch : across(at, seamY);
    }

    final int north(int at, int j) {
        return j < cellsY - 1 ? at + pitch : across(at, -seamY);
    }

    final int below(int at, int k) {
        return k > 0 ? at - pitch * cellsY : across(at, seamZ);
    }

    final int over(int at, int k) {
        return k < cellsZ - 1 ? at + pitch * cellsY : across(at, -seamZ);
    }

    /** The face between a cell and its low neighbour. */
    final int lowFace(int at, int neighbour) {
        return neighbour == NOWHERE ? NOWHERE : at;
    }

    private int across(int at, int seam) {
        return seam == 0 ? NOWHERE : at + seam;
    }
}
