/**
 * A heat model on its cells: finite volumes in space. Each cell's value is a pure function of its global index, the time
 * and the temperatures, so no bit depends on the layout or the tile. Internal: it may change in any release.
 */
package samovar.physics.cells;
